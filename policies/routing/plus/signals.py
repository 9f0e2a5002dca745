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
PRIOR_STARS = np.array([0.97, 0.03])
"""The mean rating of a right and of a wrong answer, before any data."""
SHARED_STRENGTH = 10.0
SKILL_STRENGTH = 40.0
STARS_STRENGTH = 30.0


@dataclass(frozen=True, slots=True)
class Signals:
    stars: Array
    """(right or wrong): the mean rating."""
    engagement: Array
    """(skills, bins, right or wrong): the chance of each bin."""

    @classmethod
    def prior(cls, skills: int) -> "Signals":
        return cls.fit(np.zeros(0, ROW), np.zeros(0), skills)

    @classmethod
    def fit(cls, rows: Array, right: Array, skills: int) -> "Signals":
        """Estimate from turns, given the chance that each was answered by the right skill."""
        weights = np.column_stack([right, 1 - right]) * rows["weight"][:, None]
        rated = ~np.isnan(rows["rating"])
        total = rows["rating"][rated] @ weights[rated] + STARS_STRENGTH * PRIOR_STARS
        stars = total / (weights[rated].sum(axis=0) + STARS_STRENGTH)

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
        return cls(stars.clip([0.6, 0.01], [0.99, 0.4]), np.stack([if_right, if_wrong], axis=-1))

    def likelihoods(self, rows: Array) -> Array:
        """Return (rows, right or wrong): how likely each row's feedback is, adding up to 1."""
        rating, engagement = rows["rating"][:, None], rows["engagement"]
        of_rating = self.stars**rating * (1 - self.stars) ** (1 - rating)
        bins = np.searchsorted(EDGES, engagement)
        of_engagement = _shares(self.engagement[rows["lesson"]["tried"], bins]).clip(0.1, 0.9)
        of_engagement[np.isnan(engagement)] = 1
        return _shares(np.where(np.isnan(rating), 1, of_rating) * of_engagement)

    def trust(self, skill: int) -> float:
        """Return the total variation between engagement after right and after wrong answers."""
        return float(np.abs(np.diff(self.engagement[skill])).sum() / 2)


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(axis=-1, keepdims=True)
    return shares
