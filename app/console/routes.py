"""The console's addresses. Queries travel only in the bodies of requests, never in a URL."""

import asyncio
import time
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from aiohttp import web

from askfew.app.console.census import Census
from askfew.app.console.explaining import explain
from askfew.app.console.history import SPANS, History
from askfew.app.console.pages import page
from askfew.app.console.questionnaires import Funnel
from askfew.app.console.skills import SkillRow, Traffic
from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Refused
from askfew.assistant.operations import teach
from askfew.assistant.routing.bidding import Bidder
from askfew.assistant.turn_context import SIMULATED
from askfew.channels.requests import read_body
from askfew.policies.routing.decision import MAX_TEXT

CASES_PER_PAGE = 20


def mount(app: web.Application, assistant: Assistant) -> None:
    console = Console(assistant)
    app.on_cleanup.append(lambda _: console.census.close())
    for path in ("/", "/console/"):
        app.router.add_get(path, _to_console)
    app.router.add_get("/console", console.overview)
    app.router.add_get("/console/questionnaire", console.questionnaire)
    if assistant.bidder:
        routing = RoutingConsole(console, assistant.bidder)
        app.router.add_get("/console/skill", routing.skill)
        app.router.add_get("/console/review", routing.review)
        app.router.add_post("/console/review", routing.settle)
        app.router.add_get("/console/explain", routing.explain)
        app.router.add_post("/console/explain", routing.explain)


class Console:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant, self.census = assistant, Census(assistant.archive)

    async def overview(self, request: web.Request) -> web.Response:
        span, history = await self.history(request)
        catalogue = self.assistant.catalogue.items()
        return await self.page(
            "overview",
            span=span,
            history=history,
            traffic=Traffic(history),
            backlog=await self.assistant.monitor.backlog(),
            skills=await self.skills(history),
            funnels=[Funnel(name, versions.current, history) for name, versions in catalogue],
        )

    async def questionnaire(self, request: web.Request) -> web.Response:
        name = _named(request, self.assistant.catalogue)
        span, history = await self.history(request)
        return await self.page(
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
            for name, title in self.titles().items()
            if name in health
        }

    def titles(self) -> dict[str, str]:
        return self.assistant.bidder.titles() if self.assistant.bidder else {}

    async def page(self, name: str, **values: object) -> web.Response:
        settings, titles = self.assistant.settings, self.titles()
        return await page(
            f"{name}.html", page=name, router=settings.router, titles=titles, **values
        )


class RoutingConsole:
    """The pages that need a router."""

    def __init__(self, console: Console, bidder: Bidder) -> None:
        self._console, self._bidder, self._assistant = console, bidder, console.assistant

    async def skill(self, request: web.Request) -> web.Response:
        span, history = await self._console.history(request)
        skills = await self._console.skills(history)
        skill = skills[_named(request, skills)]
        return await self._console.page("skill", span=span, history=history, skill=skill)

    async def review(self, request: web.Request) -> web.Response:
        cases = await teach.cases(self._assistant)
        pages = [cases[n : n + CASES_PER_PAGE] for n in range(0, len(cases), CASES_PER_PAGE)]
        numbers = {str(number): number for number in range(1, len(pages) + 1)}
        number = numbers.get(request.query.get("page", ""), 1)
        shown = pages[number - 1] if pages else []
        disputes = await self._bidder.router.consult(
            lambda router: [case.disputes(router) for case in shown]
        )
        return await self._console.page(
            "review",
            pages=pages,
            number=number,
            shown=list(zip(shown, disputes, strict=True)),
            done=request.query.get("done"),
            skill=request.query.get("skill"),
            now=time.time(),
        )

    async def settle(self, request: web.Request) -> web.Response:
        form = await _read_form(request)
        skill = self._chosen_skill(form)
        found = await teach.settle(self._assistant, form.get("id", ""), skill, keep="keep" in form)
        done = "gone" if not found else "taught" if skill else "dismissed"
        shown = {"done": done, "skill": skill or "", "page": form.get("page", "")[:9]}
        raise web.HTTPSeeOther(f"/console/review?{urlencode(shown)}")

    async def explain(self, request: web.Request) -> web.Response:
        form = await _read_form(request) if request.method == "POST" else {}
        text, taught = form.get("query", "").strip()[:MAX_TEXT], self._chosen_skill(form)
        if text and taught:
            await teach.label(self._assistant, text, taught)
        explained = await explain(self._bidder, text) if text else None
        return await self._console.page("explain", text=text, explained=explained, taught=taught)

    def _chosen_skill(self, form: Mapping[str, str]) -> str | None:
        skill = form.get("skill") or None
        if skill and skill not in self._bidder.titles():
            raise Refused("That skill is not in the config. Load the page again.", 400)
        return skill


async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path("/console").with_query(request.query))


async def _read_form(request: web.Request) -> dict[str, str]:
    return dict(parse_qsl((await read_body(request)).decode(errors="replace")))


def _named(request: web.Request, known: Mapping[str, object]) -> str:
    if (name := request.query.get("name", "")) not in known:
        raise web.HTTPNotFound(text="The config has nothing of that name. /console lists it all.")
    return name
