"""What a rating or an engagement says about whether the skill was right.

The paper assumes one known gap between the two rewards. Here the whole distribution of engagement
after a right and after a wrong answer is learned for each skill, so a skill that always holds
attention earns nothing by it.
"""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import ROW

EDGES = np.array([0.0, 0.15, 0.4, 0.7])
"""Engagement falls into five bins, the first for exactly 0."""
PRIOR_RATIOS = np.array([2.0, 1.5, 1.0, 0.7, 0.5])
"""How much likelier each bin is after a wrong answer, before any data."""
MAX_RATIO = 9.0
"""The most by which one engagement moves the odds: the bound that Eq. 3 puts on it."""
SHARED_STRENGTH = 10.0
SKILL_STRENGTH = 40.0
DISLIKED, FLATTERED = 0.2, 0.02
"""The chances that the right skill gets a bad rating, since people may dislike what it says, and
that a wrong one gets a good rating. They are not learned: a model that is confidently wrong would
learn to dismiss the ratings that could correct it."""


@dataclass(frozen=True, slots=True)
class Signals:
    engagement: Array
    """(skills, bins, right or wrong): the chance of each bin."""
    overlap: float

    @classmethod
    def prior(cls, skills: int) -> "Signals":
        return cls.fit(np.zeros(0, ROW), np.zeros(0), skills)

    @classmethod
    def fit(cls, rows: Array, right: Array, skills: int) -> "Signals":
        """Estimate from turns, given the chance that each was answered by the right skill."""
        weights = np.column_stack([right, 1 - right]) * rows["weight"][:, None]
        seen = ~np.isnan(rows["engagement"])
        counts = np.zeros((skills, len(PRIOR_RATIOS), 2))
        cells = rows["lesson"]["tried"][seen], np.searchsorted(EDGES, rows["engagement"][seen])
        np.add.at(counts, cells, weights[seen])
        after_right, after_wrong = counts[..., 0], counts[..., 1]
        usual = _shares(counts.sum(axis=(0, 2)) + 0.5)
        shared_right = _shares(after_right.sum(axis=0) + SHARED_STRENGTH * usual / PRIOR_RATIOS)
        shared_wrong = _shares(after_wrong.sum(axis=0) + SHARED_STRENGTH * usual * PRIOR_RATIOS)
        ratios = shared_wrong / shared_right
        # A skill's own habits move both of its distributions. Only data can pull them apart.
        own = _shares(after_right + after_wrong / ratios + 5 * shared_right)
        if_right = _shares(after_right + SKILL_STRENGTH * own)
        if_wrong = _shares(after_wrong + SKILL_STRENGTH * _shares(own * ratios))
        return cls(np.stack([if_right, if_wrong], axis=-1), overlap(rows))

    def likelihoods(self, rows: Array) -> Array:
        """Return (rows, right or wrong): how likely each row's feedback is, adding up to 1.

        Where an example covers the query, a bad rating is put down to the answer, not the route.
        """
        verdict = verdicts(rows)
        verdict[(rows["covered"] > 0) & (verdict < 0)] = 0
        return self.likelihoods_given(rows, verdict, DISLIKED)

    def likelihoods_given(self, rows: Array, verdict: Array, disliked: float) -> Array:
        engagement = rows["engagement"]
        after = self.engagement[rows["lesson"]["tried"], EDGES.searchsorted(engagement)]
        odds = np.minimum(np.maximum(after[:, 0] / after[:, 1], 1 / MAX_RATIO), MAX_RATIO)
        odds[np.isnan(engagement)] = 1
        if_good, if_bad = (1 - disliked) / FLATTERED, (1 - FLATTERED) / disliked
        odds *= np.where(verdict > 0, if_good, if_bad) ** verdict
        right = odds / (1 + odds)
        return np.array([right, 1 - right]).T


def verdicts(rows: Array) -> Array:
    """Return -1 for up to two stars of five, 1 for four or more, and 0 for three or no rating."""
    rating = rows["rating"]
    return np.where(np.isnan(rating), 0, np.minimum(np.maximum(4 * rating - 2, -1), 1))


def engagement_gap(turns: Array) -> float | None:
    """Return how much higher engagement is after a right answer, if these turns can tell.

    It is the slope of engagement on what was known without it, so it cannot confirm itself.
    """
    turns = turns[~np.isnan(turns["engagement"])]
    if not len(turns):
        return None
    known = np.where(np.isnan(turns["rating"]), turns["expected"], (verdicts(turns) + 1) / 2)
    spread = known - known.mean()
    if spread @ spread < 2:
        return None
    return float(np.clip(spread @ turns["engagement"] / (spread @ spread), 0, 1))


def overlap(turns: Array) -> float:
    """Return the share of close contests whose winner was rated well beyond its chance.

    It is near 0 when one skill alone is right, and near 1 when any of the leaders would do.
    """
    close = turns[~np.isnan(turns["rating"]) & (np.abs(turns["expected"] - 0.5) < 0.2)]
    surplus = (verdicts(close) + 1) / 2 - close["expected"]
    return float(surplus @ close["weight"] / ((1 - close["expected"]) @ close["weight"] + 10))


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(axis=-1, keepdims=True)
    return shares
