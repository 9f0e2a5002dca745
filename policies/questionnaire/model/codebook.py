"""Cells as numbers: a number as itself, a choice as its position, a ticked option as 0 or 1.

NaN is a gap. Infinity is an answer that says nothing, such as an option that no one has seen.
"""

from collections.abc import Sequence
from itertools import accumulate, repeat

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, ColumnValues, Design, Rule, Table, Value
from askfew.policies.questionnaire.model.arrays import Floats, Mask


class Codebook:
    """Reads some of a design's columns into one matrix of codes."""

    def __init__(self, design: Design, names: Sequence[str]) -> None:
        self.design = design
        self.columns = [design.by_name[name] for name in names]
        widths = [max(len(c.options), 1) if c.kind == "multi" else 1 for c in self.columns]
        self.width = sum(widths)
        self.slots = {
            name: slice(end - width, end)
            for name, width, end in zip(names, widths, accumulate(widths), strict=True)
        }
        self._positions: dict[str, dict[Value, float]] = {
            c.name: {None: np.nan} | {option: at for at, option in enumerate(c.options)}
            for c in self.columns
        }
        self.starts = np.array([slot.start for slot in self.slots.values()])

    def read(self, table: Table, rows: int) -> Floats:
        """The codes [rows, width]. A column that the table lacks is all gaps."""
        codes = np.full((rows, self.width), np.nan, order="F")
        for name in table if len(table) < len(self.slots) else self.slots:
            if name in self.slots and name in table:
                codes[:, self.slots[name]] = self._read_column(name, table[name])
        return codes

    def slots_of(self, names: Sequence[str]) -> list[int]:
        """Where the codes of these columns lie."""
        return [at for name in names for at in range(self.width)[self.slots[name]]]

    def apply_rules(self, codes: Floats) -> Mask:
        """Blanks each cell whose ask_if rule fails, and says which those are [rows, columns]."""
        ruled_out = np.zeros((len(codes), len(self.columns)), bool)
        for name in self.design.rule_order:
            if name in self.slots:
                rule = self.design.ask_if[name]
                gate = self.design.by_name[rule.column]
                fails = ~_holds(rule, gate, codes[:, self.slots[gate.name]])
                codes[fails, self.slots[name]] = np.nan
                ruled_out[:, list(self.slots).index(name)] = fails
        return ruled_out

    def _read_column(self, name: str, cells: ColumnValues) -> Floats:
        column = self.design.by_name[name]
        if column.kind == "number":
            return read_numbers(repr(name), cells)[:, None]
        if column.kind == "multi":
            return _read_ticks(column, cells)
        positions = map(self._positions[name].get, cells, repeat(np.inf))
        return np.fromiter(positions, np.float64)[:, None]


def count_rows(table: Table, names: Sequence[str]) -> int:
    """The table's length, once it is seen to hold all of these columns."""
    if missing := [name for name in names if name not in table]:
        raise UserError(f"The table lacks {', '.join(map(repr, missing))}. Add these columns.")
    lengths = {len(table[name]) for name in names}
    if len(lengths) > 1:
        raise UserError("The table's columns differ in length. Give each one a cell for every row.")
    return lengths.pop()


def read_numbers(name: str, cells: ColumnValues) -> Floats:
    try:
        return np.asarray(cells, np.float64).reshape(len(cells))
    except (TypeError, ValueError):
        raise UserError(f"{name} holds something that is not a number. Give numbers.") from None


def _read_ticks(column: Column, cells: ColumnValues) -> Floats:
    distinct = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
    ticks = np.full((len(distinct), max(len(column.options), 1)), np.nan)
    for cell, at in distinct.items():
        if cell is not None:
            ticked = cell if isinstance(cell, tuple) else (cell,)
            ticks[at] = [option in ticked for option in column.options] or 0
    return ticks[[distinct[cell] for cell in cells]]


def _holds(rule: Rule, gate: Column, codes: Floats) -> Mask:
    if gate.kind == "number":
        low = -np.inf if rule.low is None else rule.low
        high = np.inf if rule.high is None else rule.high
        return (low <= codes[:, 0]) & (codes[:, 0] <= high)
    wanted = [gate.options.index(option) for option in rule.one_of]
    if gate.kind == "multi":
        return np.asarray((codes[:, wanted] == 1).any(axis=1))
    return np.isin(codes[:, 0], wanted)
