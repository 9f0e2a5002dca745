"""What REDCap's coded exports lack: wording, labels and ranges, and which codes mean no answer."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import by_key, fold, match
from askfew.surveys.tables.headers import NO_ANSWER, Heading
from askfew.surveys.tables.numbers import looks_numeric
from askfew.surveys.tables.screening import FREE_TEXT
from askfew.surveys.tables.sheet import Sheet, SheetField, read_sheet
from askfew.surveys.tables.tools import METADATA

# The dictionary's columns are fixed by position; their names differ between the site and the API.
_NAME, _FORM, _TYPE, _LABEL, _CHOICES = 0, 1, 3, 4, 5
_VALIDATION, _LOW, _HIGH, _IDENTIFIER = 7, 8, 9, 10
_LEFT_OUT = {"notes": FREE_TEXT, "calc": "calculated, not answered", "file": "an upload"}
_BUILT_IN_CHOICES = {"yesno": "1, Yes | 0, No", "truefalse": "1, True | 0, False"}
# Of the codes that REDCap suggests, those that no project would give to a real option.
_MISSING_CODE = re.compile(r"(.+ \()?(UNK|NASK|ASKU|NAVU?|MSK)(?(1)\))")


def with_dictionary(sheet: Sheet, path: Path) -> Sheet:
    dictionary = read_sheet(path, ["Variable / Field Name", "field_name"])
    fields = dictionary.fields
    if len(fields) <= _IDENTIFIER or "field" not in fold(fields[_NAME].name):
        raise UserError(f"{path} is not a REDCap data dictionary. Download it from the project.")
    entries = list(zip(*(field.cells.each_row(field.cells.texts) for field in fields), strict=True))
    by_name, by_label = ({fold(row[at]): row for row in entries} for at in (_NAME, _LABEL))
    forms = "|".join({re.escape(fold(entry[_FORM])) for entry in entries})
    own = re.compile(rf"({forms})_(complete|timestamp)|redcap_\w+|complete\?")
    headings: list[Heading] = []
    for heading in sheet.header.headings:
        key = fold(heading.parent or heading.name)
        if entry := by_name.get(key) or by_label.get(key):
            heading = _described(heading, entry) if key in by_name else heading
            # The first field of a project is the record's id, whatever it is called.
            is_id = entry is entries[0] and not headings and fold(entry[_TYPE]) == "text"
            heading = replace(heading, left_out="an id" if is_id else _why_not(entry))
        elif own.fullmatch(fold(heading.repeats or heading.name)):
            heading = replace(heading, left_out=METADATA)
        if entry and heading.checkbox and key in by_name and not heading.part_label:
            heading = replace(heading, left_out=NO_ANSWER)
        headings.append(heading)
    if headings == sheet.header.headings:
        raise UserError(f"{path} describes no column of {sheet.source.path}. Check --dictionary.")
    return replace(sheet, header=replace(sheet.header, headings=headings, tool="REDCap"))


def _why_not(entry: tuple[str, ...]) -> str | None:
    identifier = fold(entry[_IDENTIFIER]) == "y"
    return "marked as an identifier" if identifier else _LEFT_OUT.get(fold(entry[_TYPE]))


def _described(heading: Heading, entry: tuple[str, ...]) -> Heading:
    kind = fold(entry[_TYPE])
    choices = entry[_CHOICES] if kind in ("radio", "dropdown", "checkbox") else ""
    labels = re.findall(
        r"\s*([^,|]+?)\s*,\s*([^|]*?)\s*(?:\||$)", _BUILT_IN_CHOICES.get(kind, choices)
    )
    if heading.parent:
        # In a column's name a code is in lower case, with an underscore for a minus or a dot.
        parts = {re.sub(r"\W", "_", code.lower()): label or code for code, label in labels}
        label = parts.get(fold(heading.part or ""))
        return replace(heading, parent_text=entry[_LABEL], part_label=label)
    with suppress(ValueError):  # Dates have limits too.
        low, high = (float(entry[at]) if entry[at] else None for at in (_LOW, _HIGH))
        heading = replace(heading, low=low, high=high)
    numeric = kind == "slider" or fold(entry[_VALIDATION]).startswith(("integer", "number"))
    return replace(heading, text=entry[_LABEL] or None, labels=tuple(labels), numeric=numeric)


def without_missing_data_codes(sheet: Sheet) -> Sheet:
    """A REDCap export with these codes as gaps, so that none becomes an option or a class."""
    if sheet.header.tool != "REDCap":
        return sheet
    headings, columns, count = [], [], 0
    for field in sheet.fields:
        heading, codes = field.heading, _missing_data_codes(field)
        part = heading.part or ""
        unlisted = heading.checkbox and not heading.part_label
        if unlisted and _MISSING_CODE.fullmatch(part if " " in part else part.upper()):
            heading = replace(heading, left_out=NO_ANSWER)
        headings.append(heading)
        columns.append(field.cells.without(codes))
        if codes:
            count += field.cells.counts[[text in codes for text in field.cells.texts]].sum()
    notes = [f"Read REDCap's missing data codes as gaps, in {count:,} cells."] if count else []
    header = replace(sheet.header, headings=headings)
    return replace(sheet, header=header, columns=columns, notes=(*sheet.notes, *notes))


def _missing_data_codes(field: SheetField) -> set[str]:
    """REDCap checks what is entered, so any other value than its dictionary allows is a code."""
    heading, texts = field.heading, set(filter(None, field.cells.texts))
    if heading.labels:
        options = by_key(dict(heading.labels))
        return {text for text in texts if match(text, options) is None}
    if heading.numeric:
        texts = {text for text in texts if not looks_numeric(text)}
        return {text for text in texts if re.fullmatch(r"[A-Z][A-Z\d_.-]*|.+ \([\w.-]+\)", text)}
    return set(filter(_MISSING_CODE.fullmatch, texts))
