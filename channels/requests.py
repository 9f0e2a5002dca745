"""Reading what a caller sent, and who they are."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from askfew.assistant.messages import Refused

MAX_BODY_BYTES = 65_536
PROXIES = web.AppKey("proxies", int)
"""How many of the operator's own proxies stand in front of the application."""
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")

T = TypeVar("T")


async def read_body(request: web.Request) -> bytes:
    """Raises Refused if the body is too large, or cannot be read."""
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise Refused(f"The body is larger than {MAX_BODY_BYTES} bytes.", 413)
    body = b""
    try:
        while chunk := await request.content.read(MAX_BODY_BYTES):
            if len(body := body + chunk) > MAX_BODY_BYTES:
                raise Refused(f"The body is larger than {MAX_BODY_BYTES} bytes.", 413)
    except web.RequestPayloadError:
        raise Refused("The body does not match its headers.", 400) from None
    return body


async def read_json(request: web.Request, shape: type[T]) -> T:
    """The body as `shape`. Raises Refused if it is too large, too deep or something else."""
    try:
        return msgspec.json.decode(await read_body(request), type=shape)
    except msgspec.ValidationError as error:
        raise Refused(f"The body has the wrong shape: {error}.", 400) from None
    except RecursionError:
        raise Refused("The body is nested too deeply.", 400) from None
    except (msgspec.DecodeError, UnicodeError):
        raise Refused("The body is not JSON in UTF-8.", 400) from None


@lru_cache(64)
def is_loopback(host: str) -> bool:
    """Whether a name or an address, with or without a port, can only mean this machine."""
    try:
        name = "::1" if host == "::1" else urlsplit(f"//{host}").hostname or ""
        return name.rpartition(".")[2] == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def is_proxied(request: web.Request) -> bool:
    return any(header in request.headers for header in PROXY_HEADERS)


def address_of(request: web.Request) -> str:
    """The caller's network address. Only what our own proxies add to the header is believed."""
    if proxies := request.app.get(PROXIES):
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        if address := hops[-proxies:][0].strip():
            return _subscriber(address[:64])
    return _subscriber(request.remote or "")


@lru_cache(4096)
def _subscriber(address: str) -> str:
    """One name for all that a caller can vary freely: the port, and IPv6's last 64 bits."""
    has_port = address.startswith("[") or address.count(":") == 1
    try:
        ip = ip_address(urlsplit(f"//{address}").hostname or "" if has_port else address)
    except ValueError:
        return address
    if isinstance(ip, IPv6Address):
        return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return str(ip)


def origin_of(request: web.Request) -> str | None:
    """The address at which the caller reached us, unless a proxy hides it."""
    return None if is_proxied(request) else f"{request.scheme}://{request.host}"
