"""What kind of question each column of a table is, and its first wording."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from askfew.surveys.spelling import (
    are_yes_and_no,
    as_question,
    fold,
    key_of,
    without_markup,
    yes_or_no,
)
from askfew.surveys.tables.headers import Heading
from askfew.surveys.tables.missing_codes import without_codes
from askfew.surveys.tables.numbers import is_gap, looks_numeric
from askfew.surveys.tables.options import (
    OTHER,
    SHORT_LIST,
    answers_in,
    are_options,
    common,
    plain_code,
    ticks_in,
)
from askfew.surveys.tables.ratings import SHORT_SCALE, find_scales, is_count
from askfew.surveys.tables.scales import arrange
from askfew.surveys.tables.screening import FREE_TEXT, screen
from askfew.surveys.tables.sheet import SheetField
from askfew.surveys.tables.values import numbers_of
from askfew.surveys.wording import YES_NO, Kind, QuestionWording

_MAX_DISTINCT = 20_000
_CONSTANT = "the same in every row"
_UNIT_IN_NAME = re.compile(
    r"(?:[(\[](?:in )?|_| in )(%|kg|g|lbs?|cm|mm|m|km|ft|mmhg|mg/dl|bpm|°[cf]|years|months|weeks"
    r"|days|hours|minutes|seconds|gb|usd|eur|gbp|[$€£])[)\]]?\??$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class FoundQuestion:
    """A question, the fields that hold its answers, and wording that describes it in full."""

    name: str
    fields: tuple[SheetField, ...]
    wording: QuestionWording


def find_questions(
    fields: Sequence[SheetField], kinds: Mapping[SheetField, Kind | None]
) -> tuple[list[FoundQuestion], dict[str, str]]:
    """The questions in table order, and the reason for each field that is left out.

    A field in `kinds` is asked whatever it looks like, as that kind if one is given.
    """
    boxes = _boxes([field for field in fields if kinds.get(field) in (None, "multi")])
    single = [field for field in fields if field not in boxes.get(field.heading.parent or "", ())]
    reasons = {field: None if field in kinds else screen(field) for field in single}
    scales = find_scales(
        {
            place: field
            for place, field in enumerate(single)
            if not reasons[field] and _may_be_scale(field, kinds.get(field))
        }
    )
    found: dict[str, FoundQuestion] = {}
    left_out = {}
    for field in fields:
        parent = field.heading.parent or ""
        if field not in reasons:
            found[parent] = found.get(parent) or _from_boxes(parent, boxes[parent])
            continue
        described = (
            _scale(scales[field])
            if field in scales
            else reasons[field] or _describe(field, kinds.get(field), insist=field in kinds)
        )
        if isinstance(described, str):
            left_out[field.name] = described
        else:
            wording = QuestionWording(text=_text(field.heading), **described)
            found[field.name] = FoundQuestion(field.name, (field,), wording)
    return list(found.values()), left_out


def _boxes(fields: Sequence[SheetField]) -> dict[str, list[SheetField]]:
    """The questions that take one column for each box to tick."""
    boxes: dict[str, list[SheetField]] = {}
    for field in fields:
        heading = field.heading
        if heading.parent and not heading.left_out and len(field.cells.distinct) < 10:
            marks = {key_of(text) for text in field.cells.texts if not is_gap(text)}
            is_box = marks <= {key_of(heading.part or "")} or marks == {"1"} or heading.checkbox
            if is_box and (marks or "specify" not in fold(heading.name)):
                boxes.setdefault(heading.parent, []).append(field)
    names = {field.name for field in fields}
    return {
        parent: group
        for parent, group in boxes.items()
        if len(group) > 1 and parent not in names and any(box.cells.sample() for box in group)
    }


def _from_boxes(parent: str, boxes: Sequence[SheetField]) -> FoundQuestion:
    first = boxes[0].heading
    labels = {box.heading.part or "": box.heading.part_label for box in boxes}
    wording = QuestionWording(
        text=_question(first.parent_text or parent),
        kind="multi",
        options={part: label or part for part, label in labels.items()},
    )
    return FoundQuestion(parent, tuple(boxes), wording)


def _text(heading: Heading) -> str:
    if heading.parent and heading.part and not heading.text:
        question = _question(heading.parent_text or heading.parent)
        return f"{question} ({heading.part_label or heading.part})"
    return _question(heading.text or heading.repeats or heading.name)


def _question(text: str) -> str:
    """Wording from a header, less markup and the debris that some exports leave at its end."""
    return as_question(re.sub(r"(?<=\?)[^\x00-\x7f]{1,4}$", "", without_markup(text)))


def _may_be_scale(field: SheetField, kind: Kind | None) -> bool:
    """Whether it holds bare numbers. Those of a choice by request may be anything else too."""
    if kind not in (None, "choice") or field.heading.labels or _is_amount(field):
        return False
    if kind and not all(
        text.isdecimal() or is_gap(text) for text in map(key_of, field.cells.sample())
    ):
        return False
    return is_numeric(field) and not (field.numbers.unit or field.numbers.unreadable.any())


def _is_amount(field: SheetField) -> bool:
    grouped = field.cells.matching(r"\d[.,' \x{A0}\x{202F}]\d{3}\b|[$€£]").any()
    return bool(grouped or _UNIT_IN_NAME.search(field.name) or is_count(field.heading))


def _scale(points: range) -> dict[str, Any]:
    return {"kind": "choice", "options": {str(n): str(n) for n in points}, "ordered": True}


def _describe(field: SheetField, kind: Kind | None, insist: bool) -> dict[str, Any] | str:
    """The wording's keys for a field, or why it cannot be a question."""
    if kind == "number":
        return _number(field)
    if field.heading.labels and kind in (None, "choice"):
        answers = answers_in(field.cells)
        return (
            _coded(field, kind) if insist or len(answers) > 1 else _CONSTANT if answers else "empty"
        )
    if kind is None and is_numeric(field):
        return _numeric(field)
    if len(field.cells.distinct) > _MAX_DISTINCT and not insist:
        return FREE_TEXT
    answers = answers_in(field.cells)
    if kind in (None, "yesno") and (sides := _yes_no(field, answers, insist=kind is not None)):
        return sides
    if kind in (None, "multi") and (ticks := ticks_in(answers, insist=kind is not None)):
        return _options(field, ticks, "multi", insist)
    return _options(field, answers, "choice", insist)


