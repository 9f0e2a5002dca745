"""Opening the store: the user's Redis, or a private one."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from askfew.inputs.errors import UserError
from askfew.store.archive import Archive
from askfew.store.connection import Database, Script, StoreDown, connect
from askfew.store.conversations import Conversations
from askfew.store.embedded import EmbeddedRedis
from askfew.store.keys import Keys
from askfew.store.ledger import Ledger
from askfew.store.models import Models
from askfew.store.receivers import Receivers
from askfew.store.reminders import Reminders
from askfew.store.retention import DAY, Retention
from askfew.store.signing import Signer
from askfew.store.stream import Snapshots, Stream
from askfew.store.tallies import Tallies

FORMAT = 1
JOIN = Script("join")


@dataclass(frozen=True, slots=True)
class Backlog:
    webhooks: int
    """How many are owed."""
    fill: float
    """The share of their room that questionnaires take, in the fullest shard."""


class Store:
    def __init__(
        self, database: Database, keys: Keys, retention: Retention, embedded: EmbeddedRedis | None
    ) -> None:
        self.database, self.keys, self.embedded = database, keys, embedded
        self.signer = Signer(secrets.token_bytes(32))
        self.tallies = Tallies(database, keys)
        self.ledger = ledger = Ledger(database, keys, retention)
        self.conversations = Conversations(database, keys, retention, ledger, self.tallies)
        self.stream = Stream(database, keys, ledger)
        self.snapshots = Snapshots(database, keys)
        self.models = Models(database, keys, retention)
        self.archive = Archive(database, keys, retention, ledger)
        receivers = Receivers(database, keys, retention, self.models)
        self.reminders = Reminders(database, keys, ledger, receivers)

    @classmethod
    @asynccontextmanager
    async def open(
        cls, url: str | None, folder: Path, namespace: str, retention: Retention
    ) -> AsyncIterator[Self]:
        """Connect to `url` or, without one, to a private server that keeps its data in `folder`."""
        async with AsyncExitStack() as stack:
            embedded = None
            if not url:
                embedded = stack.enter_context(EmbeddedRedis(folder))
                url = embedded.url
            database = await stack.enter_async_context(connect(url))
            store = cls(database, Keys(namespace), retention, embedded)
            try:
                await store._join()
            except StoreDown as error:
                raise UserError(f"Redis refuses our commands: {error}.") from None
            yield store

    async def ping(self) -> None:
        await self.database.call("PING")

    async def check(self) -> None:
        """Raise StoreDown unless Redis takes writes. Restarts a private server that has died."""
        try:
            await self._join()
        except StoreDown:
            if not self.embedded:
                raise
            await asyncio.to_thread(self.embedded.revive)
            await self._join()

    async def expire(self, now: float) -> None:
        """Delete what is past its retention: once a day from a private server's files too."""
        await self.archive.expire(now)
        await self.ledger.expire(now)
        if self.embedded and self.embedded.rewritten_at < now - DAY:
            await self.database.rewrite_files()

    async def backlog(self) -> Backlog:
        return Backlog(await self.reminders.owed(), await self.ledger.questionnaires_fill())

    async def claim(self, job: str, seconds: int) -> bool:
        """Become the one replica that does a job in the coming seconds."""
        key = self.keys.shared(f"chore:{job}")
        return bool(await self.database.call("SET", key, os.getpid(), "NX", "EX", seconds))

    async def _join(self) -> None:
        """Agree on the format and the signing key, also with a Redis that came back empty."""
        identity = [self.keys.shared("identity")]
        format, key = await self.database.run(JOIN, identity, FORMAT, self.signer.key)
        if int(format) > FORMAT:
            raise UserError("The data in Redis was written by a newer askfew. Upgrade askfew.")
        self.signer.key = key
