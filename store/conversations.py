"""Reading a conversation and committing a turn: two round trips, and all of it or nothing.

A lease makes the turns of one conversation wait for each other, across replicas. It is only a
courtesy: what keeps a conversation from forking is that a commit names the state it was built on.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from msgspec import msgpack

from askfew.store.connection import Argument, Database, Script, StoreDown
from askfew.store.events import Event
from askfew.store.keys import SHARDS, Address, Keys
from askfew.store.records import (
    Conversation,
    Delivery,
    Doubt,
    FinishedRun,
    LoggedDecision,
    LoggedSignal,
    Menu,
    PendingDecision,
    read,
)
from askfew.store.retention import Retention, milliseconds

HOLD, LEASE, COMMIT = Script("hold"), Script("lease"), Script("commit")
LEASE_SECONDS = 3
PATIENCE_SECONDS = 60
REPEAT_MILLISECONDS = 3_600_000
TOKEN_BYTES = 12
DOUBTS_PER_SHARD = 100

Kept = TypeVar("Kept", PendingDecision, Menu)
_conversation = msgpack.Decoder(Conversation)


class Conflict(Exception):
    """Another turn of the same conversation took too long, or overtook this one."""


class Held:
    """A conversation for the length of one turn. Nothing is written until `commit`."""

    def __init__(self, database: Database, keys: Keys, retention: Retention, at: Address) -> None:
        self.address = at
        self.state = Conversation()
        self.is_new = True
        self.has_events = False
        self.earlier_reply: bytes | None = None
        self._database, self._keys, self._retention = database, keys, retention
        self._token, self._read_token = os.urandom(TOKEN_BYTES), b""
        self._lease, self._state = self._key("lease"), self._key("state")
        self._leased = False
        # Most turns end within a millisecond, and a timer costs less than a task.
        self._keeper: asyncio.TimerHandle | asyncio.Task[None]
        self._keeper = asyncio.get_running_loop().call_later(LEASE_SECONDS / 3, self._keep_lease)
        self._records: dict[str, PendingDecision | Menu] = {}
        self._written: list[str] = []
        self._commands: list[Argument] = []

    async def find(self, kind: type[Kept], id: str) -> Kept | None:
        """A record of this conversation. Changes to it are committed with the turn."""
        key = self._key(f"{kind.__name__}:{id}")
        if key not in self._records and (stored := await self._database.call("GET", key)):
            self._records[key] = read(stored, msgpack.Decoder(kind))
        record = self._records.get(key)
        return record if isinstance(record, kind) else None

    def keep(self, record: PendingDecision | Menu) -> None:
        self._records[self._key(f"{type(record).__name__}:{record.id}")] = record

    def keep_reply(self, delivery: str, reply: bytes) -> None:
        keep_for = min(REPEAT_MILLISECONDS, milliseconds(self._retention.conversation_days))
        self._write("SET", self._key(f"reply:{delivery}"), reply, "PX", keep_for)

    def emit(self, event: Event) -> None:
        """Put an event in the shard's outbox, from where it is relayed to the router's stream."""
        outbox = self._shard("outbox")
        self._write("XADD", outbox, "*", "record", msgpack.encode(event))
        self._write("PERSIST", outbox)
        self.has_events = True

    def log(self, entry: LoggedDecision | LoggedSignal | Doubt) -> None:
        if isinstance(entry, Doubt):
            key, most = self._shard("doubts"), DOUBTS_PER_SHARD
        else:
            key, most = self._shard("decisions"), self._retention.decisions // SHARDS
        self._write("XADD", key, "MAXLEN", "~", most, "*", "record", msgpack.encode(entry))
        self._write("PEXPIRE", key, milliseconds(self._retention.decision_days))

    def archive(self, run: FinishedRun) -> None:
        self._write("HSET", self._shard("runs"), run.id, msgpack.encode(run))
        self._write("PEXPIRE", self._shard("runs"), milliseconds(self._retention.run_days))

    def owe(self, delivery: Delivery) -> None:
        name, keep_for = f"delivery:{delivery.run}", milliseconds(self._retention.run_days)
        self._write("SET", self._key(name), msgpack.encode(delivery), "PX", keep_for)
        self.remind(name, delivery.at)

    def remind(self, name: str, at: float) -> None:
        self._write("ZADD", self._shard("reminders"), at, self._key(name))

    def dismiss(self, name: str) -> None:
        self._write("ZREM", self._shard("reminders"), self._key(name))

    async def commit(self) -> None:
        for key, record in self._records.items():
            keep_for = milliseconds(self._retention.rating_days)
            self._write("SET", key, msgpack.encode(record), "PX", keep_for)
        state = self._token + msgpack.encode(self.state)
        keep_for = milliseconds(self._retention.conversation_days)
        self._write("SET", self._state, state, "PX", keep_for)
        keys = (self._lease, self._state, *self._written)
        arguments = (self._token, self._read_token, *self._commands)
        if not await self._database.run(COMMIT, keys, *arguments):
            raise Conflict
        self._leased = False

    async def _acquire(self, delivery: str | None) -> None:
        keys = [self._lease, self._state, *([self._key(f"reply:{delivery}")] if delivery else [])]
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.002
        while not (got := await self._database.run(HOLD, keys, self._token, LEASE_SECONDS * 1000)):
            if time.monotonic() > deadline:
                raise Conflict
            await asyncio.sleep(pause := min(2 * pause, 0.1))
        self._leased = True
        self.earlier_reply = got[1] if delivery else None
        if got[0]:
            self._read_token, self.is_new = got[0][:TOKEN_BYTES], False
            self.state = read(got[0][TOKEN_BYTES:], _conversation)

    def _keep_lease(self) -> None:
        async def renew() -> None:
            while True:
                await self._extend(LEASE_SECONDS)
                await asyncio.sleep(LEASE_SECONDS / 3)

        self._keeper = asyncio.create_task(renew())

    async def _extend(self, seconds: int) -> None:
        with suppress(StoreDown):  # The lease then runs out by itself.
            await self._database.run(LEASE, [self._lease], self._token, seconds * 1000)

    def _write(self, command: str, key: str, *arguments: Argument) -> None:
        self._written.append(key)
        self._commands += (command, len(arguments), *arguments)

    def _key(self, name: str) -> str:
        return self._keys.conversation(self.address, name)

    def _shard(self, name: str) -> str:
        return self._keys.shard(self.address.shard, name)


class Conversations:
    def __init__(self, database: Database, keys: Keys, retention: Retention) -> None:
        self._database, self._keys, self._retention = database, keys, retention

    @asynccontextmanager
    async def hold(self, address: Address, delivery: str | None = None) -> AsyncIterator[Held]:
        """Wait for the conversation's turn. Leaving without a commit changes nothing."""
        held = Held(self._database, self._keys, self._retention, address)
        try:
            await held._acquire(delivery)
            yield held
        except StoreDown:
            held._leased = False  # Waiting on Redis again would only delay the apology.
            raise
        finally:
            held._keeper.cancel()
            if held._leased:
                await held._extend(0)

    async def erase(self, person: str) -> int:
        """Delete every conversation of a person, and return how many keys that was."""
        everywhere = Address(person, "*")
        found = await self._database.keys(self._keys.conversation(everywhere, "*"))
        if found:  # All at once, or a turn in between could write back what it had read.
            await self._database.call("DEL", *found)
        return len(found)
