"""The engine that every channel talks to."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Self

import aiohttp
from msgspec import msgpack

from askfew.assistant.config.settings import Settings
from askfew.assistant.dialogue import Dialogue
from askfew.assistant.failures import log_failure
from askfew.assistant.messages import Message, Refused, Reply, Result, TurnResult
from askfew.assistant.opening import open_replica, open_store, routes
from askfew.assistant.questionnaires.catalogue import Catalogue, open_catalogue
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.questionnaires.webhooks import Webhooks
from askfew.assistant.rates import Rates
from askfew.assistant.replica.maintenance import Maintenance
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.routing.orchestrator import Orchestrator, check_skill_names
from askfew.assistant.turn_context import TurnContext
from askfew.skills.skill_set import SkillSet
from askfew.store.conversations import NoRoom, Transaction
from askfew.store.keys import Address
from askfew.store.reminders import Reminder
from askfew.store.store import Store

LONGEST_SENDER = 512
REDIRECT_WAIT_SECONDS = 0.5


class Assistant:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        catalogue: Catalogue,
        skills: SkillSet,
        replica: RouterReplica | None,
        webhooks: Webhooks,
    ) -> None:
        self.settings, self.store, self.catalogue = settings, store, catalogue
        self.skills, self.router, self.signer = skills, replica, store.signer
        self.rates = Rates(settings.limits, settings.phrases.too_fast)
        self._webhooks = webhooks
        self._feedback = feedback = FeedbackRecorder(settings, store)
        self.maintenance = Maintenance(
            store, settings.retention, catalogue, replica, feedback, webhooks
        )
        phrases, tallies = settings.phrases, store.tallies
        interviewer = Interviewer(settings, catalogue, tallies)
        self.orchestrator: Orchestrator | None = None
        if replica:
            caller = SkillCaller(skills, feedback, phrases, tallies)
            chance = random.Random(settings.router.seed)
            self.orchestrator = Orchestrator(
                replica, skills, interviewer, caller, feedback, settings, tallies, chance
            )
        self._dialogue = Dialogue(settings, interviewer, self.orchestrator)

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator[Self]:
        """Start all that the config names. Raises UserError for what its author must mend."""
        async with AsyncExitStack() as stack:
            skills = await stack.enter_async_context(SkillSet.open(settings.skills))
            store = await stack.enter_async_context(open_store(settings))
            session = await stack.enter_async_context(aiohttp.ClientSession())
            webhooks = Webhooks(settings, store.reminders, session)
            catalogue = await open_catalogue(settings.questionnaires, store.models)
            replica = None
            if configured := routes(settings, skills):
                replica = await stack.enter_async_context(open_replica(settings, store))
                await replica.start(configured)
                skills.use_encoder(await replica.consult(lambda router: router.encoder))
            assistant = cls(settings, store, catalogue, skills, replica, webhooks)
            async with assistant.maintenance.running(assistant._refresh_skills):
                yield assistant

    async def serve(self) -> None:
        """Call once a server is up. Until then, our config changes nothing that replicas share."""
        await self.maintenance.serve(self._report_breakers)

    async def deliver_webhook(self, sender: str, result: Result) -> None:
        """Send a finished run now, for a process that does not serve and so sends no others."""
        await self._webhooks.deliver(Reminder(self.address(sender), f"delivery:{result.run}"))

    async def handle(self, message: Message, *, address: str | None = None) -> TurnResult:
        """Take one turn. Raises Refused past a limit; any other failure becomes an apology.

        `address` is the network address to charge if this starts a new conversation.
        """
        started, tallies = time.perf_counter(), self.store.tallies
        self._admit(message)
        try:
            turn = await self._take_turn(message, address)
        except Refused:
            raise
        except NoRoom:
            raise Refused(self.settings.phrases.no_room, 429) from None
        except Exception as error:
            log_failure("A turn", error)
            tallies.add("apologies")
            return TurnResult((Reply(self.settings.phrases.sorry),), failed=True)
        tallies.time("turn_seconds", message.channel, seconds=time.perf_counter() - started)
        return turn

    async def came_back(self, sender: str) -> None:
        """Note that a person's chat is in view again, which ends their dwell on a link."""
        now = time.time()
        try:
            async with self.store.conversations.transaction(self.address(sender)) as transaction:
                if await self._feedback.came_back(transaction, now):
                    await self._commit(transaction)
        except Exception as error:
            log_failure("Noting a return", error)

    async def follow_link(self, token: str, *, counts: bool) -> str | None:
        """The target of a link that we signed. It opens even while the click cannot be recorded."""
        if not (link := self._feedback.read_link(token)):
            return None
        address, decision, url = link
        if counts:
            noted = self._note_click(address, decision, time.time())
            task = self.maintenance.in_background("Noting a click", noted)
            await asyncio.wait([task], timeout=REDIRECT_WAIT_SECONDS)
        return url

    def address(self, sender: str, thread: str = "") -> Address:
        person = self.signer.digest("person", sender)
        return Address(person, self.signer.digest("place", person + thread))

    def _admit(self, message: Message) -> None:
        limit = self.settings.limits.message_characters
        if len(message.text) > limit:
            raise Refused(self.settings.phrases.too_long.format(limit=limit), 413)
        if len(message.sender) > LONGEST_SENDER:
            raise Refused(f"The sender's id is longer than {LONGEST_SENDER} characters.", 400)
        check_skill_names(message, self.settings)
        self.rates.admit("sender", message.sender)

    async def _take_turn(self, message: Message, network_address: str | None) -> TurnResult:
        address = self.address(message.sender, message.thread)
        delivery = message.id and self.signer.digest("delivery", message.id)
        async with self.store.conversations.transaction(address, delivery) as transaction:
            if transaction.earlier_reply:
                return replace(
                    msgpack.decode(transaction.earlier_reply, type=TurnResult), repeated=True
                )
            if transaction.is_new and network_address:
                self.rates.admit("conversations", network_address)
            transaction.source = network_address or address.person
            source = address.person
            if message.anonymous:
                source = self.signer.digest("network", network_address or "")
            turn = TurnContext(message, transaction, time.time(), source)
            await self._feedback.came_back(transaction, turn.now)
            # The round trip replaces half a surrogate pair, which nothing could store.
            await self._dialogue.respond(
                turn, message.text.encode(errors="replace").decode().strip()
            )
            result = turn.finish()
            if delivery and result.handled:
                transaction.keep_reply(delivery, msgpack.encode(result))
            await self._commit(transaction)
            return result

    async def _note_click(self, address: Address, decision: str, now: float) -> None:
        async with self.store.conversations.transaction(address) as transaction:
            if await self._feedback.followed(transaction, decision, now):
                await self._commit(transaction)

    async def _commit(self, transaction: Transaction) -> None:
        await transaction.commit()
        if transaction.has_events:
            self.maintenance.relay_soon(transaction.address.shard)

    async def _report_breakers(self) -> None:
        down = [name for name, state in self.skills.breakers().items() if state == "open"]
        await self.store.tallies.report_breakers(down, time.time())

    async def _refresh_skills(self) -> None:
        """Tell the router of examples that a skill brought when it came back."""
        if self.router and self.skills.recovered.is_set():
            self.skills.recovered.clear()
            if configured := routes(self.settings, self.skills):
                await self.router.configure(configured)
