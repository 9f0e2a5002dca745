"""What skills tell the router, and what it decides."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import msgspec

FORMAT = 1
MAX_TEXT = 1000
"""Characters of a query that are read, remembered and stored."""


@dataclass(frozen=True, slots=True)
class Bid:
    """A skill's claim on a query. Any part may be missing; `preview` is its candidate reply."""

    intent: str | None = None
    confidence: float | None = None
    preview: str | None = None


@dataclass(frozen=True, slots=True)
class Query:
    """A text with its embedding, as little-endian float16, and the encoder that made it."""

    text: str
    vector: bytes = field(repr=False)
    encoder: str


@dataclass(frozen=True, slots=True)
class Decision:
    """One routed query: enough to learn from it later, on any replica, and to judge the choice."""

    query: Query
    skill: str | None
    """The skill to ask for an answer, or None when the router abstains."""
    probabilities: Mapping[str, float]
    """Each candidate's chance of having been chosen. All are 0 when the router abstains."""
    scores: Mapping[str, float]
    """The learner's upper confidence bound for each candidate, also in shadow mode."""
    chances: Mapping[str, float]
    """The learner's estimate that each candidate is right."""
    ranking: tuple[str, ...]
    """The candidates, best first."""
    bids: Mapping[str, Bid]
    """The bids without their previews, of which `relevance` is all that is kept."""
    relevance: Mapping[str, float] = field(default_factory=dict)
    """The cosine between the query and each preview."""
    close_call: tuple[str, ...] = ()
    """The two or three skills to offer as "did you mean", if the router cannot tell them apart."""
    ask_probability: float = 0.0
    """The probability with which to ask for stars."""
    version: str = ""
    """The algorithm, and the number of changes that it had seen."""
    forced: bool = False
    """Whether a person chose the skill. Such a decision says nothing about the router's policy."""

    @property
    def text(self) -> str:
        return self.query.text

    @property
    def probability(self) -> float:
        """The probability with which this choice was made."""
        return 1.0 if self.skill is None or self.forced else self.probabilities[self.skill]

    def for_skill(self, name: str) -> "Decision":
        """Return the same query as if a person had sent it to `name`."""
        return replace(self, skill=name, close_call=(), forced=True)

    def with_text(self, text: str) -> "Decision":
        """Return the same decision for the whole of a long message, or for its start."""
        return replace(self, query=replace(self.query, text=text))

    def to_bytes(self) -> bytes:
        """Return the decision with no more of its text than the router reads."""
        return bytes([FORMAT]) + msgspec.msgpack.encode(self.with_text(self.text[:MAX_TEXT]))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Decision":
        """Read what `to_bytes` wrote. Raises ValueError if it is damaged or from a newer askfew."""
        if data and data[0] > FORMAT:
            raise ValueError(f"This decision has format {data[0]}. Upgrade askfew to read it.")
        try:
            return msgspec.msgpack.decode(data[1:], type=cls)
        except msgspec.DecodeError:
            raise ValueError("This decision is damaged.") from None
