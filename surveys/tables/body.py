"""The rows below the header, as columns of text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import counted, quoted
from askfew.surveys.tables import limits
from askfew.surveys.tables.cells import Cells, Indices
from askfew.surveys.tables.footers import footer, subtotals
from askfew.surveys.tables.source import Source, SourceRow

_FOOTER_ROWS = 5


@dataclass(frozen=True)
class TableBody:
    """`rows` are the places of the rows of answers among all rows below the header."""

    columns: list[Cells]
    rows: Indices
    notes: list[str]


def read_body(source: Source, header: Sequence[SourceRow], pad_rows: bool) -> TableBody:
    """Read every row, less those that are blank, repeat the header or close the table."""
    start, width = header[-1].last_line, max(len(row.cells) for row in header[:2])
    named = max(n + 1 for row in header[:2] for n, cell in enumerate(row.cells) if cell)
    table = _read_regular(source, start, width)
    notes: list[str] = []
    if table is None:
        evened, notes = _even_out(source, start, width, 1 if pad_rows else named)
        table = _parse(source, pa.py_buffer(evened), ",", width) if evened else None
    no_rows = UserError(f"{source.path} has a header but no rows. Export it with the responses.")
    if table is None or not table.num_rows:
        raise no_rows
    columns = [Cells(column) for column in table.columns]
    unwanted = [
        _rows_like(cells, columns, table.num_rows) for cells in [[], *(r.cells for r in header)]
    ]
    decimal = "," if source.separator == ";" else "."
    if len(partial := subtotals(columns, decimal)):
        notes.append(f"Skipped the rows of subtotals: {len(partial):,}.")
    rows = np.delete(np.arange(table.num_rows), np.concatenate([*unwanted, partial]))
    for _ in range(_FOOTER_ROWS):
        if len(rows) < 3 or not (label := footer(columns, rows, decimal)):
            break
        notes.append(f"Skipped the closing row {quoted(label)}.")
        rows = rows[:-1]
    if not len(rows):
        raise no_rows
    if len(rows) < table.num_rows:
        columns = [column.only(rows) for column in columns]
    return TableBody(columns, rows, notes)


def line_of_row(source: Source, header: Sequence[SourceRow], place: int) -> int:
    return next(islice(source.rows(header[-1].last_line), place, None)).line


def _read_regular(source: Source, start: int, width: int) -> Any:
    """The table at Arrow's speed, or None if it needs the care of `_even_out`.

    Arrow accepts a quote that never closes, and does not see one that follows a space.
    """
    data, offset = source.data, source.offset(start)
    if data.find(b'"', offset) >= 0 and (
        data.count(b'"', offset) % 2 or data.find(f'{source.separator} "'.encode(), offset) >= 0
    ):
        return None
    try:
        table = _parse(source, pa.py_buffer(data).slice(offset), source.separator, width)
    except pa.ArrowInvalid:
        return None
    longest = max(pc.max(pc.binary_length(column)).as_py() or 0 for column in table.columns)
    return table if longest <= limits.MAX_CELL_LENGTH else None


def _parse(source: Source, buffer: Any, separator: str, width: int) -> Any:
    names = [str(n) for n in range(width)]
    reader = pyarrow.csv.open_csv(
        pa.BufferReader(buffer),
        pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 23, use_threads=False),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()), check_utf8=False
        ),
        memory_pool=pa.system_memory_pool(),  # The default one keeps its pages from training.
    )
    batches, rows = [], 0
    for batch in reader:
        batches.append(batch)
        rows += batch.num_rows
        limits.check_size(source.path, rows, width)
    return pa.Table.from_batches(batches, reader.schema)


def _even_out(source: Source, start: int, width: int, fewest: int) -> tuple[bytes, list[str]]:
    """The same rows as regular CSV. A row whose cells may have slipped is an error."""
    text = io.StringIO()
    writer = csv.writer(text)
    usual = mode([len(row.cells) for row in source.head if row.line > start] or [width])
    lone: list[SourceRow] = []  # rows of one cell, which are notes if no full row follows them
    for count, row in enumerate(source.rows(start), 1):
        cells = row.cells
        if not count % 10_000:
            limits.check_size(source.path, count, width)
        if sum(map(len, cells)) > 1 << 20:
            raise source.error(row.line, "the row is longer than the limit of 1 MB. Shorten it.")
        filled = any(map(str.strip, cells))
        if filled and len(cells) == 1 < fewest and count > 1 and len(lone) < _FOOTER_ROWS:
            lone.append(row)
            cells = []
        elif filled and lone:
            raise _uneven(source, lone[0], width)
        elif any(map(str.strip, cells[width:])) or (
            filled and not fewest <= len(cells) <= max(width, usual)
        ):
            raise _uneven(source, row, width)
        writer.writerow(cells[:width] + [""] * (width - len(cells)))
    notes = [f"Skipped the closing line {quoted(row.cells[0])}." for row in lone]
    return text.getvalue().encode(), notes


def _uneven(source: Source, row: SourceRow, width: int) -> UserError:
    count = len(row.cells)
    if row.last_line > row.line:
        fix = f"Its quotes run on to line {row.last_line}: check that each one closes."
    elif count > width:
        fix = f"Remove the extra cell, or put quotes around text that holds {source.separator!r}."
    else:
        fix = "Add what is missing, or pass --pad-rows if the file omits empty cells at the end."
    cells = counted(count, "cell")
    return source.error(row.line, f"the row has {cells}, but the header has {width}. {fix}")


def _rows_like(cells: Sequence[str], columns: Sequence[Cells], count: int) -> Indices:
    """The rows that hold just these cells, and are blank beyond them."""
    rows = np.arange(count)
    for n, column in enumerate(columns):
        words = cells[n].split() if n < len(cells) else []
        literal = r"\s+".join(re.escape(word[:200]) + r"\S*" * (len(word) > 200) for word in words)
        part = column if len(rows) == count else column.only(rows)
        rows = rows[part.matching(rf"^\x{{FEFF}}?{literal}$")[part.codes]]
        if not len(rows):
            break
    return rows
