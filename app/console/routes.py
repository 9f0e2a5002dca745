"""The console's addresses. Queries travel only in the bodies of requests, never in a URL."""

import asyncio
import time
from collections.abc import Mapping

from aiohttp import web

from askfew.app.console.census import Census
from askfew.app.console.history import SPANS, History
from askfew.app.console.labelling import LabellingPages
from askfew.app.console.pages import Pages
from askfew.app.console.questionnaires import Funnel
from askfew.app.console.skills import SkillRow, Traffic, worst
from askfew.assistant.assistant import Assistant
from askfew.assistant.turn_context import SIMULATED
from askfew.policies.routing.router import Router


def mount(app: web.Application, assistant: Assistant) -> None:
    console = Console(assistant)
    app.on_cleanup.append(lambda _: console.census.close())
    for path in ("/", "/console/"):
        app.router.add_get(path, _to_console)
    app.router.add_get("/console", console.overview)
    app.router.add_get("/console/questionnaire", console.questionnaire)
    if assistant.bidder:
        app.router.add_get("/console/skill", console.skill)
        LabellingPages(assistant, assistant.bidder, console.pages).mount(app)


class Console:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant, self.census = assistant, Census(assistant.archive)
        self.pages = Pages(assistant)

    async def overview(self, request: web.Request) -> web.Response:
        (span, history), router = await self.history(request), self.assistant.router
        catalogue, skills = self.assistant.catalogue.items(), await self.skills(history)
        return await self.pages.show(
            "overview",
            span=span,
            history=history,
            traffic=Traffic(history),
            backlog=await self.assistant.monitor.backlog(),
            skills=skills,
            trust=await router.consult(Router.trust) if router else {},
            worst=worst(skills.values()),
            funnels=[Funnel(name, versions.current, history) for name, versions in catalogue],
        )

    async def skill(self, request: web.Request) -> web.Response:
        span, history = await self.history(request)
        skills = await self.skills(history)
        skill = skills[_named(request, skills)]
        return await self.pages.show("skill", span=span, history=history, skill=skill)

    async def questionnaire(self, request: web.Request) -> web.Response:
        name = _named(request, self.assistant.catalogue)
        span, history = await self.history(request)
        return await self.pages.show(
            "questionnaire",
            span=span,
            history=history,
            funnel=Funnel(name, self.assistant.catalogue[name].current, history),
            census=await self.census.results(),
        )

    async def history(self, request: web.Request) -> tuple[str, History]:
        monitor = self.assistant.monitor
        if (name := request.query.get("span", "")) not in SPANS:
            name = "5m" if ("turn_seconds_sum", SIMULATED) in monitor.totals else "24h"
        span = SPANS[name]
        periods = await monitor.counts(span.period, span.start(time.time()))
        return name, await asyncio.to_thread(History, span, periods)

    async def skills(self, history: History) -> dict[str, SkillRow]:
        monitor = self.assistant.monitor
        health, down = await monitor.skill_health(), await monitor.open_breakers()
        return {
            name: SkillRow(name, title, health[name], down[name], Traffic(history, (name,)))
            for name, title in self.pages.titles().items()
            if name in health
        }


async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path("/console").with_query(request.query))


def _named(request: web.Request, known: Mapping[str, object]) -> str:
    if (name := request.query.get("name", "")) not in known:
        raise web.HTTPNotFound(text="The config has nothing of that name. /console lists it all.")
    return name
