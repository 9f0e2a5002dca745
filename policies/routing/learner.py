"""What the router asks of a learning algorithm."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from askfew.policies.routing.decision import Bid, Query

Array = NDArray[Any]
Skills = Mapping[str, Mapping[str, Sequence[str]]]
"""Skill, then intent, then example queries."""
Signal = Literal["rating", "engagement"]
LIKELY = 1 / 3
"""The chance from which a skill counts as a query's established route."""


@dataclass(frozen=True, slots=True)
class RoutingContext:
    """All that is known when a query is routed."""

    query: Query
    candidates: Sequence[str]
    bids: Mapping[str, Bid]
    relevance: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Observation:
    """What followed an answer. `earlier` names a signal that has been learned from already."""

    skill: str
    chances: Mapping[str, float]
    rating: float | None
    engagement: float | None
    sender: str
    source: str
    """Who answers for it: the sender or, for an anonymous visitor, their network."""
    at: float
    earlier: Signal | None
    trusted: bool = False
    """Whether to take a visitor for a person."""

    @property
    def voice(self) -> str:
        """All feedback with one voice counts as one person's."""
        return self.sender if self.trusted else self.source


@dataclass(frozen=True, slots=True)
class Assessment:
    """A learner's view of a query, with one row for each candidate."""

    parts: Array
    """(candidates, named parts), which add up to the scores."""
    chances: Array
    on_trial: Sequence[str] = ()
    """The candidates of which too little is known to rule them out."""
    exclusive: bool = False
    """Whether a wrong skill is known to disappoint, so that asking "did you mean" is worth it."""
    confirmed: Sequence[str] = ()
    """The candidates that have had good feedback on queries like this one."""


@dataclass(frozen=True, slots=True)
class SkillHealth:
    observations: int
    """Answers of this skill that got any feedback."""
    engagement_trust: float | None = None
    """How much higher its engagement is when it is right, from 0 to 1. None until that shows."""
    drift_alarm: bool = False
    """Whether its answers recently got much worse, so that it is being learned anew."""
    on_trial: bool = False


@dataclass(frozen=True, slots=True)
class Explanation:
    score: float
    chance: float
    parts: Mapping[str, float] = field(default_factory=dict)
    """What adds up to the score."""


class Learner(Protocol):
    """Every change is deterministic, so replicas that replay the same events agree."""

    part_names: tuple[str, ...]
    near_tie: float
    """The gap in score within which a skill still has a chance of being chosen."""

    def assess(self, context: RoutingContext) -> Assessment: ...
    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]: ...
    def learn(self, context: RoutingContext, feedback: Observation) -> None: ...
    def teach(self, context: RoutingContext, skill: str, sender: str, at: float) -> None: ...
    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None: ...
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


def texts_of(intents: Mapping[str, Sequence[str]]) -> frozenset[str]:
    return frozenset(text for texts in intents.values() for text in texts)
