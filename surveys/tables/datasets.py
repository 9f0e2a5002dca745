"""SPSS, Stata and Parquet files, whose columns come with types, labels and missing values."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import quoted, tidy
from askfew.surveys.tables import limits
from askfew.surveys.tables.cells import Cells
from askfew.surveys.tables.numbers import is_gap

_FORMATS = {
    "SPSS": (re.compile(rb"\$FL[23]"), (".sav", ".zsav")),
    "Stata": (re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"), (".dta",)),
    "Parquet": (re.compile(rb"PAR1"), (".parquet",)),
}
_LONGEST_HALF_LABELLED = 7
_BAD_VALUE = (ValueError, OverflowError)  # a text that cannot be decoded, or a date out of range


@dataclass(frozen=True)
class Variable:
    """A column as text. `labels` has a label for each code, or is empty if these are no codes."""

    name: str
    cells: Cells
    text: str = ""
    labels: tuple[tuple[str, str], ...] = ()
    left_out: str | None = None


def format_of(data: bytes, path: Path) -> str | None:
    """Which of the formats the file starts as or, failing that, is named as."""
    by_start = (name for name, (start, _) in _FORMATS.items() if start.match(data))
    by_name = (name for name, (_, endings) in _FORMATS.items() if path.suffix.lower() in endings)
    return next(by_start, None) or next(by_name, None)


def read_variables(data: bytes, path: Path, format: str, encoding: str | None) -> list[Variable]:
    if format == "Parquet":
        variables = _parquet(data, path)
    else:
        variables = _statistics(data, path, format, encoding)
    if not variables or not len(variables[0].cells):
        raise UserError(f"{path} has no rows. Export it with the responses.")
    for variable in variables:
        if pc.max(pc.utf8_length(variable.cells.distinct)).as_py() > limits.MAX_CELL_LENGTH:
            raise UserError(
                f"{path}: a cell of {quoted(variable.name)} is longer than the limit of "
                f"{limits.MAX_CELL_LENGTH:,} characters. Shorten it, or delete the column."
            )
    return variables


def _statistics(data: bytes, path: Path, format: str, encoding: str | None) -> list[Variable]:
    """The reader gives a value that is declared missing as None."""
    import pyreadstat

    reader: Any = pyreadstat.read_sav if format == "SPSS" else pyreadstat.read_dta

    def read(**options: object) -> Any:
        try:
            return reader(io.BytesIO(data), output_format="dict", encoding=encoding, **options)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, *_BAD_VALUE) as error:
            hint = " If its text is in another encoding, name that with --encoding."
            raise _damaged(path, format, error, hint) from None

    _, meta = read(metadataonly=True, user_missing=True)
    width, stated = max(meta.number_columns, 1), meta.number_rows or 0
    limits.check_size(path, stated, width, limits.MAX_STATISTICS_CELLS)
    if data.startswith(b"$FL3"):  # Deflated, so its size says nothing of what it holds.
        limits.check_expansion(path, stated * sum(meta.variable_storage_width.values()))
    # SPSS need not state the number of rows.
    most = min(limits.MAX_ROWS, limits.MAX_STATISTICS_CELLS // width)
    columns, whole = read(row_limit=0 if stated else most + 1)
    limits.check_size(path, whole.number_rows or 0, width, limits.MAX_STATISTICS_CELLS)
    variables = []
    for name, text in zip(meta.column_names, meta.column_labels, strict=True):
        values = pa.chunked_array([pa.array(columns.pop(name))])
        labels = _of_answers(
            meta.variable_value_labels.get(name, {}), meta.missing_ranges.get(name, ()), values
        )
        variables.append(_variable(name or "", values, text, labels))
    return variables


def _of_answers(
    labels: Mapping[Any, str], missing: Sequence[Mapping[str, Any]], values: Any
) -> dict[str, str]:
    """The value labels by code, less those of SPSS's missing ranges and of Stata's .a to .z."""
    texts = pa.types.is_string(values.type)
    return {
        tidy(code) if texts else f"{code:.15g}": tidy(label or "")
        for code, label in labels.items()
        if isinstance(code, str) == texts
        and not any(
            isinstance(span["lo"], str) == texts and span["lo"] <= code <= span["hi"]
            for span in missing
        )
    }


def _parquet(data: bytes, path: Path) -> list[Variable]:
    import pyarrow.parquet as pq

    try:
        meta = pq.read_metadata(pa.BufferReader(data))
        limits.check_size(path, meta.num_rows, meta.num_columns)
        groups = [meta.row_group(n) for n in range(meta.num_row_groups)]
        limits.check_expansion(path, sum(group.total_byte_size for group in groups))
        chunks = [group.column(n) for group in groups for n in range(group.num_columns)]
        values = sum(chunk.num_values for chunk in chunks)  # A list holds any number of them.
        limits.check_count(path, values, limits.MAX_CELLS, "cells")
        # Texts stay in their dictionaries until it is known what they expand to.
        paths = [meta.schema.column(n).path for n in range(meta.num_columns)]
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=paths).read()
        table.validate(full=True)
        limits.check_expansion(path, sum(_text_size(c) for col in table for c in col.chunks))
        return [
            _variable(field.name, column, (field.metadata or {}).get(b"label", b"").decode(), {})
            for field, column in zip(table.schema, table.columns, strict=True)
        ]
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise _damaged(path, "Parquet", error) from None


def _text_size(array: Any) -> int:
    if isinstance(array, pa.ListArray | pa.LargeListArray):
        return _text_size(array.flatten())
    if isinstance(array, pa.DictionaryArray):
        return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0
    return 0


def _variable(name: str, values: Any, text: str | None, labels: dict[str, str]) -> Variable:
    left_out = "dates or times" if pa.types.is_temporal(values.type) else None
    try:
        texts = _as_text(values)
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        texts, left_out = (
            pa.chunked_array([pa.nulls(len(values), pa.string())]),
            "neither text nor numbers",
        )
    cells = Cells(pc.fill_null(texts, ""))
    if labels and not labels.keys() >= set(filter(None, cells.texts)):
        # Only some values have labels: the ends of a scale, or "Refused" among amounts.
        gaps = {code for code, label in labels.items() if is_gap(label, among_numbers=True)}
        cells = cells.without({code for code in gaps if labels[code].lower() != "none"})
        codes = set(filter(None, cells.texts))
        scale = len(codes) <= _LONGEST_HALF_LABELLED and all(map(str.isdecimal, codes))
        labelled = scale and len(codes & labels.keys()) > 1
        labels = {c: labels.get(c, c) for c in sorted(codes, key=int)} if labelled else {}
    return Variable(tidy(name), cells, tidy(text or ""), tuple(labels.items()), left_out)


def _as_text(values: Any) -> Any:
    """Whole numbers in full, so that a long id keeps its digits. A list as its items, joined."""
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        return pc.binary_join(pc.cast(values, pa.list_(pa.string())), ";")
    if pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), None, values)
        whole = pc.and_(pc.equal(values, pc.floor(values)), pc.less(pc.abs(values), 1e18))
        values = pc.cast(values, pa.int64()) if pc.all(whole).as_py() else values
    return pc.cast(values, pa.string())


def _damaged(path: Path, format: str, error: Exception, hint: str = "") -> UserError:
    return UserError(
        f"{path} is damaged, or is not a file of {format}: {quoted(tidy(str(error)), 120)}. "
        f"Export or save it again.{hint}"
    )
