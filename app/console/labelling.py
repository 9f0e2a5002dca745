"""The pages on which an operator teaches: Review, Explain and Labels.

An action redirects to a page that only shows, so that Back and reload never act again.
"""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import parse_qsl, urlencode

from aiohttp import web

from askfew.app.console.explaining import Explainer, Note
from askfew.app.console.pages import Pages, read_code
from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Refused
from askfew.assistant.operations import review, teach
from askfew.assistant.operations.review import Case, Group
from askfew.assistant.operations.targets import Targets, has_words
from askfew.assistant.routing.bidding import Bidder
from askfew.channels.requests import read_body
from askfew.policies.routing.decision import MAX_TEXT, Target
from askfew.policies.routing.router import MAX_LABELS, PART_MEANINGS, Router
from askfew.policies.routing.rulings import Label, Ruling
from askfew.surveys.spelling import counted

PER_PAGE = 20
MOST_FOUND = 12
MOST_WORDINGS = 200
"""Of a group. The others show once these are settled."""
SUGGESTED, WORTH_SUGGESTING = 3, 0.1
LONGEST_SEARCH = 100

T = TypeVar("T")
Form = dict[str, str]


@dataclass(frozen=True)
class Paged(Generic[T]):
    items: Sequence[T]
    asked: str
    """The page's number, as the request gave it."""

    @property
    def pages(self) -> int:
        return max(math.ceil(len(self.items) / PER_PAGE), 1)

    @property
    def number(self) -> int:
        is_number = self.asked.isdecimal() and len(self.asked) < 9
        return min(max(int(self.asked), 1), self.pages) if is_number else 1

    @property
    def shown(self) -> Sequence[T]:
        return self.items[(self.number - 1) * PER_PAGE : self.number * PER_PAGE]


@dataclass(frozen=True)
class ShownGroup:
    group: Group
    cases: list[tuple[Case, Ruling | None]]
    """Each with the example or label that it disputes."""
    suggested: list[Target]
    """The router's likeliest entries, but for those that people turned down."""

    @classmethod
    def of(cls, group: Group, router: Router) -> "ShownGroup":
        cases = [(case, case.disputes(router)) for case in group.cases[:MOST_WORDINGS]]
        views = router.explain(group.query).items()
        likely = [Target(n, v.entry) for n, v in views if v.entry and v.chance >= WORTH_SUGGESTING]
        refused = {(doubt.skill, doubt.entry) for doubt in group.doubts}
        untried = [each for each in likely if (each.skill, each.entry) not in refused]
        return cls(group, cases, untried[:SUGGESTED])


