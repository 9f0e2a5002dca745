"""Columns that predict the target so well alone that they were probably filled in after it.

The target is put as yes/no questions: "is it this class?", or "is it below this number?". A column
is a leak if it all but settles one of them. The measure is the share of the log loss that it
removes (Theil's U), which does not fade when an outcome is rare, as R squared does.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SUSPECT = 0.8
_SUSPECT_IF_SPARSE = 0.5
"""A column that is mostly gaps tells this much only if it was filled in for one outcome."""
_ROWS, _BINS = 20_000, 200
_FEWEST_ROWS = 5
_PRIOR_ROWS = 0.5
_LEAST_PART = 0.1
"""Of the target's entropy, for a class to be judged alone. Among many classes, a small one often
has an honest sign of its own."""

Counts = NDArray[np.intp]


def find_leaks(table: Mapping[str, NDArray[Any]], target: NDArray[Any]) -> dict[str, float]:
    """Each suspect column, with the share that it removes of the doubt about part of the target."""
    rows = np.sort(np.random.default_rng(0).permutation(len(target))[:_ROWS])
    outcomes = _groups(target[rows])
    width = outcomes.max() + 1
    measure = _of_a_class if target.dtype == object else _of_a_threshold
    shares = {}
    for name, cells in table.items():
        groups = _groups(cells[rows])
        counts = np.bincount(groups * width + outcomes, minlength=(groups.max() + 1) * width)
        shares[name] = measure(counts.reshape(-1, width))
    return {
        name: share
        for name, share in shares.items()
        if share >= _SUSPECT or (share >= _SUSPECT_IF_SPARSE and _is_sparse(table[name]))
    }


def _is_sparse(cells: NDArray[Any]) -> bool:
    gaps = cells.tolist().count(None) if cells.dtype == object else np.isnan(cells).sum()
    return bool(gaps > len(cells) / 2)


def _groups(cells: NDArray[Any]) -> Counts:
    """Equal answers, or close numbers, share a group. Gaps are one too: they can give it away."""
    if cells.dtype == object:
        places: defaultdict[object, int] = defaultdict(count().__next__)
        return np.fromiter(map(places.__getitem__, cells.tolist()), np.intp, len(cells))
    values, codes, rows = np.unique(cells, return_inverse=True, return_counts=True)
    bins = max(2, min(_BINS, len(cells) // _FEWEST_ROWS))
    middles = (rows.cumsum() - (rows + 1) // 2) * bins // len(cells)
    return np.unique(np.where(np.isnan(values), bins, middles), return_inverse=True)[1][codes]


def _of_a_class(counts: Counts) -> float:
    """The best share over the larger classes, and over all together. counts: [groups, classes]."""
    sizes = counts.sum(axis=0)
    if len(sizes) < 2:
        return 0.0
    blind, left = _losses(counts, counts.sum(axis=1))
    entropy = -(sizes * np.log(sizes / sizes.sum())).sum()
    alone = (blind >= _LEAST_PART * entropy) & (sizes >= _FEWEST_ROWS)
    alone &= sizes.sum() - sizes >= _FEWEST_ROWS
    return float(1 - (left / blind)[alone].min(initial=left.sum() / blind.sum()))


def _of_a_threshold(counts: Counts) -> float:
    """The best share over the cuts. Any good predictor can pick out a few extreme rows."""
    below, rows = counts.cumsum(axis=1), counts.sum()
    smaller_side = np.minimum(below.sum(axis=0), rows - below.sum(axis=0))
    fewest = max(_FEWEST_ROWS, min(30, rows / 5), rows / 100)
    blind, left = _losses(below[:, smaller_side >= fewest], counts.sum(axis=1))
    return float(1 - (left / blind).min(initial=1))


def _losses(yes: Counts, sizes: Counts) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each question's log loss without the column, and with it. yes: [groups, questions].

    A row is predicted from the others in its group, so that many small groups gain nothing.
    """
    blind, left = np.zeros((2, yes.shape[1]))
    for side in (yes, sizes[:, None] - yes):
        rate = side.sum(axis=0) / sizes.sum()
        others = np.maximum(side - 1, 0) + _PRIOR_ROWS * rate
        blind -= side.sum(axis=0) * np.log(rate)
        left -= (side * np.log(others / (sizes[:, None] - 1 + _PRIOR_ROWS))).sum(axis=0)
    return blind, left
