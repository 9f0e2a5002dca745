"""What turns have stored, in bytes, and how much of `retention.megabytes` each kind may take.

Every shard has an equal part of each share, and a ledger for each pool of keys. A commit keeps the
ledgers in the same step as its writes.
"""

from typing import Literal, get_args

from askfew.store.connection import Database, Script
from askfew.store.keys import SHARDS, Keys, shard_of
from askfew.store.retention import Retention, milliseconds

RELEASE, RECOUNT = Script("ledger", "release"), Script("ledger", "recount_runs")

Pool = Literal["questionnaires", "conversations", "pending", "replies"]
POOLS: tuple[Pool, ...] = get_args(Pool)
"""Nothing is ever dropped from the first. The others drop their oldest keys when they are full."""
SHARES = {
    "questionnaires": 0.35, "conversations": 0.06, "pending": 0.12, "replies": 0.07,
    "decisions": 0.21, "doubts": 0.02, "reminders": 0.01, "outbox": 0.04, "events": 0.08,
}  # fmt: skip
"""The rest is for the ledgers' counts of sources, and for each shard's latest turn."""
KEY_BYTES, FIELD_BYTES, REMINDER_BYTES, EVENT_BYTES = 700, 120, 300, 8000
"""What Redis needs for a key with its ledger entry, for a field, and at most for the others."""
SOURCES = 1024
BATCH = 500


def footprint(value: bytes, overhead: int = KEY_BYTES) -> int:
    """Redis's allocator rounds a value up by as much as a quarter."""
    return overhead + len(value) * 5 // 4


class Ledger:
    def __init__(self, database: Database, keys: Keys, retention: Retention) -> None:
        self._database, self._keys = database, keys
        self.room = {
            kind: int(share * retention.megabytes * 1_000_000 / SHARDS)
            for kind, share in SHARES.items()
        }
        """The bytes that each kind may take in one shard."""
        longest = max(retention.run_days, retention.conversation_days)
        days = (longest, retention.conversation_days, retention.rating_days, 1 / 24)
        self.limits = tuple(
            number
            for pool, kept in zip(POOLS, days, strict=True)
            for number in (self.room[pool], milliseconds(kept))
        )
        """For each pool, its room and the longest that its keys live."""
        parts = [
            f"ledger:{pool}:{part}" for pool in POOLS for part in ("order", "sizes", "sources")
        ]
        self.keys = [[keys.shard(shard, part) for part in parts] for shard in range(SHARDS)]
        """By shard. They come first among the keys of a script that includes `ledger.lua`."""
        self.surplus: dict[int, dict[str, bytes]] = {}
        """By shard, the keys that its next commit drops, with their scores. They come by way of
        here since a script must be told all the keys that it touches."""

    async def release(self, shard: int, keys: list[str]) -> None:
        """Strike out those of these keys that no longer exist."""
        for first in range(0, len(keys), BATCH):
            await self._database.run(RELEASE, [*self.keys[shard], *keys[first : first + BATCH]])

    async def recount_runs(self, shard: int, size: int) -> None:
        await self._database.run(RECOUNT, self.keys[shard], size)

    async def expire(self, now: float) -> None:
        for shard in range(SHARDS):
            await self.release(shard, await self._listed(shard, now * 1000))

    async def erase(self, person: str) -> None:
        shard, listed = shard_of(person), await self._listed(shard_of(person), "+inf")
        await self.release(shard, [k for k in listed if self._keys.locate(k)[0].person == person])

    async def questionnaires_fill(self) -> float:
        """The share of their room that questionnaires take in the fullest shard."""
        totals = [await self._database.call("HGET", keys[1], "total") for keys in self.keys]
        return max(int(total or 0) for total in totals) / self.room["questionnaires"]

    async def _listed(self, shard: int, until: float | str) -> list[str]:
        return [
            key.decode()
            for order in self.keys[shard][::3]
            for key in await self._database.call("ZRANGEBYSCORE", order, "-inf", until, bulk=True)
        ]
