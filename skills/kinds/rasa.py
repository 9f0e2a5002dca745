"""A Rasa bot: its REST channel answers, and its API or its training examples bid."""

import asyncio
import hashlib
import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import aiohttp
import msgspec
from pydantic import BaseModel, BeforeValidator, ConfigDict
from yarl import URL

from askfew.inputs.environment import secret
from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import load_yaml
from askfew.policies.routing.decision import Bid
from askfew.skills.config import RasaConfig, Texts
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.kinds.http import HttpButton
from askfew.skills.sanitising import web_address
from askfew.skills.skill import PROBE_TEXT, Skill, asks_back
from askfew.skills.values import Answer, Declined, Examples, Request, SkillFailed

MAX_PER_INTENT = 50
"""The router embeds every example at start."""
NEVER_A_QUERY = ("nlu_fallback", "out_of_scope", "affirm", "deny")
"""Rasa's usual names for what a bot is not for, and for replies to its own questions."""

_WEBHOOK = "/webhooks/rest/webhook"
_ENTITY = re.compile(r"\[([^\[\]]+)\](?:\([^()]*\)|\{[^{}]*\}|\[\{[^\[\]]*\])")


class _ParsedIntent(msgspec.Struct):
    name: str | None = None
    confidence: Any = None


class _ParseResult(msgspec.Struct):
    intent: _ParsedIntent


class _RasaDomain(msgspec.Struct):
    intents: list[str | dict[str, Any]] = []

    @property
    def names(self) -> list[str]:
        return [n for each in self.intents for n in ([each] if isinstance(each, str) else each)]


class _RasaButton(HttpButton):
    url: str | None = None


class _RasaMessage(msgspec.Struct):
    text: str | None = None
    buttons: list[_RasaButton] | None = None
    quick_replies: list[_RasaButton] | None = None
    image: str | None = None
    attachment: Any = None
    custom: Any = None


class _FlowFrame(msgspec.Struct):
    flow_id: str | None = None


class _TrackerSummary(msgspec.Struct):
    active_loop: dict[str, Any] | None = None
    stack: list[_FlowFrame] | None = None
    """Rasa Pro's unfinished flows, among them its built-in patterns."""

    @property
    def in_task(self) -> bool:
        """A pattern alone is no task: one asks "anything else?" after every flow."""
        flows = (frame.flow_id for frame in self.stack or ())
        in_flow = any(flow and not flow.startswith("pattern_") for flow in flows)
        return in_flow or bool((self.active_loop or {}).get("name"))


