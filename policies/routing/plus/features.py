"""How well a query fits a skill, as a few numbers that mean the same for every skill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import INTENT_BUCKETS, WORD_BUCKETS, Memory
from askfew.policies.routing.plus.neighbours import Neighbourhood

PRIORS = {  # Each feature's weight before any feedback: its mean and standard deviation.
    "base rate": (-2.2, 0.5),
    "similar queries": (3.0, 0.7),
    "similar queries of another intent": (-0.7, 0.5),
    "similar failures": (-2.0, 0.7),
    "poor feedback nearby": (-4.0, 0.3),
    "topic": (2.3, 1.0),
    "words": (0.7, 0.5),
    "confidence": (0.7, 0.7),
    "certainty": (0.4, 0.5),
    "made a bid": (0.0, 0.5),
    "relevance of the reply": (2.5, 0.7),
    "record of the intent": (0.5, 0.5),
    "unusual confidence": (0.9, 0.4),
    "newcomer": (2.5, 0.1),
    "newcomer's confidence": (3.0, 0.1),
}
RIDGE = 1.0
WORD_SMOOTHING = 1.5


@dataclass(frozen=True, slots=True)
class MemoryStats:
    """What the whole memory says of each skill. The last axis is always the skill."""

    topic: Array
    """(dimension, skills): a ridge regression from an embedding to its skill."""
    words: Array
    """(buckets, skills + 1): successes with each word, and their total."""
    intents: Array
    """(successes, evidence or precision; buckets; skills)"""
    shares: Array
    """Of all successes."""
    standing: Array
    """(novelty, usual certainty, or the weight of a departure from it; skills)"""

    @classmethod
    def of(cls, memory: Memory, standing: Array) -> tuple["MemoryStats", Array]:
        """Summarise the memory. Also returns the inverse of the regression's Gram matrix."""
        rows, skills = memory.rows, standing.shape[1]
        lesson = rows["lesson"]
        right, success, tried = lesson["right"], lesson["success"], lesson["tried"]
        scaled = memory.points * np.sqrt(success)[:, None]
        inverse = np.linalg.inv(scaled.T @ scaled + RIDGE * np.eye(scaled.shape[1], dtype="f4"))
        targets = (right[:, None] == np.arange(skills)) * success[:, None]
        words = _tally(rows["words"], right[:, None], success[:, None], (WORD_BUCKETS, skills + 1))
        words[0] = 0  # The padding.
        words[:, -1] = words.sum(axis=1)
        claimed, shape = rows["bids"]["intent"][:, 0], (INTENT_BUCKETS, skills)
        intents = [
            _tally(lesson["intent"], right, success, shape),
            _tally(claimed, tried, lesson["evidence"], shape),
            _tally(claimed, tried, lesson["precision"], shape),
        ]
        topic = inverse @ (memory.points.T @ targets)
        shares = (targets.sum(axis=0) + 1) / (targets.sum() + skills)
        return cls(topic, words, np.stack(intents), shares, standing), inverse


@dataclass(frozen=True, slots=True)
class LeaveOneOut:
    """The rows of queries that are in the memory, whose own part must be left out of it."""

    lesson: Array
    leverage: Array
    """In the topic regression."""


def features(
    summary: MemoryStats,
    near: Neighbourhood,
    points: Array,
    words: Array,
    bids: Array,
    own: LeaveOneOut | None = None,
) -> Array:
    """Return (queries, candidates, PRIORS), for `bids` of shape (queries, candidates)."""
    skill, intent = bids["skill"], bids["intent"]
    topic = (points @ summary.topic)[np.arange(len(points))[:, None], skill]
    counts = summary.words[words[:, :, None], skill[:, None, :]]
    totals = summary.words[words, -1:]
    known, evidence, precision = summary.intents[:, intent, skill]
    if own is not None:
        mine, leverage = own.lesson[:, None], own.leverage[:, None]
        is_right = skill == mine["right"]
        topic = (topic - leverage * is_right) / (1 - leverage)
        counts = np.maximum(counts - (is_right * mine["success"])[:, None], 0)
        totals = np.maximum(totals - mine["success"][:, None], 0)
        known = known - is_right * mine["success"]
        evidence[:, 0] -= own.lesson["evidence"]
        precision[:, 0] -= own.lesson["precision"]

    lifts = (counts / summary.shares[skill][:, None] + WORD_SMOOTHING) / (totals + WORD_SMOOTHING)
    wording = np.log(lifts).sum(axis=1) / np.sqrt((words > 0).sum(axis=1, keepdims=True) + 1)
    has_intent, has_confidence = intent > 0, ~np.isnan(bids["confidence"])
    confidence = np.where(has_confidence, bids["confidence"], 0.5)
    certainty = certainty_of(confidence)
    novelty, usual, surprising = summary.standing[:, skill]
    columns = (
        np.ones_like(topic),
        near.similarity,
        near.other_intent * (has_intent & (known > 0.5)),
        near.failures,
        # It undoes a similarity that a skill owes only to having been chosen before.
        near.disappointment * (0.5 + near.similarity),
        topic,
        2 * np.tanh(wording / 4),
        confidence - 0.5,
        certainty / 4,
        has_confidence,
        np.where(np.isnan(bids["relevance"]), 0, 4 * (bids["relevance"] - 0.2)),
        has_intent * evidence / (precision + 3),
        has_confidence * np.minimum(np.maximum((certainty - usual) * surprising, -3), 3),
        novelty,
        novelty * (confidence - 0.5),
    )
    return np.array(columns, dtype=np.float32).transpose(1, 2, 0)


def certainty_of(confidence: Any, log: Callable[[Any], Any] = np.log) -> Any:
    """Return the log odds of a confidence, kept finite."""
    return log((confidence + 0.01) / (1.01 - confidence))


def _tally(buckets: Array, skills: Array, weights: Array, shape: tuple[int, int]) -> Array:
    cells = buckets.astype(np.intp) * shape[1] + skills
    sums = np.bincount(cells.ravel(), np.broadcast_to(weights, cells.shape).ravel(), np.prod(shape))
    return sums.astype(np.float32).reshape(shape)
