"""An Agent2Agent agent. The examples on its card bid for it."""

import asyncio
import json

import aiohttp
import msgspec
from yarl import URL

from askfew.skills.config import GENERAL, A2aConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.kinds.a2a_wire import Card, Client, Outcome, Part, Refusal
from askfew.skills.sanitising import MAX_INTENT, MAX_PREVIEW, MAX_TITLE, printable
from askfew.skills.skill import Skill, recall
from askfew.skills.values import Answer, Declined, Examples, Request, SkillFailed

POLL_SECONDS = 0.25
MAX_CARD_SKILLS = 50
MAX_PER_SKILL = 20


class _Place(msgspec.Struct, tag="a2a-1"):
    context_id: str | None = None
    task_id: str | None = None
    """Only while the task waits for input: a finished one takes no more messages."""


class A2aSkill(Skill):
    def __init__(self, config: A2aConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._config = config
        self._endpoint = Endpoint(config, session)
        self._client: Client | None = None

    async def probe(self) -> None:
        await self._connect()

    async def answer(self, request: Request) -> Answer:
        client = self._client or await self._connect()
        outcome = await _send(client, request.text, recall(request, _Place))
        while outcome.state in ("submitted", "working"):
            await asyncio.sleep(POLL_SECONDS)
            try:
                outcome = await client.task(outcome.id)
            except SkillFailed as failure:
                failure.may_have_acted = True
                raise
        if outcome.state == "rejected":
            raise Declined
        if outcome.state not in ("completed", "input-required", "auth-required"):
            raise SkillFailed("did not complete its task")
        return _answer_of(outcome)

    async def _connect(self) -> Client:
        card = await self._card()
        interface = card.interface()
        # Cards often name the host as the agent sees it, and secrets go only where the config says.
        named = URL(interface.url)
        url = self._endpoint.url.with_path(named.path).with_query(named.query)
        self._client = Client(self._endpoint, URL(self._config.endpoint or url), interface)
        self.title = self._config.title or printable(card.name, MAX_TITLE)
        self.add_examples(_examples_of(card))
        return self._client

    async def _card(self) -> Card:
        endpoint = self._endpoint
        if endpoint.url.suffix == ".json":
            return await endpoint.call(endpoint.url, None, Card)
        path = "/.well-known/agent-card.json"
        try:
            return await endpoint.call(endpoint.at(path), None, Card)
        except BadStatus as error:
            if error.status not in (404, 405) or endpoint.url.path == "/":
                raise
        return await endpoint.call(endpoint.url.with_path(path), None, Card)


async def _send(client: Client, text: str, place: _Place) -> Outcome:
    try:
        return await client.send(text, place.context_id, place.task_id)
    except SkillFailed as failure:
        refused = isinstance(failure, BadStatus) and failure.status in (400, 404, 409)
        if not (refused or isinstance(failure, Refusal)) or place == _Place():
            raise
    # The agent refused, so it may have restarted and forgotten the task or the context.
    return await client.send(text, None, None)


def _examples_of(card: Card) -> Examples:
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


def _answer_of(outcome: Outcome) -> Answer:
    parts, waits = _parts_of(outcome), outcome.state == "input-required"
    texts = [part.text for part in parts if part.text] or [
        json.dumps(part.data, ensure_ascii=False) for part in parts if part.data is not None
    ]
    return Answer(
        "\n\n".join(dict.fromkeys(texts)),
        next(filter(None, (part.link for part in parts)), None),
        keep=waits,
        context=msgspec.json.encode(_Place(outcome.context_id, outcome.id if waits else None)),
    )


def _parts_of(outcome: Outcome) -> list[Part]:
    if outcome.status is None:
        return outcome.all_parts
    parts = [part for artifact in outcome.artifacts or () for part in _joined(artifact.all_parts)]
    parts += outcome.status.message.all_parts if outcome.status.message else []
    last = (outcome.history or [])[-1:]
    return parts or [p for said in last if "agent" in said.role.lower() for p in said.all_parts]


def _joined(parts: list[Part]) -> list[Part]:
    """An artifact that was streamed holds its text in pieces."""
    return [Part("".join(part.text or "" for part in parts)), *(p for p in parts if not p.text)]
