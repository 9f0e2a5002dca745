"""Results that are owed while the config changes, and receivers that take their time."""

import asyncio
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.faults.rig import START
from tests.support.assistants import eventually
from tests.support.redis_servers import PATIENCE, files_holding

pytestmark = pytest.mark.faults


class Tickets:
    def __init__(self):
        self.status, self.seconds, self.accepted = 500, 0, []

    async def receive(self, request):
        if (status := self.status) == 204:
            token = request.headers.get("Authorization")
            self.accepted.append((request.path_qs, token, (await request.json())["sender"]))
        await asyncio.sleep(self.seconds)
        return web.Response(status=status)


@pytest.fixture
async def tickets(site, redis, stack):
    tickets, app = Tickets(), web.Application()
    app.router.add_post("/{name}", tickets.receive)
    tickets.url = str((await stack.enter_async_context(TestServer(app))).make_url("/"))
    site.env["HOOK_TOKEN"] = "sesame"
    then = {"webhook": tickets.url + "hook", "token_env": "HOOK_TOKEN"}
    site.config["questionnaires"]["numbers"]["on_finish"] = then
    return tickets


async def finish_a_run(site):
    replica = await site.serve()
    await replica.say("ada", START)
    await replica.finish("ada", 1, 2, 3, 4)
    return replica


async def until_nothing_is_owed(site):
    async with site.store() as store:

        async def settled():
            return not await store.reminders.owed()

        await eventually(settled, PATIENCE)


@pytest.mark.parametrize(
    ("path", "change"),
    [
        ("hook", "remove"),
        ("hook?key=sesame", "rename and edit"),
        ("hook", "rename what the first release served"),
    ],
)
async def test_what_is_owed_outlasts_its_questionnaires_name(site, redis, tickets, path, change):
    questionnaires = site.config["questionnaires"]
    questionnaires["numbers"]["on_finish"]["webhook"] = tickets.url + path
    questionnaires["other"] = questionnaires["numbers"] | {
        "on_finish": {"webhook": tickets.url + "other"}
    }
    await (await finish_a_run(site)).stop()

    entry = questionnaires.pop("numbers")
    if "rename" in change:
        questionnaires["figures"] = entry
    if "edit" in change:
        form = site.folder / "numbers" / "questionnaire.yml"
        form.write_text(json.dumps(json.loads(form.read_text()) | {"budget": 3}))
    if "first release" in change:
        assert await redis.call("DEL", "askfew:{shared}:receiver:numbers")
    tickets.status = 204
    await site.serve()
    await until_nothing_is_owed(site)
    assert tickets.accepted == [(f"/{path}", "Bearer sesame", "rest:ada")]
    assert files_holding(redis.folder, "sesame") == []


async def test_an_address_that_was_edited_in_redis_gets_nothing(site, redis, tickets):
    await (await finish_a_run(site)).stop()
    key = "askfew:{shared}:receiver:numbers"
    await redis.call("SET", key, (await redis.call("GET", key)).replace(b"/hook", b"/mine"))
    del site.config["questionnaires"]["numbers"]
    tickets.status = 204
    await site.serve()
    await eventually(lambda: "no known address" in site.log, PATIENCE)
    assert tickets.accepted == []


async def test_a_receiver_that_takes_longer_than_a_claim_gets_one_copy(site, tickets):
    tickets.status, tickets.seconds = 204, 25
    await site.serve()
    await finish_a_run(site)
    await until_nothing_is_owed(site)
    assert len(tickets.accepted) == 1
