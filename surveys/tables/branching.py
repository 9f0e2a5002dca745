"""The survey's own skip logic, read from where its answers are missing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from askfew.surveys.spelling import yes_or_no
from askfew.surveys.tables.cells import Mask
from askfew.surveys.tables.kinds import FoundQuestion
from askfew.surveys.tables.missing_codes import without_codes
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.wording import Condition

_FEWEST_ROWS = 20
_LEAST_ANSWERED = 0.6


def with_conditions(questions: Sequence[FoundQuestion]) -> list[FoundQuestion]:
    """Give `ask_if` to each question that people answered only after an earlier yes, or no."""
    gates: list[tuple[Condition, Mask]] = []
    conditioned = []
    for one in questions:
        answered = _answered(one)
        count = answered.sum()
        for condition, holds in reversed(gates if count <= len(answered) - _FEWEST_ROWS else []):
            if count >= _LEAST_ANSWERED * holds.sum() and not (answered & ~holds).any():
                one = replace(one, wording=one.wording.model_copy(update={"ask_if": condition}))
                break
        conditioned.append(one)
        if one.wording.kind == "yesno" and not one.wording.blank:
            cells = one.fields[0].cells
            sides = {
                side: np.array([yes_or_no(text) == side for text in cells.texts])[cells.codes]
                for side in ("no", "yes")
            }
            if min(rows.sum() for rows in sides.values()) >= _FEWEST_ROWS:
                gates += [(Condition(question=one.name, answer=(s,)), r) for s, r in sides.items()]
    return conditioned


def _answered(question: FoundQuestion) -> Mask:
    first = question.fields[0]
    if question.wording.kind == "number":
        return ~np.isnan(without_codes(first.numbers.values[first.cells.codes]))
    answered = np.full(len(first.sheet), bool(question.wording.blank))
    for field in question.fields:
        answered |= np.array([not is_gap(text) for text in field.cells.texts])[field.cells.codes]
    return answered
