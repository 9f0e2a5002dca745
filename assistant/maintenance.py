"""The jobs that run beside the turns. Every server does all of them; any one is enough."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import routes
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.questionnaires.listeners import Listeners
from askfew.assistant.questionnaires.webhooks import Webhooks
from askfew.assistant.replica.background import Background, Job
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.feedback import LINK_REMINDER, FeedbackRecorder
from askfew.skills.skill_set import SkillSet
from askfew.store.connection import StoreDown
from askfew.store.conversations import Transaction
from askfew.store.events import Expired
from askfew.store.reminders import Reminder
from askfew.store.retention import DAY
from askfew.store.store import Store


@dataclass
class Maintenance:
    settings: Settings
    store: Store
    catalogue: Catalogue
    listeners: Listeners
    skills: SkillSet
    router: RouterReplica | None
    feedback: FeedbackRecorder
    webhooks: Webhooks
    background: Background
    _serving: bool = False
    _unrelayed: set[int] = field(default_factory=set)
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep this process up to date. Until `serve`, that changes nothing for the others."""
        self.background.repeat(
            Job("check", self.store.check, vital=True),
            Job("learn", self.learn, pause=0.25, wake=self._news),
            Job("refresh_questionnaires", self.refresh_questionnaires),
            Job("prepare_listeners", self.listeners.prepare),
            Job("refresh_skills", self._refresh_skills),
            Job("flush_tallies", self.flush_tallies),
        )
        try:
            yield
        finally:
            await self.background.close()
            with suppress(StoreDown):
                await self.flush_tallies()

    async def serve(self) -> None:
        """Share our skills and models, and take part in the work that our config decides."""
        self._serving = True
        await self.refresh_questionnaires()
        if self.router:
            await self.router.announce()
        self.background.repeat(
            Job("sweep", self.sweep, vital=True),  # It alone reaches every node of a cluster.
            Job("report_breakers", self._report_breakers),
            Job("remember_receivers", self.webhooks.remember_receivers, pause=60),
            Job("expire", self.expire, pause=60),
        )

    async def commit(self, transaction: Transaction) -> None:
        """Commit, and have its feedback reach the routers soon."""
        await transaction.commit()
        if transaction.has_events:
            self._relay_soon(transaction.address.shard)

    async def learn(self) -> None:
        """Relay outboxes to the stream, and apply the stream to this replica's router."""
        shards, self._unrelayed = self._unrelayed, set()
        await asyncio.gather(*map(self.store.stream.relay, shards))
        if self.router:
            await self.router.follow()
            if self._serving:
                await self.router.save_if_due()

    async def sweep(self) -> None:
        """Find what is due, and what a replica left in an outbox when it died."""
        await self.background.wait_for_room()
        async for shards, due in self.store.reminders.sweep(time.time()):
            for shard in shards:
                self._relay_soon(shard)
            for reminder in due:
                if reminder.name.startswith(LINK_REMINDER):
                    self.background.start("Closing a link's window", self._close_window(reminder))
                else:
                    self.background.start("Delivering a webhook", self.webhooks.deliver(reminder))

    async def refresh_questionnaires(self) -> None:
        for versions in self.catalogue.values():
            await (versions.publish() if self._serving else versions.refresh())

    async def flush_tallies(self) -> None:
        await self.store.tallies.flush(time.time())

    async def expire(self) -> None:
        if await self.store.claim("expire", 3600):
            await self.store.expire(time.time())
            if self.router and (days := self.settings.retention.query_days):
                await self.store.stream.append(Expired(before=time.time() - days * DAY))

    def _relay_soon(self, shard: int) -> None:
        self._unrelayed.add(shard)
        self._news.set()

    async def _close_window(self, reminder: Reminder) -> None:
        id = reminder.name.removeprefix(LINK_REMINDER)
        async with self.store.conversations.transaction(reminder.address) as transaction:
            if await self.feedback.close_window(transaction, id, time.time()):
                await self.commit(transaction)
        await self.store.reminders.finish(reminder)

    async def _report_breakers(self) -> None:
        down = [name for name, state in self.skills.breakers().items() if state == "open"]
        await self.store.tallies.report_breakers(down, time.time())

    async def _refresh_skills(self) -> None:
        """Tell the router of examples that a skill brought when it came back."""
        if self.router and self.skills.recovered.is_set():
            self.skills.recovered.clear()
            if configured := routes(self.settings, self.skills):
                await self.router.configure(configured)
