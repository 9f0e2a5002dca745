import asyncio
import gzip
import math
import time
from email.utils import formatdate

import pytest
from aiohttp import web

from askfew.inputs.errors import UserError
from askfew.skills import Answer, Bid, Request
from askfew.skills.sanitising import MAX_NEW_INTENTS
from askfew.skills.values import SkillFailed
from tests.support.assistants import eventually
from tests.support.rasa import free_port
from tests.support.skills import hang, status

WELL = {"/bid": {"intent": "book", "confidence": 0.8}, "/answer": {"text": "Booked."}}
ASK = Request("book a flight", "c1")


async def http(stage, routes=(), **options):
    return {"kind": "http", "url": await stage.serve(WELL | dict(routes)), **options}


async def failure_of(panel, name="bot", source=""):
    with pytest.raises(SkillFailed) as raised:
        await panel.answer(name, ASK, source)
    return raised.value


async def test_a_skill_bids_then_answers_and_gets_its_context_back(stage):
    bodies = []

    async def answer(request):
        bodies.append(await request.json())
        buttons = [{"title": "Oslo", "payload": "city:1"}, "Rome"]
        extras = {"link": "https://example.com/a", "keep": True, "context": {"step": 1}}
        return web.json_response({"text": "Where to?", "buttons": buttons, **extras})

    panel = await stage.panel(bot=await http(stage, {"/answer": answer}))
    assert (await panel.bids("fly", ["bot", "a questionnaire"])).bids == {"bot": Bid("book", 0.8)}
    assert bodies == []

    first = await panel.answer("bot", ASK)
    buttons = (("Oslo", "city:1"), ("Rome", "Rome"))
    assert first == Answer("Where to?", "https://example.com/a", buttons, True, first.context)
    await panel.answer("bot", Request("city:1", "c1", first.context))
    assert bodies == [
        {"text": "book a flight", "conversation": "c1"},
        {"text": "city:1", "conversation": "c1", "context": {"step": 1}},
    ]


async def test_a_skill_without_the_bid_route_bids_from_its_examples(stage):
    config = await http(stage, {"/bid": status(404)}, examples=["book me a flight"])
    panel = await stage.panel(bot=config)
    near, far = [(await panel.bids(text)).bids["bot"] for text in ("book flights", "payday")]
    assert near.confidence > 0.3 > far.confidence


async def test_a_hung_and_a_dead_skill_soon_cost_no_time(stage):
    stuck = asyncio.Event()

    async def bid(request):
        return await hang(request) if stuck.is_set() else web.json_response({})

    panel = await stage.panel(
        one=await http(stage),
        two=await http(stage),
        hung=await http(stage, {"/bid": bid}, bid_timeout=0.5),
        dead={"kind": "http", "url": f"http://127.0.0.1:{free_port()}"},
    )
    stuck.set()
    first = await panel.bids("fly")
    assert (list(first.bids), first.failed) == (["one", "two"], {"hung", "dead"})
    await eventually(lambda: panel.available() == ["one", "two"])

    # With only these two to ask, the call ends without ever yielding to the event loop.
    with pytest.raises(StopIteration) as finished:
        panel.bids("fly", ["hung", "dead"]).send(None)
    assert finished.value.value.failed == {"hung", "dead"}
    assert not (await failure_of(panel, "hung")).may_have_acted


async def test_a_skill_that_starts_late_is_found_with_no_turn_taken(stage):
    port = free_port()
    panel = await stage.panel(bot={"kind": "http", "url": f"http://127.0.0.1:{port}"})
    assert panel.breakers() == {"bot": "open"}
    [problem] = await panel.check()
    assert "cannot be reached" in problem and "Start it" in problem

    await stage.serve(WELL, port)
    await asyncio.wait_for(panel.recovered.wait(), 20)
    assert (panel.breakers(), await panel.check()) == ({"bot": "closed"}, [])


async def test_a_skill_that_bids_but_never_answers_is_rested(stage):
    panel = await stage.panel(bot=await http(stage, {"/answer": hang}, answer_timeout=0.05))
    for source in "abc":
        assert (await failure_of(panel, source=source)).may_have_acted
    await asyncio.sleep(0.1)
    assert panel.available() == []


