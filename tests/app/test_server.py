import asyncio
import json

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.assistants import Person, eventually

REST = "/webhooks/rest/webhook"
HELLO = {"sender": "a", "message": ""}
BROWSER = "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/140.0"


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


async def say(http, server, message, **fields):
    body = {"sender": "a", "message": message, **fields}
    return await (await http.post(server.public + REST, json=body)).json()


async def test_a_questionnaire_through_the_rest_channel(http, server):
    [question] = await say(http, server, '/start_questionnaire{"name": "triage"}')
    assert question["recipient_id"] == "a"
    assert question["buttons"][0]["payload"].startswith("/answer")
    await say(http, server, question["buttons"][0]["payload"])
    [closing] = await say(http, server, "8")
    assert closing["text"].startswith("worn out")

    run = closing["custom"]["askfew_result"]["run"]
    for given, status in [((run, "Mars"), 400), (("00", "charger"), 404), ((run, " Charger"), 200)]:
        body = dict(zip(("run", "outcome"), given, strict=True))
        assert (await http.post(server.private + "/outcomes", json=body)).status == status
    assert (await server.assistant.store.archive.run(run)).truth == "charger"


async def test_a_rest_caller_cannot_name_another_channels_conversation(http, server):
    await Person(server.assistant, "slack:T1:U1").start()
    [reply] = await say(http, server, "", sender="slack:T1:U1")
    assert reply["text"] == server.assistant.settings.phrases.greeting


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b"\xff\xfe", 400),
        (b'{"sender": "a"}', 400),
        (b'{"sender": "", "message": "x"}', 400),
        (b'{"sender": "a", "message": "\\ud800"}', 400),
        (b'{"sender": "a", "message": "x", "metadata": {"a": ' + b"[" * 30_000, 400),
        (json.dumps({"sender": "a" * 600, "message": "x"}).encode(), 400),
        (json.dumps({"sender": "a", "message": "x" * 5000}).encode(), 413),
        (b" " * 100_000, 413),
    ],
    ids=range(10),
)
async def test_a_malformed_request_gets_a_4xx(http, server, body, status):
    response = await http.post(server.public + REST, data=body)
    assert response.status == status
    assert "error" in await response.json()


@pytest.mark.parametrize(
    ("limit", "senders"),
    [("sender_messages", "aaa"), ("address_requests", "aba"), ("address_conversations", "aabc")],
)
async def test_the_last_request_is_past_the_rate(http, open_server, limit, senders):
    server = await open_server(limits={limit: 2})
    bodies = [HELLO | {"sender": sender} for sender in senders]
    statuses = [(await http.post(server.public + REST, json=body)).status for body in bodies]
    assert statuses == [200] * (len(senders) - 1) + [429]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-Forwarded-For": "192.0.2.1"}, 401),
        ({"Host": "bot.example.com"}, 401),
        ({"Origin": "https://example.com"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
async def test_with_no_token_only_local_programs_get_in(http, server, headers, status):
    for url in (server.public + REST, server.private + "/webhook"):
        assert (await http.post(url, json=HELLO, headers=headers)).status == status


async def test_a_public_url_closes_rest_and_the_private_port(http, open_server):
    server = await open_server(public_url="https://bot.example.com")
    assert (await http.post(server.public + REST, json=HELLO)).status == 401
    assert (await http.get(server.private + "/actions")).status == 401
    assert (await http.get(server.private + "/health")).status == 200
    assert (await http.get(server.public + "/")).status == 200


async def test_the_token_may_come_in_three_ways(http, open_server, monkeypatch):
    monkeypatch.setenv("ASKFEW_TOKEN", "sesame")
    url = (await open_server()).private + "/actions"
    for token, status in [("sesame", 200), ("sésame", 401), ("", 401)]:
        basic = aiohttp.encode_basic_auth("anyone", token)
        assert (await http.get(url, params={"token": token})).status == status
        for header in (f"Bearer {token}", basic):
            assert (await http.get(url, headers={"Authorization": header})).status == status


@pytest.mark.parametrize(
    ("method", "agent", "counts"),
    [
        ("GET", BROWSER, True),
        ("HEAD", BROWSER, False),
        ("GET", "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)", False),
        ("GET", "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5", False),
        ("GET", "Mozilla/5.0 (compatible; Discordbot/2.0)", False),
    ],
)
async def test_only_a_browsers_visit_counts_as_a_click(http, server, method, agent, counts):
    link = (await say(http, server, "when is payday"))[0]["text"].split()[-1]
    headers = {"User-Agent": agent}
    response = await http.request(method, link, headers=headers, allow_redirects=False)
    assert response.headers["Location"] == "https://example.com/payday"
    await say(http, server, "")
    assert (("links", "payroll", "followed") in server.assistant.store.tallies.totals) == counts


async def test_the_redirect_goes_only_where_we_signed(http, server):
    link = (await say(http, server, "when is payday"))[0]["text"].split()[-1]
    other_purpose = server.assistant.signer.sign("widget", "a b c https://example.com")
    for forged in (link.replace("/go/", "/go/A"), link[:-1], f"{server.public}/go/{other_purpose}"):
        assert (await http.get(forged, allow_redirects=False)).status == 404


async def test_a_webhook_is_retried_until_it_is_delivered(open_assistant, stack, monkeypatch):
    calls = []

    async def receive(request):
        calls.append((request.headers, await request.json()))
        return web.Response(status=500 if len(calls) == 1 else 204)

    app = web.Application()
    app.router.add_post("/", receive)
    receiver = await stack.enter_async_context(TestServer(app))
    monkeypatch.setenv("HOOK_TOKEN", "sesame")
    then = {"webhook": str(receiver.make_url("/")), "token_env": "HOOK_TOKEN"}
    assistant = await open_assistant(
        questionnaires={"triage": {"path": "triage", "on_finish": then}}
    )
    person = Person(assistant)
    await person.start()
    await person.say("yes")
    await person.say("8")

    await eventually(lambda: len(calls) == 2)
    headers, body = calls[1]
    assert headers["Authorization"] == "Bearer sesame"
    assert headers["Idempotency-Key"] == body["result"]["run"] == person.turn.result.run
    assert body["result"]["answers"] == {"powers_on": "yes", "age": 8}
    await asyncio.sleep(0.1)
    assert not await assistant.store.database.keys(f"{assistant.settings.namespace}:*:delivery:*")
