"""What a typed text can amount to."""

from dataclasses import dataclass
from typing import Literal

from askfew.policies.questionnaire.design import Value

Command = Literal["skip", "back", "restart", "cancel", "resume"]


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


Reading = Accepted | Proposed | Skipped | Unclear


def reading_of(value: Value, *, sure: bool) -> Reading:
    return Accepted(value) if sure else Proposed(value)


def doubted(reading: Reading) -> Reading:
    return Proposed(reading.value) if isinstance(reading, Accepted) else reading
