"""Rasa's action-server protocol, on the private port of `askfew serve`."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec
from aiohttp import web

from askfew.actions import dialogue
from askfew.actions.names import ACTIONS
from askfew.actions.tracker import Tracker
from askfew.assistant.assistant import Assistant

if TYPE_CHECKING:
    from askfew.actions.hosting import HostedActions

MAX_BYTES = 50_000_000
"""Of a call, once inflated. It carries the conversation's whole history."""


class ActionCall(msgspec.Struct):
    next_action: str
    tracker: Tracker


_decoder = msgspec.json.Decoder(ActionCall)


def mount(app: web.Application, assistant: Assistant, packages: Sequence[str] = ()) -> None:
    """Serve our actions and those in `packages`. Raises UserError if one cannot be loaded."""
    hosted = _host(app, packages) if packages else None
    names = dict.fromkeys((*ACTIONS, *(hosted.names if hosted else ())))

    async def list_actions(request: web.Request) -> web.Response:
        return web.json_response([{"name": name} for name in names])

    async def webhook(request: web.Request) -> web.Response:
        body = await _read(request)
        call = _decode(body)
        name = call.next_action
        if name in ACTIONS:
            try:
                result = await dialogue.run_action(assistant, name, call.tracker)
            except dialogue.ActionRejected as rejection:
                return _error(400, str(rejection), name)
            return web.Response(body=msgspec.json.encode(result), content_type="application/json")
        if hosted and name in names:
            status, output = await hosted.run(body)
            return web.Response(status=status, text=output, content_type="application/json")
        return _error(404, f"No registered action found for name '{name}'.", name)

    app.router.add_get("/actions", list_actions)
    app.router.add_post("/webhook", webhook)


def _host(app: web.Application, packages: Sequence[str]) -> "HostedActions":
    from askfew.actions.hosting import HostedActions  # rasa_sdk is slow to import.

    hosted = HostedActions(packages)

    async def close(app: web.Application) -> None:
        hosted.close()

    app.on_cleanup.append(close)
    return hosted


async def _read(request: web.Request) -> bytes:
    """The body, which aiohttp inflates a piece at a time, so the limit also stops a zip bomb."""
    chunks, size = [], 0
    try:
        async for chunk in request.content.iter_any():
            size += len(chunk)
            if max(size, request.content_length or 0) > MAX_BYTES:
                text = f"An action call may have {MAX_BYTES:,} bytes. Shorten Rasa's sessions."
                raise web.HTTPRequestEntityTooLarge(MAX_BYTES, size, **_json_error(text))
            chunks.append(chunk)
    except web.RequestPayloadError:
        raise web.HTTPBadRequest(**_json_error("The body cannot be inflated.")) from None
    return b"".join(chunks)


def _decode(body: bytes) -> ActionCall:
    try:
        try:
            return _decoder.decode(body)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError:
            # Rasa writes NaN and half characters, and one in the history comes with every call.
            return msgspec.convert(json.loads(body), ActionCall)
    except msgspec.ValidationError as error:
        raise web.HTTPBadRequest(**_json_error(f"Invalid body request: {error}")) from None
    except (ValueError, RecursionError):
        raise web.HTTPBadRequest(**_json_error("Invalid body request")) from None


def _error(status: int, text: str, action: str) -> web.Response:
    return web.json_response({"error": text, "action_name": action}, status=status)


def _json_error(text: str) -> dict[str, Any]:
    return {"text": json.dumps({"error": text}), "content_type": "application/json"}
