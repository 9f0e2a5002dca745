"""Seconds spent on a link, as engagement between 0 and 1."""

from bisect import bisect_left, bisect_right, insort
from collections import deque
from collections.abc import Iterable


class Percentiles:
    """Ranks each value among the latest `size` values."""

    def __init__(self, size: int, history: Iterable[float] = ()) -> None:
        self.history = deque(history, maxlen=size)
        self._sorted = sorted(self.history)

    def add(self, value: float) -> tuple[float, float]:
        """Remember `value`, and return the shares of the history below it and up to it."""
        if len(self.history) == self.history.maxlen:
            del self._sorted[bisect_left(self._sorted, self.history[0])]
        self.history.append(value)
        insort(self._sorted, value)
        count = len(self._sorted)
        return bisect_left(self._sorted, value) / count, bisect_right(self._sorted, value) / count


class DwellScale:
    """Scales dwell by its percentile, so that one tab left open does not flatten the rest."""

    def __init__(self, history: Iterable[float] = (), cap: float = 600.0) -> None:
        self._cap = cap
        self._percentiles = Percentiles(1000, history)

    def scale(self, seconds: float) -> float:
        """Return a value above 0, which is left to mean "not clicked", and add to the history."""
        below, up_to = self._percentiles.add(min(seconds, self._cap) if seconds > 0 else 0.0)
        return (below + up_to) / 2

    def state(self) -> list[float]:
        """Return the history, from which `DwellScale(history)` carries on."""
        return list(self._percentiles.history)
