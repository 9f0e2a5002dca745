"""One softmax over the targets and "none of them", with weights that all skills share."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.targets import TargetTable

KINDS = 3
"""A skill as a whole, an entry, and an entry that its skill searched for."""
MAX_STEP = 0.5


@dataclass(frozen=True, slots=True)
class Weights:
    shared: Array
    """(KINDS, features)"""
    own: Array
    """What each skill adds to the base rate."""

    @classmethod
    def prior(cls) -> "Weights":
        return cls(np.array(list(tuning.PRIORS.values()), float).T[:KINDS].copy(), np.zeros(0))

    def parts(self, table: TargetTable, features: Array, candidates: Array) -> Array:
        """Return each feature's part in each candidate's score."""
        parts: Array = features * self.shared[_kinds(table, candidates)]
        parts[..., 0] += self._own(table)[table.skill_of[candidates["target"]]]
        return parts

    def scores(self, table: TargetTable, features: Array, candidates: Array) -> Array:
        target = candidates["target"]
        scores = self.parts(table, features, candidates).sum(axis=-1)
        return np.where(table.active[target] & ~table.is_group[target], scores, -np.inf)

    def improved(
        self, table: TargetTable, features: Array, candidates: Array, odds: Array
    ) -> "Weights":
        """Take a Newton step towards the weights that best explain the turns' feedback.

        The curvature is the outer product of the turns' gradients, so a weak signal counts for as
        little as it tells. A weight whose prior is 0 stays 0.
        """
        chances = softmax(self.scores(table, features, candidates))
        pull, count = posterior(chances, odds) - chances, len(features)
        by_kind = (_kinds(table, candidates)[:, None] == np.arange(KINDS)[:, None]) * pull[:, None]
        prior, own = Weights.prior().shared, self._own(table)
        free = prior != 0
        cells = np.arange(count)[:, None] * len(own) + table.skill_of[candidates["target"]]
        by_skill = np.bincount(cells.ravel(), pull.ravel(), count * len(own))
        gradients = np.hstack([(by_kind @ features)[:, free], by_skill.reshape(count, len(own))])

        deviations = np.outer(tuning.LEEWAY, [row[-1] for row in tuning.PRIORS.values()])
        precision = np.append(deviations[free], np.full(len(own), tuning.OWN_DEVIATION)) ** -2
        departure = np.append((self.shared - prior)[free], own)
        curvature = gradients.T @ gradients + np.diag(precision)
        step = np.linalg.solve(curvature, gradients.sum(axis=0) - precision * departure)
        departure += step * MAX_STEP / max(np.abs(step).max(), 2 * MAX_STEP)
        prior[free] += departure[: -len(own)]
        return Weights(prior, departure[-len(own) :])

    def _own(self, table: TargetTable) -> Array:
        return np.append(self.own, np.zeros(len(table.skills) - len(self.own)))


def softmax(scores: Array) -> Array:
    """Return each candidate's chance. What is left of 1 is the chance that none is right."""
    odds = np.exp(scores - np.maximum(scores.max(axis=-1, keepdims=True) - 25, 0))
    chances: Array = odds / (1 + odds.sum(axis=-1, keepdims=True))
    return chances


def posterior(chances: Array, odds: Array) -> Array:
    """Update (turns, candidates) chances by Bayes' rule, given what feedback does to their odds."""
    updated: Array = chances * odds
    updated /= 1 + (updated - chances).sum(axis=1, keepdims=True)
    return updated


def _kinds(table: TargetTable, candidates: Array) -> Array:
    kinds: Array = table.is_entry[candidates["target"]] * (2 - np.isnan(candidates["search"]))
    return kinds