class LabellingPages:
    def __init__(self, assistant: Assistant, bidder: Bidder, pages: Pages) -> None:
        self._assistant, self._bidder, self._pages = assistant, bidder, pages
        self._replica, self._explainer = bidder.router, Explainer(assistant, bidder)

    def mount(self, app: web.Application) -> None:
        app.router.add_get("/console/review", self.review)
        app.router.add_post("/console/review", self.settle)
        app.router.add_post("/console/find", self.find)
        for add in (app.router.add_get, app.router.add_post):
            add("/console/explain", self.explain)
            add("/console/labels", self.labels)

    async def review(self, request: web.Request) -> web.Response:
        groups = await review.groups(self._assistant, self._replica.encoder)
        paged = Paged(groups, request.query.get("page", ""))
        # One at a time, so that turns get the router in between.
        shown = [await self._show(group) for group in paged.shown]
        return await self._page(request, "review", paged=paged, shown=shown)

    async def settle(self, request: web.Request) -> web.Response:
        fields = await _read_fields(request)
        form, ids = dict(fields), [value for name, value in fields if name == "id"]
        note = Note("", "Already settled.", "It had left the list, so nothing more was done.")
        if not ids:
            note = Note("warn", "Nothing is ticked.", "Tick at least one wording.")
        elif "skill" in form:
            target, keep = self._target(form), "keep" in form
            if texts := await review.assign(self._assistant, self._replica, ids, target, keep=keep):
                note = await self._explainer.outcome(texts, target)
        elif count := await review.dismiss(self._assistant, ids):
            note = Note("", "Dismissed.", f"{counted(count, 'wording')} left the list unlabelled.")
        query = urlencode({"page": form.get("page", "")[:9], "note": self._signed(note)})
        raise web.HTTPSeeOther(f"/console/review?{query}")

    async def explain(self, request: web.Request) -> web.Response:
        form = dict(await _read_fields(request))
        text = form.get("query", "").strip()[:MAX_TEXT]
        if text and "skill" in form and "note" not in request.query:
            target = self._target(form)
            await teach.add(self._assistant, self._replica, text, target)
            raise self._show_again(request, await self._explainer.outcome([text], target))
        explained = await self._explainer.explain(text) if text else None
        return await self._page(
            request, "explain", text=text, explained=explained, meanings=PART_MEANINGS
        )

    async def labels(self, request: web.Request) -> web.Response:
        form, labels = dict(await _read_fields(request)), await self._replica.consult(Router.labels)
        if "label" in form and "note" not in request.query:
            raise self._show_again(request, await self._change(form, labels))
        search, targets = form.get("search", "")[:MAX_TEXT], Targets.of(self._bidder)
        found = await asyncio.to_thread(_search, labels[::-1], search, targets)
        shown = {"search": search, "total": len(labels), "most": MAX_LABELS}
        paged = Paged(found, form.get("page", ""))
        return await self._page(request, "labels", paged=paged, target_of=teach.target_of, **shown)

    async def find(self, request: web.Request) -> web.Response:
        """The targets that a search finds, in a form that goes on with the one that was sent."""
        fields, targets = await _read_fields(request), Targets.of(self._bidder)
        search, origin = dict(fields).get("find", "")[:LONGEST_SEARCH], dict(fields).get("from")
        if origin not in ("review", "explain", "labels"):
            raise Refused("This form is not one of the console's. Load the page again.", 400)
        found, total = await asyncio.to_thread(targets.find, search, MOST_FOUND)
        shown = {"search": search, "found": found, "total": total}
        return await self._page(request, "find", origin=origin, fields=fields, **shown)

    async def _change(self, form: Form, labels: list[Label]) -> Note:
        matching = (label for label in reversed(labels) if label.id == form["label"])
        if not (label := await asyncio.to_thread(next, matching, None)):
            return Note("", "Already gone.", "That label had been removed, or had expired.")
        if "skill" not in form:
            await teach.remove(self._assistant, label)
            explained = await self._explainer.explain(label.text)
            return Note("", "Removed.", f"For that query, the assistant now {explained.happens}.")
        target = self._target(form)
        await teach.correct(self._assistant, label, target)
        return await self._explainer.outcome([label.text], target)

    async def _show(self, group: Group) -> ShownGroup:
        return await self._replica.consult(lambda router: ShownGroup.of(group, router))

    async def _page(self, request: web.Request, name: str, **values: object) -> web.Response:
        text = self._assistant.signer.verify("note", request.query.get("note", ""))
        note, targets = text and Note(*text.split("\n", 2)), Targets.of(self._bidder)
        return await self._pages.show(name, note=note, targets=targets, now=time.time(), **values)

    def _target(self, form: Form) -> Target | None:
        target = read_code(form["skill"])
        if target and target not in Targets.of(self._bidder):
            raise Refused("That skill or entry is not in the config. Load the page again.", 400)
        return target

    def _show_again(self, request: web.Request, note: Note) -> web.HTTPException:
        """The browser sends the same body there, which keeps its query or search out of the URL."""
        return web.HTTPTemporaryRedirect(f"{request.path}?note={self._signed(note)}")

    def _signed(self, note: Note) -> str:
        return self._assistant.signer.sign("note", "\n".join(note))


async def _read_fields(request: web.Request) -> list[tuple[str, str]]:
    return parse_qsl((await read_body(request)).decode(errors="replace"))


def _search(labels: list[Label], search: str, targets: Targets) -> list[Label]:
    def words(label: Label) -> str:
        return f"{label.text.casefold()} {targets.words(teach.target_of(label))}"

    return [label for label in labels if has_words(words(label), search)] if search else labels
