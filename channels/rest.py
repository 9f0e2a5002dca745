"""Rasa's REST channel, served by askfew itself."""

from typing import Annotated, Any

import msgspec
from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Message, Reply
from askfew.channels.requests import address_of, origin_of, read_json

PATH = "/webhooks/rest/webhook"


class Incoming(msgspec.Struct):
    sender: Annotated[str, msgspec.Meta(min_length=1)] | int
    message: str
    message_id: str | None = None
    metadata: dict[str, Any] | None = None


def mount(app: web.Application, assistant: Assistant) -> None:
    async def receive(request: web.Request) -> web.Response:
        body = await read_json(request, Incoming)
        # A caller with a token is somebody's back end, whose users cannot reach the same address.
        direct = "Authorization" not in request.headers and not request.query_string
        message = Message(
            f"rest:{body.sender}",
            body.message,
            id=body.message_id,
            metadata=body.metadata or {},
            origin=origin_of(request) if direct else None,
        )
        turn = await assistant.handle(message, address=address_of(request))
        replies = [{"recipient_id": body.sender, **_outgoing(reply)} for reply in turn.replies]
        if turn.result:
            replies[0]["custom"] = {"askfew_result": turn.result}
        return web.Response(body=msgspec.json.encode(replies), content_type="application/json")

    app.router.add_post(PATH, receive)


def _outgoing(reply: Reply) -> dict[str, Any]:
    outgoing: dict[str, Any] = {"text": "\n".join(filter(None, [reply.text, reply.link]))}
    if reply.buttons:
        outgoing["buttons"] = [{"title": b.title, "payload": b.payload} for b in reply.buttons]
    return outgoing
