"""Rasa's REST channel, served by askfew itself."""

from typing import Annotated, Any

import msgspec
from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Message, Reply, Result
from askfew.channels.requests import address_of, origin_of, read_json

PATH = "/webhooks/rest/webhook"


class RestMessage(msgspec.Struct):
    sender: Annotated[str, msgspec.Meta(min_length=1)] | int
    message: str
    message_id: str | None = None
    metadata: dict[str, Any] | None = None


def mount(app: web.Application, assistant: Assistant) -> None:
    async def receive(request: web.Request) -> web.Response:
        body = await read_json(request, RestMessage)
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
        parts = [part for reply in turn.replies for part in _outgoing(reply, turn.result)]
        replies = [{"recipient_id": body.sender, **part} for part in parts]
        return web.Response(body=msgspec.json.encode(replies), content_type="application/json")

    app.router.add_post(PATH, receive)


def _outgoing(reply: Reply, result: Result | None) -> list[dict[str, object]]:
    """As in Rasa, the words, `custom` and `attachment` are each a message, and none is empty."""
    match custom := reply.extras.get("custom"):
        case {"askfew_result": _, **others}:  # Callers act on a result, so no skill may send one.
            custom = others
    words = {
        "text": "\n".join(filter(None, [reply.text, reply.link])),
        "buttons": [{"title": b.title, "payload": b.payload} for b in reply.buttons],
        "custom": reply.closing and {"askfew_result": result},
    }
    attachment = reply.extras.get("attachment")
    parts: list[dict[str, Any]] = [words, {"custom": custom}, {"attachment": attachment}]
    filled = ({key: value for key, value in part.items() if value} for part in parts)
    return [part for part in filled if part]
