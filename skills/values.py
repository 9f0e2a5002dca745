"""What a skill is asked, what it answers, and how it fails."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from askfew.policies.routing.decision import Bid, Query

Examples = Mapping[str, Sequence[str]]
"""Typical queries, by intent."""


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    """What was typed, or the payload of one of this skill's own buttons."""
    conversation: str
    """Opaque, and the same for every turn of a conversation."""
    context: bytes | None = None
    """What this skill returned last in this conversation."""
    intent: str | None = None
    """From this skill's bid on the text."""
    query: Query | None = None
    """The text as the router embedded it, if it was routed."""


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    link: str | None = None
    buttons: tuple[tuple[str, str], ...] = ()
    """Titles and payloads. A click sends the payload back to this skill."""
    keep: bool = False
    """The next message belongs to this skill."""
    context: bytes | None = None
    """Comes back with the conversation's next request to this skill."""
    tentative: bool = False
    """`keep` is only a guess from a question mark, so a clear query for another skill may win."""
    extras: dict[str, object] = field(default_factory=dict)
    """Rasa's `attachment` and `custom`, as JSON values. With these, `text` may be empty."""


class SkillFailed(Exception):
    """A skill gave no usable reply. The message holds no query, reply or secret."""

    def __init__(
        self,
        reason: str,
        *,
        may_have_acted: bool = True,
        fix: str = "",
        rejected: bool = False,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(reason)
        self.may_have_acted = may_have_acted
        """If so, the query must not be sent again, to any skill: it might be acted on twice."""
        self.fix = fix or "See the skill's own log."
        self.rejected = rejected
        """The skill is up, and will not take this message."""
        self.retry_after = retry_after
        """The seconds after which the same call may succeed. None if it would fail again."""


class Unreachable(SkillFailed):
    """No connection could be made."""


class TimedOut(SkillFailed):
    """The deadline passed."""


class Declined(SkillFailed):
    """The skill is well, and will not take this query."""

    def __init__(self, reason: str = "declined the query") -> None:
        super().__init__(reason, may_have_acted=False, rejected=True)


@dataclass(frozen=True, slots=True)
class Bids:
    bids: dict[str, Bid]
    failures: dict[str, SkillFailed]
    """Why some could not bid. They must not answer, and nothing is to be learned about them."""

    @property
    def failed(self) -> set[str]:
        """Those that could not bid, as against those that would not."""
        return {name for name, why in self.failures.items() if not isinstance(why, Declined)}
