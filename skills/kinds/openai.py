"""Any chat-completions endpoint. Its examples bid, so only an answer costs tokens."""

from typing import Annotated

import aiohttp
import msgspec

from askfew.skills.config import OpenAiConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.kinds.reasoning import without_reasoning
from askfew.skills.sanitising import MAX_CONTEXT, printable
from askfew.skills.skill import Skill, asks_back, recall
from askfew.skills.values import Answer, Request, SkillFailed

MAX_REMEMBERED = 2_000
"""Characters of each message."""

_ROUTE = "/chat/completions"
_PROBE_TEXT = "Reply with one word: OK"


class _ContentPart(msgspec.Struct):
    type: str = "text"
    text: str | None = None
    refusal: str | None = None
    thought: bool | None = None


class _ChatMessage(msgspec.Struct):
    content: str | list[_ContentPart | str] | None = None
    refusal: str | None = None


class _CompletionChoice(msgspec.Struct):
    message: _ChatMessage = msgspec.field(default_factory=_ChatMessage)
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: Annotated[list[_CompletionChoice], msgspec.Meta(min_length=1)]


class _ChatHistory(msgspec.Struct, tag="openai-1"):
    exchanges: list[tuple[str, str]] = msgspec.field(default_factory=list)


class OpenAiSkill(Skill):
    acts = False

    def __init__(self, config: OpenAiConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._config = config
        self._endpoint = Endpoint(config, session)

    async def answer(self, request: Request) -> Answer:
        config, exchanges = self._config, recall(request, _ChatHistory).exchanges
        text = await self._complete(exchanges, request.text)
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

    async def probe_answer(self) -> None:
        try:
            await self._complete([], _PROBE_TEXT, quote_errors=True)
        except BadStatus as error:
            if error.rejected or error.status == 404:
                # With so plain a text, the message is not what it objects to.
                error.rejected, error.fix = False, "Check `url`, `model`, `system` and `options`."
            raise

    async def _complete(
        self, exchanges: list[tuple[str, str]], text: str, *, quote_errors: bool = False
    ) -> str:
        config, url = self._config, self._endpoint.at(_ROUTE, instead_of=_ROUTE)
        messages = [{"role": "system", "content": config.system}] if config.system else []
        for asked, answered in exchanges:
            messages.append({"role": "user", "content": asked})
            messages.append({"role": "assistant", "content": answered})
        messages.append({"role": "user", "content": text})
        body = config.options | {"model": config.model, "messages": messages, "stream": False}
        completion = await self._endpoint.call(url, body, _Completion, quote_errors=quote_errors)
        return _answer_of(completion.choices[0])

    async def _reach(self, unless: tuple[int, ...]) -> None:
        try:
            await self._endpoint.reach(self._endpoint.at("/models", instead_of=_ROUTE))
        except BadStatus as error:
            if error.status in unless:
                raise


def _answer_of(choice: _CompletionChoice) -> str:
    content = choice.message.content or ""
    if isinstance(content, list):
        content = "".join(_text_of(part) for part in content)
    if text := without_reasoning(content) or choice.message.refusal:
        return text
    if choice.finish_reason == "content_filter":
        raise SkillFailed("withheld an answer by its content filter", rejected=True)
    if choice.finish_reason == "length":
        fix = "Raise the limit on tokens in `options`: reasoning counts against it."
        raise SkillFailed("ran out of tokens before its answer", fix=fix)
    raise SkillFailed("sent an empty answer")


def _text_of(part: _ContentPart | str) -> str:
    if isinstance(part, str):
        return part
    is_answer = part.type in ("text", "output_text", "refusal") and not part.thought
    return (part.text or part.refusal or "") if is_answer else ""


def _pack(exchanges: list[tuple[str, str]], most: int) -> bytes | None:
    """As many of the latest exchanges as are wanted and fit."""
    packed = (msgspec.json.encode(_ChatHistory(exchanges[-n:])) for n in range(most, 0, -1))
    return next((context for context in packed if len(context) <= MAX_CONTEXT), None)
