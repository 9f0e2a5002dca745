"""Turning a template into a response that loads nothing else, and that no other site can frame."""

import asyncio
import hashlib
from base64 import b64encode
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from aiohttp import web
from markupsafe import Markup

from askfew.app.console import plots
from askfew.app.console.history import SPANS, share
from askfew.surveys import charts

if TYPE_CHECKING:
    from jinja2 import Environment


async def page(template: str, **values: object) -> web.Response:
    """Rendered on another thread, so that turns do not wait for it."""
    text = await asyncio.to_thread(lambda: _templates().get_template(template).render(values))
    return web.Response(text=text, content_type="text/html", headers=_headers())


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # It would slow every start.

    templates = Environment(
        loader=PackageLoader("askfew.app.console"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(style=_style(), script=_static("live.js"), SPANS=SPANS, share=share)
    templates.filters.update(
        number=plots.count,
        percent=plots.percent,
        duration=plots.duration,
        ago=plots.ago,
        sparkline=plots.sparkline,
    )
    return templates


@cache
def _headers() -> dict[str, str]:
    style, script = (
        b64encode(hashlib.sha256(text.encode()).digest()).decode()
        for text in (_style(), _static("live.js"))
    )
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; "
            "connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; "
            "frame-ancestors 'none'"
        ),
        "Cache-Control": "no-store",
        # With no-referrer, browsers would post our own forms from the origin "null".
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }


def _style() -> Markup:
    return charts.STYLE + _static("console.css")


def _static(name: str) -> Markup:
    return Markup(files("askfew.app.console").joinpath("static", name).read_text(encoding="utf-8"))
