"""Skills over servers on loopback, for the tests of skills."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import TypeAdapter

from askfew.policies.routing.decision import Query
from askfew.skills.config import SkillConfig
from askfew.skills.skill_set import SkillSet


class SkillHarness:
    """Starts servers and skill sets, and stops them when the test ends."""

    def __init__(self, stack, folder):
        self.stack, self.folder = stack, folder

    async def serve(self, routes, port=None):
        """Serve {path: reply}, where a reply is a handler or plain JSON. Returns the address."""
        app = web.Application()
        for path, reply in routes.items():
            app.router.add_route("*", path, reply if callable(reply) else _always(reply))
        server = await self.stack.enter_async_context(TestServer(app, port=port))
        return str(server.make_url(""))

    async def open(self, **skills):
        adapter = TypeAdapter(dict[str, SkillConfig])
        configs = adapter.validate_python(skills, context={"folder": self.folder})
        return await self.stack.enter_async_context(SkillSet.open(configs))


def _always(reply):
    async def handler(request):
        return web.json_response(reply)

    return handler


def status(code, **options):
    async def handler(request):
        return web.Response(status=code, **options)

    return handler


async def hang(request):
    await asyncio.Event().wait()


@pytest.fixture
async def harness(tmp_path):
    async with AsyncExitStack() as stack:
        yield SkillHarness(stack, tmp_path)


def unembedded(text):
    """A query for skills that read only its text."""
    return Query(text, b"", "")


def write_pages(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder
