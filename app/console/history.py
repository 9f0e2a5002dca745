"""The tallies of all replicas over a span of time, as series."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from askfew.store.tallies import SECONDS, Period, Tally

Counts = NDArray[np.float64]
"""One number for each period of a span, the running one last."""


@dataclass(frozen=True)
class TimeSpan:
    title: str
    period: Period
    periods: int
    per: str
    unit: str
    """What the time axis counts in."""
    unit_seconds: int

    def start(self, now: float) -> float:
        return now - self.period * self.periods


SPANS = {
    "5m": TimeSpan("5 minutes", 10, 30, "10 seconds", "Seconds", 1),
    "1h": TimeSpan("Hour", 60, 60, "minute", "Minutes", 60),
    "24h": TimeSpan("24 hours", 3600, 24, "hour", "Hours", 3600),
    "30d": TimeSpan("30 days", 86_400, 30, "day", "Days", 86_400),
}


class History:
    """A tally is named by its first parts, and summed over the labels that are left out."""

    def __init__(self, span: TimeSpan, periods: Mapping[int, Mapping[Tally, float]]) -> None:
        self.span, self.length = span, len(periods)
        zeros = partial(np.zeros, self.length)
        rows: defaultdict[Tally, Counts] = defaultdict(zeros)
        for index, counts in enumerate(periods.values()):
            for tally, count in counts.items():
                rows[tally][index] = count
        self._split: defaultdict[Tally, dict[str, Counts]] = defaultdict(lambda: defaultdict(zeros))
        for tally, row in rows.items():
            for parts in range(1, len(tally) + 1):
                self._split[tally[:parts]][tally[-1]] += row

    def split(self, *tally: str) -> Mapping[str, Counts]:
        """A tally's series by its last label."""
        return self._split.get(tally, {})

    def series(self, *tally: str) -> Counts:
        return sum(self.split(*tally).values(), np.zeros(self.length))

    def total(self, *tally: str) -> float:
        return float(self.series(*tally).sum())

    def ending_in(self, labels: Collection[str], *tally: str) -> Counts:
        """A tally's series, for some values of its last label."""
        rows = self.split(*tally)
        return sum((rows[label] for label in labels if label in rows), np.zeros(self.length))

    def good_ratings(self, *skill: str) -> Counts:
        """Four or five stars, or a yes to the offer of a questionnaire."""
        accepted = self.ending_in(["accepted"], "offers", *skill)
        return self.ending_in(["4", "5"], "ratings", *skill) + accepted

    def bad_ratings(self, *skill: str) -> Counts:
        declined = self.ending_in(["declined"], "offers", *skill)
        return self.ending_in(["1", "2"], "ratings", *skill) + declined

    def ratings(self, *skill: str) -> Counts:
        return self.series("ratings", *skill) + self.series("offers", *skill)

    def stars(self, *skill: str) -> float | None:
        ratings = self.split("ratings", *skill).items()
        return share(sum(int(n) * row.sum() for n, row in ratings), self.total("ratings", *skill))

    def durations(self, *tally: str) -> Counts:
        """(periods, buckets): how many durations fell under each of `SECONDS`."""
        buckets = self.split(*tally)
        return np.stack([buckets.get(str(top), np.zeros(self.length)) for top in SECONDS], axis=1)


def share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def quantile(buckets: Counts, level: float) -> float | None:
    """Seconds, interpolated within a bucket. Past the last finite bound, that bound."""
    if not buckets.any():
        return None
    reached = np.cumsum([0, *buckets])
    top = int(np.searchsorted(reached, level * reached[-1]))
    bounds = [0, *SECONDS[:-1], SECONDS[-2]]
    return float(np.interp(level * reached[-1], reached[top - 1 :][:2], bounds[top - 1 :][:2]))
