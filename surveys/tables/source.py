"""Any table file as delimited UTF-8 text, and its rows with their line numbers."""

import csv
import io
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from askfew.inputs.errors import UserError
from askfew.inputs.text import decode, read_bytes
from askfew.surveys.spelling import fold, tidy
from askfew.surveys.tables import datasets, limits, workbook

_SEPARATORS = "\t;|,"  # in a tie the comma loses, since it also stands inside numbers and text
_SEPARATOR_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE_END = re.compile(rb"\r\n?|\n")
_TABLE_NAME = re.compile(r"(?i)(?!__MACOSX).*\.(csv|tsv|xlsx|z?sav|dta|parquet)")
_SAMPLE_ROWS, _SAMPLE_BYTES = 100, 4_000_000


@dataclass(frozen=True)
class TableFormat:
    """What the user says about a file. Whatever is None is recognised from the file itself."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    pad_rows: bool = False

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise UserError(f"--decimal is {self.decimal!r}. Use '.' or ','.")
        if self.separator is not None and not re.fullmatch(r"[\t !#-~]", self.separator):
            raise UserError(f"--separator is {self.separator!r}. Use one ASCII character, or tab.")

    def allow_only(self, settings: Collection[str], path: Path, what: str) -> None:
        """Refuse the other settings, which would have no effect on such a file."""
        for name, value in asdict(self).items():
            if value not in (None, False) and name not in settings:
                flag = f"--{name.replace('_', '-')}"
                raise UserError(f"{flag} has no effect on {path}, which is {what}. Leave it out.")


class SourceRow(NamedTuple):
    line: int
    last_line: int
    cells: list[str]


@dataclass(frozen=True)
class Source:
    """Delimited text in `data`, or else the `variables` of a file that has typed columns."""

    path: Path
    data: bytes
    separator: str
    first_line: int = 1
    note: str = ""
    variables: Sequence[datasets.Variable] = ()

    def rows(self, after_line: int = 0) -> Iterator[SourceRow]:
        """The rows below a line. Empty lines are not rows."""
        stream = io.BytesIO(self.data)
        stream.seek(self.offset(after_line))
        lines = io.TextIOWrapper(stream, "utf-8", "replace", newline="")
        ended = False

        def watched() -> Iterator[str]:
            nonlocal ended
            yield from lines
            ended = True

        reader = csv.reader(watched(), delimiter=self.separator, skipinitialspace=True)
        line = after_line + 1
        try:
            for cells in reader:
                if ended:
                    raise self.error(line, "a quote opens and never closes. Close or remove it.")
                if cells:
                    yield SourceRow(line, after_line + reader.line_num, cells)
                line = after_line + reader.line_num + 1
        except csv.Error:
            raise self.error(
                line,
                f"a cell is longer than the limit of {limits.MAX_CELL_LENGTH:,} characters. "
                "Look for a quote that never closes, or shorten the cell.",
            ) from None

    def offset(self, after_line: int) -> int:
        ends = islice(_LINE_END.finditer(self.data), max(after_line - 1, 0), after_line)
        return next((end.end() for end in ends), len(self.data)) if after_line else 0

    @cached_property
    def head(self) -> list[SourceRow]:
        """The first rows that are not blank, tidied."""
        rows = []
        for row in self.rows(self.first_line - 1):
            limits.check_size(self.path, row.line, len(row.cells))
            if any(cells := list(map(tidy, row.cells))):
                rows.append(row._replace(cells=cells))
            if len(rows) == _SAMPLE_ROWS:
                break
        return rows

    def error(self, line: int, problem: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {problem}")


def open_source(path: Path, format: TableFormat, wanted: Collection[str]) -> Source:
    """Open delimited text, a workbook, a dataset, or a zip archive that holds one of them."""
    data, is_workbook = _unzip(read_bytes(path, limits.MAX_BYTES), path)
    if is_workbook:
        format.allow_only(["sheet", "header_line", "decimal"], path, "a workbook")
        text, note = workbook.as_csv(data, path, format.sheet, wanted)
        return Source(path, text.encode(), ",", format.header_line or 1, note)
    if kind := datasets.format_of(data, path):
        format.allow_only([] if kind == "Parquet" else ["encoding"], path, f"a file of {kind}")
        variables = datasets.read_variables(data, path, kind, format.encoding)
        return Source(path, b"", ",", variables=variables)
    format.allow_only(asdict(format).keys() - {"sheet"}, path, "not a workbook")
    not_a_table = UserError(f"{path} is not a table. Save it as CSV, TSV or xlsx.")
    if data.startswith((b"%PDF", b"\x1f\x8b", b"\x89PNG", b"SQLite")):
        raise not_a_table
    try:
        data = decode(data, path, format.encoding).rstrip("\x1a\0").encode(errors="replace")
    except UserError as error:
        raise UserError(f"{error} Or name its encoding with --encoding.") from None
    if data.count(b"\0", 0, 4096) > 8:
        raise not_a_table
    separator = format.separator
    if declared := _SEPARATOR_LINE.match(data):
        data, separator = data[declared.end() :], separator or declared[1].decode()
    return Source(path, data, separator or _separator(data, wanted), format.header_line or 1)


def _unzip(data: bytes, path: Path, nested: bool = False) -> tuple[bytes, bool]:
    """The table's own bytes, and whether they are a workbook."""
    if not data.startswith(b"PK\x03\x04"):
        return data, data.startswith(b"\xd0\xcf\x11\xe0")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            limits.check_expansion(path, sum(member.file_size for member in archive.infolist()))
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                workbook.check_workbook(archive, path)
                return data, True
            tables = list(filter(_TABLE_NAME.fullmatch, names))
            if len(tables) == 1 and not nested:
                return _unzip(archive.read(tables[0]), path, nested=True)
    except (BadZipFile, EOFError, RuntimeError, zlib.error):
        raise UserError(f"{path} is damaged or locked. Export or save it again.") from None
    raise UserError(
        f"{path} is neither an xlsx workbook nor an archive of one table. Save it as CSV or xlsx."
    )


def _separator(data: bytes, wanted: Collection[str]) -> str:
    """The separator that frees a wanted name, and splits the most rows into equally many cells."""
    keys = set(map(fold, wanted))
    lines = [line.decode(errors="replace") for line in data[:_SAMPLE_BYTES].splitlines(True)[:300]]

    def fit(separator: str) -> tuple[bool, int]:
        rows: list[list[str]] = []
        # The rows up to a bad one still vote. Source.rows reports its line.
        with suppress(csv.Error):
            rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        rows = [cells for cells in rows if len(cells) > 1]
        names = (fold(cell) for cells in rows[:10] for cell in cells[: limits.MAX_COLUMNS])
        return not keys.isdisjoint(names), max(Counter(map(len, rows)).values(), default=0)

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if any(fits[best]) else ","
