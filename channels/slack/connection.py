"""How Slack's events reach us: as signed requests, or over a socket that we open."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import ClientSession, ClientTimeout, web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.http_retry.builtin_async_handlers import (
    AsyncConnectionErrorRetryHandler,
    AsyncRateLimitErrorRetryHandler,
    AsyncServerErrorRetryHandler,
)
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from askfew.assistant.assistant import Assistant
from askfew.assistant.config.workplace import SlackSettings
from askfew.channels.slack.blocks import SlackLayout
from askfew.channels.slack.listeners import listen
from askfew.channels.workplace.responder import Responder
from askfew.inputs.environment import secret

# Below this level the SDK logs whole requests, and so people's answers.
sdk_log = logging.getLogger("askfew.channels.slack.sdk")
sdk_log.setLevel(logging.WARNING)


def credentials() -> tuple[str, str | SignatureVerifier]:
    """The bot's token, with either the app's token for Socket Mode or the check of signatures."""
    token = secret("SLACK_BOT_TOKEN", "the Slack app's bot token, which starts with xoxb-")
    meaning = "the Slack app's signing secret, or set SLACK_APP_TOKEN for Socket Mode"
    app_token = os.environ.get("SLACK_APP_TOKEN", "").strip()
    return token, app_token or SignatureVerifier(secret("SLACK_SIGNING_SECRET", meaning))


def connect(app: web.Application, assistant: Assistant, settings: SlackSettings) -> None:
    token, entry = credentials()
    client = AsyncWebClient(
        token,
        base_url=str(settings.api_url),
        logger=sdk_log,
        retry_handlers=[
            AsyncRateLimitErrorRetryHandler(max_retry_count=5),
            AsyncServerErrorRetryHandler(max_retry_count=5),
            AsyncConnectionErrorRetryHandler(),
        ],
    )
    bolt = _bolt_app(client)
    responder = Responder("Slack", assistant, settings.phrases)
    link_label, words = assistant.settings.phrases.link, assistant.settings.words
    listen(bolt, responder, SlackLayout(settings.phrases, link_label, words))
    app.cleanup_ctx.extend([partial(_session, client), responder.draining])
    if isinstance(entry, str):
        app.cleanup_ctx.append(partial(_socket, bolt, entry))
    else:
        app.router.add_post("/webhooks/slack/webhook", partial(_receive, bolt, entry))


def _bolt_app(client: AsyncWebClient) -> AsyncApp:
    # If Bolt finds these it turns to OAuth and drops the bot's token. No argument prevents that.
    oauth = ("SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET")
    hidden = {name: os.environ.pop(name) for name in oauth if name in os.environ}
    try:
        return AsyncApp(
            name="askfew",
            client=client,
            logger=sdk_log,
            # The listeners only pass their work on, so the acknowledgement need not poll.
            process_before_response=True,
            # `_receive` checks the signature first. Bolt would parse an unsigned body before that.
            request_verification_enabled=False,
        )
    finally:
        os.environ.update(hidden)


async def _receive(
    bolt: AsyncApp, verifier: SignatureVerifier, request: web.Request
) -> web.StreamResponse:
    if not verifier.is_valid_request(await request.read(), request.headers):
        return web.json_response({"error": "The request is not signed by Slack."}, status=401)
    try:
        delivery = await to_bolt_request(request)
    except ValueError:
        return web.json_response({"error": "The body is not a Slack event."}, status=400)
    return await to_aiohttp_response(await bolt.async_dispatch(delivery))


async def _session(client: AsyncWebClient, _: web.Application) -> AsyncIterator[None]:
    """Without a session of ours, the SDK opens a new TLS connection for every call."""
    async with ClientSession(timeout=ClientTimeout(total=client.timeout)) as client.session:
        yield


async def _socket(bolt: AsyncApp, app_token: str, _: web.Application) -> AsyncIterator[None]:
    handler = AsyncSocketModeHandler(bolt, app_token, logger=sdk_log)
    # It tries until Slack answers, and the other channels must not wait for that.
    connecting = asyncio.create_task(handler.client.connect())  # type: ignore[no-untyped-call]
    yield
    connecting.cancel()
    await handler.client.close()  # type: ignore[no-untyped-call]