@pytest.mark.parametrize(
    ("reply", "may_have_acted"),
    [
        (status(404), False),
        (status(429), False),
        (status(503), False),
        (status(307, headers={"Location": "/bid"}), False),
        (status(500), True),
        (status(200, text="<html>"), True),
        (status(200, body=b"\xff\xfe\xfa"), True),
        (status(200, text="[" * 100_000), True),
        (status(200, body=gzip.compress(b" " * 10**7), headers={"Content-Encoding": "gzip"}), True),
        ({"text": "x" * 2_000_000}, True),
        ({"text": " "}, True),
        ({"text": "hi", "context": "x" * 20_000}, True),
        ([], True),
    ],
)
async def test_a_bad_reply_says_whether_the_skill_may_have_acted(stage, reply, may_have_acted):
    panel = await stage.panel(bot=await http(stage, {"/answer": reply}))
    assert (await failure_of(panel)).may_have_acted == may_have_acted
    assert panel.available() == ["bot"]


@pytest.mark.parametrize("confidence", [math.nan, math.inf, -0.1, 87, 10**400, "high", [1], None])
async def test_a_senseless_confidence_counts_as_none(stage, confidence):
    config = await http(stage, {"/bid": {"intent": "book", "confidence": confidence}})
    assert (await (await stage.panel(bot=config)).bids("fly")).bids == {"bot": Bid("book")}


async def test_a_new_intent_on_every_call_runs_out(stage):
    async def bid(request):
        return web.json_response({"intent": (await request.json())["text"], "confidence": 0.5})

    panel = await stage.panel(bot=await http(stage, {"/bid": bid}))
    bids = [(await panel.bids(str(n))).bids["bot"] for n in range(MAX_NEW_INTENTS + 5)]
    assert len({bid.intent for bid in bids} - {None}) == MAX_NEW_INTENTS
    assert bids[-1] == Bid(None, 0.5)


async def test_secrets_come_from_the_environment_and_stay_out_of_messages(
    stage, monkeypatch, caplog
):
    seen = []

    async def bid(request):
        seen.append((request.headers["Authorization"], request.headers["X-Key"], request.cookies))
        return web.Response(status=401, text="s3cret", headers={"Set-Cookie": "user=ann"})

    config = await http(
        stage, {"/bid": bid}, token_env="BOT_TOKEN", headers_env={"X-Key": "BOT_KEY"}
    )
    config["url"] = config["url"].replace("127.0.0.1", "localhost") + "?code=s3cret"
    monkeypatch.setenv("BOT_KEY", "k")
    with pytest.raises(UserError, match=r"`bot`.*BOT_TOKEN"):
        await stage.panel(bot=config)

    monkeypatch.setenv("BOT_TOKEN", "s3cret\n")
    [problem] = await (await stage.panel(bot=config)).check()
    assert seen == [("Bearer s3cret", "k", {})] * 2
    assert "token_env" in problem and "s3cret" not in problem + caplog.text


async def test_a_bid_that_hangs_on_one_text_leaves_the_skill_on(stage):
    async def bid(request):
        stuck = (await request.json())["text"] == "poison"
        return await hang(request) if stuck else web.json_response({})

    panel = await stage.panel(bot=await http(stage, {"/bid": bid}, bid_timeout=0.3))
    for _ in range(4):
        assert (await panel.bids("poison", source="ann")).failed == {"bot"}
        assert not (await panel.bids("fly", source="bob")).failed


@pytest.mark.parametrize(
    ("code", "after", "calls", "pause"),
    [
        (429, "1", 2, 1),
        (503, lambda: formatdate(time.time() + 2, usegmt=True), 2, 0.9),
        (429, "soon", 2, 0.2),
        (429, "nan", 2, 0.2),
        (429, "3600", 1, 0),
        (500, "1", 1, 0),
        (400, "1", 1, 0),
    ],
)
async def test_one_retry_where_it_is_safe_and_in_time(stage, code, after, calls, pause):
    times = []

    async def answer(request):
        times.append(time.monotonic())
        header = after() if callable(after) else after
        return web.Response(status=code, headers={"Retry-After": header})

    await failure_of(await stage.panel(bot=await http(stage, {"/answer": answer})))
    assert len(times) == calls and times[-1] - times[0] >= pause


@pytest.mark.parametrize(
    ("path", "query", "sent"),
    [
        ("/a%2Fb/%7e%3A/", "?sig=x%2Fy%2B%3D&flag", "/a%2Fb/%7e%3A/bid?sig=x%2Fy%2B%3D&flag"),
        ("/é 100%", "?q=a+b#top", "/%C3%A9%20100%25/bid?q=a+b"),
    ],
)
async def test_an_address_is_sent_as_given(stage, path, query, sent):
    seen = []

    async def anything(request):
        seen.append(request.raw_path)
        return web.json_response({})

    url = await stage.serve({"/{path:.*}": anything})
    await stage.panel(bot={"kind": "http", "url": url + path + query})
    assert seen == [sent]
