"""Reads the true outcomes of a training table, and refuses those that teach nothing."""

from collections.abc import Sequence

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Design
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.codebook import read_numbers
from askfew.policies.questionnaire.model.targets import Classes, Quantity, Target

FEWEST_ROWS = 10
MOST_CLASSES = 500


def read_outcomes(
    design: Design, cells: ColumnValues, labels: Sequence[str] = ()
) -> tuple[Target, Floats, Mask]:
    """The target, its values where present (one-hot or z-scores), and which cells those are."""
    if design.task == "number":
        numbers = read_numbers("The target", cells)
        present = np.isfinite(numbers)
        _check_rows(present)
        seen = numbers[present]
        low, high = float(seen.min()), float(seen.max())
        quantity = Quantity(float(seen.mean()), float(seen.std()) or 1.0, low, high)
        return quantity, truth_of(quantity, seen), present
    present = np.array([cell is not None and cell == cell for cell in cells], bool)
    _check_rows(present)
    names = [str(cell) for cell, there in zip(cells, present, strict=True) if there]
    _check_classes(len({*names}), len(names))
    classes = Classes(tuple(sorted({*names, *labels})))
    return classes, truth_of(classes, names), present


def truth_of(target: Target, cells: ColumnValues) -> Floats:
    """Outcomes in the units of the target's `point`. A class that it lacks is a row of zeros."""
    if isinstance(target, Quantity):
        numbers = (read_numbers("The target", cells) - target.centre) / target.scale
        return numbers.astype(np.float32)[:, None]
    matches = np.equal.outer(np.array(cells, str), np.array(target.labels, str))
    return np.asarray(matches, np.float32)


def _check_rows(present: Mask) -> None:
    if present.sum() < FEWEST_ROWS:
        raise UserError(
            f"There are too few rows to learn from: {present.sum()} sample(s) have an outcome. "
            f"Give at least {FEWEST_ROWS}, and a few hundred for a result that you can trust."
        )


def _check_classes(classes: int, rows: int) -> None:
    if classes < 2:
        raise UserError("The target has only one class. Give rows with at least two outcomes.")
    if classes > min(MOST_CLASSES, rows // 2):
        raise UserError(
            f"The target has {classes} classes in {rows} rows, too many to learn. "
            "Merge the rare ones, or predict a number."
        )
