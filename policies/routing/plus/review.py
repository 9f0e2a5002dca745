"""Going over the memory: judge old turns by what is known now, and estimate again from them.

Each review is one round of expectation-maximisation, where what is hidden is the skill that was
right for each turn.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus import raters
from askfew.policies.routing.plus.features import LeaveOneOut, MemoryStats, features
from askfew.policies.routing.plus.memory import CANDIDATES, TURN, Memory
from askfew.policies.routing.plus.neighbours import ALIKE, Neighbourhood, Neighbours
from askfew.policies.routing.plus.scorer import Scorer, posterior, softmax
from askfew.policies.routing.plus.signals import Signals, verdicts
from askfew.policies.routing.plus.skill_table import SkillTable

REVISITS = 320
"""Turns whose features are computed afresh in one review: the new ones, then the stalest."""
TEMPER = 0.8
"""Softens the chances behind a lesson, or neighbours that merely agree would drown out feedback."""
MAX_ODDS = 2.0
"""The most by which the model may contradict a good rating, so that one is always heard."""
CAUTION = 2.0
"""A lesson weighs its probability to this power."""
RUNNER_UP = 0.3
"""Discounts a lesson in favour of a skill that was not tried, and so got no feedback."""
TAUGHT_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class FittedScoring:
    summary: MemoryStats
    scorer: Scorer
    signals: Signals

    @classmethod
    def prior(cls, dimension: int) -> "FittedScoring":
        summary, _ = MemoryStats.of(Memory(dimension), SkillTable().standing())
        return cls(summary, Scorer.prior(0), Signals.prior(0))

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "FittedScoring":
        summary, scorer, signals = state["summary"], state["scorer"], state["signals"]
        return cls(MemoryStats(**summary), Scorer(**scorer), Signals(**signals))

    def for_skills(self, kept: Array, skills: int) -> "FittedScoring":
        """Keep these skills and add blank ones. The summary is wrong until the next review."""
        added = skills - int(kept.sum())
        own = np.concatenate([self.scorer.own[kept], Scorer.prior(added).own])
        habits = np.concatenate([self.signals.engagement[kept], Signals.prior(added).engagement])
        return FittedScoring(
            self.summary, replace(self.scorer, own=own), replace(self.signals, engagement=habits)
        )


def review(memory: Memory, table: SkillTable, model: FittedScoring, now: int) -> FittedScoring:
    """Rewrite the memory's features and lessons, and return the improved model."""
    rows, active = memory.rows, table.active
    turns = np.flatnonzero(rows["kind"] == TURN)
    shares = raters.shares(rows["voice"][turns])
    rows["weight"][turns] = shares * active[rows["lesson"]["tried"][turns]]
    rows["lesson"]["success"] *= active[rows["lesson"]["right"]] | (rows["kind"] != TURN)

    summary, inverse = MemoryStats.of(memory, table.standing())
    stalest = turns[np.argsort(rows["revisited"][turns], kind="stable")[:REVISITS]]
    rows["features"][stalest] = _revisit(memory, summary, inverse, stalest)
    rows["revisited"][stalest] = now

    turns = turns[rows["revisited"][turns] > 0]
    known = rows.take(turns)
    fit, skills = known["features"], known["bids"]["skill"]
    present, likelihoods = active[skills], model.signals.likelihoods(known)
    scorer = model.scorer.improved(fit, skills, present, likelihoods, known["weight"])
    scores = scorer.scores(fit, skills, present)
    right = posterior(softmax(scores), likelihoods)[:, 0]
    backing = raters.backing(known, memory.points[turns], likelihoods @ (1, -1))
    rows["lesson"][turns] = _lessons(known, softmax(TEMPER * scores), likelihoods, backing)
    return FittedScoring(summary, scorer, Signals.fit(known, right, len(table)))


def first_lesson(memory: Memory, index: int, signals: Signals) -> Array:
    """What a turn teaches until its first review. It speaks only of the skill that answered."""
    rows = memory.rows
    alike = (memory.points @ memory.points[index] > ALIKE) & (rows["kind"] == TURN)
    alike[index] = False
    among = np.append(index, np.flatnonzero(alike))
    turns = rows.take(among)
    likelihoods = signals.likelihoods(turns)
    backing = raters.backing(turns, memory.points[among], likelihoods @ (1, -1))
    chances = np.zeros((1, CANDIDATES))
    chances[0, 0] = min(max(turns["expected"][0], 0.2), 0.8)
    return _lessons(turns[:1], chances, likelihoods[:1], backing[:1])


def label(row: Array, skill: int, intent: int, weight: float) -> None:
    """Make a row say that its query belongs to `skill`."""
    row["weight"] = weight
    row["lesson"] = (skill, intent, skill, weight, 0.0, 0.0, 0.0)


def _revisit(memory: Memory, summary: MemoryStats, inverse: Array, index: Array) -> Array:
    """Return the features that these turns would have if each were new."""
    rows, points = memory.rows.take(index), memory.points[index]
    leverage = np.vecdot(points @ inverse, points) * rows["lesson"]["success"]
    own = LeaveOneOut(rows["lesson"], leverage)
    near = Neighbourhood.of(Neighbours.find(memory, points, index), rows["bids"])
    return features(summary, near, points, rows["words"], rows["bids"], own)


def _lessons(turns: Array, chances: Array, likelihoods: Array, backing: Array) -> Array:
    """Say what each turn teaches, given its candidates' chances before the feedback."""
    if_right, if_wrong = likelihoods.T
    odds = (chances[:, 0] + 1e-9) / (1 - chances[:, 0])
    boost = np.maximum(1 / odds / MAX_ODDS, 1) ** verdicts(turns).clip(0)
    belief = posterior(chances, np.column_stack([if_right * boost, if_wrong]))
    best = np.arange(len(turns)), belief.argmax(axis=1)
    bid, weight, evidence = turns["bids"][best], turns["weight"] * backing, if_right - if_wrong
    lessons = turns["lesson"].copy()
    lessons["right"], lessons["intent"] = bid["skill"], bid["intent"]
    lessons["success"] = weight * belief[best] ** CAUTION * np.where(best[1] == 0, 1, RUNNER_UP)
    lessons["failure"] = weight * (1 - belief[:, 0]).clip(0) ** CAUTION * (evidence < 0)
    lessons["evidence"], lessons["precision"] = weight * evidence, weight * evidence**2
    return lessons
