"""The groups of rows for which a report gives its figures apart."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import are_yes_and_no, key_of, quoted, yes_or_no
from askfew.surveys.tables.kinds import is_numeric
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.tables.screening import holds_contact
from askfew.surveys.tables.sheet import SheetField
from askfew.surveys.tables.target import read_amounts
from askfew.surveys.units import in_digits, with_unit

NOT_GIVEN = "Not given"
BANDS, FEW_NUMBERS, MOST_GROUPS = 4, 8, 50


def group_labels(field: SheetField) -> NDArray[np.object_]:
    """Each row's group: its answer, or the band of its number."""
    amounts = is_numeric(field) and not field.heading.labels
    labels = _bands(field) if amounts else _answers(field)
    groups = set(labels) - {NOT_GIVEN}
    if not groups or len(groups) > MOST_GROUPS or any(map(holds_contact, groups)):
        has = f"has {len(groups):,} different values, like an id or an address"
        raise UserError(
            f"{field.sheet.source.path}: {quoted(field.name)} {has if groups else 'is empty'}. "
            f"Give --report-by a column of numbers, or of at most {MOST_GROUPS} groups."
        )
    return labels


def _answers(field: SheetField) -> NDArray[np.object_]:
    """Each answer in its commonest spelling."""
    rows: Counter[str] = Counter()
    for text, count in zip(field.labelled_texts, field.cells.counts.tolist(), strict=True):
        if not is_gap(text):
            rows[text] += count
    key = yes_or_no if are_yes_and_no(rows) else key_of
    spelled = {key(text): text for text, _ in reversed(rows.most_common())}
    texts = field.labelled_texts
    return field.cells.each_row([spelled[key(t)] if t in rows else NOT_GIVEN for t in texts])


def _bands(field: SheetField) -> NDArray[np.object_]:
    """Bands of about equal size, each named by its lowest and highest number."""
    numbers = read_amounts(field)
    given = numbers[~np.isnan(numbers)]
    ends = np.unique(given)
    if len(ends) > FEW_NUMBERS:
        ends = np.unique(np.quantile(given, np.arange(1, BANDS + 1) / BANDS, method="lower"))
    bands, labels = np.searchsorted(ends, numbers), np.full(len(numbers), NOT_GIVEN, object)
    for band in range(len(ends)):
        inside = numbers[bands == band]
        span = " to ".join(dict.fromkeys(map(_written, (inside.min(), inside.max()))))
        labels[bands == band] = with_unit(span, field.numbers.unit or "")
    return labels


def _written(number: float) -> str:
    return in_digits(number) if abs(number) >= 10_000 else f"{number:.6g}"
