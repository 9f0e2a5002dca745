from unittest.mock import Mock

import pytest
from aiohttp import ClientSession

from askfew.channels.widget.refusals import RefusalLog
from askfew.inputs.errors import UserError
from tests.support.forms import START

SITE = "https://www.example.com"


@pytest.fixture
def visit(stack, open_server):
    async def visit(widget=(), **sections):
        channels = {"widget": {"origins": [f"{SITE.upper()}:443/"], **dict(widget)}}
        server = await open_server(channels=channels, **sections)
        return await stack.enter_async_context(ClientSession(server.public))

    return visit


async def start(http):
    return (await (await http.post("/widget/conversations")).json())["conversation"]


def say(http, conversation, text, id="1", **options):
    body = {"conversation": conversation, "id": id, "text": text}
    return http.post("/widget/messages", json=body, **options)


async def test_the_whole_widget_is_under_30_kb_and_is_cached(visit):
    http = await visit()
    script = await http.get("/widget/widget.js")
    assert len(await script.read()) < 30_000
    again = await http.get("/widget/widget.js", headers={"If-None-Match": script.headers["ETag"]})
    assert again.status == 304


async def test_the_page_escapes_its_title_and_names_who_may_frame_it(visit):
    page = await (await visit({"phrases": {"title": "<b>$help"}})).get("/")
    assert "<title>&lt;b&gt;$help</title>" in await page.text()
    assert page.headers["Content-Security-Policy"].endswith(f"frame-ancestors 'self' {SITE}")


async def test_a_message_sent_twice_is_taken_once(visit):
    http = await visit()
    conversation = await start(http)
    await say(http, conversation, START % "triage")
    first, second = [await (await say(http, conversation, "no", id="2")).json() for _ in range(2)]
    assert first == second
    assert first["replies"][0]["prompt"]["step"] == 2


async def test_a_caller_cannot_choose_a_conversation(visit):
    http = await visit()
    name, signature = (await start(http)).split(".")
    for forged in ("", "slack:T1:U1", name, f"{name[::-1]}.{signature}"):
        assert (await say(http, forged, "hello")).status == 401


@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
async def test_only_listed_sites_are_let_in(visit, method):
    http = await visit()
    for origin in (SITE, f"{SITE}.example.net", "http://www.example.com", "null"):
        response = await http.request(method, "/widget/conversations", headers={"Origin": origin})
        allowed = response.headers.get("Access-Control-Allow-Origin")
        refused = (403, "*" if method == "POST" else None)
        assert (
            (response.ok and allowed == SITE)
            if origin == SITE
            else (response.status, allowed) == refused
        )


async def test_unlisted_sites_are_logged_within_bounds(visit, caplog):
    http = await visit()
    for number in [0, 0, *range(50)]:
        origin = f"https://{number}.example\u202e%s{'x' * 500}"
        await http.post("/widget/conversations", headers={"Origin": origin})
    lines = [line for line in caplog.messages if "channels.widget.origins" in line]
    assert len(set(lines)) == len(lines) == 20
    assert all(line.isascii() and len(line) < 250 for line in lines)


def test_the_log_of_refusals_starts_afresh_after_a_while(caplog):
    clock = Mock(return_value=0)
    refusals = RefusalLog(clock)
    for clock.return_value in (0, 599, 600):
        refusals.unlisted(SITE)
    assert len(caplog.messages) == 2


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:5080", 200),
        ("[::1]", 200),
        ("bot.example", 200),
        ("a.example", 403),
        ("a:b", 403),
    ],
)
async def test_a_name_pointed_at_loopback_does_not_pass_for_our_page(visit, host, status):
    http = await visit(public_url="http://bot.example/chat")
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert (await http.post("/widget/conversations", headers=headers)).status == status


async def test_an_embedding_site_can_read_why_it_was_refused(visit):
    http = await visit(limits={"address_conversations": 1})
    assert (await say(http, await start(http), "")).ok
    refused = await say(http, await start(http), "", headers={"Origin": SITE})
    assert (refused.status, refused.headers["Access-Control-Allow-Origin"]) == (429, SITE)
    refused = await say(http, await start(http), "x" * 70_000, headers={"Origin": SITE})
    assert (refused.status, refused.headers["Access-Control-Allow-Origin"]) == (413, SITE)


async def test_an_apology_is_an_error_so_that_the_question_stays(server, monkeypatch):
    monkeypatch.setattr(
        server.assistant.store.conversations, "transaction", Mock(side_effect=OSError)
    )
    async with ClientSession(server.public) as http:
        response = await say(http, await start(http), "hello")
        assert response.status == 503
        assert await response.json() == {"error": server.assistant.settings.phrases.sorry}


async def test_the_widget_can_be_turned_off(visit):
    http = await visit({"enabled": False})
    assert (await http.get("/")).status == (await http.post("/widget/conversations")).status == 404


@pytest.mark.parametrize(
    ("widget", "fix"),
    [
        ({"origins": ["*"]}, "no path or wildcard"),
        ({"origins": ["www.example.com"]}, "as https://example.com"),
        ({"accent": "red; top: 0"}, "colour in quotes"),
        ({"accent": None}, "colour in quotes"),
    ],
)
async def test_a_mistaken_setting_names_its_fix(visit, widget, fix):
    with pytest.raises(UserError, match=fix):
        await visit(widget)
