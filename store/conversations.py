"""Reading a conversation and committing a turn: two round trips, and all of it or nothing.

A lease makes the turns of one conversation wait for each other, across replicas. It is only a
courtesy: what keeps a conversation from forking is that a commit names the state it was built on.
"""

import asyncio
import os
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from msgspec import msgpack, structs

from askfew.inputs.errors import UserError
from askfew.store.connection import Argument, Database, Script, StoreDown
from askfew.store.events import Event
from askfew.store.keys import SHARDS, Address, Keys
from askfew.store.ledger import (
    FIELD_BYTES,
    KEY_BYTES,
    POOLS,
    REMINDER_BYTES,
    SOURCES,
    Ledger,
    Pool,
    footprint,
)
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
from askfew.store.tallies import Tallies

BEGIN, LEASE, COMMIT = Script("begin"), Script("lease"), Script("ledger", "commit")
LEASE_SECONDS = 3
PATIENCE_SECONDS = 60
REPEAT_MILLISECONDS = 3_600_000
TOKEN_BYTES = 12
DOUBTS_PER_SHARD = 100
RUN_BYTES = 3000
"""Set aside when a run starts, so that its answers and its result seldom need more."""
ROOM_TO_START, ROOM_TO_ANSWER = 0.3, 0.8
"""How full the questionnaires' room may be for a run to start in it, and for a first answer.

Past the first, a run with nothing to lose waits among the other conversations. The room past the
second is for runs that are under way.
"""

Kept = TypeVar("Kept", PendingDecision, Menu)
_conversation = msgpack.Decoder(Conversation)


class Conflict(Exception):
    """Another turn of the same conversation took too long, or overtook this one."""


class NoRoom(UserError):
    """Questionnaires have used up their room, or this source its part. Nothing was written."""


