"""JSON over HTTP to one bot, with every way of going wrong turned into SkillFailed."""

import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

import aiohttp
import msgspec
from yarl import URL

from askfew.inputs.environment import secret
from askfew.skills.addresses import as_given, under
from askfew.skills.config import RemoteConfig
from askfew.skills.sanitising import printable
from askfew.skills.values import SkillFailed, Unreachable

MAX_REPLY_BYTES = 1_000_000
CONNECT_SECONDS = 2.0
RETRY_SECONDS = 0.25
"""The pause before a second try, unless the bot names one."""
MAX_QUOTED = 400

_TOKEN_FIX = "Set `token_env` to the name of a variable that holds a valid token."
_FIXES = {
    **dict.fromkeys((401, 403), _TOKEN_FIX),
    **dict.fromkeys((*range(300, 400), 404, 405, 410), "Check `url`."),
    402: "Check the account's credit.",
    407: "Check `proxy`.",
    429: "Raise its rate limit or quota.",
}
"""Statuses that are the operator's to mend."""
_PASSING = (408, 409, 425, 429, 500, 502, 503, 504, 529)
_REJECTED_FIX = "It rejected one message. If it rejects them all, run `askfew check`."

T = TypeVar("T")


class BadStatus(SkillFailed):
    def __init__(self, status: int, url: URL, retry_after: str = "", quoted: str = "") -> None:
        rejected = status < 500 and status not in _FIXES and status not in _PASSING
        super().__init__(
            f"got HTTP {status} from {_shown(url)}" + (f', saying "{quoted}"' if quoted else ""),
            # A 503 and a 4xx refuse the request. Other errors, and a 303, can follow the deed.
            may_have_acted=status == 303 or (status >= 500 and status != 503),
            fix=_REJECTED_FIX if rejected else _FIXES.get(status, ""),
            rejected=rejected,
            retry_after=_seconds(retry_after) if status in _PASSING else None,
        )
        self.status = status


def _seconds(retry_after: str) -> float:
    """The pause that a Retry-After header asks for, in seconds or as a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(retry_after)
        return max(RETRY_SECONDS, mktime_tz(date) - time.time() if date else float(retry_after))
    return RETRY_SECONDS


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
        self.url = as_given(config.url)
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
        return under(self.url, path, instead_of=instead_of)

    async def call(
        self,
        url: URL,
        body: object,
        reply: type[T],
        headers: dict[str, str] | None = None,
        *,
        quote_errors: bool = False,
    ) -> T:
        """POST `body`, or GET if it is None, and return the reply in the given shape.

        A bot's error may repeat the request, so `quote_errors` is only for a text of our own.
        """
        async with self._request(url, body, headers, quote_errors) as response:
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
        self, url: URL, body: object, headers: dict[str, str] | None, quote_errors: bool = False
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
                    quoted = await self._complaint(response) if quote_errors else ""
                    retry_after = response.headers.get("Retry-After", "")
                    raise BadStatus(response.status, url, retry_after, quoted)
                yield response
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            tls = isinstance(error, aiohttp.ClientSSLError)
            fix = "Check its TLS certificate." if tls else "Start it, or correct `url`."
            reason = f"cannot be reached at {url.origin()}"
            pause = None if tls else RETRY_SECONDS
            raise Unreachable(reason, may_have_acted=False, fix=fix, retry_after=pause) from None
        except (aiohttp.ClientError, OSError) as error:
            reason = f"broke off its reply ({type(error).__name__})"
            raise SkillFailed(reason, retry_after=RETRY_SECONDS) from None

    async def _complaint(self, response: aiohttp.ClientResponse) -> str:
        """An error's own words, on one line and without our secrets."""
        if response.status in (401, 403):
            return ""  # These repeat a part of the key.
        text = (await _read(response)).decode(errors="replace")
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            text = str(json.loads(text)["error"]["message"])
        secrets = [value.removeprefix("Bearer ") for value in self._headers.values()]
        for value in filter(None, [*secrets, self.url.raw_query_string, *self.url.query.values()]):
            text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "…", text)
        return printable(" ".join(text.split()), MAX_QUOTED)


async def _read(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > MAX_REPLY_BYTES:
            raise SkillFailed(f"sent a reply past the limit of {MAX_REPLY_BYTES / 1e6:g} MB")
    return bytes(data)


def _shown(url: URL) -> URL:
    return url.with_query(None)
