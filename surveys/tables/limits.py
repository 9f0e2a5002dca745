"""The largest table that is read."""

from pathlib import Path

from askfew.inputs.errors import UserError

MAX_BYTES = 1_000_000_000  # also what a workbook or an archive may expand to
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_OPTIONS = 2_000
MAX_CELLS = 150_000_000
MAX_WORKBOOK_CELLS = 20_000_000
MAX_STATISTICS_CELLS = 50_000_000  # SPSS and Stata, whose reader makes an object of each
MAX_CELL_LENGTH = 131_072  # the csv module's own limit


def check_size(path: Path, rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    check_count(path, columns, MAX_COLUMNS, "columns")
    check_count(path, rows, MAX_ROWS, "rows")
    check_count(path, rows * columns, max_cells, "cells")


def check_count(path: Path, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UserError(
            f"{path} is past the limit of {limit:,} {what}. "
            "Delete the columns that you do not need, or use fewer rows."
        )


def check_expansion(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"{path} expands past the limit of {MAX_BYTES // 10**6:,} MB. Save less, as CSV."
        )
