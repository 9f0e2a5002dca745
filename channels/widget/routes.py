"""The routes that the widget calls. They need no token, so callers get their ids from us."""

import secrets
from typing import Annotated

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import VISITOR_TOKEN, Message, Reply
from askfew.channels.replies import exclusive_options, without_extras
from askfew.channels.requests import address_of, origin_of, read_json
from askfew.channels.widget import assets
from askfew.channels.widget.origins import is_allowed
from askfew.channels.widget.refusals import RefusalLog

PREFLIGHT = {
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Max-Age": "7200",
}


class WidgetRequest(msgspec.Struct):
    conversation: str


class WidgetMessage(WidgetRequest):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=64)]
    text: str
    ticked: Annotated[tuple[int, ...], msgspec.Meta(max_length=1000)] | None = None


class UnknownConversation(Exception):
    pass


def mount(app: web.Application, assistant: Assistant) -> None:
    settings = assistant.settings.channels.widget
    if not settings.enabled:
        return
    app.router.add_get("/", assets.page(settings))
    app.router.add_get("/widget/widget.js", assets.script(settings))
    routes = WidgetRoutes(assistant)
    handlers = {"conversations": routes.start, "messages": routes.say, "returns": routes.come_back}
    for name, handler in handlers.items():
        app.router.add_post(f"/widget/{name}", routes.guarded(handler))
        app.router.add_options(f"/widget/{name}", routes.guarded(_preflight))
    app.on_response_prepare.append(routes.finish)


class WidgetRoutes:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._refusals = RefusalLog()
        self._origins = set(assistant.settings.channels.widget.origins)
        if public_url := assistant.settings.public_url:
            self._origins.add(str(URL(public_url).origin()))

    def guarded(self, handler: Handler) -> Handler:
        """Admit the allowed sites alone."""

        async def guard(request: web.Request) -> web.StreamResponse:
            if not is_allowed(request, self._origins):
                self._refusals.unlisted(request.headers["Origin"])
                fix = "Set public_url to it, or list it under channels.widget.origins."
                return _json({"error": f"The chat is not allowed at this address. {fix}"}, 403)
            try:
                return await handler(request)
            except UnknownConversation:
                return _json({"error": "This server did not issue the conversation."}, 401)

        return guard

    async def finish(self, request: web.Request, response: web.StreamResponse) -> None:
        """Let the page read the response, also one that the server gave before our routes ran."""
        if not request.path.startswith("/widget/") or request.method not in ("POST", "OPTIONS"):
            return
        if response.status == 429:
            self._refusals.too_fast()
        response.headers.update({"Cache-Control": "no-store", "Vary": "Origin"})
        if origin := request.headers.get("Origin"):
            if is_allowed(request, self._origins):
                response.headers["Access-Control-Allow-Origin"] = origin
            elif request.method == "POST":  # All that such a site ever gets is its refusal.
                response.headers["Access-Control-Allow-Origin"] = "*"

    async def start(self, _: web.Request) -> web.Response:
        """Nothing is stored, or counted against a limit, until the first message."""
        token = self._assistant.signer.sign(VISITOR_TOKEN, secrets.token_urlsafe(18))
        return _json({"conversation": token})

    async def say(self, request: web.Request) -> web.Response:
        posted = await read_json(request, WidgetMessage)
        message = Message(
            self._sender(posted),
            posted.text,
            id=posted.id,
            ticked=posted.ticked,
            origin=origin_of(request),
            anonymous=True,
        )
        turn = await self._assistant.handle(message, address=address_of(request))
        if turn.failed:
            return _json({"error": " ".join(reply.text for reply in turn.replies)}, 503)
        replies = [self._shown(reply) for reply in turn.replies]
        for reply in replies:
            if reply.pop("closing") and turn.result and turn.result.outcome is not None:
                reply["outcome"] = True
        return _json({"replies": replies, "rated": turn.rated})

    async def come_back(self, request: web.Request) -> web.Response:
        await self._assistant.came_back(self._sender(await read_json(request, WidgetRequest)))
        return _json({})

    def _shown(self, reply: Reply) -> dict[str, object]:
        settings = self._assistant.settings
        shown: dict[str, object] = msgspec.to_builtins(without_extras(reply, settings.phrases))
        del shown["extras"]
        exclusive = exclusive_options(reply, settings.words)
        return shown | {"markdown": reply.skill is not None, "exclusive": exclusive}

    def _sender(self, posted: WidgetRequest) -> str:
        name = self._assistant.signer.verify(VISITOR_TOKEN, posted.conversation)
        if name is None:
            raise UnknownConversation
        return f"widget:{name}"


async def _preflight(_: web.Request) -> web.Response:
    return web.Response(status=204, headers=PREFLIGHT)


def _json(body: object, status: int = 200) -> web.Response:
    encoded = msgspec.json.encode(body)
    return web.Response(body=encoded, status=status, content_type="application/json")
