"""One softmax over the candidates and "none of them", shared by all skills."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.features import PRIORS

OWN = [list(PRIORS).index(name) for name in ("base rate", "confidence")]
"""The features for which each skill also has a weight of its own."""
OWN_DEVIATION = 0.4
MAX_STEP = 0.5


@dataclass(frozen=True, slots=True)
class Scorer:
    shared: Array
    own: Array
    """(skills, OWN)"""

    @classmethod
    def prior(cls, skills: int) -> "Scorer":
        return cls(np.array([mean for mean, _ in PRIORS.values()]), np.zeros((skills, len(OWN))))

    def parts(self, features: Array, skills: Array) -> Array:
        """Return each feature's part in each candidate's score."""
        parts: Array = features * self.shared
        parts[..., OWN] += features[..., OWN] * self.own[skills]
        return parts

    def scores(self, features: Array, skills: Array, present: Array) -> Array:
        own = np.vecdot(features[..., OWN], self.own[skills])
        return np.where(present, features @ self.shared + own, -np.inf)

    def improved(
        self, features: Array, skills: Array, present: Array, likelihoods: Array, weights: Array
    ) -> "Scorer":
        """Take a Newton step towards the weights that best explain the turns' feedback.

        Feedback is on the first candidate of each turn. The curvature is the outer product of the
        turns' gradients, so a weak signal counts for as little as it tells.
        """
        chances = softmax(self.scores(features, skills, present))
        right = posterior(chances, likelihoods)
        pull = right - chances
        gradients = np.zeros((len(pull), *self.own.shape))
        for candidate, column in enumerate(skills.T):
            own = features[:, candidate, OWN] * pull[:, candidate, None]
            gradients[np.arange(len(pull)), column] += own
        shared = np.einsum("tc,tcf->tf", pull, features)
        gradients = np.hstack([shared, gradients.reshape(len(pull), self.own.size)])

        deviations = [deviation for _, deviation in PRIORS.values()]
        precision = np.concatenate([deviations, np.full(self.own.size, OWN_DEVIATION)]) ** -2
        current, prior = self._flat(), Scorer.prior(len(self.own))._flat()
        curvature = (gradients.T * weights) @ gradients + np.diag(precision)
        step = np.linalg.solve(curvature, weights @ gradients - precision * (current - prior))
        current += step * MAX_STEP / max(np.abs(step).max(), 2 * MAX_STEP)
        return Scorer(current[: len(PRIORS)], current[len(PRIORS) :].reshape(self.own.shape))

    def _flat(self) -> Array:
        return np.concatenate([self.shared, self.own.ravel()])


def softmax(scores: Array) -> Array:
    """Return each candidate's chance. What is left of 1 is the chance that none is right."""
    odds = np.exp(np.minimum(scores, 25))
    chances: Array = odds / (1 + odds.sum(axis=-1, keepdims=True))
    return chances


def posterior(chances: Array, likelihoods: Array) -> Array:
    """Update (turns, candidates) chances by Bayes' rule, with feedback on the first candidate."""
    if_right, if_wrong = likelihoods[:, :1], likelihoods[:, 1:]
    first = chances[:, :1]
    updated = np.hstack([first * if_right, chances[:, 1:] * if_wrong])
    updated /= first * if_right + (1 - first) * if_wrong
    return updated
