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
from tests.support.skills import hang, status, unembedded

WELL = {"/bid": {"intent": "book", "confidence": 0.8}, "/answer": {"text": "Booked."}}
ASK = Request("book a flight", "c1")


async def http(harness, routes=(), **options):
    return {"kind": "http", "url": await harness.serve(WELL | dict(routes)), **options}


async def failure_of(skills, name="bot", source=""):
    with pytest.raises(SkillFailed) as raised:
        await skills.answer(name, ASK, source)
    return raised.value


async def test_a_skill_bids_then_answers_and_gets_its_context_back(harness):
    bodies = []

    async def answer(request):
        bodies.append(await request.json())
        buttons = [{"title": "Oslo", "payload": "city:1"}, "Rome"]
        extras = {"link": "https://example.com/a", "keep": True, "context": {"step": 1}}
        return web.json_response({"text": "Where to?", "buttons": buttons, **extras})

    skills = await harness.open(bot=await http(harness, {"/answer": answer}))
    assert (await skills.bids(unembedded("fly"), ["bot", "a questionnaire"])).bids == {
        "bot": Bid("book", 0.8)
    }
    assert bodies == []

    first = await skills.answer("bot", ASK)
    buttons = (("Oslo", "city:1"), ("Rome", "Rome"))
    assert first == Answer("Where to?", "https://example.com/a", buttons, True, first.context)
    await skills.answer("bot", Request("city:1", "c1", first.context))
    assert bodies == [
        {"text": "book a flight", "conversation": "c1"},
        {"text": "city:1", "conversation": "c1", "context": {"step": 1}},
    ]


async def test_a_skill_without_the_bid_route_bids_from_its_examples(harness):
    config = await http(harness, {"/bid": status(404)}, examples=["book me a flight"])
    skills = await harness.open(bot=config)
    near, far = [
        (await skills.bids(unembedded(text))).bids["bot"] for text in ("book flights", "payday")
    ]
    assert near.confidence > 0.3 > far.confidence


async def test_a_hung_and_a_dead_skill_soon_cost_no_time(harness):
    stuck = asyncio.Event()

    async def bid(request):
        return await hang(request) if stuck.is_set() else web.json_response({})

    skills = await harness.open(
        one=await http(harness),
        two=await http(harness),
        hung=await http(harness, {"/bid": bid}, bid_timeout=0.5),
        dead={"kind": "http", "url": f"http://127.0.0.1:{free_port()}"},
    )
    stuck.set()
    first = await skills.bids(unembedded("fly"))
    assert (list(first.bids), first.failed) == (["one", "two"], {"hung", "dead"})
    await eventually(lambda: skills.available() == ["one", "two"])

    # With only these two to ask, the call ends without ever yielding to the event loop.
    with pytest.raises(StopIteration) as finished:
        skills.bids(unembedded("fly"), ["hung", "dead"]).send(None)
    assert finished.value.value.failed == {"hung", "dead"}
    assert not (await failure_of(skills, "hung")).may_have_acted


async def test_a_skill_that_starts_late_is_found_with_no_turn_taken(harness):
    port = free_port()
    skills = await harness.open(bot={"kind": "http", "url": f"http://127.0.0.1:{port}"})
    assert skills.breakers() == {"bot": "open"}
    [problem] = await skills.check()
    assert "cannot be reached" in problem and "Start it" in problem

    await harness.serve(WELL, port)
    await asyncio.wait_for(skills.recovered.wait(), 20)
    assert (skills.breakers(), await skills.check()) == ({"bot": "closed"}, [])


async def test_a_skill_that_bids_but_never_answers_is_rested(harness):
    skills = await harness.open(bot=await http(harness, {"/answer": hang}, answer_timeout=0.05))
    for source in "abc":
        assert (await failure_of(skills, source=source)).may_have_acted
    await asyncio.sleep(0.1)
    assert skills.available() == []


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
async def test_a_bad_reply_says_whether_the_skill_may_have_acted(harness, reply, may_have_acted):
    skills = await harness.open(bot=await http(harness, {"/answer": reply}))
    assert (await failure_of(skills)).may_have_acted == may_have_acted
    assert skills.available() == ["bot"]


