"""A sheet of an Excel workbook as CSV, one line for each of its rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import fold, quoted, suggest
from askfew.surveys.tables.limits import MAX_WORKBOOK_CELLS, check_expansion, check_size

_FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,7})(\d{1,10})["'][^>/]*>""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,10})""")
_END_OF_TEXT = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")


def check_workbook(archive: ZipFile, path: Path) -> None:
    """Refuse a workbook that would not fit in memory, before the reader allocates for it.

    The reader fills the whole rectangle around the used cells, and copies a shared text into each
    cell that refers to it, so a small file can ask for any amount.
    """
    names = archive.namelist()
    texts = (archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
    lengths = dict(enumerate(map(len, _END_OF_TEXT.split(next(texts, b"")))))
    for name in names:
        if "worksheets/" not in name or not name.endswith(".xml"):
            continue
        rows = columns = size = 0
        for block in _blocks(archive, name):
            if cells := _FILLED_CELL.findall(block):
                letters, numbers = map(set, zip(*cells, strict=True))
                columns = max(columns, *map(_column_number, letters))
                rows = max(rows, *map(int, numbers))
            size += sum(lengths.get(int(index), 0) for index in _SHARED_TEXT.findall(block))
            check_size(path, rows, columns, MAX_WORKBOOK_CELLS)
            check_expansion(path, size)


def _blocks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """The member in pieces that overlap, so that no tag is lost at a cut."""
    with archive.open(name) as member:
        tail = b""
        while block := member.read(1 << 22):
            yield tail + block
            tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def as_csv(data: bytes, path: Path, name: str | None, wanted: Collection[str]) -> tuple[str, str]:
    """The named sheet, or else the one that best matches the `wanted` columns, and a note."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if name is not None:
            visible = [other for other in book.sheet_names if fold(other) == fold(name)]
        if not visible:
            hint = suggest(name or "", book.sheet_names)
            raise UserError(f"{path} has no sheet {quoted(name or '')}. {hint}")
        sheets = (book.get_sheet_by_name(title, load_merged_cells=True) for title in visible)
        sheet = max(sheets, key=lambda sheet: _fit(sheet, wanted))
    except CalamineError as error:
        raise UserError(
            f"{path} cannot be opened as a workbook ({error}). "
            "Save it again as xlsx or CSV, without a password."
        ) from None
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in _rows(sheet):
        writer.writerow(row)
        check_expansion(path, text.tell())
    note = f"Read the sheet {quoted(sheet.name)}. Choose another with --sheet."
    return text.getvalue(), note if len(visible) > 1 else ""


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """The rows as text. A cell that is merged down over several rows belongs to each of them."""
    if not sheet.start:
        return
    bottoms = {
        (top, left - sheet.start[1]): bottom
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()
        if bottom > top
    }
    held: dict[int, tuple[int, str]] = {}
    for line, cells in enumerate(sheet.iter_rows()):
        row = list(map(_text, cells))
        for column, text in enumerate(row if bottoms else ()):
            if (line, column) in bottoms:
                held[column] = bottoms[line, column], text
            elif column in held and line <= held[column][0]:
                row[column] = held[column][1]
        yield row


def _fit(sheet: CalamineSheet, wanted: Collection[str]) -> tuple[int, int]:
    rows = islice(sheet.iter_rows(), 30) if sheet.height else ()
    keys = set(map(fold, wanted))
    found = max((len(keys & {fold(str(cell)) for cell in row}) for row in rows), default=0)
    return found, sheet.height


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\n", " ").replace("\r", " ")
    if isinstance(cell, float):
        text = f"{cell:.15g}"
        # A fourth decimal keeps 1.234 from ever being taken for a thousand.
        return f"{text}0" if text[-4:-3] == "." else text
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
