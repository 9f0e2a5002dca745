"""Counts for the console and for Prometheus, gathered in memory and summed over replicas."""

import asyncio
import secrets
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import Literal

from msgspec import json

from askfew.store.connection import Argument, Database, Script
from askfew.store.keys import Keys
from askfew.store.retention import DAY

ADD, REPORT = Script("add_tallies"), Script("report_breakers")
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, float("inf"))
READS_AT_ONCE = 6
"""Few enough to leave most connections to the turns."""
REPORT_SECONDS = 5

Period = Literal[10, 60, 3600, 86_400]
KEPT_SECONDS: dict[Period, int] = {10: 600, 60: 7200, 3600: 2 * DAY, 86_400: 90 * DAY}
Tally = tuple[str, ...]
"""A name and its labels. Labels come from the config, never from what a person typed."""


@lru_cache(10_000)
def _tally(name: bytes) -> Tally:
    return json.decode(name, type=Tally)


class Tallies:
    """A replica that is killed loses its last second of counts."""

    def __init__(self, database: Database, keys: Keys) -> None:
        self.totals: defaultdict[Tally, float] = defaultdict(float)
        """All that this process has counted."""
        self._database, self._keys = database, keys
        self._batched: dict[Tally, float] = {}
        self._unsent: tuple[list[str], list[Argument]] | None = None
        self._batches, self._flushing = count(1), asyncio.Lock()
        self._replica, self._reported = secrets.token_hex(8), False

    def add(self, *tally: str, amount: float = 1) -> None:
        self.totals[tally] += amount

    def time(self, name: str, *labels: str, seconds: float) -> None:
        """Count a duration in the bucket of its upper bound, and add it to a sum."""
        self.add(name, *labels, str(SECONDS[bisect_left(SECONDS, seconds)]))
        self.add(f"{name}_sum", *labels, amount=seconds)

    async def flush(self, now: float) -> None:
        """Send what is new. A batch that fails is sent again next time, and counts once."""
        async with self._flushing:
            await self._send()
            before, self._batched = self._batched, dict(self.totals)
            pairs = [
                part
                for tally, total in self._batched.items()
                if (amount := total - before.get(tally, 0))
                for part in (json.encode(tally), amount)
            ]
            if pairs:
                latest = self._keys.shared(f"tallied:{self._replica}")
                keys = [latest, *(self._key(period, now) for period in KEPT_SECONDS)]
                self._unsent = keys, [next(self._batches), *KEPT_SECONDS.values(), *pairs]
            await self._send()

    async def read(self, period: Period, start: float, end: float) -> dict[int, dict[Tally, float]]:
        """The counts of all replicas, by the Unix time at which each period starts."""
        starts = range(int(start // period * period), int(end) + 1, period)
        pages: list[dict[Tally, float]] = []
        for first in range(0, len(starts), READS_AT_ONCE):
            keys = (self._key(period, at) for at in starts[first : first + READS_AT_ONCE])
            pages += await asyncio.gather(*map(self._read, keys))
        return dict(zip(starts, pages, strict=True))

    async def report_breakers(self, down: Sequence[str], now: float) -> None:
        """Tell all replicas which skills this one has stopped calling. Call it every second."""
        if down or self._reported:
            report = (self._replica, json.encode(down), 4 * REPORT_SECONDS)
            await self._database.run(REPORT, [self._reports(now)], *report)
            self._reported = bool(down)

    async def open_breakers(self, now: float) -> Counter[str]:
        """For each skill, how many replicas have stopped calling it."""
        latest: dict[bytes, bytes] = {}
        for at in (now - REPORT_SECONDS, now):
            latest |= await self._database.call("HGETALL", self._reports(at))
        return Counter(skill for report in latest.values() for skill in json.decode(report))

    async def _send(self) -> None:
        if self._unsent:
            keys, arguments = self._unsent
            await self._database.run(ADD, keys, *arguments)
            self._unsent = None

    async def _read(self, key: str) -> dict[Tally, float]:
        page = await self._database.call("HGETALL", key)
        return {_tally(name): float(amount) for name, amount in page.items()}

    def _reports(self, at: float) -> str:
        return self._keys.shared(f"breakers:{int(at // REPORT_SECONDS)}")

    def _key(self, period: Period, at: float) -> str:
        return self._keys.shared(f"tallies:{period}:{int(at // period)}")
