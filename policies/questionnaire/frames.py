"""Reads arrays and DataFrames as tables, without importing pandas."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from askfew.policies.questionnaire.design import Column, ColumnValues, Value

TICKS = (tuple, list, set, frozenset)


def infer_column(name: str, cells: Any) -> Column:
    """Numbers are a number, collections are ticked options, and the rest is a choice."""
    categories = getattr(cells.dtype, "categories", None)
    if categories is not None:
        options = tuple(dict.fromkeys(map(option_name, categories)))
        return Column(name, "choice", options, ordered=bool(cells.dtype.ordered))
    if cells.dtype.kind in "biuf":
        return Column(name, "number")
    cells = np.asarray(cells, object).tolist()
    hashable = all(issubclass(kind, Hashable) for kind in set(map(type, cells)))
    given = [cell for cell in (set(cells) if hashable else cells) if not is_gap(cell)]
    if all(isinstance(cell, Real | np.bool_) for cell in given):
        return Column(name, "number")
    if odd := [cell for cell in given if isinstance(cell, dict)]:
        raise TypeError(
            f"In {name!r}, each argument must be a string or a number, not {type(odd[0])}"
        )
    if any(isinstance(cell, TICKS) for cell in given):
        return Column(name, "multi", tuple(sorted({o for cell in given for o in _ticks(cell)})))
    return Column(name, "choice", tuple(sorted(set(map(option_name, given)))))


def read_cells(column: Column, cells: Any) -> ColumnValues:
    if column.kind == "number" and isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "biuf":
        return np.asarray(cells)
    cells = np.asarray(cells, object).tolist()
    if column.kind == "multi":
        return [read_value(column, cell) for cell in cells]
    values = {cell: read_value(column, cell) for cell in set(cells)}
    return list(map(values.get, cells))


def read_value(column: Column, cell: Any) -> Value:
    if is_gap(cell):
        return None
    if column.kind == "number":
        return cell  # type: ignore[no-any-return]
    return _ticks(cell) if column.kind == "multi" else option_name(cell)


def option_name(cell: object) -> str:
    """A gap turns a column's 1 into 1.0, which must stay the same option."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def is_gap(cell: object) -> bool:
    """None, or a value such as NaN, NaT or pandas' NA, which does not equal itself."""
    same = cell == cell
    return cell is None or not (isinstance(same, bool | np.bool_) and same)


def _ticks(cell: Any) -> tuple[str, ...]:
    ticked: Sequence[object] = list(cell) if isinstance(cell, TICKS) else [cell]
    return tuple(map(option_name, ticked))
