"""ILinUCB and its two baselines, from "Question Answering System with Sparse and Noisy Feedback".

The paper is by Bouneffouf, Alkan, Feraud and Lin. Its context is the query's embedding joined to
every skill's confidence and one-hot intent, and each skill has ridge regressions of its own.

| algorithm   | the model that chooses learns from                                         |
| d-linucb    | ratings                                                                    |
| id-linucb   | the rating where there is one, else the engagement                         |
| ilinucb     | the same, with engagement clipped to the ratings' interval (Eq. 3)         |
| ilinucb-sum | clipped engagement alone, and the ratings' model is added to it (Eq. 2)    |
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.linalg import solve
from scipy.linalg.blas import dger

from askfew.policies.routing.decision import Query
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import (
    LIKELY,
    Array,
    Assessment,
    Observation,
    RoutingContext,
    SkillHealth,
    Skills,
    key_of,
    texts_of,
    vector_of,
)

ALPHA = 1.0
RIDGE = 30.0
"""With a ridge of 1 the interval is so wide that Eq. 3 never binds."""
LENGTH = 4.0
"""Of every embedding. It is about that of a mean GloVe vector, which the ridge suits."""
EXAMPLE_WEIGHT = 9.0
"""An example counts as this many ratings, so that even a single one is followed."""
MAX_INTENTS = 300
"""Intents of one skill that get a feature."""
MAX_CELLS = 6_000_000
"""Over all skills' matrices. Past it, new intents get no feature."""
TRIAL = 200
RECENT = 4000
"""Turns that are kept track of: for their second signal, and to give each voice its share."""
CONFIDENCE = ""
"""The key of a skill's confidence among its features, since no intent is empty."""


@dataclass
class Ridge:
    """Online ridge regression. A context is given as the positions and values of its non-zeros."""

    inverse: Array
    theta: Array

    def predict(self, at: Array, x: Array) -> tuple[float, float]:
        """Return the mean, and the width c of its confidence interval."""
        variance = x @ self.inverse.take(at[:, None] * len(self.theta) + at) @ x
        return float(self.theta[at] @ x), ALPHA * math.sqrt(max(variance, 0.0))

    def update(self, at: Array, x: Array, reward: float) -> None:
        """Sherman-Morrison, in place. It stays in float64 because float32 drifts."""
        direction = x @ self.inverse[at]
        gain = 1 / (1 + direction[at] @ x)
        self.theta += direction * (gain * (reward - self.theta[at] @ x))
        dger(-gain, direction, direction, a=self.inverse.T, overwrite_a=True)

    def correct(self, at: Array, x: Array, change: float) -> None:
        """Change the reward of a context that was already learned from."""
        self.theta += (change * x) @ self.inverse[at]

    def absorb(self, embeddings: Array, rewards: Array) -> None:
        """Learn from many contexts that hold nothing but an embedding, by Woodbury's identity."""
        size = embeddings.shape[1]
        gram, side = embeddings.T @ embeddings, self.inverse[:, :size]
        self.inverse = self.inverse - side @ solve(np.eye(size) + gram @ side[:size], gram) @ side.T
        residuals = rewards - embeddings @ self.theta[:size]
        self.theta += self.inverse[:, :size] @ (residuals @ embeddings)

    def select(self, kept: Array, size: int) -> None:
        """Keep these features, followed by untouched ones up to `size`."""
        inverse, theta = np.eye(size) / RIDGE, np.zeros(size)
        inverse[: len(kept), : len(kept)] = self.inverse[np.ix_(kept, kept)]
        theta[: len(kept)] = self.theta[kept]
        self.inverse, self.theta = inverse, theta


@dataclass
class LearnedTurn:
    key: int
    """A hash of its sender, skill and query."""
    sender: int
    voice: int
    at: float
    awaits: str | None
    """The signal that may still come."""
    engagement: float | None
    """As it was learned, which a later rating takes back."""


