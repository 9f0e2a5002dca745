"""The page and the one script that browsers fetch, put together from the files in static/."""

import hashlib
import html
import json
import re
from collections.abc import Mapping
from importlib.resources import files
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from askfew.assistant.config.widget import WidgetSettings

SOURCES = ("markup.js", "servers.js", "conversation.js", "choices.js", "chat.js")


def page(settings: WidgetSettings) -> Handler:
    text = Template(_read("page.html")).substitute(
        language=html.escape(settings.language),
        title=html.escape(settings.phrases.title),
        accent=settings.accent.removeprefix("#"),
    )
    policy = (
        "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors 'self' {' '.join(settings.origins)}"
    )
    return _serving(text, "text/html", {"Content-Security-Policy": policy.strip()})


def script(settings: WidgetSettings) -> Handler:
    """The script needs no other file, so a copy of it can be hosted anywhere."""
    looks = settings.model_dump_json(include={"accent", "theme", "language", "phrases"})
    parts = [
        '"use strict";',
        f"const SETTINGS = {looks};",
        f"const STYLES = {json.dumps(_compact('chat.css'))};",
        *map(_compact, SOURCES),
    ]
    text = "(() => {\n" + "\n".join(parts) + "})();\n"
    return _serving(text, "text/javascript", {"Cross-Origin-Resource-Policy": "cross-origin"})


def _read(name: str) -> str:
    return files("askfew.channels.widget").joinpath("static", name).read_text(encoding="utf-8")


def _compact(name: str) -> str:
    """Without indentation, and without the lines that are only a comment."""
    return re.sub(r"(?m)^ *(//.*\n|/\*.*\*/\n)?", "", _read(name))


def _serving(text: str, content_type: str, headers: Mapping[str, str]) -> Handler:
    """Browsers check their copy at each visit, so a changed setting shows at once."""
    version = hashlib.sha256(f"{text}{headers}".encode()).hexdigest()[:16]
    headers = {
        **headers,
        "Cache-Control": "no-cache",
        "ETag": f'"{version}"',
        "X-Content-Type-Options": "nosniff",
    }

    async def serve(request: web.Request) -> web.Response:
        if any(tag.value == version for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        response = web.Response(text=text, content_type=content_type, headers=headers)
        response.enable_compression()
        return response

    return serve
