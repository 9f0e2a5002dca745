"""The user's own Python class, run inside the server."""

import asyncio
import importlib
import inspect
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Bid
from askfew.skills.config import CommonConfig, PythonConfig
from askfew.skills.skill import SOURCE, Skill
from askfew.skills.values import Answer, Request, SkillFailed

MAX_THREADS = 256
MAX_THREADS_OF_SOURCE = 64
"""A thread cannot be stopped, so one person's stuck calls must leave room for the others'."""


class PythonSkill(Skill):
    def __init__(self, config: PythonConfig) -> None:
        super().__init__(config)
        try:
            self._bot = _import(config)(**config.options)
            self.add_examples(CommonConfig(examples=getattr(self._bot, "examples", {})).examples)
        except Exception as error:
            raise UserError(
                f"Cannot load {config.class_name} ({type(error).__name__}: {error}). "
                "Check `class` and `options`; the module is installed or beside the config."
            ) from None
        if not callable(getattr(self._bot, "answer", None)):
            raise UserError(f"{config.class_name} needs a method `answer(self, request)`.")
        self.bids_itself = hasattr(self._bot, "bid")
        self._running: list[str | None] = []
        """The source of each call that has a thread."""

    async def bid(self, text: str) -> Bid | None:
        if not self.bids_itself:
            return self.bid_from_examples(text)
        bid = await self._call(self._bot.bid, text)
        if not isinstance(bid, Bid | None):
            raise SkillFailed("sent a bid of the wrong type", fix="Return a Bid or None.")
        return bid

    async def answer(self, request: Request) -> Answer:
        answer = await self._call(self._bot.answer, request)
        if not isinstance(answer, Answer | str):
            raise SkillFailed("sent an answer of the wrong type", fix="Return a str or an Answer.")
        return Answer(answer) if isinstance(answer, str) else answer

    async def _call(self, method: Callable[[Any], Any], argument: object) -> object:
        if inspect.iscoroutinefunction(method):
            return await method(argument)
        source, running = SOURCE.get(), self._running
        if len(running) >= MAX_THREADS or running.count(source) >= MAX_THREADS_OF_SOURCE:
            raise SkillFailed("has too many calls running already", may_have_acted=False)
        running.append(source)
        future: Future[object] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(method(argument))
            except Exception as error:
                future.set_exception(error)
            finally:
                running.remove(source)

        # Not the loop's pool: a call that hangs there would starve others, and block the exit.
        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(future)


def _import(config: PythonConfig) -> Any:
    if str(config.folder) not in sys.path:
        sys.path.append(str(config.folder))
    module, _, name = config.class_name.replace(":", ".").rpartition(".")
    return getattr(importlib.import_module(module), name)
