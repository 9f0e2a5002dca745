"""Simulated users, who know which skill is right and say so rarely and noisily."""

import heapq
import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from askfew.policies.routing.choice import confidences
from askfew.policies.routing.decision import Bid, Decision, Query
from askfew.policies.routing.encoders import Encoder, Vector, unit
from askfew.policies.routing.learner import Signal, vector_of
from askfew.policies.routing.skill_index import Skills, texts_of


@dataclass(frozen=True, slots=True)
class LabelledQuery:
    query: Query
    bids: Mapping[str, Bid]
    right: frozenset[str]
    """The skills that can answer it. With none, abstaining is right."""

    def is_served_by(self, skill: str | None) -> bool:
        return skill in self.right if self.right else skill is None


@dataclass(frozen=True, slots=True)
class Audience:
    rated: float = 0.05
    """The share of answers that get a rating."""
    stars: bool = False
    """Whether a right answer gets four or five stars and a wrong one one or two, not 1 or 0."""
    fickle: float = 0.0
    """The share of ratings that are any number of stars at random."""
    noise: float = 0.5
    """The share of engagements that are a coin's toss instead of the truth."""
    linked: float = 1.0
    """The share of answers that have a link, and so an engagement."""
    clicks: bool = False
    """Replaces the coin by clicks and dwell times, whose scale differs between skills."""
    verbose: str | None = None
    """A skill that always holds attention, right or wrong."""
    unhappy: float = 1.0
    """How many times more often a wrong answer is rated."""
    delay: float = 0.0
    """The mean number of turns by which each signal is late."""
    contrarian: float = 0.0
    """The share of turns from one person, who rates every answer, and wrongly."""
    prompted: bool = False
    """Whether `rated` is a share of the answers on which the router asks for stars."""
    disliked: float = 0.0
    """The share of right answers that get one star, because people dislike what they say."""
    agreed: bool = False
    """Whether everyone dislikes the same answers: those of that share of the intents."""
    network: str = ""
    """The one address that everyone is behind, as anonymous visitors."""


class Player(Protocol):
    """The part of a router that a simulation uses."""

    def route(self, query: Query, bids: Mapping[str, Bid]) -> Decision: ...

    def learn(
        self,
        decision: Decision,
        rating: float | None,
        engagement: float | None,
        *,
        sender: str,
        source: str,
        earlier: Signal | None,
    ) -> None: ...


@dataclass(frozen=True, slots=True)
class Played:
    decision: Decision
    right: bool
    rating: float | None
    engagement: float | None
    sender: str


class CachingEncoder:
    """An encoder that embeds each text once, however many routers play."""

    def __init__(self, encoder: Encoder) -> None:
        self.name, self.dimension = encoder.name, encoder.dimension
        self._encoder, self._encode = encoder, cache(encoder.encode)

    def encode(self, text: str) -> Vector:
        return self._encode(text)

    def spread(self, vector: Vector) -> Vector:
        return self._encoder.spread(vector)


def highest_confidence(labelled: LabelledQuery) -> str | None:
    bid = confidences(list(labelled.bids), labelled.bids)
    return max(bid, key=bid.__getitem__, default=None)


def nearest_example(skills: Skills, encoder: Encoder) -> Callable[[LabelledQuery], str | None]:
    examples = [(name, text) for name in skills for text in sorted(texts_of(skills[name]))]
    points = np.array([unit(encoder.spread(encoder.encode(text))) for _, text in examples])

    def choose(labelled: LabelledQuery) -> str | None:
        point = encoder.spread(vector_of(labelled.query))
        return examples[int((points @ point).argmax())][0] if examples else None

    return choose


def play(
    player: Player, queries: Iterable[LabelledQuery], audience: Audience, seed: int = 0
) -> Iterator[Played]:
    """Route each query, and give the player its feedback when that is due."""
    rng = random.Random(seed)
    pending: list[tuple[float, int, int, Played, Signal | None, Signal | None]] = []
    for now, labelled in enumerate(queries):
        decision = player.route(labelled.query, labelled.bids)
        played = _react(decision, labelled.is_served_by(decision.skill), audience, rng)
        for order, (wait, withheld, earlier) in enumerate(_deliveries(played, audience, rng)):
            heapq.heappush(pending, (now + wait, now, order, played, withheld, earlier))
        while pending and pending[0][0] <= now:
            *_, due, withheld, earlier = heapq.heappop(pending)
            rating = None if withheld == "rating" else due.rating
            engagement = None if withheld == "engagement" else due.engagement
            player.learn(
                due.decision, rating, engagement,
                sender=due.sender, source=audience.network, earlier=earlier,
            )  # fmt: skip
        yield played


def _react(decision: Decision, right: bool, audience: Audience, rng: random.Random) -> Played:
    # Every turn draws the same numbers, so that players with one seed meet the same people.
    who, asked, rates, linked, noisy, coin, mood, whim = (rng.random() for _ in range(8))
    dwell = rng.lognormvariate(0, 1)
    if decision.skill is None:
        return Played(decision, right, None, None, "")
    if who < audience.contrarian:
        return Played(decision, right, float(not right), float(not right), "contrarian")
    engagement = float(coin < 0.5 if noisy < audience.noise else right)
    if audience.clicks:
        pace = math.exp(random.Random(decision.skill).gauss(0, 0.5))
        seconds = dwell * pace * (45 if right else 12)
        engagement = min(seconds / 120, 1.0) if coin < (0.5 if right else 0.15) else 0.0
    if decision.skill == audience.verbose:
        engagement = 1.0
    is_rated = rates < audience.rated * (1 if right else audience.unhappy) and (
        not audience.prompted or asked < decision.ask_probability
    )
    stars = 0.75 * right + 0.25 * (mood < 0.5) if audience.stars else float(right)
    answer = decision.bids.get(decision.skill, Bid()).intent if audience.agreed else dwell
    if audience.disliked and random.Random(answer).random() < audience.disliked:
        stars = 0.0
    rating = (int(5 * mood) / 4 if whim < audience.fickle else stars) if is_rated else None
    sender = f"user {int(who * 1e6) % 2000}"
    return Played(decision, right, rating, engagement if linked < audience.linked else None, sender)


def _deliveries(
    played: Played, audience: Audience, rng: random.Random
) -> list[tuple[float, Signal | None, Signal | None]]:
    """Return each call of `learn`: its delay, the signal still to come, and the earlier one."""
    first, second = (rng.expovariate(1) * audience.delay for _ in range(2))
    if played.rating is None and played.engagement is None:
        return []
    if played.rating is None or played.engagement is None or not audience.delay:
        return [(first, None, None)]
    if first < second:
        return [(first, "engagement", None), (second, None, "rating")]
    return [(second, "rating", None), (first, None, "engagement")]
