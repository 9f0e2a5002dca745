"""An Agent2Agent agent. The examples on its card bid for it."""

import asyncio
import json
from contextlib import suppress

import aiohttp
import msgspec

from askfew.skills.addresses import as_given, on_host
from askfew.skills.config import GENERAL, A2aConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.kinds.a2a_wire import A2aClient, A2aPart, A2aResult, AgentCard, RpcRefusal
from askfew.skills.sanitising import MAX_INTENT, MAX_PREVIEW, MAX_TITLE, printable
from askfew.skills.skill import Skill, recall
from askfew.skills.values import Answer, Declined, Examples, Request, SkillFailed

POLL_SECONDS = 0.25
MAX_CARD_SKILLS = 50
MAX_PER_SKILL = 20
SIGN_IN = "Please sign in to this service, and then tell me to go on."
"""For an agent that asks for authentication with no words of its own."""

_RUNNING = ("submitted", "working")
_WAITING = ("input-required", "auth-required")


class _A2aContext(msgspec.Struct, tag="a2a-1"):
    context_id: str | None = None
    task_id: str | None = None
    """Only while the task waits: a finished one takes no more messages."""
    signing_in: bool = False


class A2aSkill(Skill):
    def __init__(self, config: A2aConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._config = config
        self._endpoint = Endpoint(config, session)
        self._client: A2aClient | None = None

    async def probe(self) -> None:
        await self._connect()

    async def answer(self, request: Request) -> Answer:
        client = self._client or await self._connect()
        context = recall(request, _A2aContext)
        result = await _resumed(client, context) or await _send(client, request.text, context)
        while result.state in _RUNNING:
            await asyncio.sleep(POLL_SECONDS)
            try:
                result = await client.task(result.id)
            except SkillFailed as failure:
                failure.may_have_acted = True
                raise
        if result.state == "rejected":
            raise Declined
        if result.state not in ("completed", *_WAITING):
            raise SkillFailed("did not complete its task")
        return _answer_of(result)

    async def _connect(self) -> A2aClient:
        card = await self._card()
        interface = card.interface()
        # Cards often name the host as the agent sees it, and secrets go only where the config says.
        named, own = as_given(interface.url), self._endpoint.url
        pairs = dict.fromkeys(f"{named.raw_query_string}&{own.raw_query_string}".split("&"))
        url = on_host(own, named.raw_path, "&".join(filter(None, pairs)))
        if self._config.endpoint:
            url = as_given(self._config.endpoint)
        self._client = A2aClient(self._endpoint, url, interface)
        self.title = self._config.title or printable(card.name, MAX_TITLE)
        self.add_examples(_examples_of(card))
        return self._client

    async def _card(self) -> AgentCard:
        endpoint = self._endpoint
        if endpoint.url.suffix == ".json":
            return await endpoint.call(endpoint.url, None, AgentCard)
        path = "/.well-known/agent-card.json"
        try:
            return await endpoint.call(endpoint.at(path), None, AgentCard)
        except BadStatus as error:
            if error.status not in (404, 405) or endpoint.url.path == "/":
                raise
        at_root = on_host(endpoint.url, path, endpoint.url.raw_query_string)
        return await endpoint.call(at_root, None, AgentCard)


async def _resumed(client: A2aClient, context: _A2aContext) -> A2aResult | None:
    """The task, if it went on by itself once the person had signed in elsewhere."""
    if context.signing_in and context.task_id:
        with suppress(SkillFailed):
            task = await client.task(context.task_id)
            if task.state in (*_RUNNING, "input-required", "completed"):
                return task
    return None


async def _send(client: A2aClient, text: str, context: _A2aContext) -> A2aResult:
    try:
        return await client.send(text, context.context_id, context.task_id)
    except SkillFailed as failure:
        refused = isinstance(failure, BadStatus) and failure.status in (400, 404, 409)
        if not (refused or isinstance(failure, RpcRefusal)) or context == _A2aContext():
            raise
    # The agent refused, so it may have restarted and forgotten the task or the context.
    return await client.send(text, None, None)


def _examples_of(card: AgentCard) -> Examples:
    found = {
        skill.id: skill.examples or [skill.description or skill.name]
        for skill in (card.skills or [])[:MAX_CARD_SKILLS]
    }
    return {
        printable(intent, MAX_INTENT): [
            printable(text, MAX_PREVIEW) for text in texts[:MAX_PER_SKILL] if text.strip()
        ]
        for intent, texts in (found or {GENERAL: [card.description or card.name]}).items()
    }


def _answer_of(result: A2aResult) -> Answer:
    parts, waits = _parts_of(result), result.state in _WAITING
    signing_in = result.state == "auth-required"
    texts = [part.text for part in parts if part.text] or [
        json.dumps(part.data, ensure_ascii=False) for part in parts if part.data is not None
    ]
    context = _A2aContext(result.context_id, result.id if waits else None, signing_in)
    return Answer(
        "\n\n".join(dict.fromkeys(texts)) or (SIGN_IN if signing_in else ""),
        next(filter(None, (part.link for part in parts)), None),
        keep=waits,
        context=msgspec.json.encode(context),
        tentative=signing_in,
    )


def _parts_of(result: A2aResult) -> list[A2aPart]:
    if result.status is None:
        return result.all_parts
    parts = [part for artifact in result.artifacts or () for part in _joined(artifact.all_parts)]
    parts += result.status.message.all_parts if result.status.message else []
    last = (result.history or [])[-1:]
    return parts or [p for said in last if "agent" in said.role.lower() for p in said.all_parts]


def _joined(parts: list[A2aPart]) -> list[A2aPart]:
    """An artifact that was streamed holds its text in pieces."""
    return [A2aPart("".join(part.text or "" for part in parts)), *(p for p in parts if not p.text)]
