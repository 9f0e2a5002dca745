import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.browser import browser, page  # noqa: F401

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
