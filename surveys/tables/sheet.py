"""A table with its header understood: named fields of text, and the line of each row."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import as_words, fold, key_of, quoted, suggest
from askfew.surveys.tables.body import line_of_row, read_body
from askfew.surveys.tables.cells import Cells, Indices, Mask
from askfew.surveys.tables.headers import Header, Heading, find_header, header_of_variables
from askfew.surveys.tables.numbers import AmbiguousNumber, Numbers, decimal_mark_of, read_numbers
from askfew.surveys.tables.source import Source, TableFormat, open_source


@dataclass(frozen=True, eq=False)
class SheetField:
    """One column of the file."""

    heading: Heading
    cells: Cells
    sheet: "Sheet"

    @property
    def name(self) -> str:
        return self.heading.name

    @cached_property
    def labelled_texts(self) -> list[str]:
        """The distinct cells, with its label in place of each code."""
        labels = dict(self.heading.labels)
        return [labels.get(text, text) for text in self.cells.texts]

    @cached_property
    def numbers(self) -> Numbers:
        try:
            return read_numbers(self.cells, self.name, self.sheet.decimal, self._usual_mark)
        except AmbiguousNumber as doubt:
            raise self.error(
                doubt.cells,
                "which could have a decimal mark or a thousands separator. "
                "Name the file's decimal mark: --decimal . or --decimal ,",
            ) from None

    def _usual_mark(self) -> str:
        """A comma between cells suggests a decimal point, and a semicolon casts doubt on it.

        So do euros, and 1.200 beside 900: no format pads only some of its numbers with zeros.
        """
        separator, has = self.sheet.source.separator, self.cells.matching
        point = separator == "," or (separator != ";" and not has(",").any())
        padded = has(r"\.\d\d0\b").any() and has(r"^\D*[1-9]\d*\D*$").any()
        point = point and not padded and not has(r"(€|EUR).*\.\d|\.\d.*(€|EUR)").any()
        return self.sheet.shown_mark or ("." if point else "")

    def first_of(self, among: Mask) -> tuple[int, str]:
        """The line and the text of the first of the marked distinct cells."""
        row = self.cells.first_row(among)
        text = self.cells.texts_at(self.cells.codes[row : row + 1].astype(int))[0]
        return self.sheet.line(row), text

    def error(self, among: Mask, problem: str) -> UserError:
        line, text = self.first_of(among)
        return self.sheet.source.error(line, f"{quoted(self.name)} has {quoted(text)}, {problem}")


@dataclass(frozen=True, eq=False)
class Sheet:
    source: Source
    header: Header
    columns: list[Cells]
    rows: Indices
    decimal: str | None
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def fields(self) -> list[SheetField]:
        pairs = zip(self.header.headings, self.columns, strict=False)
        return [SheetField(heading, cells, self) for heading, cells in pairs]

    @cached_property
    def shown_mark(self) -> str | None:
        """The decimal mark that the first rows use, if they show one."""
        return decimal_mark_of(cell for row in self.source.head for cell in row.cells)

    @cached_property
    def header_keys(self) -> frozenset[str]:
        """All that the header names: columns, their wording, and the boxes of questions."""
        headings = self.header.headings
        names = (n for h in headings for n in (h.name, as_words(h.name), h.text, h.part) if n)
        return frozenset(map(key_of, names))

    def only(self, rows: Indices) -> "Sheet":
        if len(rows) == len(self):
            return self
        return replace(self, columns=[c.only(rows) for c in self.columns], rows=self.rows[rows])

    def line(self, row: int) -> int:
        if self.source.variables:  # As if the names stood on the first line.
            return int(self.rows[row]) + 2
        return line_of_row(self.source, self.header.rows, int(self.rows[row]))

    def find(self, name: str) -> list[SheetField]:
        """The field of this name or wording, or else all parts of the question of this name."""
        keys = enumerate(_keys(name, name, name))
        return next((self._index[key] for key in keys if key[1] and key in self._index), [])

    @cached_property
    def _index(self) -> dict[tuple[int, str], list[SheetField]]:
        index: dict[tuple[int, str], list[SheetField]] = {}
        for field in self.fields:
            heading = field.heading
            for key in enumerate(_keys(heading.name, heading.parent or "", heading.text or "")):
                index.setdefault(key, []).append(field)
        return index

    def require(self, name: str) -> list[SheetField]:
        """As `find`. A long name may also be given by any few words that only it contains."""
        found = self.find(name)
        if not found and " " in name.strip():
            found = [field for field in self.fields if fold(name) in fold(field.name)]
            if len({field.heading.parent or field.name for field in found}) > 1:
                found = []
        if not found:
            hint = suggest(name, (field.name for field in self.fields))
            line = self.header.rows[0].line
            raise self.source.error(line, f"the header has no column {quoted(name, 200)}. {hint}")
        return found

    def require_one(self, name: str) -> SheetField:
        found = self.require(name)
        found = found + [field for field in self.fields if field.heading.repeats == found[0].name]
        if len(found) > 1:
            names = ", ".join(quoted(field.name, 200) for field in found[:4])
            raise self.source.error(
                self.header.rows[0].line,
                f"{quoted(name)} fits several columns ({names}). Name just one, or rename them.",
            )
        return found[0]


def _keys(name: str, parent: str, text: str) -> list[str]:
    """The ways to know a field, strictest first. The last takes "Sale Price" for `sale_price`."""
    return [name, fold(name), fold(parent), fold(text), re.sub(r"[\s_.?:-]+", "", fold(name))]


def read_sheet(
    path: Path, wanted: Collection[str] = (), format: TableFormat | None = None
) -> Sheet:
    """Read a table. `wanted` names columns that help to find its sheet and its header."""
    format = format or TableFormat()
    source = open_source(path, format, wanted)
    if source.variables:
        columns = [variable.cells for variable in source.variables]
        header = header_of_variables(source.variables)
        return Sheet(source, header, columns, np.arange(len(columns[0])), ".", ())
    header = find_header(source, wanted, format.header_line)
    body = read_body(source, header.rows, format.pad_rows)
    notes = [source.note, *body.notes]
    if header.rows[0] != source.head[0]:
        notes.append(
            f"The header is on line {header.rows[0].line}; the lines above it are skipped."
        )
    if len(header.rows) > 1 and header.tool not in ("Qualtrics", "SurveyMonkey"):
        notes.append(f"Line {header.rows[1].line} is read as part of the header.")
    return Sheet(
        source, header, body.columns, body.rows, format.decimal, tuple(filter(None, notes))
    )