class LinUCB:
    part_names: tuple[str, ...] = ("expected reward", "exploration")
    near_tie = 0.02

    def __init__(self, algorithm: str, encoder: Encoder) -> None:
        self._algorithm = algorithm
        self._encoder = encoder
        self._dimension = self._size = encoder.dimension
        self._examples: dict[str, list[str]] = {}
        self._positions: dict[tuple[str, str], int] = {}
        self._acting: dict[str, Ridge] = {}
        self._rated: dict[str, Ridge] = {}
        self._observations: Counter[str] = Counter()
        self._recent: deque[LearnedTurn] = deque(maxlen=RECENT)

    def assess(self, context: RoutingContext) -> Assessment:
        at, x = self._features(context)
        cells = at[:, None] * self._size + at
        models = [self._acting[name] for name in context.candidates]
        means = np.array([model.theta[at] for model in models]) @ x
        variances = np.array([model.inverse.take(cells) for model in models]) @ x @ x
        parts = np.column_stack([means, ALPHA * np.sqrt(np.maximum(variances, 0))])
        if self._algorithm == "ilinucb-sum":
            parts = (parts + [self._rated[name].predict(at, x) for name in context.candidates]) / 2
        chances, names = parts[:, 0].clip(0, 1), context.candidates
        on_trial = [name for name in names if self._is_on_trial(name)]
        return Assessment(
            parts, chances, on_trial, confirmed=list(compress(names, chances >= LIKELY))
        )

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        return list(among)  # Every skill's bid is part of the context.

    def learn(self, context: RoutingContext, feedback: Observation) -> None:
        self._observations[feedback.skill] += feedback.earlier is None
        key = key_of(f"{feedback.sender} {feedback.skill} {context.query.text}")
        later = {"rating": "engagement", "engagement": "rating", None: None}[feedback.earlier]
        waiting = (turn for turn in self._recent if turn.key == key and turn.awaits == later)
        if first := next(waiting, None) if later else None:
            first.awaits = None
            self._update(context, feedback, first.engagement)
        elif not self._has_had_its_share(voice := key_of(feedback.voice)):
            learned = self._update(context, replace(feedback, earlier=None), None)
            awaits = None if feedback.engagement is not None else "engagement"
            awaits = "rating" if feedback.rating is None else awaits
            sender = key_of(feedback.sender)
            self._recent.append(LearnedTurn(key, sender, voice, feedback.at, awaits, learned))

    def teach(self, context: RoutingContext, skill: str, sender: str, at: float) -> None:
        for name in context.candidates:
            self._update(
                context, Observation(name, {}, float(name == skill), None, "", "", at, None), None
            )
            self._observations[name] += 1

    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None:
        def carried(old: Mapping[str, Any]) -> dict[str, Any]:
            today = {renamed.get(name, name): value for name, value in old.items()}
            return {name: value for name, value in today.items() if name in skills}

        self._acting, self._rated = carried(self._acting), carried(self._rated)
        self._observations = Counter(carried(self._observations))
        taught = carried(self._examples)
        for name in skills:
            self._acting.setdefault(name, self._untrained())
            if self._algorithm.startswith("ilinucb"):
                self._rated.setdefault(name, self._untrained())
        today = {(renamed.get(n, n), key): at for (n, key), at in self._positions.items()}
        kept = {feature: at for feature, at in today.items() if feature[0] in skills}
        self._positions = {feature: at for at, feature in enumerate(kept, self._dimension)}
        self._resize([*range(self._dimension), *kept.values()], self._dimension + len(kept))
        self._admit([(name, CONFIDENCE) for name in skills])
        self._admit([(name, intent) for name in skills for intent in skills[name]])
        self._examples = {name: sorted(texts_of(skills[name])) for name in skills}
        self._learn_examples(taught)

    def forget(self, sender: str) -> None:
        key = key_of(sender)
        self._recent = deque((turn for turn in self._recent if turn.sender != key), RECENT)

    def expire(self, before: float) -> None:
        self._recent = deque((turn for turn in self._recent if turn.at >= before), RECENT)

    def health(self, skill: str) -> SkillHealth:
        return SkillHealth(self._observations[skill], on_trial=self._is_on_trial(skill))

    def state(self) -> dict[str, Any]:
        return {
            "features": list(self._positions),
            "size": self._size,
            "examples": self._examples,
            "acting": self._acting,
            "rated": self._rated,
            "observations": dict(self._observations),
            "recent": list(self._recent),
        }

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        if not same_encoder:  # Without the queries, there is nothing to embed again.
            return
        features = enumerate(state["features"], self._dimension)
        self._positions = {(name, key): at for at, (name, key) in features}
        self._size, self._examples = state["size"], state["examples"]
        self._acting = {name: Ridge(**ridge) for name, ridge in state["acting"].items()}
        self._rated = {name: Ridge(**ridge) for name, ridge in state["rated"].items()}
        self._observations = Counter(state["observations"])
        self._recent.extend(LearnedTurn(**turn) for turn in state.get("recent", ()))

    def _is_on_trial(self, skill: str) -> bool:
        return not self._examples[skill] and self._observations[skill] < TRIAL

    def _has_had_its_share(self, voice: int) -> bool:
        """Whether a named voice is ahead of every other. A regression cannot unlearn it later."""
        if not voice or not (said := sum(turn.voice == voice for turn in self._recent)):
            return False
        others = Counter(turn.voice for turn in self._recent if turn.voice not in (0, voice))
        return said > max(others.values(), default=0)

    def _update(
        self, context: RoutingContext, feedback: Observation, learned: float | None
    ) -> float | None:
        """Learn what is new, given the engagement `learned` before. Returns it as learned now."""
        self._admit([(name, bid.intent) for name, bid in context.bids.items() if bid.intent])
        at, x = self._features(context)
        acting, rated = self._acting[feedback.skill], self._rated.get(feedback.skill)
        rating = None if feedback.earlier == "rating" else feedback.rating
        noisy = None if self._algorithm == "d-linucb" else feedback.engagement
        if rated and noisy is not None:
            mean, width = rated.predict(at, x)
            noisy = min(max(noisy, mean - width), mean + width)  # Eq. 3, with phi = 0
        if rated and rating is not None:
            rated.update(at, x, rating)
        if self._algorithm == "ilinucb-sum" or feedback.rating is None:
            if noisy is not None and feedback.earlier != "engagement":
                acting.update(at, x, noisy)
        elif rating is not None and learned is not None:
            acting.correct(at, x, rating - learned)
        elif rating is not None:
            acting.update(at, x, rating)
        return None if noisy is None else float(noisy)

    def _learn_examples(self, taught: Mapping[str, Sequence[str]]) -> None:
        """Count each example that is new to a skill's models as a rating: good if it is its own."""
        examples = {(name, text) for name, texts in self._examples.items() for text in texts}
        new = examples - {(name, text) for name, texts in taught.items() for text in texts}
        root = math.sqrt(EXAMPLE_WEIGHT)
        embed = cache(lambda text: root * LENGTH * unit(self._encoder.encode(text)))
        for name, acting in self._acting.items():
            if lessons := sorted(new if name in taught else examples):
                embeddings = np.array([embed(text) for _, text in lessons], dtype=np.float64)
                rewards = root * np.array([owner == name for owner, _ in lessons])
                for ridge in filter(None, (acting, self._rated.get(name))):
                    ridge.absorb(embeddings, rewards)

    def _features(self, context: RoutingContext) -> tuple[Array, Array]:
        at, x = list(range(self._dimension)), []
        for name, bid in context.bids.items():
            if bid.confidence:
                at.append(self._positions[name, CONFIDENCE])
                x.append(bid.confidence)
            if bid.intent and (position := self._positions.get((name, bid.intent))) is not None:
                at.append(position)
                x.append(1.0)
        return np.array(at), np.concatenate([LENGTH * unit(vector_of(context.query)), np.array(x)])

    def _admit(self, features: Sequence[tuple[str, str]]) -> None:
        """Give each new feature a position, while there is room."""
        new = [feature for feature in features if feature not in self._positions]
        if not new:
            return
        counts = Counter(name for name, _ in self._positions)
        room = max(math.isqrt(MAX_CELLS // len(self._acting)) - self._dimension, 0)
        for name, key in new:
            if key == CONFIDENCE or (counts[name] <= MAX_INTENTS and len(self._positions) < room):
                self._positions[name, key] = self._dimension + len(self._positions)
                counts[name] += 1
        if (needed := self._dimension + len(self._positions)) > self._size:
            self._resize(range(self._size), max(needed, self._size + 16))

    def _resize(self, kept: Sequence[int], size: int) -> None:
        for ridge in self._ridges():
            ridge.select(np.array(kept), size)
        self._size = size

    def _ridges(self) -> Iterator[Ridge]:
        yield from self._acting.values()
        yield from self._rated.values()

    def _untrained(self) -> Ridge:
        return Ridge(np.eye(self._size) / RIDGE, np.zeros(self._size))
