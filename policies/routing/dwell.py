"""Seconds spent on a link, as engagement between 0 and 1."""

import zlib
from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Sequence
from itertools import chain, cycle

GROUPS, PER_GROUP = 64, 16


class Percentiles:
    """Ranks each value among the latest `size` values."""

    def __init__(self, size: int) -> None:
        self.history: deque[float] = deque(maxlen=size)
        self._sorted: list[float] = []

    def add(self, value: float) -> tuple[float, float]:
        """Remember `value`, and return the shares of the history below it and up to it."""
        if len(self.history) == self.history.maxlen:
            del self._sorted[bisect_left(self._sorted, self.history[0])]
        self.history.append(value)
        insort(self._sorted, value)
        count = len(self._sorted)
        return bisect_left(self._sorted, value) / count, bisect_right(self._sorted, value) / count


class DwellScale:
    """Scales dwell by its percentile, so that one tab left open does not flatten the rest.

    Sources are hashed into groups, each of which keeps only its latest dwells. So one source cannot
    fill the history, and the history does not say whose a dwell was.
    """

    def __init__(
        self, history: Sequence[float] = (), groups: Sequence[int] = (), cap: float = 600.0
    ) -> None:
        self._cap = cap
        self._groups: list[deque[float]] = [deque(maxlen=PER_GROUP) for _ in range(GROUPS)]
        for seconds, group in zip(history, groups or cycle(range(GROUPS)), strict=False):
            self._groups[group].append(seconds)

    def scale(self, seconds: float, source: str) -> float:
        """Return the rank of a dwell, and add it to the history."""
        rank = self.rank(seconds)
        self._groups[zlib.crc32(source.encode()) % GROUPS].append(self._capped(seconds))
        return rank

    def rank(self, seconds: float) -> float:
        """Return a value above 0, which is left to mean "not clicked"."""
        value, history = self._capped(seconds), sorted(chain(*self._groups))
        ranks = bisect_left(history, value) + bisect_right(history, value)
        return (ranks + 1) / (2 * len(history) + 2)

    def state(self) -> tuple[list[float], list[int]]:
        """Return the history and its groups, from which `DwellScale(*state)` carries on."""
        groups = [number for number, group in enumerate(self._groups) for _ in group]
        return list(chain(*self._groups)), groups

    def _capped(self, seconds: float) -> float:
        return min(seconds, self._cap) if seconds > 0 else 0.0