class Transaction:
    """A conversation for the length of one turn. Nothing is written until `commit`."""

    def __init__(
        self, database: Database, keys: Keys, retention: Retention, ledger: Ledger, at: Address
    ) -> None:
        self.address = at
        self.source = at.person
        """Whose part of the room this turn uses: the person's, unless their network is known."""
        self.conversation = Conversation()
        self.is_new = True
        self.has_events = False
        self.earlier_reply: bytes | None = None
        self._database, self._keys, self._retention = database, keys, retention
        self._ledger, self._had_answers, self._lasting_bytes = ledger, False, 0
        self._token, self._read_token = os.urandom(TOKEN_BYTES), b""
        self._lease, self._state = self._key("lease"), self._key("state")
        self._leased = False
        # Most turns end within a millisecond, and a timer costs less than a task.
        self._keeper: asyncio.TimerHandle | asyncio.Task[None]
        self._keeper = asyncio.get_running_loop().call_later(LEASE_SECONDS / 3, self._keep_lease)
        self._records: dict[str, PendingDecision | Menu] = {}
        self._written: list[str] = []
        self._commands: list[Argument] = []
        self._correction: FinishedRun | None = None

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
        self._keep("replies", self._key(f"reply:{delivery}"), reply, keep_for)

    def emit(self, event: Event) -> None:
        """Put an event in the shard's outbox, from where it is relayed to the router's stream.

        It is left out if feedback comes faster than the routers learn, and the outbox is full.
        """
        outbox, record = self._shard("outbox"), msgpack.encode(event)
        size = footprint(record, FIELD_BYTES)
        self._write("enqueue", outbox, record, size, self._ledger.room["outbox"])
        self._write("PERSIST", outbox)
        self.has_events = True

    def log(self, entry: LoggedDecision | LoggedSignal | Doubt) -> None:
        if isinstance(entry, Doubt):
            log, most = "doubts", DOUBTS_PER_SHARD
        else:
            log, most = "decisions", self._retention.decisions // SHARDS
        key, record, room = self._shard(log), msgpack.encode(entry), self._ledger.room[log]
        self._write("log", key, record, footprint(record, FIELD_BYTES), room, most)
        self._write("PEXPIRE", key, milliseconds(self._retention.decision_days))

    def archive(self, run: FinishedRun) -> None:
        """A later revision takes the place of the earlier, and keeps its true outcome."""
        if run.revision:
            self._correction = run
        else:
            self._archive(run)

    def owe(self, delivery: Delivery) -> None:
        """A correction takes the place and the turn of what is still owed for its run."""
        key, keep_for = (
            self._key(f"delivery:{delivery.run}"),
            milliseconds(self._retention.run_days),
        )
        stored = msgpack.encode(delivery)
        size = footprint(stored, KEY_BYTES + REMINDER_BYTES)
        self._keep("questionnaires", key, stored, keep_for, size)
        self._write("ZADD", self._shard("reminders"), "NX", delivery.at, key)

    def remind(self, name: str, at: float) -> None:
        """Unless too many reminders wait already."""
        most = self._ledger.room["reminders"] // REMINDER_BYTES
        self._write("remind", self._shard("reminders"), at, self._key(name), most)

    def dismiss(self, name: str) -> None:
        self._write("ZREM", self._shard("reminders"), self._key(name))

    async def commit(self) -> None:
        """Raises Conflict or NoRoom, and has then written nothing."""
        if self._correction:
            await self._correct(self._correction)
        for key, record in self._records.items():
            keep_for = milliseconds(self._retention.rating_days)
            self._keep("pending", key, msgpack.encode(record), keep_for)
        may_wait = not (self._lasting_bytes or self._correction or self._has_answers())
        room = (
            ROOM_TO_START
            if may_wait
            else 1
            if self._had_answers or self._correction
            else ROOM_TO_ANSWER
        )
        state = self._token + msgpack.encode(self.conversation)
        keep_for = milliseconds(self._retention.conversation_days)
        if self.conversation.runs:
            size = max(footprint(state), RUN_BYTES)
            self._keep("questionnaires", self._state, state, keep_for, size)
        else:
            self._keep("conversations", self._state, state, keep_for)
        ledger, shard = self._ledger, self.address.shard
        surplus = ledger.surplus.pop(shard, {})
        outcome = await self._database.run(
            COMMIT, (*ledger.keys[shard], self._lease, self._state, *self._written, *surplus),
            self._token, self._read_token, round(time.time() * 1000),
            zlib.crc32(self.source.encode()) % SOURCES,
            self._lasting_bytes, room, int(may_wait),
            len(self._written), *ledger.limits, *self._commands, *surplus.values(),
        )  # fmt: skip
        if outcome == b"conflict":
            raise Conflict
        if outcome == b"full":
            raise NoRoom("There is no room for more questionnaires. Raise `retention.megabytes`.")
        ledger.surplus[shard] = {key.decode(): score for key, score in outcome}
        self._leased = False

    async def _acquire(self, delivery: str | None) -> None:
        keys = [self._lease, self._state, *([self._key(f"reply:{delivery}")] if delivery else [])]
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.002
        while not (got := await self._database.run(BEGIN, keys, self._token, LEASE_SECONDS * 1000)):
            if time.monotonic() > deadline:
                raise Conflict
            await asyncio.sleep(pause := min(2 * pause, 0.1))
        self._leased = True
        self.earlier_reply = got[1] if delivery else None
        if got[0]:
            self._read_token, self.is_new = got[0][:TOKEN_BYTES], False
            self.conversation = read(got[0][TOKEN_BYTES:], _conversation)
            self._had_answers = self._has_answers()

    async def _correct(self, run: FinishedRun) -> None:
        key = self._shard("runs")
        if stored := await self._database.call("HGET", key, run.id) or b"":
            earlier = read(stored, msgpack.Decoder(FinishedRun))
            run = structs.replace(run, truth=earlier.truth, truths=earlier.truths)
        self._written.insert(0, key)
        self._commands[:0] = ("expect", 2, run.id, stored)
        self._archive(run, freed=footprint(stored, FIELD_BYTES) if stored else 0)

    def _archive(self, run: FinishedRun, freed: int = 0) -> None:
        stored = msgpack.encode(run)
        self._lasting_bytes += (size := footprint(stored, FIELD_BYTES) - freed)
        self._write("archive", self._shard("runs"), run.id, stored, size)
        self._write("PEXPIRE", self._shard("runs"), milliseconds(self._retention.run_days))

    def _has_answers(self) -> bool:
        return any(run.answers for run in self.conversation.runs.values())

    def _keep_lease(self) -> None:
        async def renew() -> None:
            while True:
                await self._extend(LEASE_SECONDS)
                await asyncio.sleep(LEASE_SECONDS / 3)

        self._keeper = asyncio.create_task(renew())

    async def _extend(self, seconds: int) -> None:
        with suppress(StoreDown):  # The lease then runs out by itself.
            await self._database.run(LEASE, [self._lease], self._token, seconds * 1000)

    def _keep(self, pool: Pool, key: str, value: bytes, keep_for: int, size: int = 0) -> None:
        size = size or footprint(value)
        if pool == "questionnaires":
            self._lasting_bytes += size
        self._write("keep", key, value, keep_for, POOLS.index(pool) + 1, size)

    def _write(self, command: str, key: str, *arguments: Argument) -> None:
        """A command of Redis or, in small letters, of `commit.lua`."""
        self._written.append(key)
        self._commands += (command, len(arguments), *arguments)

    def _key(self, name: str) -> str:
        return self._keys.conversation(self.address, name)

    def _shard(self, name: str) -> str:
        return self._keys.shard(self.address.shard, name)


class Conversations:
    def __init__(
        self, database: Database, keys: Keys, retention: Retention, ledger: Ledger, tallies: Tallies
    ) -> None:
        self._database, self._keys, self._retention = database, keys, retention
        self._ledger, self._tallies = ledger, tallies

    @asynccontextmanager
    async def transaction(
        self, address: Address, delivery: str | None = None
    ) -> AsyncIterator[Transaction]:
        """Wait for the conversation's turn. Leaving without a commit changes nothing."""
        transaction = Transaction(
            self._database, self._keys, self._retention, self._ledger, address
        )
        try:
            await transaction._acquire(delivery)
            yield transaction
        except NoRoom:
            self._tallies.add("no_room")
            raise
        except StoreDown:
            transaction._leased = False  # Waiting on Redis again would only delay the apology.
            raise
        finally:
            transaction._keeper.cancel()
            if transaction._leased:
                await transaction._extend(0)

    async def erase(self, person: str) -> int:
        """Delete every conversation of a person, and return how many keys that was."""
        everywhere = Address(person, "*")
        found = await self._database.keys(self._keys.conversation(everywhere, "*"))
        if found:  # All at once, or a turn in between could write back what it had read.
            await self._database.call("DEL", *found)
        await self._ledger.erase(person)
        return len(found)
