"""REDCap's data dictionary: the wording, labels and ranges that its coded exports lack."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import fold
from askfew.surveys.tables.headers import Heading
from askfew.surveys.tables.screening import FREE_TEXT
from askfew.surveys.tables.sheet import Sheet, read_sheet

# The dictionary's columns are fixed by position; their names differ between the site and the API.
_NAME, _TYPE, _LABEL, _CHOICES, _LOW, _HIGH, _IDENTIFIER = 0, 3, 4, 5, 8, 9, 10
_LEFT_OUT = {"notes": FREE_TEXT, "calc": "calculated, not answered", "file": "an upload"}


def with_dictionary(sheet: Sheet, path: Path) -> Sheet:
    dictionary = read_sheet(path, ["Variable / Field Name", "field_name"])
    fields = dictionary.fields
    if len(fields) <= _IDENTIFIER or "field" not in fold(fields[_NAME].name):
        raise UserError(f"{path} is not a REDCap data dictionary. Download it from the project.")
    columns = [field.cells.each_row(field.cells.texts) for field in fields]
    entries = {fold(row[_NAME]): row for row in zip(*columns, strict=True)}
    headings = [
        _described(heading, entry)
        if (entry := entries.get(fold(heading.parent or heading.name)))
        else heading
        for heading in sheet.header.headings
    ]
    return replace(sheet, header=replace(sheet.header, headings=headings))


def _described(heading: Heading, entry: tuple[str, ...]) -> Heading:
    kind = fold(entry[_TYPE])
    labels: tuple[tuple[str, str], ...] = ()
    if kind in ("radio", "dropdown", "checkbox"):
        labels = tuple(re.findall(r"\s*([^,|]+?)\s*,\s*([^|]*?)\s*(?:\||$)", entry[_CHOICES]))
    left_out = "marked as an identifier" if fold(entry[_IDENTIFIER]) == "y" else _LEFT_OUT.get(kind)
    heading = replace(heading, labels=labels, left_out=left_out or heading.left_out)
    if heading.parent:
        return replace(heading, parent_text=entry[_LABEL])
    with suppress(ValueError):  # Dates have limits too.
        low, high = (float(entry[at]) if entry[at] else None for at in (_LOW, _HIGH))
        heading = replace(heading, low=low, high=high)
    return replace(heading, text=entry[_LABEL] or None)
