"""The conversation in a terminal."""

import re
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress

from askfew.app.logs import start_logging
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import Settings
from askfew.assistant.loop_thread import LoopThread
from askfew.assistant.messages import Message, Refused, Reply
from askfew.assistant.typed.numbered import as_list
from askfew.channels.replies import without_extras

SENDER = "terminal:operator"
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def converse(settings: Settings) -> None:
    """Chat until the input ends. The engine has its own thread, so it goes on while we wait."""
    start_logging()
    settings = settings.model_copy(update={"retention": settings.retention.sparing_others()})
    loop, stack = LoopThread("askfew"), AsyncExitStack()
    assistant = loop.submit(stack.enter_async_context(Assistant.open(settings))).result()
    try:
        with suppress(EOFError, KeyboardInterrupt):
            text = ""
            while text != "/stop":
                replies = loop.submit(_answer(assistant, text)).result()
                # A skill's text must not be able to move the cursor or retitle the window.
                print(CONTROL_CHARACTERS.sub("", "\n".join(map(_shown, replies))), end="\n\n")
                text = input("> " if sys.stdin.isatty() else "").strip()
                text = _skill_buttons(replies).get(text, text)
    finally:
        loop.submit(stack.aclose()).result()
        loop.stop()


async def _answer(assistant: Assistant, text: str) -> Sequence[Reply]:
    try:
        turn = await assistant.handle(Message(SENDER, text, tracks_links=False))
    except Refused as refusal:
        return [Reply(str(refusal))]
    if turn.result:
        assistant.deliver_webhook(SENDER, turn.result)
    return [without_extras(reply, assistant.settings.phrases) for reply in turn.replies]


def _skill_buttons(replies: Sequence[Reply]) -> dict[str, str]:
    """Payloads by the number shown. The engine would leave a digit to a skill that is waiting."""
    buttons = replies[-1].buttons if replies[-1].skill else ()
    numbers = {str(number): button.payload for number, button in enumerate(buttons, 1)}
    return numbers | {button.title: button.payload for button in buttons}


def _shown(reply: Reply) -> str:
    options = [button.title for button in reply.buttons if button.role == "option"]
    others = [button.title.lower() for button in reply.buttons if button.role == "control"]
    if any(button.role == "star" for button in reply.buttons):
        others.append("1-5")
    lines = [reply.text, reply.link, *(f"  {line}" for line in as_list(options))]
    lines.append(f"  ({', '.join(others)})" if others else None)
    return "\n".join(filter(None, lines))
