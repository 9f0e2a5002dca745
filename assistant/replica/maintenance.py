"""Work that runs beside the turns. Every server does all of it; any one of them is enough."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from askfew.assistant.failures import log_failure
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.questionnaires.webhooks import Webhooks
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.feedback import LINK_REMINDER, FeedbackRecorder
from askfew.store.connection import StoreDown
from askfew.store.events import Expired
from askfew.store.reminders import Reminder
from askfew.store.retention import DAY, Retention
from askfew.store.store import Store

DRAIN_SECONDS = 5
MOST_IN_BACKGROUND = 500


class Maintenance:
    def __init__(
        self,
        store: Store,
        retention: Retention,
        catalogue: Catalogue,
        replica: RouterReplica | None,
        feedback: FeedbackRecorder,
        webhooks: Webhooks,
    ) -> None:
        self.failing: set[str] = set()
        """The chores whose latest attempt failed."""
        self._store, self._retention, self._catalogue = store, retention, catalogue
        self._router, self._feedback, self._webhooks = replica, feedback, webhooks
        self._waiting: set[int] = set()
        self._news = asyncio.Event()
        self._background: set[asyncio.Task[None]] = set()
        self._loops: list[asyncio.Task[None]] = []
        self._serving = False

    @asynccontextmanager
    async def running(self, *more: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        """Keep this process up to date. Until `serve`, that changes nothing for the others."""
        self._every(1, self._store.check, self.refresh_questionnaires, self.flush_tallies, *more)
        self._every(0.25, self.learn, wake=self._news)
        try:
            yield
        finally:
            if self._background:
                await asyncio.wait(self._background, timeout=DRAIN_SECONDS)
            for task in (tasks := [*self._loops, *self._background]):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            with suppress(StoreDown):
                await self.flush_tallies()

    async def serve(self, *more: Callable[[], Awaitable[None]]) -> None:
        """Share our skills and models, and take part in the work that our config decides."""
        self._serving = True
        await self.refresh_questionnaires()
        if self._router:
            await self._router.announce()
        self._every(1, self.sweep, *more)
        self._every(60, self._webhooks.remember_receivers, self.expire)

    def relay_soon(self, shard: int) -> None:
        self._waiting.add(shard)
        self._news.set()

    def in_background(self, what: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def logged() -> None:
            try:
                await work
            except Exception as error:
                log_failure(what, error)

        task = asyncio.create_task(logged())
        self._background.add(task)
        task.add_done_callback(self._background.discard)
        return task

    async def learn(self) -> None:
        """Relay outboxes to the stream, and apply the stream to this replica's router."""
        shards, self._waiting = self._waiting, set()
        await asyncio.gather(*map(self._store.stream.relay, shards))
        if self._router:
            await self._router.follow()
            if self._serving:
                await self._router.save_if_due()

    async def sweep(self) -> None:
        """Find what is due, and what a replica left in an outbox when it died."""
        while len(self._background) > MOST_IN_BACKGROUND:
            await asyncio.wait(self._background, return_when=asyncio.FIRST_COMPLETED)
        async for shards, due in self._store.reminders.sweep(time.time()):
            for shard in shards:
                self.relay_soon(shard)
            for reminder in due:
                if reminder.name.startswith(LINK_REMINDER):
                    self.in_background("Closing a link's window", self._close_window(reminder))
                else:
                    self.in_background("Delivering a webhook", self._webhooks.deliver(reminder))

    async def refresh_questionnaires(self) -> None:
        for versions in self._catalogue.values():
            await (versions.publish() if self._serving else versions.refresh())

    async def flush_tallies(self) -> None:
        await self._store.tallies.flush(time.time())

    async def expire(self) -> None:
        if await self._store.claim("expire", 3600):
            await self._store.expire(time.time())
            if self._router and (days := self._retention.query_days):
                await self._store.stream.append(Expired(before=time.time() - days * DAY))

    async def _close_window(self, reminder: Reminder) -> None:
        id = reminder.name.removeprefix(LINK_REMINDER)
        async with self._store.conversations.transaction(reminder.address) as transaction:
            if await self._feedback.close_window(transaction, id, time.time()):
                await transaction.commit()
                self.relay_soon(reminder.address.shard)
        await self._store.reminders.finish(reminder)

    def _every(
        self,
        pause: float,
        *maintenance: Callable[[], Awaitable[None]],
        wake: asyncio.Event | None = None,
    ) -> None:
        self._loops += [
            asyncio.create_task(self._repeat(each, pause, wake)) for each in maintenance
        ]

    async def _repeat(
        self, chore: Callable[[], Awaitable[None]], pause: float, wake: asyncio.Event | None = None
    ) -> None:
        """Run a chore for ever. A run of failures is logged once."""
        name, wake = chore.__name__, wake or asyncio.Event()
        while True:
            wake.clear()
            try:
                await chore()
                self.failing.discard(name)
            except Exception as error:
                if name not in self.failing:
                    log_failure(f"Background work ({name})", error)
                self.failing.add(name)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await wake.wait()
