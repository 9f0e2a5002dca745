"""An Agent2Agent agent. The examples on its card bid for it."""

import asyncio
import json
from contextlib import suppress

import aiohttp
import msgspec

from askfew.skills.addresses import as_given, on_host
from askfew.skills.config import GENERAL, A2aConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.kinds.a2a_wire import Card, Client, Outcome, Part, Refusal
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


class _Place(msgspec.Struct, tag="a2a-1"):
    context_id: str | None = None
    task_id: str | None = None
    """Only while the task waits: a finished one takes no more messages."""
    signing_in: bool = False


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
        place = recall(request, _Place)
        outcome = await _resumed(client, place) or await _send(client, request.text, place)
        while outcome.state in _RUNNING:
            await asyncio.sleep(POLL_SECONDS)
            try:
                outcome = await client.task(outcome.id)
            except SkillFailed as failure:
                failure.may_have_acted = True
                raise
        if outcome.state == "rejected":
            raise Declined
        if outcome.state not in ("completed", *_WAITING):
            raise SkillFailed("did not complete its task")
        return _answer_of(outcome)

    async def _connect(self) -> Client:
        card = await self._card()
        interface = card.interface()
        # Cards often name the host as the agent sees it, and secrets go only where the config says.
        named, own = as_given(interface.url), self._endpoint.url
        pairs = dict.fromkeys(f"{named.raw_query_string}&{own.raw_query_string}".split("&"))
        url = on_host(own, named.raw_path, "&".join(filter(None, pairs)))
        if self._config.endpoint:
            url = as_given(self._config.endpoint)
        self._client = Client(self._endpoint, url, interface)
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
        at_root = on_host(endpoint.url, path, endpoint.url.raw_query_string)
        return await endpoint.call(at_root, None, Card)


async def _resumed(client: Client, place: _Place) -> Outcome | None:
    """The task, if it went on by itself once the person had signed in elsewhere."""
    if place.signing_in and place.task_id:
        with suppress(SkillFailed):
            task = await client.task(place.task_id)
            if task.state in (*_RUNNING, "input-required", "completed"):
                return task
    return None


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
    parts, waits = _parts_of(outcome), outcome.state in _WAITING
    signing_in = outcome.state == "auth-required"
    texts = [part.text for part in parts if part.text] or [
        json.dumps(part.data, ensure_ascii=False) for part in parts if part.data is not None
    ]
    place = _Place(outcome.context_id, outcome.id if waits else None, signing_in)
    return Answer(
        "\n\n".join(dict.fromkeys(texts)) or (SIGN_IN if signing_in else ""),
        next(filter(None, (part.link for part in parts)), None),
        keep=waits,
        context=msgspec.json.encode(place),
        tentative=signing_in,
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
