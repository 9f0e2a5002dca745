"""Columns that predict the target so well alone that they were probably filled in after it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS, _BINS = 5_000, 50
_SUSPECT = {"classes": 0.9, "number": 0.97}


def find_leaks(table: Mapping[str, NDArray[Any]], target: NDArray[Any]) -> dict[str, float]:
    """Each suspect column, with the share of the target's variance that it alone explains."""
    rows = np.random.default_rng(0).permutation(len(target))[:_ROWS]
    target = target[rows]
    if target.dtype == object:
        codes = _groups(target)
        limit, outcomes = _SUSPECT["classes"], np.eye(codes.max() + 1)[codes]
    else:
        ranks = np.searchsorted(np.sort(target), target).astype(np.float64)
        limit, outcomes = _SUSPECT["number"], ranks[:, None]
    shares = {name: _explained(_groups(cells[rows]), outcomes) for name, cells in table.items()}
    return {name: share for name, share in shares.items() if share >= limit}


def _groups(cells: NDArray[Any]) -> NDArray[np.intp]:
    """Equal answers, or close numbers, share a group. Gaps are one too: they can give it away."""
    if cells.dtype == object:
        places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
        return np.array([places[value] for value in cells])
    bins = max(2, min(_BINS, len(cells) // 5))
    ranks = np.searchsorted(np.sort(cells), cells) * bins // len(cells)
    return np.where(np.isnan(cells), bins, ranks)


def _explained(groups: NDArray[np.intp], outcomes: NDArray[np.float64]) -> float:
    """R squared of predicting each row by the mean of the others in its group."""
    outcomes = outcomes - outcomes.mean(axis=0)
    sums = np.zeros((groups.max() + 1, outcomes.shape[1]))
    np.add.at(sums, groups, outcomes)
    others = np.maximum(np.bincount(groups)[groups] - 1, 1)[:, None]
    errors = outcomes - (sums[groups] - outcomes) / others
    variance = float((outcomes**2).sum())
    return 1 - float((errors**2).sum()) / variance if variance else 0.0