class RasaSkill(Skill):
    bids_itself = True

    def __init__(self, config: RasaConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._config = config
        self._endpoint = Endpoint(config, session)
        self._token = (
            {"token": secret(config.token_env, "Rasa's token")} if config.token_env else {}
        )
        self._has_api = False
        if config.nlu:
            self.add_examples(read_nlu(config.nlu))
            if unknown := self._unknown_exclusion(self.examples):
                raise UserError(f"{config.nlu} {unknown}. {unknown.fix}")
        # The matcher keeps them all, to know an excluded intent when it sees one.
        self.examples = {i: texts for i, texts in self.examples.items() if not self._excludes(i)}

    def bid_from_examples(self, text: str) -> Bid | None:
        bid = self.matcher.bid(text)
        return Bid(None, 0.0) if bid and self._excludes(bid.intent) else bid

    async def bid(self, text: str) -> Bid | None:
        bid = await self._classify(text) or self.matcher.bid(text)
        if bid and self._excludes(bid.intent):
            raise Declined  # A low bid could still win by the examples, and get the bot's shrug.
        return bid

    async def probe(self) -> None:
        await self._classify(PROBE_TEXT)

    async def _classify(self, text: str) -> Bid | None:
        """By the bot's own classifier. A bot of flows has none, and one with no API hides it."""
        try:
            parsed = await self._endpoint.call(
                self._api("/model/parse"), {"text": text}, _ParseResult
            )
        except BadStatus as error:
            if error.status == 409:
                error.fix = "Start Rasa with a trained model."
            if error.status != 404:
                raise
            # Asked each time all the same: the prompt 404 shows that the bot is up.
            self._has_api = False
            return None
        self._has_api = True
        intent = parsed.intent
        return None if intent.name is None else Bid(intent.name, intent.confidence)

    async def answer(self, request: Request) -> Answer:
        sender = _sender(request.conversation)
        body = {"sender": sender, "message": request.text}
        messages = await self._endpoint.call(self._at(_WEBHOOK), body, list[_RasaMessage])
        buttons = [b for m in messages for b in m.buttons or m.quick_replies or ()]
        links = _links(buttons, messages)
        text = "\n\n".join(message.text for message in messages if message.text)
        in_task = await self._in_task(sender)
        return Answer(
            "\n\n".join(filter(None, [text, *links[1:]])),
            links[0] if links else None,
            tuple((b.title, b.payload or b.title) for b in buttons if b.payload or not b.url),
            keep=in_task or (self._config.keep_after_question and asks_back(text)),
            tentative=not in_task,
            extras=_extras(messages),
        )

    async def check(self) -> None:
        await self.probe()
        try:
            await self._endpoint.reach(self._at("/webhooks/rest/"))
        except BadStatus as error:
            error.fix = "Check `url`, and add the line `rest:` to the bot's credentials.yml."
            raise
        if not (self._has_api or self.examples):
            fix = "Run Rasa with --enable-api, or give `nlu` or `examples`."
            raise SkillFailed("has no way to bid", fix=fix)
        if self._has_api and self._config.exclude_intents:
            with suppress(BadStatus):  # A token may be good for parsing alone.
                url, headers = self._api("/domain"), {"Accept": "application/json"}
                domain = await self._endpoint.call(url, None, _RasaDomain, headers)
                if unknown := self._unknown_exclusion(domain.names):
                    raise unknown

    def _excludes(self, intent: str | None) -> bool:
        """The name of a retrieval intent, such as `chitchat`, covers `chitchat/ask_name`."""
        excluded = (*NEVER_A_QUERY, *self._config.exclude_intents)
        return intent is not None and (intent in excluded or _parent(intent) in excluded)

    def _unknown_exclusion(self, intents: Collection[str]) -> SkillFailed | None:
        known = {*NEVER_A_QUERY, *intents, *map(_parent, intents)}
        for name in self._config.exclude_intents:
            if name not in known:
                hint = "".join(f"Did you mean `{n}`? " for n in get_close_matches(name, known, 1))
                return SkillFailed(f"has no intent `{name}`", fix=f"{hint}Mend `exclude_intents`.")
        return None

    async def _in_task(self, sender: str) -> bool:
        url = self._api(f"/conversations/{sender}/tracker")
        url = url.extend_query(include_events="NONE")
        # The answer is in hand, and must not be lost for want of this.
        with suppress(SkillFailed, TimeoutError):
            if self._has_api:
                async with asyncio.timeout(self._config.bid_timeout):
                    tracker = await self._endpoint.call(url, None, _TrackerSummary)
                return tracker.in_task
        return False

    def _at(self, path: str) -> URL:
        return self._endpoint.at(path, instead_of=_WEBHOOK)

    def _api(self, path: str) -> URL:
        return self._at(path).extend_query(self._token)


def _parent(intent: str) -> str:
    return intent.partition("/")[0]


def _links(buttons: list[_RasaButton], messages: list[_RasaMessage]) -> list[str]:
    values = [b.url for b in buttons] + [v for m in messages for v in (m.image, m.attachment)]
    return list(dict.fromkeys(filter(None, map(web_address, values))))


def _extras(messages: list[_RasaMessage]) -> dict[str, object]:
    """Several of one kind become a list."""
    kinds = {
        "attachment": [
            m.attachment for m in messages if m.attachment and not web_address(m.attachment)
        ],
        "custom": [m.custom for m in messages if m.custom],
    }
    return {kind: each if len(each) > 1 else each[0] for kind, each in kinds.items() if each}


def _sender(conversation: str) -> str:
    # Rasa does not decode the id in a tracker's address, so it must need no escaping.
    return "askfew-" + hashlib.sha256(conversation.encode()).hexdigest()[:32]


def _without_metadata(examples: object) -> object:
    if not isinstance(examples, list):
        return examples
    return [each.get("text") if isinstance(each, dict) else each for each in examples]


class _NluEntry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    intent: str | None = None
    examples: Annotated[Texts, BeforeValidator(_without_metadata)] = ()


class _NluFile(BaseModel):
    nlu: tuple[_NluEntry, ...] = ()


def read_nlu(path: Path) -> Examples:
    """The examples in a file of Rasa's training data, or in a folder of them, as plain text."""
    files = sorted([*path.rglob("*.yml"), *path.rglob("*.yaml")]) if path.is_dir() else [path]
    examples: dict[str, list[str]] = {}
    for entry in (entry for file in files for entry in load_yaml(file, _NluFile).nlu):
        if entry.intent and entry.examples:
            texts = (_ENTITY.sub(r"\1", text).strip() for text in entry.examples)
            examples.setdefault(entry.intent, []).extend(texts)
    if not examples:
        raise UserError(f"{path} holds no intents. Point `nlu` at the bot's data/nlu.yml.")
    return {intent: texts[:MAX_PER_INTENT] for intent, texts in examples.items()}
