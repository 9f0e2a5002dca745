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
    entries: Mapping[str, float] = field(default_factory=dict, hash=False)
    """From a skill that searches its own content: the chance of each of its likeliest entries.
    What is left of 1 is the chance that none of its entries is right."""


@dataclass(frozen=True, slots=True)
class Target:
    """Where a query can go: a skill, and one of its entries if the router picks among those."""

    skill: str
    entry: str | None = None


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
    """The learner's score for each candidate, or for its best entry, also in shadow mode."""
    chances: Mapping[str, float]
    """The learner's estimate that each candidate is right, with any of its entries."""
    ranking: tuple[str, ...]
    """The candidates, best first."""
    bids: Mapping[str, Bid]
    """The bids without their previews, of which `relevance` is all that is kept."""
    relevance: Mapping[str, float] = field(default_factory=dict)
    """The cosine between the query and each preview."""
    close_call: tuple[str, ...] = ()
    """The distinct skills of the menu."""
    ask_probability: float = 0.0
    """The probability with which to ask for stars."""
    version: str = ""
    """The algorithm, and the number of changes that it had seen."""
    forced: bool = False
    """Whether a person chose the skill. Such a decision says nothing about the router's policy."""
    entry: str | None = None
    """The entry to answer with, if the router picks among this skill's."""
    menu: tuple[Target, ...] = ()
    """One to three targets, the chosen one first, when it is better to ask than to answer."""
    alternatives: tuple[Target, ...] = ()
    """The next best that are plausible enough to offer, best first, without the chosen one."""
    entry_chances: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By skill, the chances of the chosen entry and of those among the alternatives."""

    @property
    def text(self) -> str:
        return self.query.text

    @property
    def target(self) -> Target | None:
        return None if self.skill is None else Target(self.skill, self.entry)

    @property
    def chance(self) -> float:
        """The learner's estimate that the chosen target is right."""
        return 0.0 if self.target is None else self.chance_of(self.target)

    @property
    def probability(self) -> float:
        """The probability with which this choice was made."""
        return 1.0 if self.skill is None or self.forced else self.probabilities[self.skill]

    def chance_of(self, target: Target) -> float:
        if target.entry is None:
            return self.chances.get(target.skill, 0.0)
        return self.entry_chances.get(target.skill, {}).get(target.entry, 0.0)

    def likely(self) -> dict[Target, float]:
        """Return the chances that were kept, of entries and of other skills, best first."""
        chances = {Target(n): p for n, p in self.chances.items() if n not in self.entry_chances}
        for name, entries in self.entry_chances.items():
            chances |= {Target(name, entry): chance for entry, chance in entries.items()}
        return dict(sorted(chances.items(), key=lambda item: -item[1]))

    def for_target(self, target: Target) -> "Decision":
        """Return the same query as if a person had sent it to `target`."""
        others = tuple(each for each in self.alternatives if each != target)
        return replace(
            self, skill=target.skill, entry=target.entry,
            menu=(), close_call=(), alternatives=others, forced=True,
        )  # fmt: skip

    def for_skill(self, name: str) -> "Decision":
        """Return the same query as if a person had sent it to `name`, with its best known entry."""
        known = (each for each in (self.target, *self.alternatives) if each and each.skill == name)
        return self.for_target(next(known, Target(name)))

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
