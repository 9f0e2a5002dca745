"""The column to predict: classes or a number, and the rows that have it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Task
from askfew.surveys.spelling import are_yes_and_no, as_words, fold, quoted, yes_or_no
from askfew.surveys.tables.kinds import is_numeric
from askfew.surveys.tables.missing_codes import without_codes
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.tables.options import answers_in, plain_code
from askfew.surveys.tables.scales import arrange
from askfew.surveys.tables.screening import holds_contact
from askfew.surveys.tables.sheet import SheetField
from askfew.surveys.tables.values import numbers_of, spelled_as
from askfew.surveys.wording import ClassWording, OutcomeWording

MAX_CLASSES = 200
_FEW_VALUES, _FEW_CODES = 10, 50
_CLASS_NAME = re.compile(r"(.* )?(class|label|category|code|type|diagnosis|group|segment)")


def describe_target(field: SheetField, kind: Task | None) -> OutcomeWording:
    """The first wording of the outcome. Without `kind`, a few whole numbers are classes."""
    numeric = kind == "number" or is_numeric(field)
    name = field.heading.text or as_words(field.name)
    if numeric and kind != "classes":
        values = np.unique(read_amounts(field))
        values = values[~np.isnan(values)]
        few = _FEW_CODES if _CLASS_NAME.fullmatch(fold(as_words(field.name))) else _FEW_VALUES
        amounts = len(values) > few or (values % 1).any()
        if len(values) > 1 and (kind or (amounts and not field.heading.labels)):
            decimals = 2 - math.floor(math.log10(np.ptp(values / 2)))
            if values.min() >= 1000 and not (values % 1).any():  # Such as years.
                decimals = min(decimals, 0)
            unit: dict[str, Any] = {"unit": field.numbers.unit} if field.numbers.unit else {}
            return OutcomeWording(
                column=field.name,
                name=name,
                kind="number",
                decimals=min(max(decimals, -12), 12),
                **unit,
            )
    labels = dict(field.heading.labels)
    classes = {
        value: ClassWording(label=labels.get(value, value), text="")
        for value in _classes(field, numeric)
    }
    return OutcomeWording(column=field.name, name=name, kind="classes", classes=classes)


def _classes(field: SheetField, numeric: bool) -> tuple[str, ...]:
    counts = answers_in(field.cells)
    answers = [answer for answer in counts if not (numeric and is_gap(answer, among_numbers=True))]
    if are_yes_and_no(answers):  # "Y" and "Yes" are one class, under the commoner spelling.
        answers = list({yes_or_no(a): a for a in sorted(answers, key=counts.__getitem__)}.values())
    about = f"{field.sheet.source.path}: the target {quoted(field.name)}"
    if len(answers) < 2:
        has = f"is {quoted(answers[0])} in every row that has it" if answers else "is empty"
        raise UserError(f"{about} {has}, so there is nothing to predict. Check --target.")
    rows = sum(counts.values())
    if len(answers) > min(MAX_CLASSES, max(rows / 2, 5)) or any(map(holds_contact, answers)):
        raise UserError(
            f"{about} has {len(answers):,} different values in {rows:,} rows, like an id, an "
            f"address or free text. Use a column of numbers, or of at most {MAX_CLASSES} classes "
            "that each occur several times."
        )
    return arrange([plain_code(a) for a in answers] if numeric else answers)[0]


def read_amounts(field: SheetField) -> NDArray[np.float64]:
    """Each row's number, or NaN."""
    return without_codes(numbers_of(field))


def read_classes(
    field: SheetField,
    classes: Sequence[str],
    spellings: Mapping[str, str],
    named: Callable[[str], str | None],
) -> NDArray[np.object_]:
    """Each row's class, or None. `spellings` has the classes by key, and `named` reads a cell."""
    meanings = list(map(named, spelled_as(field, spellings)))
    pairs = zip(field.cells.texts, meanings, strict=True)
    unknown = np.array([value is None and not is_gap(text, True) for text, value in pairs])
    if unknown.any():
        listed = ", ".join(map(quoted, classes[:20]))
        raise field.error(unknown, f"which is not an outcome of this questionnaire. Use: {listed}.")
    return field.cells.each_row(meanings)


def present(target: NDArray[Any]) -> NDArray[np.intp]:
    """The rows that have an outcome."""
    if target.dtype == object:
        return np.flatnonzero([value is not None for value in target])
    return np.flatnonzero(~np.isnan(target))
