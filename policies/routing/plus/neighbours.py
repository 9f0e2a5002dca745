"""Searching the memory for the queries that are nearest to others."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import Memory


@dataclass(frozen=True, slots=True)
class Nearest:
    """Each array is (queries, neighbours)."""

    cosines: Array
    lessons: Array
    is_example: Array


class NeighbourSearch:
    """Over the examples and labels, and then the turns that teach anything."""

    def __init__(self, known: Memory, turns: Memory) -> None:
        lessons = turns.rows["lesson"]
        counted = np.flatnonzero(lessons["success"] + lessons["failure"] > 0)
        self._known, self._turns = known.points, turns.points[counted]
        self._decisions = turns.rows["decision"][counted]
        self._lessons = np.concatenate([known.rows["lesson"], lessons[counted]])
        self._is_example = np.append(~known.rows["is_label"], np.zeros(len(counted), bool))
        self._right = self._lessons["right"].astype(np.intp)
        self._success = self._lessons["success"].copy()

    def cosines(self, points: Array) -> Array:
        return np.concatenate([points @ self._known.T, points @ self._turns.T], axis=1)

    def nearest(self, cosines: Array, own: Array | None = None) -> Nearest:
        """Where the queries are themselves remembered, the turns of their `own` decisions are out.

        Examples and turns are searched apart, so that no crowd can hide an example.
        """
        split = len(self._known)
        if own is not None:
            cosines[:, split:][own[:, None] == self._decisions] = -1
        rows = np.concatenate([_top(cosines[:, :split]), split + _top(cosines[:, split:])], axis=1)
        nearest = cosines[np.arange(len(rows))[:, None], rows].astype(float)
        return Nearest(nearest, self._lessons.take(rows), self._is_example[rows])

    def totals(self, cosines: Array, targets: int) -> Array:
        """Return one query's cosines with each target's successes, added up."""
        return np.bincount(self._right, cosines * self._success, targets)


def _top(cosines: Array) -> Array:
    count = min(tuning.NEIGHBOURS, cosines.shape[1])
    return cosines.argpartition(-count)[:, -count:] if count else cosines.astype(int)
