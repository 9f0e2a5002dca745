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
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import Query, Target
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import (
    Array,
    Assessment,
    Observation,
    RoutingContext,
    SkillHealth,
    key_of,
    vector_of,
)
from askfew.policies.routing.ridge import ALPHA, RIDGE, Ridge
from askfew.policies.routing.rulings import Rulings
from askfew.policies.routing.skill_index import SkillIndex, texts_of

LENGTH = 4.0
"""Of every embedding. It is about that of a mean GloVe vector, which the ridge suits."""
EXAMPLE_WEIGHT = 9.0
"""An example or a label counts as this many ratings, so that even a single one is followed."""
MAX_INTENTS = 300
"""Intents of one skill that get a feature."""
MAX_CELLS = 6_000_000
"""Over all skills' matrices. Past it, new intents get no feature."""
RECENT = 4000
"""Turns that are kept track of: for their second signal, and to give each rater a share."""
CONFIDENCE = ""
"""The key of a skill's confidence among its features, since no intent is empty."""


@dataclass
class LearnedTurn:
    key: int
    """A hash of its sender, skill and query."""
    sender: int
    rater: int
    at: float
    awaits: str | None
    """The signal that may still come."""
    engagement: float | None
    """As it was learned, which a later rating takes back."""


class LinUCB:
    part_names: tuple[str, ...] = ("expected reward", "exploration")
    near_tie = 0.02

    def __init__(self, algorithm: str, encoder: Encoder, rulings: Rulings) -> None:
        self._algorithm = algorithm
        self._encoder = encoder
        self._rulings, self._revision = rulings, -1
        self._labels: set[tuple[str, str]] = set()
        """The skill, or "", and the text of each label that the models hold."""
        self._dimension = self._size = encoder.dimension
        self._examples: dict[str, list[str]] = {}
        self._positions: dict[tuple[str, str], int] = {}
        self._acting: dict[str, Ridge] = {}
        self._rated: dict[str, Ridge] = {}
        self._observations: Counter[str] = Counter()
        self._recent: deque[LearnedTurn] = deque(maxlen=RECENT)

    def assess(self, context: RoutingContext) -> Assessment:
        self._follow_labels()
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
        return Assessment([Target(name) for name in names], parts, chances, on_trial)

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        return list(among)  # Every skill's bid is part of the context.

    def learn(self, context: RoutingContext, seen: Observation) -> None:
        """A pick counts as a rating of each skill on the menu. Remarks are not in the paper."""
        self._follow_labels()
        picked = seen.target and seen.target.skill
        if seen.shown:
            skills = dict.fromkeys(target.skill for target in (seen.target, *seen.shown) if target)
            ratings = [(name, replace(seen, rating=float(name == picked))) for name in skills]
        else:
            is_new = {"rating": seen.rating, "engagement": seen.engagement}.items()
            has_news = any(value is not None and n not in seen.earlier for n, value in is_new)
            ratings = [(picked, seen)] if picked and has_news else []
        for skill, rated in ratings:
            if skill in self._acting:
                self._learn(context, skill, rated)

    def set_skills(self, index: SkillIndex, renamed: Mapping[str, str]) -> None:
        skills = index.skills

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
        if len(kept) < len(today):
            self._resize([*range(self._dimension), *kept.values()], self._dimension + len(kept))
        self._admit([(name, CONFIDENCE) for name in skills])
        self._admit([(name, intent) for name in skills for intent in skills[name]])
        self._examples = {name: sorted(texts_of(skills[name])) for name in skills}
        self._labels = {(renamed.get(name, name), text) for name, text in self._labels}
        examples = {(name, text) for name, texts in self._examples.items() for text in texts}
        new = examples - {(name, text) for name, texts in taught.items() for text in texts}
        self._absorb(new, skills.keys() & taught.keys(), EXAMPLE_WEIGHT)
        self._absorb([*examples, *self._labels], skills.keys() - taught.keys(), EXAMPLE_WEIGHT)

    def forget(self, sender: str) -> None:
        key = key_of(sender)
        self._recent = deque((turn for turn in self._recent if turn.sender != key), RECENT)

    def expire(self, before: float) -> None:
        self._recent = deque((turn for turn in self._recent if turn.at >= before), RECENT)

    def health(self, skill: str) -> SkillHealth:
        return SkillHealth(self._observations[skill], on_trial=self._is_on_trial(skill))

    def state(self) -> dict[str, Any]:
        self._follow_labels()
        return {
            "labels": sorted(self._labels),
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
        self._recent.extend(LearnedTurn(**turn) for turn in state["recent"])
        self._labels = {(name, text) for name, text in state["labels"]}

    def _is_on_trial(self, skill: str) -> bool:
        return not self._examples[skill] and self._observations[skill] < tuning.TRIAL

    def _learn(self, context: RoutingContext, skill: str, seen: Observation) -> None:
        earlier = {*seen.earlier} - {"remark"}
        self._observations[skill] += not earlier
        key = key_of(f"{seen.sender} {skill} {context.query.text}")
        waiting = (t for t in self._recent if t.key == key and t.awaits not in (None, *earlier))
        if first := next(waiting, None) if earlier else None:
            first.awaits = None
            self._update(context, skill, seen, first.engagement)
        elif not self._has_had_its_share(rater := key_of(self._rater(skill, seen))):
            learned = self._update(context, skill, replace(seen, earlier=()), None)
            awaits = None if seen.engagement is not None else "engagement"
            awaits = "rating" if seen.rating is None else awaits
            sender = key_of(seen.sender)
            self._recent.append(LearnedTurn(key, sender, rater, seen.at, awaits, learned))

    def _rater(self, skill: str, seen: Observation) -> str:
        """A network is one rater, except on a skill on trial and in praise where none is likely."""
        is_open = max(seen.chances.values(), default=0) < tuning.LIKELY and (seen.rating or 0) > 0.5
        return seen.sender if is_open or self._is_on_trial(skill) else seen.source

    def _has_had_its_share(self, rater: int) -> bool:
        """Whether a named rater is ahead of every other. A regression cannot unlearn it later."""
        if not rater or not (said := sum(turn.rater == rater for turn in self._recent)):
            return False
        others = Counter(turn.rater for turn in self._recent if turn.rater not in (0, rater))
        return said > max(others.values(), default=0)

    def _update(
        self, context: RoutingContext, skill: str, seen: Observation, learned: float | None
    ) -> float | None:
        """Learn what is new, given the engagement `learned` before. Returns it as learned now."""
        self._admit([(name, bid.intent) for name, bid in context.bids.items() if bid.intent])
        at, x = self._features(context)
        acting, rated = self._acting[skill], self._rated.get(skill)
        rating = None if "rating" in seen.earlier else seen.rating
        noisy = None if self._algorithm == "d-linucb" else seen.engagement
        if rated and noisy is not None:
            mean, width = rated.predict(at, x)
            noisy = min(max(noisy, mean - width), mean + width)  # Eq. 3, with phi = 0
        if rated and rating is not None:
            rated.update(at, x, rating)
        if self._algorithm == "ilinucb-sum" or seen.rating is None:
            if noisy is not None and "engagement" not in seen.earlier:
                acting.update(at, x, noisy)
        elif rating is not None and learned is not None:
            acting.correct(at, x, rating - learned)
        elif rating is not None:
            acting.update(at, x, rating)
        return None if noisy is None else float(noisy)

    def _follow_labels(self) -> None:
        """Learn the new labels and take back those that have gone, all at once."""
        if self._revision != self._rulings.revision:
            labels = {(label.skill or "", label.text) for label in self._rulings.labels.values()}
            self._absorb(labels - self._labels, self._acting, EXAMPLE_WEIGHT)
            self._absorb(self._labels - labels, self._acting, -EXAMPLE_WEIGHT)
            self._labels, self._revision = labels, self._rulings.revision

    def _absorb(
        self, lessons: Collection[tuple[str, str]], skills: Collection[str], weight: float
    ) -> None:
        """Count each (skill, text) as a rating of each of `skills`: good if it is that one's."""
        if not (lessons and skills):
            return
        owners, texts = zip(*sorted(lessons), strict=True)
        embeddings = LENGTH * np.array([unit(self._encoder.encode(t)) for t in texts], np.float64)
        for name in skills:
            for ridge in filter(None, (self._acting[name], self._rated.get(name))):
                ridge.absorb(embeddings, np.array(owners) == name, weight)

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
