"""How a live questionnaire tries other questions than its best: pi_1 of Algorithm 3."""

from typing import Literal, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax

Explorer: TypeAlias = Literal["blend", "softmax", "ucb", "random"]
DEFAULT_EXPLORER: Explorer = "blend"

BETA = 12.0
ALPHA = 1.0
RANDOM_SHARE = 0.25


class VisitCounts(msgspec.Struct, frozen=True):
    """The distinct sets of questions answered in the training data, and the rows with each."""

    sets: np.ndarray
    counts: np.ndarray

    def bonus(self, answered: Mask) -> Floats:
        """The root in Eq. 6, for adding each question to those answered."""
        holding = self.sets[:, answered].all(axis=1)
        together = self.counts[holding] @ self.sets[holding]
        return np.asarray(np.sqrt(np.log(self.counts.sum() + 1) / (together + 1)))


def chances(explorer: Explorer, values: Floats, allowed: Mask, bonus: Floats | float) -> Floats:
    """Each question's probability of being asked next."""
    uniform: Floats = allowed / allowed.sum()
    match explorer:
        case "random":
            return uniform
        case "softmax":
            return softmax(BETA * values)  # Eq. 5
        case "ucb":
            return np.asarray(np.arange(len(values)) == np.argmax(values + ALPHA * bonus), float)
        case "blend":
            # Softmax alone never revisits a question that an early model wrote off.
            return RANDOM_SHARE * uniform + (1 - RANDOM_SHARE) * softmax(4 * BETA * values)


def drawn(explorer: Explorer, rng: np.random.Generator, values: Floats) -> Floats:
    """Keys [rows, questions] whose greatest is at a question that the explorer might draw."""
    odds = np.array([chances(explorer, row, row > -np.inf, 0.0) for row in values])
    return np.asarray(odds.reshape(values.shape) / rng.standard_exponential(values.shape))
