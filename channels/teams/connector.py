"""Calls to the Bot Connector, with our token, its rate limits and its passing faults."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TypeVar

from aiohttp import ClientError, ClientResponseError, ClientSession, ClientTimeout, web
from microsoft_agents.authentication.msal import MsalAuth
from microsoft_agents.hosting.core import AuthenticationConstants, ConnectorClient
from microsoft_agents.hosting.core.connector.conversations_base import ConversationsBase

from askfew.channels.workplace.desk import Undelivered

AUDIENCE = AuthenticationConstants.AGENTS_SDK_SCOPE
WORTH_A_RETRY = (412, 429, 502, 503, 504)
PAUSES = (1, 2, 4, 8, 16)

T = TypeVar("T")


class Connector:
    def __init__(self, tokens: MsalAuth) -> None:
        self._tokens = tokens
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
            token = await self._tokens.get_access_token(AUDIENCE, [f"{AUDIENCE}/.default"])
        except (ValueError, OSError):
            raise Undelivered("Entra ID gave no token. Check TEAMS_APP_SECRET.") from None
        base = service_url.rstrip("/") + "/"
        if base not in self._sessions:
            self._sessions[base] = ClientSession(base, timeout=ClientTimeout(total=30))
        return ConnectorClient(base, token, session=self._sessions[base]).conversations
