"""A bot that serves askfew's own two routes, /bid and /answer."""

from typing import Any

import aiohttp
import msgspec

from askfew.policies.routing.decision import Bid
from askfew.skills.config import HttpConfig
from askfew.skills.endpoint import BadStatus, Endpoint
from askfew.skills.skill import Skill, recall
from askfew.skills.values import Answer, Request


class _HttpBid(msgspec.Struct):
    # One unusable part does not spoil the others: GuardedSkill cleans each.
    intent: Any = None
    confidence: Any = None
    preview: Any = None


class HttpButton(msgspec.Struct):
    title: str
    payload: str | None = None


class _HttpAnswer(msgspec.Struct):
    text: str
    link: str | None = None
    buttons: list[HttpButton | str] | None = None
    keep: bool | None = None
    context: Any = None


class _HttpContext(msgspec.Struct, tag="http-1"):
    value: Any = None


class HttpSkill(Skill):
    bids_itself = True

    def __init__(self, config: HttpConfig, session: aiohttp.ClientSession) -> None:
        super().__init__(config)
        self._endpoint = Endpoint(config, session)
        self._bid_url, self._answer_url = self._endpoint.at("/bid"), self._endpoint.at("/answer")

    async def bid(self, text: str) -> Bid | None:
        try:
            bid = await self._endpoint.call(self._bid_url, {"text": text}, _HttpBid)
        except BadStatus as error:
            if error.status in (404, 405, 501) and self.examples:
                return self.bid_from_examples(text)
            raise
        return Bid(bid.intent, bid.confidence, bid.preview)

    async def answer(self, request: Request) -> Answer:
        body = {"text": request.text, "conversation": request.conversation}
        if (context := recall(request, _HttpContext).value) is not None:
            body["context"] = context
        answer = await self._endpoint.call(self._answer_url, body, _HttpAnswer)
        buttons = [
            HttpButton(each) if isinstance(each, str) else each for each in answer.buttons or ()
        ]
        return Answer(
            answer.text,
            answer.link,
            tuple((button.title, button.payload or button.title) for button in buttons),
            bool(answer.keep),
            None if answer.context is None else msgspec.json.encode(_HttpContext(answer.context)),
        )
