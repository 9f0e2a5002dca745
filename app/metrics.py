"""GET /metrics."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.policies.routing.learner import SkillHealth
from askfew.store.connection import StoreDown
from askfew.store.store import Backlog

REDIS_SECONDS = 2


def mount(app: web.Application, assistant: Assistant) -> None:
    async def metrics(_: web.Request) -> web.Response:
        health = await assistant.monitor.skill_health()
        backlog = None
        with suppress(StoreDown, TimeoutError):
            backlog = await asyncio.wait_for(assistant.monitor.backlog(), REDIS_SECONDS)
        return await asyncio.to_thread(_respond, assistant, health, backlog)

    app.router.add_get("/metrics", metrics)


def _respond(
    assistant: Assistant, health: Mapping[str, SkillHealth], backlog: Backlog | None
) -> web.Response:
    from askfew.app.scrape import Scrape  # The Prometheus client would slow every start.

    return Scrape(assistant, health, backlog).response()
