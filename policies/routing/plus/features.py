"""How well a query fits a skill, as a few numbers that mean the same for every skill."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import INTENT_BUCKETS, WORD_BUCKETS, Memory

PRIORS = {  # Each feature's weight before any feedback: its mean and standard deviation.
    "base rate": (-2.0, 0.7),
    "similar queries": (2.5, 0.7),
    "similar queries of another intent": (-0.7, 0.5),
    "similar failures": (-2.0, 0.7),
    "topic": (2.0, 1.0),
    "words": (0.7, 0.5),
    "confidence": (0.7, 0.7),
    "certainty": (0.4, 0.5),
    "made a bid": (0.0, 0.5),
    "relevance of the reply": (2.5, 0.7),
    "record of the intent": (0.5, 0.5),
    "unusual confidence": (0.9, 0.4),
    "newcomer": (2.0, 0.1),
    "newcomer's confidence": (3.0, 0.1),
}
NEIGHBOURS = 48
UNRELATED = 0.25
"""The cosine below which two queries have nothing in common."""
SHARP, BROAD = 0.05, 0.2
"""The widths, in cosine, of the kernels for similarity and for pooling feedback."""
RIDGE = 2.0
WORD_SMOOTHING = 2.0
POOL = 1.0


@dataclass(frozen=True, slots=True)
class Summary:
    """What the whole memory says of each skill. The last axis is always the skill."""

    topic: Array
    """(dimension, skills): a ridge regression from an embedding to its skill."""
    words: Array
    """(buckets, skills + 1): successes with each word, and their total."""
    intents: Array
    """(successes, evidence or precision; buckets; skills)"""
    successes: Array
    standing: Array
    """(novelty, usual certainty, or the weight of a departure from it; skills)"""

    @classmethod
    def of(cls, memory: Memory, standing: Array) -> tuple["Summary", Array]:
        """Summarise the memory. Also returns the inverse of the regression's Gram matrix."""
        rows, skills = memory.rows, standing.shape[1]
        lesson = rows["lesson"]
        right, success, tried = lesson["right"], lesson["success"], lesson["tried"]
        scaled = memory.points * np.sqrt(success)[:, None]
        gram = scaled.T @ scaled + RIDGE * np.eye(scaled.shape[1], dtype=np.float32)
        inverse = np.linalg.inv(gram)
        targets = (right[:, None] == np.arange(skills)) * success[:, None]
        words = _tally(rows["words"], right[:, None], success[:, None], (WORD_BUCKETS, skills + 1))
        words[:, -1] = words.sum(axis=1)
        claimed, shape = rows["bids"]["intent"][:, 0], (INTENT_BUCKETS, skills)
        intents = [
            _tally(lesson["intent"], right, success, shape),
            _tally(claimed, tried, lesson["evidence"], shape),
            _tally(claimed, tried, lesson["precision"], shape),
        ]
        topic = inverse @ (memory.points.T @ targets)
        return cls(topic, words, np.stack(intents), targets.sum(axis=0), standing), inverse


@dataclass(frozen=True, slots=True)
class Themselves:
    """The rows of queries that are in the memory, whose own part must be left out of it."""

    index: Array
    lesson: Array
    leverage: Array
    """In the topic regression."""


def features(
    memory: Memory,
    summary: Summary,
    points: Array,
    words: Array,
    bids: Array,
    own: Themselves | None = None,
) -> Array:
    """Return (queries, candidates, features), for `bids` of shape (queries, candidates)."""
    skill, intent = bids["skill"], bids["intent"]
    topic = np.take_along_axis(points @ summary.topic, skill, axis=1)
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

    similar, in_intent, failures, untried = _neighbourhood(memory, points, bids, own)
    share = (summary.successes[skill] + 1) / (summary.successes.sum() + len(summary.successes))
    lift = np.log((counts / share[:, None] + WORD_SMOOTHING) / (totals + WORD_SMOOTHING))
    present = words[:, :, None] > 0
    has_bid = ~np.isnan(bids["confidence"])
    confidence = np.where(has_bid, bids["confidence"], 0.5)
    certainty = certainty_of(confidence)
    novelty, usual, surprising = summary.standing[:, skill]
    columns = (
        np.ones_like(topic),
        similar,
        (similar - in_intent) * ((intent > 0) & (known > 0.5)),
        failures,
        topic,
        np.tanh((lift * present).sum(axis=1) / np.sqrt(present.sum(axis=1) + 1) / 4) * 2,
        confidence - 0.5,
        certainty / 4,
        has_bid,
        np.where(np.isnan(bids["relevance"]), 0, 4 * (bids["relevance"] - 0.2)),
        (intent > 0) * evidence / (precision + 3),
        has_bid * ((certainty - usual) * surprising).clip(-3, 3),
        novelty,
        novelty * (confidence - 0.5),
    )
    return np.array(columns, dtype=np.float32).transpose(1, 2, 0), untried


def certainty_of(confidence: Any, log: Callable[[Any], Any] = np.log) -> Any:
    """Return the log odds of a confidence, kept finite."""
    return log((confidence + 0.01) / (1.01 - confidence))


def _neighbourhood(
    memory: Memory, points: Array, bids: Array, own: Themselves | None
) -> tuple[Array, Array, Array, Array]:
    """Weigh the lessons of the nearest remembered queries, for each candidate."""
    cosines = points @ memory.points.T
    queries = np.arange(len(points))
    if own is not None:
        cosines[queries, own.index] = -1
    if len(memory) > NEIGHBOURS:
        nearest = np.argpartition(cosines, -NEIGHBOURS)[:, -NEIGHBOURS:]
        cosines = cosines[queries[:, None], nearest]
    else:
        nearest = np.broadcast_to(np.arange(len(memory)), cosines.shape)
    lesson = memory.rows["lesson"][nearest][:, None]
    sharp = np.exp((cosines - UNRELATED) / SHARP)[:, None]
    broad = np.exp((cosines - 1) / BROAD + 1.5)[:, None].clip(max=1)
    right = lesson["right"] == bids["skill"][:, :, None]
    tried = lesson["tried"] == bids["skill"][:, :, None]
    same_intent = right & (lesson["intent"] == bids["intent"][:, :, None])
    successes = 1 + np.vecdot(right, sharp * lesson["success"])
    in_intent = 1 + np.vecdot(same_intent, sharp * lesson["success"])
    failures = 1 + np.vecdot(tried, sharp * lesson["failure"]) / successes
    pooled = np.vecdot(tried, broad * lesson["precision"]) + POOL
    similar, similar_in_intent, failed = 4 * SHARP * np.log([successes, in_intent, failures])
    return similar, similar_in_intent, failed, np.sqrt(POOL / pooled)


def _tally(buckets: Array, skills: Array, weights: Array, shape: tuple[int, int]) -> Array:
    cells = buckets.astype(np.intp) * shape[1] + skills
    sums = np.bincount(cells.ravel(), np.broadcast_to(weights, cells.shape).ravel(), np.prod(shape))
    return sums.astype(np.float32).reshape(shape)
