"""A table's cells as the values of a known column. Training and predicting both read this way."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.policies.questionnaire.design import Column, Value
from askfew.surveys.spelling import by_key, key_of, match, quoted, yes_or_no
from askfew.surveys.tables.cells import Mask
from askfew.surveys.tables.headers import NO_ANSWER
from askfew.surveys.tables.missing_codes import codes_beyond
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.tables.options import OTHER, joiners_of, split_ticks
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.wording import QuestionWording


def fields_of(sheet: Sheet, name: str, wording: QuestionWording) -> list[SheetField]:
    """The fields that hold a question's answers, headed by its name or else by its wording."""
    return sheet.find(name) or (sheet.find(wording.text) if wording.text else [])


def read_values(
    fields: Sequence[SheetField], column: Column, wording: QuestionWording
) -> tuple[NDArray[Any], str | None]:
    """A value for each row, and a note if some cells are none of the column's options."""
    field = fields[0]
    if column.kind == "number":
        return _amounts(field, wording)
    options = by_key({option: wording.option(option).label for option in column.options})
    if column.kind == "multi" and field.heading.parent and field.name != column.name:
        boxes = [box for box in fields if key_of(box.heading.part or "") in options]
        if boxes:
            return _ticked_boxes(boxes, column, options), None
    texts = spelled_as(field, options)
    if column.kind == "multi":
        joiners = joiners_of(texts, column.options)
        meanings = [_ticks(text, column, options, joiners) for text in texts]
    else:
        meanings = [_meaning(text, column, options, wording.blank) for text in texts]
    unknown = np.array([not known for _, known in meanings])
    note = None
    if unknown.any():
        # An example could be an address or a remark, so the note gives only its line.
        line, _ = field.first_of(unknown)
        taken = quoted(options.get(key_of(OTHER), "don't know"))
        note = (
            f"{quoted(field.name)} has answers that are not among its options, in "
            f"{field.cells.counts[unknown].sum():,} of {len(field.sheet):,} rows, the first on "
            f"line {line}. They count as {taken}."
        )
    return field.cells.each_row([value for value, _ in meanings]), note


def texts_in(field: SheetField) -> list[str]:
    """Each row's text. One that only says that there is none is empty."""
    texts = ["" if is_gap(text) else text for text in field.cells.texts]
    return [texts[code] for code in field.cells.codes.tolist()]


def _amounts(field: SheetField, wording: QuestionWording) -> tuple[NDArray[np.float64], str | None]:
    """The numbers less any codes for no answer, and a note if they do not fit the range."""
    values, low, high = numbers_of(field), wording.low, wording.high
    coded = codes_beyond(values, low, high)
    amounts = np.where(coded, np.nan, values)
    name, note = quoted(field.name), None
    if coded.any():
        codes = ", ".join(f"{code:g}" for code in np.unique(values[coded]))
        note = (
            f"{name} has {codes} in {coded.sum():,} of {len(values):,} rows, read as no answer. "
            "If that is a real amount, widen `low` and `high` in questionnaire.yml."
        )
    elif low is not None and high is not None:
        outside = ((values < low) | (values > high)).sum()
        if outside > max(2, np.isfinite(values).sum() / 2):
            note = f"{name} is mostly outside its range of {low:g} to {high:g}. Check its unit."
    return amounts, note


def numbers_of(field: SheetField) -> NDArray[np.float64]:
    numbers = field.numbers
    if numbers.unreadable.any():
        raise field.error(
            numbers.unreadable,
            "which is not a number like the others. Correct or empty that cell "
            "(when training, --choice or --ignore takes the column another way).",
        )
    return numbers.values[field.cells.codes]


def spelled_as(field: SheetField, options: Mapping[str, str]) -> list[str]:
    """The distinct cells as their codes if those are the options, and otherwise as their labels."""
    if not field.heading.labels or dict(field.heading.labels).keys() & set(options.values()):
        return field.cells.texts
    pairs = zip(field.labelled_texts, field.cells.texts, strict=True)
    return [code if match(label, options) is None else label for label, code in pairs]


def _ticks(
    text: str, column: Column, options: Mapping[str, str], joiners: str
) -> tuple[Value, bool]:
    ticked, stray = split_ticks(text, options, joiners)
    if stray and (other := options.get(key_of(OTHER))):
        ticked.add(other)
    return tuple(o for o in column.options if o in ticked), not stray


def _meaning(
    text: str, column: Column, options: Mapping[str, str], blank: str | None
) -> tuple[Value, bool]:
    if blank and column.options == ("yes", "no"):
        return (blank if is_gap(text) else yes_or_no(text) or "yes"), True
    option = match(text, options)
    if option is None and is_gap(text, among_numbers=True):
        return None, True
    return option or options.get(key_of(OTHER)), option is not None


def _ticked_boxes(
    boxes: Sequence[SheetField], column: Column, options: Mapping[str, str]
) -> NDArray[np.object_]:
    ticks = np.zeros((len(boxes[0].sheet), len(column.options)), bool)
    for box in boxes:
        ticks[:, column.options.index(options[key_of(box.heading.part or "")])] |= _ticked(box)
    packed = np.packbits(ticks, axis=1)
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, firsts, codes = np.unique(keys, return_index=True, return_inverse=True)
    lists = (tuple(column.options[n] for n in np.flatnonzero(ticks[row])) for row in firsts)
    values = np.fromiter(lists, object, len(firsts))[codes]
    for other in boxes[0].sheet.fields:
        heading = other.heading
        if heading.checkbox and heading.parent == boxes[0].heading.parent and other not in boxes:
            code = (heading.part or "").replace("_", "-")
            if heading.left_out == NO_ANSWER or is_gap(code, among_numbers=True):
                values[_ticked(other) & ~ticks.any(axis=1)] = None
    return values


def _ticked(box: SheetField) -> Mask:
    part = key_of(box.heading.part or "")
    ticked = [
        (key_of(text) == part and not box.heading.checkbox)
        or not (is_gap(text, among_numbers=True) or yes_or_no(text) == "no")
        for text in box.cells.texts
    ]
    return np.array(ticked)[box.cells.codes]
