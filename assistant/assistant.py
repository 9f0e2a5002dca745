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
from askfew.assistant.maintenance import Maintenance
from askfew.assistant.messages import Message, Refused, Reply, Result, TurnResult
from askfew.assistant.monitor import Monitor
from askfew.assistant.opening import open_replica, open_store, routes
from askfew.assistant.questionnaires.catalogue import Catalogue, open_catalogue
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.questionnaires.listeners import Listeners
from askfew.assistant.questionnaires.webhooks import Webhooks
from askfew.assistant.rates import Rates
from askfew.assistant.replica.background import Background
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.bidding import Bidder
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.routing.orchestrator import Orchestrator
from askfew.assistant.routing.reactions import Reactions
from askfew.assistant.routing.redirecting import check_redirects
from askfew.assistant.routing.restrictions import check_skill_names
from askfew.assistant.routing.small_talk import SmallTalker
from askfew.assistant.routing.topics import Topics
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.small_talk import SmallTalkReader
from askfew.skills.skill_set import SkillSet
from askfew.store.conversations import NoRoom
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
        router: RouterReplica | None,
        webhooks: Webhooks,
    ) -> None:
        self.settings, self.store, self.catalogue = settings, store, catalogue
        self.skills, self.router, self.signer = skills, router, store.signer
        self.archive, self.background = store.archive, Background()
        self.rates = Rates(settings.limits, settings.phrases.too_fast)
        self.monitor = Monitor(store, router, self.background)
        self._webhooks = webhooks
        self._feedback = feedback = FeedbackRecorder(settings, store)
        listeners = Listeners(settings, catalogue, router.encoder if router else None)
        self.maintenance = Maintenance(
            settings, store, catalogue, listeners, skills, router, feedback, webhooks,
            self.background,
        )  # fmt: skip
        phrases, tallies = settings.phrases, store.tallies
        interviewer = Interviewer(settings, catalogue, listeners, tallies)
        self.bidder: Bidder | None = None
        orchestrator = reactions = None
        if router:
            routed = {name: catalogue[name] for name in settings.routed_questionnaires}
            self.bidder = bidder = Bidder(router, skills, routed)
            chance = random.Random(settings.router.seed)
            caller = SkillCaller(skills, feedback, phrases, tallies, chance)
            reactions = Reactions(
                phrases, settings.words, bidder, caller, interviewer, feedback, tallies
            )
            orchestrator = Orchestrator(settings, bidder, caller, reactions, feedback, tallies)
        self.orchestrator = orchestrator
        topics = Topics(phrases, skills, interviewer)
        reader = SmallTalkReader(settings.words, router.encoder if router else None)
        self.small_talker = small_talker = SmallTalker(phrases, reader, topics, router, reactions)
        self._dialogue = Dialogue(
            settings, interviewer, topics, small_talker, orchestrator, reactions
        )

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
            for name, versions in catalogue.items():
                check_redirects(settings, name, versions.current)
            router = None
            if configured := routes(settings, skills):
                router = await stack.enter_async_context(open_replica(settings, store))
                await router.start(configured)
                await skills.use_encoder(router.encoder)
            assistant = cls(settings, store, catalogue, skills, router, webhooks)
            async with assistant.maintenance.running():
                yield assistant

    async def serve(self) -> None:
        """Call once a server is up. Until then, our config changes nothing that replicas share."""
        await self.maintenance.serve()

    def deliver_webhook(self, sender: str, result: Result) -> None:
        """Send a finished run now, for a process that does not serve and so sends no others."""
        owed = Reminder(self.address(sender), f"delivery:{result.run}")
        self.background.start("Delivering a webhook", self._webhooks.deliver(owed))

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
                    await self.maintenance.commit(transaction)
        except Exception as error:
            log_failure("Noting a return", error)

    async def follow_link(self, token: str, *, counts: bool) -> str | None:
        """The target of a link that we signed. It opens even while the click cannot be recorded."""
        if not (link := self._feedback.read_link(token)):
            return None
        address, decision, url = link
        if counts:
            noted = self._note_click(address, decision, time.time())
            task = self.background.start("Noting a click", noted)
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
            turn.opening = _storable(message.opening[: self.settings.limits.message_characters])
            await self._feedback.came_back(transaction, turn.now)
            await self._dialogue.respond(turn, _storable(message.text))
            result = turn.finish()
            if delivery and result.handled:
                transaction.keep_reply(delivery, msgpack.encode(result))
            await self.maintenance.commit(transaction)
            return result

    async def _note_click(self, address: Address, decision: str, now: float) -> None:
        async with self.store.conversations.transaction(address) as transaction:
            if await self._feedback.followed(transaction, decision, now):
                await self.maintenance.commit(transaction)


def _storable(text: str) -> str:
    """The round trip replaces half a surrogate pair, which nothing could store."""
    return text.encode(errors="replace").decode().strip()
