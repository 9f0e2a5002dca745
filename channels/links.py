"""The redirect behind tracked links. It goes only where we signed."""

import re

from aiohttp import web

from askfew.assistant.assistant import Assistant

PREVIEWER = re.compile(
    r"(?<!cu)bot\b|bot-|crawl|spider|preview|externalhit|whatsapp|embed|unfurl|proxy"
    r"|ms-?office|microsoft office",
    re.IGNORECASE,
)
HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}


def mount(app: web.Application, assistant: Assistant) -> None:
    async def redirect(request: web.Request) -> web.Response:
        token = request.match_info["token"]
        if not (url := await assistant.follow_link(token, counts=is_a_person(request))):
            raise web.HTTPNotFound(text="This link is not one of ours.")
        return web.Response(status=302, headers={"Location": url, **HEADERS})

    app.router.add_get("/go/{token}", redirect)


def is_a_person(request: web.Request) -> bool:
    """Whether this is a browser opening the link, and not a previewer or a prefetch."""
    headers = request.headers
    agent = headers.get("User-Agent", "")
    return (
        request.method == "GET"
        and agent.startswith("Mozilla/")
        and not PREVIEWER.search(agent)
        and headers.get("Sec-Fetch-Dest", "document") == "document"
        and not any(name in headers for name in ("Sec-Purpose", "Purpose", "X-Purpose"))
    )
