"""Who may use the private port and the REST channel."""

import hmac
from base64 import b64decode
from dataclasses import dataclass

from aiohttp import HttpVersion11, web
from aiohttp.typedefs import Handler

from askfew.channels.requests import is_loopback, is_proxied

CHALLENGE = {"WWW-Authenticate": 'Basic realm="askfew", charset="UTF-8"'}
CONSOLE = "/console"


@dataclass(frozen=True)
class AccessGuard:
    """Without a token, only local programs get in, and only while nothing is public."""

    token: str
    exposed: bool

    def check(self, request: web.Request) -> None:
        if _is_cross_site(request):
            raise web.HTTPForbidden(text="Other sites may not send requests here.")
        if self.token:
            has_token = hmac.compare_digest(_offered(request), self.token.encode())
            if not (has_token or self._has_cookie(request)):
                raise web.HTTPUnauthorized(
                    headers=CHALLENGE,
                    text="Send ASKFEW_TOKEN as a bearer token, as a password or as ?token=.",
                )
        elif self.exposed or not _is_local(request):
            raise web.HTTPUnauthorized(
                text="This server can be reached from elsewhere, so this route needs a token. "
                "Start it with ASKFEW_TOKEN set, and send that."
            )

    @web.middleware
    async def keep_token(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Trade a console page's `?token=` for a cookie, and take it out of the address bar."""
        if not (self.token and "token" in request.query and _is_console(request)):
            return await handler(request)
        if request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            address = str(request.rel_url.without_query_params("token"))
            response: web.StreamResponse = web.Response(status=303, headers={"Location": address})
        else:  # A program may keep no cookies.
            response = await handler(request)
        secure = request.headers.get("X-Forwarded-Proto") == "https"
        # Lax, since a link from another site must still work after its redirect.
        response.set_cookie(
            *self._cookie, path=CONSOLE, httponly=True, samesite="Lax", secure=secure
        )
        return response

    @property
    def _cookie(self) -> tuple[str, str]:
        """Browsers send a cookie to every port of a host. So it is not the token, and servers
        with different tokens give it different names."""
        digest = hmac.new(self.token.encode(), b"console", "sha256").hexdigest()
        return f"askfew-{digest[:8]}", digest[8:]

    def _has_cookie(self, request: web.Request) -> bool:
        name, value = self._cookie
        sent = request.cookies.get(name, "")
        return _is_console(request) and sent.isascii() and hmac.compare_digest(sent, value)


class RedactingHandler(web.RequestHandler):
    """Refuses malformed HTTP without quoting it, as aiohttp would: tokens and all."""

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        return super().handle_error(request, status, exc, message and "This is not valid HTTP.")


def _is_console(request: web.Request) -> bool:
    return request.path == CONSOLE or request.path.startswith(f"{CONSOLE}/")


def _is_local(request: web.Request) -> bool:
    """Another Host on a loopback socket means a proxy, or a page that rebinds its own name.

    A bare nginx `proxy_pass` adds no header and rewrites Host, but gives itself away by HTTP/1.0.
    A TCP forwarder does so by the port in Host, unless its caller writes ours there.
    """
    direct = not is_proxied(request) and request.version >= HttpVersion11
    port = request.get_extra_info("sockname")[1]
    named = request.host.endswith(f":{port}") or port == 80
    return direct and named and is_loopback(request.host)


def _is_cross_site(request: web.Request) -> bool:
    if request.method in ("GET", "HEAD"):
        return False
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host


def _offered(request: web.Request) -> bytes:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    try:
        if scheme.lower() == "basic":
            return b64decode(credentials).partition(b":")[2]
        bearer = scheme.lower() == "bearer"
        return (credentials if bearer else request.query.get("token", "")).encode()
    except ValueError:
        return b""
