import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.browser import browser, page, shows  # noqa: F401

HOSTILE_STYLES = "* { color: red !important; font-size: 40px !important } button { display: none }"


@pytest.fixture
def open_site(stack):
    """Start a customer's site. Its page, with a strict policy, holds what `.body` is set to."""

    async def open():
        async def home(request):
            policy = "style-src 'self'; require-trusted-types-for 'script'"
            text = (
                '<!doctype html><html lang="en"><title>Shop</title><link rel="icon" href="data:,">'
                f'<link rel="stylesheet" href="/site.css"><main><h1>Shop</h1></main>{site.body}'
            )
            headers = {"Content-Security-Policy": policy}
            return web.Response(text=text, content_type="text/html", headers=headers)

        async def styles(_):
            return web.Response(text=HOSTILE_STYLES, content_type="text/css")

        app = web.Application()
        app.add_routes([web.get("/", home), web.get("/site.css", styles)])
        site = await stack.enter_async_context(TestServer(app))
        site.origin, site.body = str(site.make_url("").origin()), ""
        return site

    return open


@pytest.fixture
def visit(page, open_server):  # noqa: F811
    async def visit(**sections):
        server = await open_server(**sections)
        await page.goto(server.public)
        await shows(page, "Hello!")
        return server

    return visit


@pytest.fixture
def embed(page, open_server, open_site):  # noqa: F811
    async def embed(attributes="", listed=True, **widget):
        site = await open_site()
        widget["origins"] = [site.origin] * listed
        server = await open_server(channels={"widget": widget})
        site.body = f'<script src="{server.public}/widget/widget.js" async {attributes}></script>'
        await page.goto(site.origin)
        return site, server

    return embed
