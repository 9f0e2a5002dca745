"""GET /metrics."""

import asyncio
from collections.abc import Mapping

from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.policies.routing.learner import SkillHealth
from askfew.policies.routing.router import Router


def mount(app: web.Application, assistant: Assistant) -> None:
    async def metrics(_: web.Request) -> web.Response:
        health = await assistant.learner.consult(Router.health) if assistant.learner else {}
        return await asyncio.to_thread(_respond, assistant, health)

    app.router.add_get("/metrics", metrics)


def _respond(assistant: Assistant, health: Mapping[str, SkillHealth]) -> web.Response:
    from askfew.app.scrape import Scrape  # The Prometheus client would slow every start.

    return Scrape(assistant, health).response()
