"""Any chat-completions endpoint. Its examples bid, so only an answer costs tokens."""

from typing import Annotated

import aiohttp
import msgspec

from askfew.skills.config import OpenAiConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.sanitising import MAX_CONTEXT, printable
from askfew.skills.skill import Skill, asks_back, recall
from askfew.skills.values import Answer, Request

MAX_REMEMBERED = 2_000
"""Characters of each message."""

_ROUTE = "/chat/completions"


class _Part(msgspec.Struct):
    type: str = "text"
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]


class _History(msgspec.Struct, tag="openai-1"):
    exchanges: list[tuple[str, str]] = msgspec.field(default_factory=list)


class OpenAiSkill(Skill):
    def __init__(self, config: OpenAiConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._config = config
        self._endpoint = Endpoint(config, session)

    async def answer(self, request: Request) -> Answer:
        config, exchanges = self._config, recall(request, _History).exchanges
        messages = [{"role": "system", "content": config.system}] if config.system else []
        for asked, answered in exchanges:
            messages.append({"role": "user", "content": asked})
            messages.append({"role": "assistant", "content": answered})
        messages.append({"role": "user", "content": request.text})
        body = config.options | {"model": config.model, "messages": messages, "stream": False}
        url = self._endpoint.at(_ROUTE, instead_of=_ROUTE)
        text = _text_of((await self._endpoint.call(url, body, _Completion)).choices[0].message)
        latest = printable(request.text, MAX_REMEMBERED), printable(text, MAX_REMEMBERED)
        return Answer(
            text,
            keep=config.keep_after_question and asks_back(text),
            context=_pack([*exchanges, latest], config.history),
            tentative=True,
        )

    async def probe(self) -> None:
        # Not every endpoint lists its models, or lets every key see them.
        await self._reach(unless=(502, 503, 504))

    async def check(self) -> None:
        await self._reach(unless=(401, 502, 503, 504))

    async def _reach(self, unless: tuple[int, ...]) -> None:
        try:
            await self._endpoint.reach(self._endpoint.at("/models", instead_of=_ROUTE))
        except BadStatus as error:
            if error.status in unless:
                raise


def _text_of(message: _Message) -> str:
    if isinstance(message.content, list):
        return "".join(part.text for part in message.content if part.type == "text")
    return message.content or message.refusal or ""


def _pack(exchanges: list[tuple[str, str]], most: int) -> bytes | None:
    """As many of the latest exchanges as are wanted and fit."""
    packed = (msgspec.json.encode(_History(exchanges[-n:])) for n in range(most, 0, -1))
    return next((context for context in packed if len(context) <= MAX_CONTEXT), None)
