"""Our actions as rasa_sdk classes, for the stock action server."""

import asyncio
import functools
from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from multiprocessing.util import Finalize
from typing import Any

import msgspec
from rasa_sdk import interfaces
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict

from askfew.actions import dialogue, names
from askfew.actions.tracker import Tracker
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.settings import load_settings
from askfew.assistant.failures import log_failure
from askfew.assistant.loop_thread import LoopThread


class LazyAssistant:
    """The assistant of ASKFEW_CONFIG, opened at first use and closed with the process."""

    def __init__(self) -> None:
        self._thread = LoopThread("askfew")
        self._opening = asyncio.Lock()
        self._resources = AsyncExitStack()
        self._assistant: Assistant | None = None
        # Sanic's workers are child processes, in which `atexit` comes too late or not at all.
        Finalize(None, self._close, exitpriority=0)

    async def run_action(self, action: str, tracker: Tracker) -> dialogue.ActionResult:
        return await asyncio.wrap_future(self._thread.submit(self._run_action(action, tracker)))

    async def _run_action(self, action: str, tracker: Tracker) -> dialogue.ActionResult:
        try:
            assistant = self._assistant or await self._open()
        except Exception as error:
            log_failure("Starting askfew", error)
            return dialogue.say(Phrases().sorry)
        return await dialogue.run_action(assistant, action, tracker)

    async def _open(self) -> Assistant:
        async with self._opening:
            if self._assistant is None:
                async with AsyncExitStack() as stack:
                    assistant = await stack.enter_async_context(Assistant.open(load_settings()))
                    await assistant.serve()
                    self._assistant, self._resources = assistant, stack.pop_all()
            return self._assistant

    def _close(self) -> None:
        self._thread.submit(self._resources.aclose()).result()
        self._thread.stop()


@functools.cache
def lazy_assistant() -> LazyAssistant:
    """The process's one assistant. The server pickles the actions, so they cannot hold it."""
    return LazyAssistant()


class AskfewAction(interfaces.Action, ABC):
    @abstractmethod
    def name(self) -> str: ...

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: interfaces.Tracker, domain: DomainDict
    ) -> list[dict[str, Any]]:
        state = msgspec.convert(tracker.current_state(), Tracker)
        try:
            result = await lazy_assistant().run_action(self.name(), state)
        except dialogue.ActionRejected as rejection:
            raise interfaces.ActionExecutionRejection(self.name(), str(rejection)) from None
        for response in result["responses"]:
            dispatcher.utter_message(**response)
        return result["events"]


class ActionAskfewQuestionnaire(AskfewAction):
    """Starts or resumes a questionnaire, and takes its answers."""

    def name(self) -> str:
        return names.QUESTIONNAIRE


class ActionAskfewRoute(AskfewAction):
    """Gets the best skill's answer to the latest message."""

    def name(self) -> str:
        return names.ROUTE


class ActionAskfewRate(AskfewAction):
    """Takes a rating of a skill's answer."""

    def name(self) -> str:
        return names.RATE
