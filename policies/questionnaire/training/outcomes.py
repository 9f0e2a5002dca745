"""Reads the true outcomes of a training table, and refuses those that teach nothing."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import TypeAlias

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Design, Table, Task
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.several import Several, SingleTarget
from askfew.policies.questionnaire.model.targets import TARGETS, Labels, Target, labels_for, split

FEWEST_ROWS = 10

Outcomes: TypeAlias = "ColumnValues | Table"
"""Each row's true outcome or, for several, a column of them by each name."""


def fit_target(design: Design, cells: Outcomes, labels: Labels = ()) -> tuple[Target, Floats, Mask]:
    """The target, its truth in the rows that have an outcome, and which rows those are."""
    target: Target
    if isinstance(design.task, str):
        assert not isinstance(cells, Mapping)
        target = _fitted(design, design.task, cells, tuple(labels))
        truth = target.truth(cells)
    else:
        assert isinstance(cells, Mapping)
        parts = []
        for name, task in design.task.items():
            try:
                parts.append(_fitted(design, task, cells[name], labels_for(name, labels)))
            except UserError as error:
                raise UserError(f"{name!r}: {error}") from None
        target = Several(tuple(design.task), tuple(parts))
        truth = target.truth(cells)
    classes = dict.fromkeys(label for (part,) in split(target) for label in part.labels)
    if design.positive is not None and design.positive not in classes:
        raise UserError(
            f"positive is {design.positive!r}, which is not a class. "
            f"Choose from: {', '.join(classes)}."
        )
    present = np.asarray(~np.isnan(truth).all(axis=1))
    return target, truth[present], present


def _fitted(design: Design, task: Task, cells: ColumnValues, labels: Sequence[str]) -> SingleTarget:
    seen = list(compress(cells, TARGETS[task].present(cells)))
    if len(seen) < FEWEST_ROWS:
        raise UserError(
            f"There are too few rows to learn from: {len(seen)} sample(s) have an outcome. "
            f"Give at least {FEWEST_ROWS}, and a few hundred for a result that you can trust."
        )
    return TARGETS[task].fitted(seen, labels, design)
