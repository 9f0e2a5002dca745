"""Reading the console as an operator does."""

import html
import json
import re
from dataclasses import dataclass, field

import aiohttp
import pytest

from tests.support.assistants import FAQS, Person


class Page(str):
    """HTML."""

    @property
    def text(self):
        body = re.sub(r"<(style|script|svg)\b.*?</\1>", "", self, flags=re.DOTALL)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())

    def values(self, name):
        """Of the fields and buttons with this name."""
        return [*map(html.unescape, re.findall(rf'name="{name}" value="([^"]*)"', self))]

    def row(self, heading):
        """The other cells of the first row of a table that starts so."""
        for row in re.findall(r"<tr>(.*?)</tr>", self, flags=re.DOTALL):
            first, *cells = (Page(cell).text for cell in re.split(r"</t[dh]>", row)[:-1])
            if first.startswith(heading):
                return cells
        pytest.fail(f"No row starts with {heading!r}")


@dataclass
class Operator:
    http: aiohttp.ClientSession
    server: object
    urls: list = field(default_factory=list)

    async def open(self, path="/console"):
        await self.server.assistant.maintenance.flush_tallies()
        return await self._read(await self.http.get(self.server.private + path))

    async def post(self, path, **form):
        """A list stands for a field that is repeated."""
        lists = {name: each if isinstance(each, list) else [each] for name, each in form.items()}
        fields = [(name, value) for name, values in lists.items() for value in values]
        return await self._read(await self.http.post(self.server.private + path, data=fields))

    async def _read(self, response):
        assert response.status == 200
        self.urls += [str(each.url) for each in (*response.history, response)]
        return Page(await response.text())


@pytest.fixture
def open_console(stack, open_server):
    """As `open_server`, but gives its Operator."""

    async def open(**sections):
        server = await open_server(**sections)
        return Operator(await stack.enter_async_context(aiohttp.ClientSession()), server)

    return open


def with_entries(folder, more=0):
    """Config sections in which Payroll has a second entry, and as many `more` as asked for."""
    payslip = {"examples": ["my payslip", "payslip copy"], "answer": "Payslips are online."}
    others = {f"form_{n}": {"examples": [f"form {n}"], "answer": "No."} for n in range(more)}
    entries = FAQS["payroll"] | {"payslip": payslip} | others
    (folder / "entries.yml").write_text(json.dumps({"intents": entries}))
    paths = {"payroll": "entries.yml", "travel": "travel.yml"}
    return {"skills": {name: {"kind": "faq", "path": path} for name, path in paths.items()}}


async def rate(assistant, text, stars, sender="rest:a"):
    person = Person(assistant, sender)
    await person.say(text)
    await person.click("★" * stars)


async def finish(assistant, sender, *answers):
    """Go through the triage, and return the finished run."""
    person = Person(assistant, sender)
    await person.start()
    for answer in answers:
        await person.say(answer)
    return await assistant.store.archive.run(person.turn.result.run)
