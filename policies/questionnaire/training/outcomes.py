"""Reads the true outcomes of a training table, and refuses those that teach nothing."""

from collections.abc import Sequence
from itertools import compress

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Design
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.targets import TARGETS, Target

FEWEST_ROWS = 10


def fit_target(
    design: Design, cells: ColumnValues, labels: Sequence[str] = ()
) -> tuple[Target, Floats, Mask]:
    """The target, its values where present (one-hot or z-scores), and which cells those are."""
    kind = TARGETS[design.task]
    present = kind.present(cells)
    _check_rows(present)
    seen = list(compress(cells, present))
    target = kind.fitted(seen, labels)
    return target, target.truth(seen), present


def _check_rows(present: Mask) -> None:
    if present.sum() < FEWEST_ROWS:
        raise UserError(
            f"There are too few rows to learn from: {present.sum()} sample(s) have an outcome. "
            f"Give at least {FEWEST_ROWS}, and a few hundred for a result that you can trust."
        )
