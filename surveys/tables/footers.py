"""Totals and remarks that a spreadsheet has among its rows, and that are nobody's answers."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from askfew.surveys.tables.cells import Cells, Indices
from askfew.surveys.tables.numbers import looks_numeric, read_numbers

_TOTAL = re.compile(
    r"(?i)(grand |overall )?(totals?|totale|totaal|sum|summe|somme|suma|gesamt\w*|average|avg|mean"
    r"|median|mittelwert|durchschnitt|moyenne|promedio)( g[eé]n[eé]ral| \(.*\))?\s*:?"
)
_SUBTOTAL = r"(?i)^(sub-?total|zwischensumme|sous-total)\s*:?$|\S (total|ergebnis)$"
_REMARK = re.compile(r"\D\S*(:| \S+) \S")


def footer(columns: Sequence[Cells], rows: Indices, decimal: str) -> str | None:
    """The first text of the last row, if that row is a total or a remark."""
    last = [(column, text) for column in columns if (text := column.only(rows[-1:]).texts[0])]
    if not last:
        return None
    (first, label), *others = last
    figures = [column for column, text in last if looks_numeric(text)]
    if len(last) - len(figures) > (not looks_numeric(label)):
        return None
    if figures and all(_ends_in_its_sum(column.only(rows), decimal) for column in figures):
        return label
    remark = len(columns) > 2 and not others and first is columns[0]
    once = first.counts[first.codes[rows[-1]]] == 1
    return label if once and (_REMARK.match(label) if remark else _TOTAL.fullmatch(label)) else None


def subtotals(columns: Sequence[Cells], decimal: str) -> Indices:
    """The rows headed "Subtotal", or "East Total" below a row of "East", if they add up."""
    first = columns[0]
    rows = [
        row
        for row in np.flatnonzero(first.matching(_SUBTOTAL)[first.codes]).tolist()
        if first.texts[first.codes[row]].rstrip(" :").rpartition(" ")[0]
        in ("", first.texts[first.codes[row - 1]])
    ]
    groups = (np.arange(above + 1, row + 1) for above, row in pairwise([-1, *rows[:3]]))
    add_up = all(
        any(_ends_in_its_sum(column.only(group), decimal, fewest=1) for column in columns[1:])
        for group in groups
    )
    return np.array(rows if add_up else [], np.intp)


def _ends_in_its_sum(cells: Cells, decimal: str, fewest: int = 5) -> bool:
    """Whether the last cell is the sum of the others, of which `fewest` or more are not zero."""
    values = read_numbers(cells, "", None, lambda: decimal).values[cells.codes]
    terms = [value for value in values[:-1].tolist() if value and not math.isnan(value)]
    return len(terms) >= fewest and math.isclose(sum(terms), values[-1], rel_tol=1e-4)
