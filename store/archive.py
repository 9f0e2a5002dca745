"""Reading and erasing what turns have logged: decisions, doubts and finished runs."""

import re
from collections.abc import AsyncIterator, Callable
from typing import Literal

from msgspec import msgpack, structs

from askfew.store.connection import Database, Script
from askfew.store.keys import SHARDS, Keys, shard_of
from askfew.store.records import Doubt, FinishedRun, LoggedDecision, LoggedSignal
from askfew.store.retention import DAY, Retention

REPLACE = Script("replace_field")
BATCH = 1000

Log = Literal["decisions", "doubts"]
Entry = LoggedDecision | LoggedSignal | Doubt
_entry, _run = msgpack.Decoder(Entry), msgpack.Decoder(FinishedRun)


class Archive:
    def __init__(self, database: Database, keys: Keys, retention: Retention) -> None:
        self._database, self._keys, self._retention = database, keys, retention

    async def entries(self, log: Log) -> AsyncIterator[Entry]:
        """Shard by shard, each in order of time. A signal follows its decision in one shard."""
        for shard in range(SHARDS):
            async for _, entry in self._entries(shard, log):
                yield entry

    async def runs(self) -> AsyncIterator[FinishedRun]:
        for shard in range(SHARDS):
            async for run in self._runs(shard):
                yield run

    async def run(self, id: str) -> FinishedRun | None:
        if not re.fullmatch("[0-9a-f]{2,64}", id):
            return None
        stored = await self._database.call("HGET", self._keys.shard(shard_of(id), "runs"), id)
        return _run.decode(stored) if stored else None

    async def set_truth(self, run: FinishedRun, truth: float | str) -> None:
        key = self._keys.shard(shard_of(run.id), "runs")
        stored = msgpack.encode(structs.replace(run, truth=truth))
        await self._database.run(REPLACE, [key], run.id, stored)

    async def take_doubt(self, person: str, id: str) -> Doubt | None:
        """Remove a doubt from the operators' list, and return it if it was still there."""
        taken = await self._delete(shard_of(person), "doubts", lambda entry: entry.id == id)
        return next((entry for entry in taken if isinstance(entry, Doubt)), None)

    async def erase(self, person: str) -> int:
        """Delete all that is logged about a person, and return how many records that was."""
        shard = shard_of(person)
        logged = await self._delete(shard, "decisions", lambda entry: entry.person == person)
        logged += await self._delete(shard, "doubts", lambda entry: entry.person == person)
        return len(logged) + await self._delete_runs(shard, lambda run: run.person == person)

    async def expire(self, now: float) -> None:
        oldest_entry = max(0, round((now - self._retention.decision_days * DAY) * 1000))
        oldest_run = now - self._retention.run_days * DAY
        for shard in range(SHARDS):
            for log in ("decisions", "doubts"):
                key = self._keys.shard(shard, log)
                await self._database.call("XTRIM", key, "MINID", oldest_entry)
            await self._delete_runs(shard, lambda run: run.at < oldest_run)

    async def _entries(self, shard: int, log: Log) -> AsyncIterator[tuple[bytes, Entry]]:
        key, start = self._keys.shard(shard, log), b"-"
        while page := await self._database.call("XRANGE", key, start, "+", "COUNT", BATCH):
            for id, fields in page:
                yield id, _entry.decode(fields[b"record"])
            start = b"(" + page[-1][0]

    async def _runs(self, shard: int) -> AsyncIterator[FinishedRun]:
        key, cursor = self._keys.shard(shard, "runs"), 0
        seen: set[bytes] = set()  # A scan may return a field twice.
        while True:
            cursor, page = await self._database.call("HSCAN", key, cursor, "COUNT", BATCH)
            for id in page.keys() - seen:
                yield _run.decode(page[id])
            seen.update(page)
            if not cursor:
                return

    async def _delete(self, shard: int, log: Log, doomed: Callable[[Entry], bool]) -> list[Entry]:
        key = self._keys.shard(shard, log)
        found = {id: entry async for id, entry in self._entries(shard, log) if doomed(entry)}
        return [found[id] for id in found if await self._database.call("XDEL", key, id)]

    async def _delete_runs(self, shard: int, doomed: Callable[[FinishedRun], bool]) -> int:
        found = [run.id async for run in self._runs(shard) if doomed(run)]
        if found:
            await self._database.call("HDEL", self._keys.shard(shard, "runs"), *found)
        return len(found)
