"""Work that falls due later: closing a link's window, and delivering a webhook."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from msgspec import msgpack

from askfew.store.connection import Database, Script
from askfew.store.keys import SHARDS, Address, Keys, shard_of
from askfew.store.ledger import Ledger
from askfew.store.receivers import Receivers
from askfew.store.records import Delivery, read

SWEEP, COUNT_OWED, FINISH = Script("sweep"), Script("count_owed"), Script("finish_reminder")
CLAIM_SECONDS = 20
BATCH = 25


@dataclass(frozen=True, slots=True)
class Reminder:
    address: Address
    name: str


class Reminders:
    def __init__(
        self, database: Database, keys: Keys, ledger: Ledger, receivers: Receivers
    ) -> None:
        self._database, self._keys, self._ledger = database, keys, ledger
        self.receivers = receivers

    async def sweep(self, now: float) -> AsyncIterator[tuple[list[int], list[Reminder]]]:
        """The shards whose outbox has events, and the due reminders, claimed for a while."""
        for shard in range(SHARDS):  # One by one, since a script must keep to one slot.
            keys = [self._keys.shard(shard, name) for name in ("outbox", "reminders")]
            events, due = await self._database.run(SWEEP, keys, now, now + CLAIM_SECONDS, BATCH)
            if events or due:
                reminders = [Reminder(*self._keys.locate(key.decode())) for key in due]
                yield [shard] if events else [], reminders

    async def owed(self) -> int:
        """How many webhooks wait to be delivered."""
        keys = [self._keys.shard(shard, "reminders") for shard in range(SHARDS)]
        return sum([await self._database.run(COUNT_OWED, [key]) for key in keys])

    async def delivery(self, reminder: Reminder) -> Delivery | None:
        stored = await self._database.call("GET", self._key(reminder))
        return read(stored, msgpack.Decoder(Delivery)) if stored else None

    async def postpone(self, reminder: Reminder, until: float) -> None:
        await self._database.call("ZADD", self._due(reminder), "XX", until, self._key(reminder))

    async def finish(self, reminder: Reminder, sent: Delivery | None = None) -> None:
        """A delivery other than the one that was `sent` stays owed."""
        keys = [self._key(reminder), self._due(reminder)]
        await self._database.run(FINISH, keys, *([sent.body] if sent else []))
        await self._ledger.release(reminder.address.shard, [self._key(reminder)])

    async def erase(self, person: str) -> None:
        key = self._keys.shard(shard_of(person), "reminders")
        due = await self._database.call("ZRANGE", key, 0, -1, bulk=True)
        if theirs := [each for each in due if self._keys.locate(each.decode())[0].person == person]:
            await self._database.call("ZREM", key, *theirs)

    def _key(self, reminder: Reminder) -> str:
        return self._keys.conversation(reminder.address, reminder.name)

    def _due(self, reminder: Reminder) -> str:
        return self._keys.shard(reminder.address.shard, "reminders")