@pytest.mark.parametrize("confidence", [math.nan, math.inf, -0.1, 87, 10**400, "high", [1], None])
async def test_a_senseless_confidence_counts_as_none(harness, confidence):
    config = await http(harness, {"/bid": {"intent": "book", "confidence": confidence}})
    assert (await (await harness.open(bot=config)).bids(unembedded("fly"))).bids == {
        "bot": Bid("book")
    }


async def test_a_new_intent_on_every_call_runs_out(harness):
    async def bid(request):
        return web.json_response({"intent": (await request.json())["text"], "confidence": 0.5})

    skills = await harness.open(bot=await http(harness, {"/bid": bid}))
    bids = [(await skills.bids(unembedded(str(n)))).bids["bot"] for n in range(MAX_NEW_INTENTS + 5)]
    assert len({bid.intent for bid in bids} - {None}) == MAX_NEW_INTENTS
    assert bids[-1] == Bid(None, 0.5)


async def test_secrets_come_from_the_environment_and_stay_out_of_messages(
    harness, monkeypatch, caplog
):
    seen = []

    async def bid(request):
        seen.append((request.headers["Authorization"], request.headers["X-Key"], request.cookies))
        return web.Response(status=401, text="s3cret", headers={"Set-Cookie": "user=ann"})

    config = await http(
        harness, {"/bid": bid}, token_env="BOT_TOKEN", headers_env={"X-Key": "BOT_KEY"}
    )
    config["url"] = config["url"].replace("127.0.0.1", "localhost") + "?code=s3cret"
    monkeypatch.setenv("BOT_KEY", "k")
    with pytest.raises(UserError, match=r"`bot`.*BOT_TOKEN"):
        await harness.open(bot=config)

    monkeypatch.setenv("BOT_TOKEN", "s3cret\n")
    [problem] = await (await harness.open(bot=config)).check()
    assert seen == [("Bearer s3cret", "k", {})] * 2
    assert "token_env" in problem and "s3cret" not in problem + caplog.text


async def test_a_bid_that_hangs_on_one_text_leaves_the_skill_on(harness):
    async def bid(request):
        stuck = (await request.json())["text"] == "poison"
        return await hang(request) if stuck else web.json_response({})

    skills = await harness.open(bot=await http(harness, {"/bid": bid}, bid_timeout=0.3))
    for _ in range(4):
        assert (await skills.bids(unembedded("poison"), source="ann")).failed == {"bot"}
        assert not (await skills.bids(unembedded("fly"), source="bob")).failed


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
async def test_one_retry_where_it_is_safe_and_in_time(harness, code, after, calls, pause):
    times = []

    async def answer(request):
        times.append(time.monotonic())
        header = after() if callable(after) else after
        return web.Response(status=code, headers={"Retry-After": header})

    await failure_of(await harness.open(bot=await http(harness, {"/answer": answer})))
    assert len(times) == calls and times[-1] - times[0] >= pause


@pytest.mark.parametrize(
    ("path", "query", "sent"),
    [
        ("/a%2Fb/%7e%3A/", "?sig=x%2Fy%2B%3D&flag", "/a%2Fb/%7e%3A/bid?sig=x%2Fy%2B%3D&flag"),
        ("/é 100%", "?q=a+b#top", "/%C3%A9%20100%25/bid?q=a+b"),
    ],
)
async def test_an_address_is_sent_as_given(harness, path, query, sent):
    seen = []

    async def anything(request):
        seen.append(request.raw_path)
        return web.json_response({})

    url = await harness.serve({"/{path:.*}": anything})
    await harness.open(bot={"kind": "http", "url": url + path + query})
    assert seen == [sent]
