"""What the router asks of a learning algorithm."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, get_args

import numpy as np
from numpy.typing import NDArray

from askfew.policies.routing.decision import Bid, Query, Target
from askfew.policies.routing.skill_index import SkillIndex
from askfew.policies.routing.skill_index import Skills as Skills

Array = NDArray[Any]
Signal = Literal["rating", "engagement", "remark"]
Remark = Literal["thanks", "objection", "rephrasing"]
REMARKS: tuple[Remark, ...] = get_args(Remark)


@dataclass(frozen=True, slots=True)
class RoutingContext:
    """All that is known when a query is routed."""

    query: Query
    candidates: Sequence[str]
    bids: Mapping[str, Bid]
    relevance: Mapping[str, float]
    named: Collection[Target] = ()
    """What a label or an example names, which must be assessed however unlikely it seems."""


@dataclass(frozen=True, slots=True)
class Observation:
    """What one person did about one decision: signals on an answer, or a pick from a menu."""

    decision: str
    """The decision's version, which tells it from others with the same sender and query."""
    chances: Mapping[Target, float]
    """The likely targets as they were judged then, best first."""
    sender: str
    source: str
    """Who answers for it: the sender or, for an anonymous visitor, their network."""
    at: float
    target: Target | None
    """What answered, or was picked. None is "None of these"."""
    shown: Sequence[Target] = ()
    """The menu, if this is a pick."""
    rating: float | None = None
    engagement: float | None = None
    remark: Remark | None = None
    earlier: Collection[Signal] = ()
    """The signals that have been learned from already."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """A learner's view of a query, with a row for each target and at least one for each skill."""

    targets: Sequence[Target]
    parts: Array
    """(targets, named parts), which add up to the scores."""
    chances: Array
    on_trial: Sequence[str] = ()
    """The candidates of which too little is known to rule them out."""
    calibrated: bool = False
    """Whether the chances exclude each other, so that what is left of 1 is "none of them"."""

    def with_entries(self, entries: "Assessment") -> "Assessment":
        """Share each skill's chance among its entries, as another learner would."""
        row_of = {target.skill: row for row, target in enumerate(self.targets)}
        rows = np.array([row_of[target.skill] for target in entries.targets])
        shares = entries.chances / np.bincount(rows, entries.chances)[rows]
        return Assessment(
            entries.targets, self.parts[rows], self.chances[rows] * shares, self.on_trial
        )


@dataclass(frozen=True, slots=True)
class SkillHealth:
    observations: int
    """Answers of this skill that got any feedback."""
    engagement_trust: float | None = None
    """How much higher its engagement is when it is right, from 0 to 1. None until that shows."""
    drift_alarm: bool = False
    """Whether its answers recently got much worse."""
    on_trial: bool = False


@dataclass(frozen=True, slots=True)
class Explanation:
    score: float
    chance: float
    """That the skill is right, with any of its entries."""
    parts: Mapping[str, float] = field(default_factory=dict)
    """What adds up to the score."""
    entry: str | None = None
    """The skill's best entry, whose score it is."""


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A remembered query. It is "right" or "wrong" for its target by what people did."""

    text: str
    similarity: float
    target: Target | None
    """None where nothing covers it."""
    kind: Literal["example", "label", "right", "wrong"]


class Learner(Protocol):
    """Every change is deterministic, so replicas that replay the same events agree."""

    part_names: tuple[str, ...]
    near_tie: float
    """The gap in score within which a skill still has a chance of being chosen."""

    def assess(self, context: RoutingContext) -> Assessment: ...
    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]: ...
    def learn(self, context: RoutingContext, seen: Observation) -> None: ...
    def set_skills(self, index: SkillIndex, renamed: Mapping[str, str]) -> None: ...
    def forget(self, sender: str) -> None: ...
    def expire(self, before: float) -> None: ...
    def health(self, skill: str) -> SkillHealth: ...
    def state(self) -> dict[str, Any]: ...
    def load(self, state: dict[str, Any], same_encoder: bool) -> None: ...


def key_of(text: str) -> int:
    """Return a 64-bit hash, which is 0 for the empty text."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) if text else 0


def vector_of(query: Query) -> NDArray[np.float32]:
    return np.frombuffer(query.vector, dtype="<f2").astype(np.float32)
