"""The one ordered stream of router events, and the snapshots behind which it is trimmed."""

import zlib
from typing import NamedTuple, Self

from msgspec import msgpack

from askfew.store.connection import Database, Script
from askfew.store.events import Event
from askfew.store.keys import SHARDS, Keys
from askfew.store.ledger import EVENT_BYTES, Ledger
from askfew.store.records import read

APPEND, CLEAR, READ = Script("append"), Script("clear_outbox"), Script("read_stream")
ADD, SAVE, REPLACE = Script("add_events"), Script("save_snapshot"), Script("replace_field")
BATCH = 200
SHORTEST_STREAM = 1200
"""Enough events for a snapshot to fall due."""
LATEST_KEPT, DAYS_KEPT = 3, 7

_event = msgpack.Decoder(Event)


class Position(NamedTuple):
    """A stream id: milliseconds of Unix time, and a count within that millisecond."""

    time: int
    number: int

    @classmethod
    def parse(cls, id: bytes) -> Self:
        return cls(*map(int, id.split(b"-")))

    def __str__(self) -> str:
        return f"{self.time}-{self.number}"


START = Position(0, 0)


class Gap(Exception):
    """The stream does not continue from a position. Start again from the newest snapshot.

    Either it was trimmed past it, or Redis came back empty or from an earlier backup.
    """


class Stream:
    def __init__(self, database: Database, keys: Keys, ledger: Ledger) -> None:
        self._database, self._keys = database, keys
        self._most = max(SHORTEST_STREAM, SHARDS * ledger.room["events"] // EVENT_BYTES)
        self._stream = keys.router("events")

    async def append(self, *events: Event) -> None:
        """Append events that do no harm if they arrive twice. Feedback comes by `relay`."""
        for first in range(0, len(events), BATCH):
            batch = map(msgpack.encode, events[first : first + BATCH])
            await self._database.run(ADD, [self._stream], *batch)

    async def relay(self, shard: int, *, urgent: bool = False) -> None:
        """Move a shard's outbox to the stream. Each event arrives once, whoever else relays.

        Unless it is `urgent`, the outbox waits while the stream is full.
        """
        outbox, most = self._keys.shard(shard, "outbox"), "inf" if urgent else self._most
        keys = [self._stream, *map(self._keys.router, ("marks", "newest", "trimmed"))]
        while entries := await self._database.call("XRANGE", outbox, "-", "+", "COUNT", BATCH):
            pairs = [part for id, fields in entries for part in (id, fields[b"record"])]
            if not await self._database.run(APPEND, keys, shard, most, *pairs):
                break
            await self._database.run(CLEAR, [outbox], *pairs[::2])
            if len(entries) < BATCH:
                break

    async def read(self, after: Position) -> list[tuple[Position, Event]]:
        keys = [self._stream, *map(self._keys.router, ("trimmed", "newest"))]
        entries = await self._database.run(READ, keys, str(after), BATCH)
        if entries is None:
            raise Gap
        return [(Position.parse(id), read(fields[1], _event)) for id, fields in entries]

    async def is_untouched(self) -> bool:
        return not await self._database.call("EXISTS", self._stream, self._keys.router("newest"))

    async def compact(self) -> None:
        """Rid the stream of the bytes of trimmed events."""
        await self._database.compact(self._stream)


class Snapshots:
    def __init__(self, database: Database, keys: Keys) -> None:
        self._database, self._keys = database, keys
        self._all = keys.router("snapshots")

    async def newest(self) -> Position:
        stored = await self._database.call("GET", self._keys.router("newest"))
        return Position.parse(stored) if stored else START

    async def positions(self) -> list[Position]:
        return sorted(map(Position.parse, await self._database.call("HKEYS", self._all)))

    async def load(self, position: Position) -> bytes:
        """The snapshot at a position. Raises ValueError if it is not what was saved."""
        stored: bytes = await self._database.call("HGET", self._all, str(position), bulk=True)
        if not stored or stored != _with_checksum(stored[4:]):
            raise ValueError("its checksum is wrong")
        return stored[4:]

    async def save(self, position: Position, snapshot: bytes, *, trim_all: bool = False) -> bool:
        """Save, unless a snapshot as new is there.

        The stream is trimmed only to the previous snapshot, so that replicas a little behind need
        not reload. `trim_all` is for erasing what the events hold.
        """
        newest = await self.newest()
        if position <= newest:
            return False
        return await self._save(snapshot, newest, position, position if trim_all else newest)

    async def roll_back(self, snapshot: bytes) -> None:
        """Put a snapshot after every event so far, which makes each replica load it."""
        await self._save(snapshot)

    async def replace(self, position: Position, snapshot: bytes) -> None:
        await self._database.run(
            REPLACE, [self._all], str(position), _with_checksum(snapshot), bulk=True
        )

    async def drop(self, position: Position) -> None:
        await self._database.call("HDEL", self._all, str(position))

    async def prune(self) -> None:
        """Keep the latest few, and the last of each of the latest days that have one."""
        positions = await self.positions()
        daily = {position.time // 86_400_000: position for position in positions}
        kept = {*positions[-LATEST_KEPT:], *list(daily.values())[-DAYS_KEPT:]}
        for position in set(positions) - kept:
            await self.drop(position)

    async def _save(self, snapshot: bytes, *positions: Position) -> bool:
        keys = [self._all, *map(self._keys.router, ("newest", "events", "trimmed"))]
        arguments: list[bytes | str] = [_with_checksum(snapshot), *map(str, positions)]
        return bool(await self._database.run(SAVE, keys, *arguments, bulk=True))


def _with_checksum(snapshot: bytes) -> bytes:
    """The router's own checksum covers only its part of a snapshot."""
    return zlib.crc32(snapshot).to_bytes(4) + snapshot
