"""The two ports: the public one for people, the private one for Rasa and for operators."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from askfew.actions import server as action_server
from askfew.app import metrics, outcomes
from askfew.app.access import AccessGuard, RedactingHandler
from askfew.app.console import routes as console
from askfew.assistant.assistant import Assistant
from askfew.assistant.failures import log_failure, logger
from askfew.assistant.messages import Refused
from askfew.channels import links, rest, slack, teams
from askfew.channels.requests import PROXIES, address_of, is_loopback
from askfew.channels.widget import routes as widget
from askfew.inputs.errors import UserError
from askfew.store.connection import StoreDown

DRAIN_SECONDS = 30
NO_LOG: Any = None  # aiohttp takes None for its access log, though its annotation does not.


@dataclass(frozen=True)
class Listening:
    host: str = "127.0.0.1"
    port: int = 5080
    private_port: int = 5055
    private_host: str | None = None


@dataclass(frozen=True)
class Server:
    assistant: Assistant
    public: str
    private: str


def public_app(assistant: Assistant, guard: AccessGuard) -> web.Application:
    def admit(request: web.Request) -> None:
        assistant.rates.admit("address", address_of(request))
        if request.path == rest.PATH:
            guard.check(request)

    app = _app(assistant, admit)
    for channel in (links, widget, slack, teams):
        channel.mount(app, assistant)
    if assistant.settings.channels.rest.enabled:
        rest.mount(app, assistant)
    return app


def private_app(
    assistant: Assistant, guard: AccessGuard, actions: Sequence[str]
) -> web.Application:
    app = _app(assistant, guard.check)
    app.middlewares.append(guard.keep_token)
    action_server.mount(app, assistant, actions)
    for part in (outcomes, console, metrics):
        part.mount(app, assistant)
    return app


@asynccontextmanager
async def serving(
    assistant: Assistant, at: Listening, actions: Sequence[str] = ()
) -> AsyncIterator[Server]:
    """Listen on both ports. Leaving stops accepting, and lets the turns in progress finish."""
    private_host, token = at.private_host or at.host, os.environ.get("ASKFEW_TOKEN", "").strip()
    public = bool(assistant.settings.public_url or assistant.settings.limits.proxies)
    guards = [
        AccessGuard(token, public or not is_loopback(host)) for host in (at.host, private_host)
    ]
    if not token and any(guard.exposed for guard in guards):
        logger.warning("ASKFEW_TOKEN is not set, so the REST channel and private port are closed")
    runners = [
        web.AppRunner(app, shutdown_timeout=DRAIN_SECONDS)
        for app in (public_app(assistant, guards[0]), private_app(assistant, guards[1], actions))
    ]
    async with AsyncExitStack() as stack:
        stack.push_async_callback(lambda: asyncio.gather(*(r.cleanup() for r in runners)))
        server = Server(
            assistant,
            await stack.enter_async_context(_listening(runners[0], at.host, at.port, "--port")),
            await stack.enter_async_context(
                _listening(runners[1], private_host, at.private_port, "--private-port")
            ),
        )
        await assistant.serve()
        yield server


@asynccontextmanager
async def _listening(runner: web.AppRunner, host: str, port: int, flag: str) -> AsyncIterator[str]:
    await runner.setup()
    assert runner.server
    loop = asyncio.get_running_loop()
    connection = partial(RedactingHandler, runner.server, loop=loop, access_log=NO_LOG)
    try:
        listener = await loop.create_server(connection, host, port, backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise UserError(
            f"Cannot listen on {host}:{port}: {cause}. Change it with {flag}."
        ) from None
    with closing(listener):
        port = listener.sockets[0].getsockname()[1]
        yield f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _app(assistant: Assistant, admit: Callable[[web.Request], None]) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        problem = await assistant.monitor.problem()
        return web.json_response({"status": problem or "ok"}, status=503 if problem else 200)

    app = web.Application(middlewares=[_gate(admit)])
    app[PROXIES] = assistant.settings.limits.proxies
    app.router.add_get("/health", health)
    return app


def _gate(admit: Callable[[web.Request], None]) -> Middleware:
    """The one place where requests are let in, and where errors become statuses."""

    @web.middleware
    async def gate(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if request.path != "/health":
                admit(request)
            return await handler(request)
        except Refused as refusal:
            wait = {"Retry-After": "5"} if refusal.status == 429 else None
            return web.json_response({"error": str(refusal)}, status=refusal.status, headers=wait)
        except StoreDown as error:
            log_failure("A request", error)
            return web.json_response({"error": "Redis is unavailable."}, status=503)

    return gate