def is_numeric(field: SheetField) -> bool:
    """Whether the cells are numbers, but for gaps and perhaps a few mistakes."""
    sample = [text for text in field.cells.sample() if not is_gap(text, among_numbers=True)]
    numeric = sum(map(looks_numeric, sample))
    if not numeric or numeric < len(sample) / 2 or _lists_of_codes(field, sample):
        return False
    numbers, counts = field.numbers, field.cells.counts
    if not numbers.unreadable.any():
        return numbers.unit is None or len(sample) > SHORT_SCALE
    readable = counts[~np.isnan(numbers.values)].sum()
    return bool(numeric > 12 and readable >= 4 * counts[numbers.unreadable].sum())


def _lists_of_codes(field: SheetField, sample: Sequence[str]) -> bool:
    """Whether "1 3" or "1,3" is two ticked boxes here, rather than a slip or a decimal."""
    if all(re.fullmatch(r"\d\d?( \d\d?)*", text) for text in sample):
        return sum(" " in text for text in sample) > 2
    if not all(re.fullmatch(r"\d\d?(, ?\d\d?)*", text) for text in sample):
        return False
    commas = max(text.count(",") for text in sample)
    pairs = [text.replace(" ", "").split(",") for text in sample if "," in text]
    # Decimals do not all rise from one code to another, unless they are halves.
    rising = all(int(pair[0]) < int(pair[1]) and pair[1] in sample for pair in pairs)
    varied = len({pair[1] for pair in pairs}) > 1
    qualtrics = field.sheet.header.tool == "Qualtrics"
    return commas > 1 or (commas == 1 and (qualtrics or (rising and varied)))


