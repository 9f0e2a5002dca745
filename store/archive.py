"""Reading and erasing what turns have logged: decisions, doubts and finished runs."""

import re
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from msgspec import msgpack, structs

from askfew.store.connection import Database, Script
from askfew.store.events import Labelled
from askfew.store.keys import SHARDS, Keys, shard_of
from askfew.store.ledger import FIELD_BYTES, Ledger, footprint
from askfew.store.records import Doubt, FinishedRun, LoggedDecision, LoggedSignal, Remark, read
from askfew.store.retention import DAY, Retention

SWAP, SETTLE = Script("swap_field"), Script("settle_doubt")
BATCH = 1000

Log = Literal["decisions", "doubts"]
Entry = LoggedDecision | LoggedSignal | Doubt
_entry, _run = msgpack.Decoder(Entry), msgpack.Decoder(FinishedRun)


@dataclass(slots=True)
class DecisionWithSignals:
    logged: LoggedDecision
    rating: float | None = None
    dwell: float | None = None
    remark: Remark | None = None


@dataclass(frozen=True, slots=True)
class FiledDoubt:
    entry: bytes
    """Its id in the shard's log."""
    doubt: Doubt


class Archive:
    def __init__(
        self, database: Database, keys: Keys, retention: Retention, ledger: Ledger
    ) -> None:
        self._database, self._keys, self._retention = database, keys, retention
        self._ledger = ledger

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
        return read(stored, _run) if stored else None

    async def set_truth(
        self, run: FinishedRun, truth: float | str | Mapping[str, float | str]
    ) -> None:
        """Outcomes by name join those that the run has, even if they arrive at the same moment."""
        key = self._keys.shard(shard_of(run.id), "runs")
        while stored := await self._database.call("HGET", key, run.id):
            run = read(stored, _run)
            if isinstance(truth, Mapping):
                run = structs.replace(run, truths={**run.truths, **truth})
            else:
                run = structs.replace(run, truth=truth)
            if await self._database.run(SWAP, [key], run.id, stored, msgpack.encode(run)):
                return

    async def decisions(self) -> AsyncIterator[DecisionWithSignals]:
        """Each logged decision with the feedback that it has had so far, shard by shard."""
        for shard in range(SHARDS):
            found: dict[str, DecisionWithSignals] = {}
            async for _, entry in self._entries(shard, "decisions"):
                if isinstance(entry, LoggedDecision):
                    found[entry.id] = DecisionWithSignals(entry)
                elif isinstance(entry, LoggedSignal) and (joined := found.get(entry.id)):
                    joined.rating = joined.rating if entry.rating is None else entry.rating
                    joined.dwell = joined.dwell if entry.dwell is None else entry.dwell
                    joined.remark = entry.remark or joined.remark
            for joined in found.values():
                yield joined

    async def doubts(self) -> list[FiledDoubt]:
        """The queries that wait for an operator, the latest first."""
        filed = [
            FiledDoubt(entry, doubt)
            for shard in range(SHARDS)
            async for entry, doubt in self._entries(shard, "doubts")
            if isinstance(doubt, Doubt)
        ]
        return sorted(filed, key=lambda each: each.doubt.at, reverse=True)

    async def settle(self, filed: FiledDoubt, event: Labelled | None = None) -> None:
        """Remove a doubt and teach its label, if given, in one step that happens at most once.

        The label waits in the person's outbox, so it also cannot overtake their being forgotten.
        """
        shard, labels = shard_of(filed.doubt.person), [msgpack.encode(event)] if event else []
        keys = [self._keys.shard(shard, name) for name in ("doubts", "outbox")]
        await self._database.run(SETTLE, keys, filed.entry, *labels)

    async def erase(self, person: str) -> int:
        """Delete all that is logged about a person, and return how many records that was."""
        shard = shard_of(person)
        logged = [await self._erase_entries(shard, log, person) for log in get_args(Log)]
        return sum(logged) + await self._delete_runs(shard, lambda run: run.person == person)

    async def compact(self, shard: int) -> None:
        """Rid a shard's logs of the bytes of deleted entries."""
        for log in get_args(Log):
            await self._database.compact(self._keys.shard(shard, log))

    async def expire(self, now: float) -> None:
        oldest_entry = max(0, round((now - self._retention.decision_days * DAY) * 1000))
        oldest_run = now - self._retention.run_days * DAY
        for shard in range(SHARDS):
            for log in get_args(Log):
                key = self._keys.shard(shard, log)
                await self._database.call("XTRIM", key, "MINID", oldest_entry)
            await self._delete_runs(shard, lambda run: run.at < oldest_run)

    async def _entries(self, shard: int, log: Log) -> AsyncIterator[tuple[bytes, Entry]]:
        key, start = self._keys.shard(shard, log), b"-"
        while page := await self._database.call("XRANGE", key, start, "+", "COUNT", BATCH):
            for id, fields in page:
                yield id, read(fields[b"record"], _entry)
            start = b"(" + page[-1][0]

    async def _runs(self, shard: int) -> AsyncIterator[FinishedRun]:
        key, cursor = self._keys.shard(shard, "runs"), 0
        seen: set[bytes] = set()  # A scan may return a field twice.
        while True:
            cursor, page = await self._database.call("HSCAN", key, cursor, "COUNT", BATCH)
            for id in page.keys() - seen:
                yield read(page[id], _run)
            seen.update(page)
            if not cursor:
                return

    async def _erase_entries(self, shard: int, log: Log, person: str) -> int:
        key = self._keys.shard(shard, log)
        found = [id async for id, entry in self._entries(shard, log) if entry.person == person]
        if found:
            await self._database.call("XDEL", key, *found)
        return len(found)

    async def _delete_runs(self, shard: int, doomed: Callable[[FinishedRun], bool]) -> int:
        found, size = [], 0
        async for run in self._runs(shard):
            if doomed(run):
                found.append(run.id)
            else:
                size += footprint(msgpack.encode(run), FIELD_BYTES)
        if found:
            await self._database.call("HDEL", self._keys.shard(shard, "runs"), *found)
        await self._ledger.recount_runs(shard, size)
        return len(found)
