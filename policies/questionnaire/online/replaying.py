"""What a model would have scored on the questions that it would ask, from runs that hold them.

Every run is questioned again. Where the model wants an answer that is not on record, the run hands
its weight to the runs that are at the same step and do hold that answer. Weight that finds no such
run is scored on the answers so far, and counts as not shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.translation import translated
from askfew.policies.questionnaire.online.runs import Runs

RARITY_CAP = 4
"""A question that was drawn against the odds weighs at most so many times a usual one."""

MOST_WEIGHT = 0.04
"""The share of all the runs that one of them may stand for."""

FEWEST_HEIRS = 3


@dataclass(frozen=True)
class Replayed:
    """For each run: its weight, its weighted loss, and the weight that reached the model's end.

    The weights add up to the number of runs. `outputs` and `asked` are where each run got to,
    the former with the model's calibration applied.
    """

    weights: Floats
    losses: Floats
    finished: Floats
    outputs: Floats
    asked: Mask

    @classmethod
    def joined(cls, parts: Sequence["Replayed"]) -> "Replayed":
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))

    @property
    def loss(self) -> float:
        return float(self.losses.mean())

    @property
    def shown(self) -> float:
        """The share of people for whom the runs show all that the model would ask."""
        return float(self.finished.mean())

    @property
    def influences(self) -> Floats:
        """How far each run moves the mean loss, times their number."""
        return self.losses - self.weights * self.loss


def replay(policy: Policy, runs: Runs, logger: Policy, people: int | None = None) -> Replayed:
    """`logger` is the model that asked most of these runs, which are a part of so many `people`."""
    encoded, logged = runs.encoded(policy), None
    if logger is not policy and not runs.asked.all():
        logged = runs.encoded(logger)
    asked, paid = (runs.turns < 0) & ~encoded.ruled_out, np.zeros(len(runs), int)
    weights, losses, finished = np.zeros((3, len(runs)))
    outputs = np.zeros(runs.truth.shape, np.float32)
    held: Floats = np.ones(len(runs))
    rows, recorded = np.arange(len(runs)), runs.asked
    most = max(MOST_WEIGHT * (people or len(runs)), FEWEST_HEIRS)
    while len(rows):
        wanted = next_questions(policy.selector, encoded[rows], asked[rows], paid[rows])
        usual = wanted
        if logged is not None:
            usual = next_questions(logger.selector, logged[rows], asked[rows], paid[rows])
        holds = (wanted >= 0) & recorded[rows, wanted]
        # The runs that the logger asked otherwise are other people than those it asked the same.
        cells = np.where(wanted == usual, -1, wanted * asked.shape[1] + usual + 1)
        cells = np.unique(np.where(wanted < 0, -2, cells), return_inverse=True)[1]
        passed, left = _handed_on(held, cells, holds, runs.chances[rows, wanted], most)
        own = policy.model.strategy.outputs(encoded[rows], asked[rows])
        outputs[rows] = calibrated = translated(own, policy.model.target, runs.target)
        weights[rows] += left
        losses[rows] += left * runs.target.losses(calibrated, runs.truth[rows])
        finished[rows] += left * (wanted < 0)
        rows, wanted, held = rows[holds], wanted[holds], passed[holds]
        asked[rows, wanted] = True
        paid[rows] += ~encoded.gaps[rows, wanted]
    return Replayed(weights, losses, finished, outputs, asked)


def next_questions(
    selector: QuestionSelector, encoded: EncodedRows, asked: Mask, paid: Ints
) -> Ints:
    """Each row's next question, or -1 if it is done."""
    wanted = np.empty(len(asked), int)
    for level in np.unique(paid).tolist():
        rows = paid == level
        values = selector.values(encoded[rows], asked[rows], level)
        wanted[rows] = np.where(values.max(axis=1) > -np.inf, values.argmax(axis=1), -1)
    return wanted


def _handed_on(
    weights: Floats, cells: Ints, holds: Mask, chances: Floats, most: float
) -> tuple[Floats, Floats]:
    """The weights that go on with the runs that hold the answer, and those that stay behind."""
    total = np.bincount(cells, weights)
    usual = np.bincount(cells, chances * holds) / np.bincount(cells, holds).clip(1)
    rarity = (usual[cells] / chances.clip(1e-9)).clip(1 / RARITY_CAP, RARITY_CAP)
    lacking = np.bincount(cells, weights * ~holds)
    claims = weights * holds * rarity
    shares = claims / np.bincount(cells, claims).clip(1e-12)[cells]
    passed = np.minimum(weights * holds + lacking[cells] * shares, np.maximum(most, weights))
    return passed, weights * (1 - np.bincount(cells, passed) / total).clip(0)[cells]
