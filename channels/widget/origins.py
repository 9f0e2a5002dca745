"""Which sites may call the widget's routes."""

from collections.abc import Collection

from aiohttp import web

from askfew.channels.requests import is_loopback


def is_allowed(request: web.Request, origins: Collection[str]) -> bool:
    """Whether the request comes from a listed site, from our own page or from no page at all."""
    origin = request.headers.get("Origin")
    if origin is None or origin in origins:
        return True
    return origin.partition("://")[2] == request.host and not _is_rebound(request)


def _is_rebound(request: web.Request) -> bool:
    """Any site can point its own name at 127.0.0.1, and would then pass for our own page."""
    arrived_at = request.get_extra_info("sockname", ("",))[0]
    own_name = is_loopback(request.host) or request.host.partition(":")[0] == "0.0.0.0"
    return is_loopback(arrived_at) and not own_name
