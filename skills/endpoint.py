"""JSON over HTTP to one bot, with every way of going wrong turned into SkillFailed."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import aiohttp
import msgspec
from yarl import URL

from askfew.inputs.environment import secret
from askfew.skills.config import RemoteConfig
from askfew.skills.values import SkillFailed, Unreachable

MAX_REPLY_BYTES = 1_000_000
CONNECT_SECONDS = 2.0

T = TypeVar("T")


class BadStatus(SkillFailed):
    def __init__(self, status: int, url: URL) -> None:
        if status in (401, 403):
            fix = "Set `token_env` to the name of a variable that holds a valid token."
        else:
            fix = "Check `url`." if status in (404, 405) or status < 400 else ""
        # A 503 and a 4xx refuse the request. Other errors, and a 303, can follow the deed.
        acted = status == 303 or (status >= 500 and status != 503)
        super().__init__(f"got HTTP {status} from {_shown(url)}", may_have_acted=acted, fix=fix)
        self.status = status


def open_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        # No shared limit, which a hung skill could use up. Idle connections are dropped before
        # common servers drop them, since an answer lost that way cannot be asked for again.
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5),
        cookie_jar=aiohttp.DummyCookieJar(),  # One person's cookie must not go out for the next.
        timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS),
    )


class Endpoint:
    def __init__(self, config: RemoteConfig, session: aiohttp.ClientSession) -> None:
        self.url = URL(config.url)
        self._session = session
        self._proxy = config.proxy
        self._headers = {
            name: secret(variable, f"the {name} header")
            for name, variable in config.headers_env.items()
        }
        if config.token_env:
            token = secret(config.token_env, "the skill's token")
            self._headers.setdefault("Authorization", f"Bearer {token}")

    def at(self, path: str, *, instead_of: str = "") -> URL:
        """The address of `path` under `url`, which people also write with a route at its end."""
        base = self.url.path.rstrip("/").removesuffix(instead_of)
        return self.url.with_path(base + path).with_query(self.url.query)

    async def call(
        self, url: URL, body: object, reply: type[T], headers: dict[str, str] | None = None
    ) -> T:
        """POST `body`, or GET if it is None, and return the reply in the given shape."""
        async with self._request(url, body, headers) as response:
            data = await _read(response)
        try:
            # Unlike msgspec's parser, this one takes the NaN that Python servers send.
            return msgspec.convert(json.loads(data), reply, strict=False)
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise SkillFailed(
                f"got a reply from {_shown(url)} that is not the expected JSON",
                fix="Check `url` and `kind`.",
            ) from None

    async def reach(self, url: URL) -> None:
        """GET `url` for its status alone."""
        async with self._request(url, None, None):
            pass

    @asynccontextmanager
    async def _request(
        self, url: URL, body: object, headers: dict[str, str] | None
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                url,
                json=body,
                headers=self._headers | (headers or {}),
                proxy=self._proxy,
                allow_redirects=False,  # A redirect would take the secrets and the query elsewhere.
            ) as response:
                if response.status >= 300:
                    raise BadStatus(response.status, url)
                yield response
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            tls = isinstance(error, aiohttp.ClientSSLError)
            fix = "Check its TLS certificate." if tls else "Start it, or correct `url`."
            reason = f"cannot be reached at {url.origin()}"
            raise Unreachable(reason, may_have_acted=False, fix=fix) from None
        except (aiohttp.ClientError, OSError) as error:
            raise SkillFailed(f"broke off its reply ({type(error).__name__})") from None


async def _read(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > MAX_REPLY_BYTES:
            raise SkillFailed(f"sent a reply past the limit of {MAX_REPLY_BYTES / 1e6:g} MB")
    return bytes(data)


def _shown(url: URL) -> URL:
    return url.with_query(None)
