"""How a live questionnaire tries other questions than its best: pi_1 of Algorithm 3."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.strategies import VALUED_BY_LOSS

Explorer: TypeAlias = Literal["blend", "softmax", "ucb", "random"]
DEFAULT_EXPLORER: Explorer = "blend"

BETA = 12.0
ALPHA = 1.0
REGRET = 0.012
"""What the default explorer may give up in a run, as a share of the loss with no answers."""

TREE_REGRET = 0.5
"""A tree cannot read an answer that is off its path, so one may cost this much of that loss."""

UNTRIED_SHARE = 0.1
"""Of the runs, those that are asked a question of which the model has seen too few answers."""


class VisitCounts(msgspec.Struct, frozen=True):
    """The distinct sets of questions answered in the training data, and the rows with each."""

    sets: np.ndarray
    counts: np.ndarray

    def bonus(self, answered: Mask) -> Floats:
        """The root in Eq. 6, for adding each question to those answered [rows, questions]."""
        holding = ~(answered @ ~self.sets.T)
        together = (holding * self.counts) @ self.sets
        return np.asarray(np.sqrt(np.log(self.counts.sum() + 1) / (together + 1)))


@dataclass(frozen=True)
class ExploringSelector(QuestionSelector):
    """A selector that draws its questions. untried: those that have been answered too seldom.

    regret: what the default explorer may give up, where that is more than `REGRET`.
    """

    explorer: Explorer
    rng: np.random.Generator
    experience: VisitCounts | None = None
    untried: Mask | bool = False
    regret: float = 0.0

    def values(self, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        """Each row's drawn question has its probability, and all the others have -inf."""
        values = super().values(encoded, asked, level).astype(float)
        rows = np.flatnonzero(values.max(axis=1) > -np.inf)
        allowed = self.encoding.bank.allowed(asked, encoded.ruled_out)
        odds = self._chances(values[rows], allowed[rows], (asked & ~encoded.gaps)[rows])
        chosen = (odds / self.rng.standard_exponential(odds.shape)).argmax(axis=1)
        drawn = np.full(values.shape, -np.inf)
        drawn[rows, chosen] = odds[np.arange(len(rows)), chosen]
        return drawn

    def _chances(self, values: Floats, allowed: Mask, answered: Mask) -> Floats:
        match self.explorer:
            case "random":
                return _evenly(allowed)
            case "softmax":
                return softmax(BETA * values)  # Eq. 5
            case "ucb":
                bonus = self.experience.bonus(answered) if self.experience else 0.0
                # Retraining can judge other questions only on runs that might have asked them.
                return self._by_inverse_regret(values + ALPHA * bonus, allowed)
            case "blend":
                return self._by_inverse_regret(values, allowed)

    def _by_inverse_regret(self, values: Floats, allowed: Mask) -> Floats:
        """Inverse gap weighting: the more a question would cost, the less often it is tried.

        A step gives up at most its part of `REGRET`, and a run strays at most once on average.
        """
        best, steps = _best(values), self.encoding.bank.budget
        others, most = allowed & ~best, 1 / max(steps, 2)
        if self.strategy.kind in VALUED_BY_LOSS:
            regrets = np.minimum(values.max(axis=1, keepdims=True) - values, 1)
        else:
            regrets = np.full(1, TREE_REGRET if self.strategy.kind == "tree" else 0.5 / steps)
        odds = _evenly(others) / (1 / most + regrets * steps / max(REGRET, self.regret))
        odds += _evenly(others & self.untried) * UNTRIED_SHARE / steps
        return np.asarray(odds + best * (1 - odds.sum(axis=1, keepdims=True)))


def exploring(selector: QuestionSelector, rng: np.random.Generator) -> QuestionSelector:
    """The selector as it asks with `online: true`."""
    return ExploringSelector(
        selector.encoding, selector.target, selector.strategy, DEFAULT_EXPLORER, rng
    )


def _best(values: Floats) -> Mask:
    return np.asarray(np.arange(values.shape[1]) == values.argmax(axis=1)[:, None])


def _evenly(among: Mask) -> Floats:
    return np.asarray(among / among.sum(axis=1, keepdims=True).clip(1))
