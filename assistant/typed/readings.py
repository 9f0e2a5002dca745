"""What a typed text can amount to."""

from dataclasses import dataclass
from typing import Literal

from askfew.policies.questionnaire.design import Value

Command = Literal["skip", "back", "restart", "cancel", "resume", "help", "finish"]


@dataclass(frozen=True, slots=True)
class Accepted:
    value: Value


@dataclass(frozen=True, slots=True)
class Proposed:
    """A value that the person must confirm first."""

    value: Value
    why: Literal["guess", "range"] = "guess"


@dataclass(frozen=True, slots=True)
class Skipped:
    pass


@dataclass(frozen=True, slots=True)
class Unclear:
    """No answer to this question. It may be meant for a skill."""


@dataclass(frozen=True, slots=True)
class Commanded:
    command: Command
    sure: bool = True
    """False if the person must confirm it first."""


@dataclass(frozen=True, slots=True)
class Denied:
    """A no to a proposed value."""


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The few options that the text may mean, the likeliest first."""

    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FoundAnswer:
    """An answer to a question other than the open one."""

    question: str
    value: Value
    sure: bool
    """False if it must be confirmed or asked."""


Reading = Accepted | Proposed | Skipped | Unclear


@dataclass(frozen=True, slots=True)
class Understood:
    """All that one message says."""

    reply: Reading | Commanded | Shortlist | Denied = Unclear()
    """What it says to the open question. `Denied` disputes the recent answers, and gives none."""
    findings: tuple[FoundAnswer, ...] = ()


def reading_of(value: Value, *, sure: bool) -> Reading:
    return Accepted(value) if sure else Proposed(value)


def doubted(reading: Reading) -> Reading:
    return Proposed(reading.value) if isinstance(reading, Accepted) else reading
