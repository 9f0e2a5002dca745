"""The messaging endpoint: it checks that Teams sent an activity, and reads it as a message."""

import logging
from typing import Any
from uuid import UUID

import msgspec
from aiohttp import web
from jwt import PyJWKClientConnectionError, PyJWTError
from microsoft_agents.activity import Activity
from microsoft_agents.hosting.core import AgentAuthConfiguration, JwtTokenValidator
from pydantic import ValidationError

from askfew.assistant.assistant import Assistant
from askfew.assistant.config.workplace import TeamsSettings
from askfew.assistant.messages import Message, Refused
from askfew.channels.requests import read_json
from askfew.channels.teams.cards import TeamsClick, TeamsLayout
from askfew.channels.teams.chat import TeamsChat
from askfew.channels.teams.connector import Connector
from askfew.channels.teams.text import typed
from askfew.channels.workplace.responder import Responder
from askfew.inputs.environment import secret
from askfew.inputs.errors import UserError

log = logging.getLogger(__name__)


def credentials() -> AgentAuthConfiguration:
    return AgentAuthConfiguration(
        client_id=_guid("TEAMS_APP_ID", "the bot's Microsoft App ID"),
        tenant_id=_guid("TEAMS_TENANT_ID", "the ID of the bot's own tenant"),
        client_secret=secret("TEAMS_APP_SECRET", "the value of the bot's client secret"),
        validate_issuer=True,
    )


class TeamsEndpoint:
    """The SDK's own adapter holds the request until the reply is sent. Teams gives up after 15
    seconds, which a skill may outlast, so this uses the SDK's parts and answers afterwards."""

    def __init__(self, assistant: Assistant, settings: TeamsSettings) -> None:
        registration = credentials()
        self._tenant = str(registration.TENANT_ID)
        self._validator = JwtTokenValidator(registration)
        self._connector = Connector(registration)
        link_label, words = assistant.settings.phrases.link, assistant.settings.words
        self._layout = TeamsLayout(settings.phrases, link_label, words, assistant.signer)
        self._responder = Responder("Teams", assistant, settings.phrases)

    def mount(self, app: web.Application) -> None:
        app.cleanup_ctx.extend([self._connector.connected, self._responder.draining])
        app.router.add_post("/api/messages", self._receive)

    async def _receive(self, request: web.Request) -> web.Response:
        service_url = await self._vouched_service_url(request)
        if service_url is None:
            return web.json_response({"error": "The token is missing or not valid."}, status=401)
        activity = await _read_activity(request)
        if not self._is_ours(activity, service_url):
            return web.json_response({"error": "This bot serves one Teams tenant."}, status=403)
        if activity.type == "message" or _is_installation(activity):
            self._accept(activity)
        return web.Response(status=202)

    async def _vouched_service_url(self, request: web.Request) -> str | None:
        """Only the Bot Service puts this claim in a token. Replies carry our own token there."""
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        try:
            identity = await self._validator.validate_token(token.strip())
        except PyJWKClientConnectionError:
            log.warning("Teams is not served: Microsoft's signing keys cannot be fetched")
            raise web.HTTPServiceUnavailable from None
        except (PyJWTError, ValueError, KeyError):
            return None
        return identity.claims.get("serviceurl")

    def _is_ours(self, activity: Activity, service_url: str) -> bool:
        # On the bot's other channels, such as Web Chat, callers choose their own user id.
        return (
            activity.channel_id == "msteams"
            and (activity.service_url or "").rstrip("/") == service_url.rstrip("/")
            and (activity.conversation.tenant_id or "").lower() == self._tenant
        )

    def _accept(self, activity: Activity) -> None:
        person, conversation = activity.from_property, activity.conversation
        sender = f"teams:{self._tenant}:{person.aad_object_id or person.id}"
        try:
            click = msgspec.convert(activity.value or None, TeamsClick | None)
        except msgspec.ValidationError:
            raise Refused("The activity's value comes from no card of ours.", 400) from None
        message = Message(
            sender=sender,
            text=click.payload if click else typed(activity),
            thread="" if conversation.conversation_type == "personal" else conversation.id,
            id=activity.id,
            ticked=click.ticked if click else None,
        )
        chat = TeamsChat(self._connector, self._layout, sender, activity, conversation.id, click)
        self._responder.accept(message, chat)


def _guid(variable: str, meaning: str) -> str:
    """A tenant named `common` would open the bot to every organisation."""
    value = secret(variable, meaning)
    try:
        return str(UUID(value))
    except ValueError:
        raise UserError(f"{variable} is not a GUID. Set it to {meaning}.") from None


async def _read_activity(request: web.Request) -> Activity:
    try:
        activity = Activity.model_validate(await read_json(request, dict[str, Any]))
    except ValidationError:
        raise Refused("The body is not an activity.", 400) from None
    if not (activity.conversation and activity.from_property and activity.recipient):
        raise Refused("The activity lacks its conversation, sender or recipient.", 400)
    return activity


def _is_installation(activity: Activity) -> bool:
    """Whether a person has just added the bot for themselves, and should be greeted."""
    return (
        activity.type == "installationUpdate"
        and activity.action == "add"
        and activity.conversation.conversation_type == "personal"
    )
