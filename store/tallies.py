"""Counts for the console and for Prometheus, gathered in memory and summed over replicas."""

import asyncio
import secrets
from bisect import bisect_left
from collections import defaultdict
from typing import Literal

from msgspec import json

from askfew.store.connection import Database, Script
from askfew.store.keys import Keys
from askfew.store.retention import DAY

ADD = Script("add_tallies")
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, float("inf"))

Period = Literal[10, 3600]
KEPT_SECONDS: dict[Period, int] = {10: 3600, 3600: 90 * DAY}
Tally = tuple[str, ...]
"""A name and its labels. Labels come from the config, never from what a person typed."""


class Tallies:
    """A replica that is killed loses its last second of counts."""

    def __init__(self, database: Database, keys: Keys) -> None:
        self.totals: defaultdict[Tally, float] = defaultdict(float)
        """All that this process has counted."""
        self._database, self._keys = database, keys
        self._flushed: dict[Tally, float] = {}

    def add(self, *tally: str, amount: float = 1) -> None:
        self.totals[tally] += amount

    def time(self, name: str, *labels: str, seconds: float) -> None:
        """Count a duration in the bucket of its upper bound, and add it to a sum."""
        self.add(name, *labels, str(SECONDS[bisect_left(SECONDS, seconds)]))
        self.add(f"{name}_sum", *labels, amount=seconds)

    async def flush(self, now: float) -> None:
        before, self._flushed = self._flushed, dict(self.totals)
        pairs = [
            part
            for tally, total in self._flushed.items()
            if (amount := total - before.get(tally, 0))
            for part in (json.encode(tally), amount)
        ]
        if pairs:
            mark = self._keys.shared(f"tallied:{secrets.token_hex(8)}")
            keys = [mark, *(self._key(period, now) for period in KEPT_SECONDS)]
            await self._database.run(ADD, keys, *KEPT_SECONDS.values(), *pairs)

    async def read(self, period: Period, start: float, end: float) -> dict[int, dict[Tally, float]]:
        """The counts of all replicas, by the Unix time at which each period starts."""
        starts = range(int(start // period * period), int(end) + 1, period)
        pages = await asyncio.gather(
            *(self._database.call("HGETALL", self._key(period, at), bulk=True) for at in starts)
        )
        return {
            at: {json.decode(name, type=Tally): float(count) for name, count in page.items()}
            for at, page in zip(starts, pages, strict=True)
        }

    def _key(self, period: Period, at: float) -> str:
        return self._keys.shared(f"tallies:{period}:{int(at // period)}")