def _numeric(field: SheetField) -> dict[str, Any] | str:
    """Numbers that are no scale: an amount, unless a few look like the codes of options."""
    values = numbers_of(field)
    # A large code may be an option, such as 99 for "other". A negative one is none.
    values = values[~np.isnan(np.where(values < 0, without_codes(values), values))]
    codes, rows = np.unique(values, return_counts=True)
    if len(codes) == 1:
        return _yes_no(field, answers_in(field.cells), insist=False) or _CONSTANT
    if len(codes) > SHORT_SCALE or (codes % 1).any():
        return _number(field)
    if codes.tolist() == [0, 1]:
        return {"kind": "yesno", "options": YES_NO}
    numbered = codes[0] == 1 and codes[-1] <= SHORT_SCALE and len(codes) <= 3
    sparse = codes[-1] - codes[0] > 3 * len(codes) and rows.min() >= 3
    if not (numbered or sparse) or _is_amount(field):
        return _number(field)
    options = {f"{code:.0f}": f"{code:.0f}" for code in codes}
    return {"kind": "choice", "options": options} | _ordered(numbered and len(codes) > 2)


def _number(field: SheetField) -> dict[str, Any] | str:
    heading, values = field.heading, without_codes(numbers_of(field))
    values = values[~np.isnan(values)]
    if not len(values):
        return "empty"
    low = values.min() if heading.low is None else heading.low
    high = values.max() if heading.high is None else heading.high
    named = _UNIT_IN_NAME.search(heading.text or heading.name)
    unit = field.numbers.unit or (named and named[1])
    described = {"kind": "number", "unit": unit, "low": float(low), "high": float(high)}
    described["whole"] = not (values % 1).any() or None
    return {key: value for key, value in described.items() if value is not None}


def _coded(field: SheetField, kind: Kind | None) -> dict[str, Any]:
    """A field whose options a data dictionary, or the file itself, lists."""
    labels = dict(field.heading.labels)
    sides = {code: yes_or_no(label) for code, label in labels.items()}
    if kind is None and sides == {"1": "yes", "0": "no"}:
        return {"kind": "yesno", "options": YES_NO}
    return {"kind": "choice", "options": labels} | _ordered(arrange(list(labels.values()))[1])


def _yes_no(field: SheetField, answers: Mapping[str, int], insist: bool) -> dict[str, Any] | None:
    sides = {answer: yes_or_no(answer) for answer in answers if fold(answer) not in ("na", "-")}
    if len(sides) == 1 and sum(answers.values()) < len(field.sheet):
        mark = fold(next(iter(sides)))
        if (
            mark in (fold(field.heading.part or field.name), "x", "✓", "✔")
            or yes_or_no(mark) == "yes"
        ):
            return {"kind": "yesno", "options": YES_NO, "blank": "no"}
    if are_yes_and_no(sides) or (insist and None not in sides.values()):
        words = sorted(sides, key=answers.__getitem__)
        foreign = {sides[w]: w.capitalize() for w in words if w.isalpha() and len(w) > 1}
        foreign = {
            s: w for s, w in foreign.items() if w not in ("True", "False", "Checked", "Unchecked")
        }
        return {"kind": "yesno", "options": YES_NO | foreign}
    if insist:
        odd = np.array([not (yes_or_no(t) or is_gap(t, True)) for t in field.cells.texts])
        raise field.error(odd, "which is neither yes nor no. Correct it, or use `kind: choice`.")
    return None


def _options(
    field: SheetField, counts: Mapping[str, int], kind: Kind, insist: bool
) -> dict[str, Any] | str:
    whole = insist and len(counts) <= SHORT_LIST
    kept = list(counts) if whole else common(counts, field.sheet.header_keys)
    rows = sum(counts.values())
    covered = sum(counts[answer] for answer in kept)
    if not counts:
        return "empty"
    if not insist and not are_options(kept, counts):
        if sum(" " in answer for answer in counts) > len(counts) / 2:
            return FREE_TEXT
        return (
            "an id" if len(counts) > 0.9 * rows else f"too many different answers ({len(counts):,})"
        )
    if len(kept) < 2 and not insist:
        return _CONSTANT if covered == rows else FREE_TEXT
    if covered < rows and fold(OTHER) not in map(fold, kept):
        kept.append(OTHER)
    codes = all(re.fullmatch(r"-?\d+", key_of(answer)) for answer in kept)
    options, ordered = arrange(list(map(plain_code, kept)) if codes else kept)
    labels = {option: _label(option) for option in options}
    return {"kind": kind, "options": labels} | _ordered(ordered and not codes and kind == "choice")


def _label(option: str) -> str:
    return option.replace("_", " ") if re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)+", option) else option


def _ordered(ordered: bool) -> dict[str, Any]:
    return {"ordered": True} if ordered else {}
