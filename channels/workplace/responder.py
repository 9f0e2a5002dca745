"""Messages are acknowledged at once and answered here, after the request has ended."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Protocol
from weakref import WeakValueDictionary

from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.assistant.config.workplace import WorkplacePhrases
from askfew.assistant.messages import Message, Refused, Reply, TurnResult
from askfew.assistant.payloads import read_click
from askfew.channels.replies import without_extras

DRAIN_SECONDS = 25

log = logging.getLogger(__name__)


class Undelivered(Exception):
    """The service refused a call or could not be reached. The text holds no one's words."""


class Chat(Protocol):
    """Where a message was said, and so where its replies go."""

    async def post(self, reply: Reply) -> None: ...

    async def whisper(self, reply: Reply) -> None:
        """Post for the eyes of the message's sender alone, as far as the service allows."""

    async def show_choice(self, label: str | None) -> None:
        """If the message is a click on its sender's own buttons, replace them by `label`, or
        else by what was clicked."""

    async def private(self) -> "Chat":
        """The private chat with the same person."""


class Responder:
    def __init__(self, name: str, assistant: Assistant, phrases: WorkplacePhrases) -> None:
        self._name = name
        self._assistant = assistant
        self._phrases = phrases
        self._work: set[asyncio.Task[None]] = set()
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def accept(self, message: Message, chat: Chat) -> None:
        task = asyncio.create_task(self._serve(message, chat), name=f"reply in {self._name}")
        self._work.add(task)
        task.add_done_callback(self._work.discard)

    async def draining(self, _: web.Application) -> AsyncIterator[None]:
        """The service will not deliver an acknowledged message again, so shutdown waits for it."""
        yield
        if self._work:
            await asyncio.wait(self._work, timeout=DRAIN_SECONDS)
        for task in self._work:
            task.cancel()

    async def _serve(self, message: Message, chat: Chat) -> None:
        # One person's replies keep their order, even while a post waits out a rate limit.
        async with self._queues.setdefault((message.sender, message.thread), asyncio.Lock()):
            try:
                await self._answer(message, chat)
            except Undelivered as error:
                log.warning("A reply did not reach %s: %s", self._name, error)

    async def _answer(self, message: Message, chat: Chat) -> None:
        try:
            turn = await self._assistant.handle(message)
        except Refused as refusal:
            await chat.whisper(Reply(str(refusal)))
            return
        if turn.repeated:
            return
        taken = not (turn.stale or turn.failed)
        if taken or turn.rated:
            try:
                await chat.show_choice(self._stored_stars(turn))
            except Undelivered as error:
                log.warning("Answered buttons stay in %s: %s", self._name, error)
        if turn.private_start:
            await self._move(replace(message, text=turn.private_start, opening=turn.opening), chat)
        send = chat.post if taken else chat.whisper
        for reply in turn.replies:
            await send(without_extras(reply, self._assistant.settings.phrases))

    def _stored_stars(self, turn: TurnResult) -> str | None:
        """After a second rating, these are not the stars that were clicked."""
        click = read_click(turn.rated or "")
        stars = click.entities.stars if click and click.entities else None
        return self._assistant.settings.phrases.star * int(stars) if stars else None

    async def _move(self, start: Message, chat: Chat) -> None:
        try:
            await self._answer(replace(start, thread="", ticked=None), await chat.private())
        except Undelivered:
            await chat.post(Reply(self._phrases.cannot_move))
            raise
