"""Calls to the Bot Connector, with our token, its rate limits and its passing faults."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from aiohttp import ClientError, ClientResponseError, ClientSession, ClientTimeout, web
from microsoft_agents.hosting.core import AgentAuthConfiguration, ConnectorClient
from microsoft_agents.hosting.core.connector.conversations_base import ConversationsBase
from msal import ConfidentialClientApplication  # type: ignore[import-untyped]
from msal.exceptions import MsalError  # type: ignore[import-untyped]

from askfew.channels.workplace.responder import Undelivered

SCOPE = "https://api.botframework.com/.default"
TIMEOUT_SECONDS = 20
WORTH_A_RETRY = (412, 429, 502, 503, 504)
PAUSES = (1, 2, 4, 8, 16)

T = TypeVar("T")


class Connector:
    def __init__(self, registration: AgentAuthConfiguration) -> None:
        self._registration = registration
        self._entra: ConfidentialClientApplication | None = None
        self._sessions: dict[str, ClientSession] = {}

    async def connected(self, _: web.Application) -> AsyncIterator[None]:
        yield
        for session in self._sessions.values():
            await session.close()

    async def call(self, service_url: str, act: Callable[[ConversationsBase], Awaitable[T]]) -> T:
        pauses = iter(PAUSES)
        while True:
            try:
                return await act(await self._conversations(service_url))
            except ClientResponseError as error:
                pause = next(pauses, None)
                if pause is None or error.status not in WORTH_A_RETRY:
                    raise Undelivered(f"status {error.status}") from None
                asked = error.headers.get("Retry-After", "") if error.headers else ""
                await asyncio.sleep(int(asked) if asked.isdecimal() else pause)
            except (ClientError, TimeoutError) as error:
                raise Undelivered(type(error).__name__) from None

    async def _conversations(self, service_url: str) -> ConversationsBase:
        try:
            token = await asyncio.to_thread(self._token)
        except (KeyError, MsalError, OSError, ValueError):
            raise Undelivered("Entra ID gave no token. Check TEAMS_APP_SECRET.") from None
        base = service_url.rstrip("/") + "/"
        if base not in self._sessions:
            self._sessions[base] = ClientSession(base, timeout=ClientTimeout(TIMEOUT_SECONDS))
        return ConnectorClient(base, token, session=self._sessions[base]).conversations

    def _token(self) -> str:
        """MSAL keeps it fresh. The SDK's wrapper would fetch on the event loop, with no timeout."""
        self._entra = self._entra or ConfidentialClientApplication(
            self._registration.CLIENT_ID,
            self._registration.CLIENT_SECRET,
            authority=f"https://login.microsoftonline.com/{self._registration.TENANT_ID}",
            instance_discovery=False,
            timeout=TIMEOUT_SECONDS,
        )
        return str(self._entra.acquire_token_for_client([SCOPE])["access_token"])
