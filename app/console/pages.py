"""Turning a template into a response that loads nothing else, and that no other site can frame."""

import asyncio
import hashlib
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from aiohttp import web
from markupsafe import Markup

from askfew.app.console import plots
from askfew.app.console.history import SPANS, share
from askfew.assistant.assistant import Assistant
from askfew.policies.routing.decision import Target
from askfew.surveys import charts
from askfew.surveys.spelling import counted

if TYPE_CHECKING:
    from jinja2 import Environment

NO_TARGET = "/"


@dataclass(frozen=True)
class Pages:
    assistant: Assistant

    def titles(self) -> dict[str, str]:
        return self.assistant.bidder.titles() if self.assistant.bidder else {}

    async def show(self, name: str, **values: object) -> web.Response:
        """Rendered on another thread, so that turns do not wait for it."""
        values |= {"page": name, "router": self.assistant.settings.router, "titles": self.titles()}
        text = await asyncio.to_thread(
            lambda: _templates().get_template(f"{name}.html").render(values)
        )
        return web.Response(text=text, content_type="text/html", headers=_headers())


def code(target: Target | None) -> str:
    """A target as a form's value. No skill has a slash in its name."""
    if target is None:
        return NO_TARGET
    return target.skill if target.entry is None else f"{target.skill}/{target.entry}"


def read_code(value: str) -> Target | None:
    return None if value == NO_TARGET else Target(*value.split("/", 1))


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
    templates.globals.update(style=_style(), script=_script(), SPANS=SPANS, Target=Target)
    templates.globals.update(share=share, wilson=plots.wilson)
    templates.filters.update(
        number=plots.count,
        percent=plots.percent,
        duration=plots.duration,
        ago=plots.ago,
        sparkline=plots.sparkline,
        code=code,
        counted=lambda number, noun: counted(round(number), noun),
    )
    return templates


@cache
def _headers() -> dict[str, str]:
    style, script = (
        b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (_style(), _script())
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


def _script() -> Markup:
    return _static("live.js") + _static("forms.js")


def _static(name: str) -> Markup:
    return Markup(files("askfew.app.console").joinpath("static", name).read_text(encoding="utf-8"))
