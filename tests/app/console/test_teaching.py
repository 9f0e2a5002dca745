import asyncio
import logging

import pytest

from askfew.assistant.operations import forget
from askfew.store.events import Expired, Labelled
from askfew.store.records import Doubt
from askfew.store.stream import START
from tests.support.assistants import Person
from tests.support.bots import Bot
from tests.support.console import rate, with_entries

REVIEW, EXPLAIN, LABELS = "/console/review", "/console/explain", "/console/labels"
HOSTILE = '"><script>alert(1)</script>{{ 7*7 }} umbrella rain'


async def doubt(assistant, text="rain forecast", sender="rest:a"):
    assert await Person(assistant, sender).say(text) == assistant.settings.phrases.fallback
    return (await assistant.store.archive.doubts())[0]


def as_travel(filed):
    return Labelled(text=filed.doubt.text, skill="travel", person=filed.doubt.person)


async def labels(assistant):
    await assistant.maintenance.sweep()
    await assistant.maintenance.learn()
    events = await assistant.store.stream.read(START)
    return [(event.text, event.skill) for _, event in events if isinstance(event, Labelled)]


async def test_one_click_teaches_every_replica(operator, open_assistant):
    here, there = operator.server.assistant, await open_assistant()
    await rate(here, "when is payday", 1)
    await doubt(there, "Rain  forecast", "rest:b")
    filed = await doubt(there)
    listed = (await operator.open(REVIEW)).text
    assert "rain forecast Not answered 2 times" in listed
    assert listed.index("rain forecast") < listed.index("when is payday Rated badly: Payroll")

    after = await operator.post(REVIEW, id=filed.doubt.id, skill="travel")
    assert "Taught. For that query, the assistant now answers with “Travel" in after.text
    assert "forecast" not in after.text
    assert await labels(there) == [("rain forecast", "travel")]
    assert "Flights" in await Person(there, "rest:c").say("rain forecast")


async def test_clicks_at_the_same_moment_teach_once(operator):
    assistant = operator.server.assistant
    await doubt(assistant, sender="rest:b")
    form = {"id": (await doubt(assistant)).doubt.id, "skill": "travel"}
    await asyncio.gather(*(operator.post(REVIEW, **form) for _ in range(4)))
    assert "Already settled" in (await operator.post(REVIEW, **form)).text
    assert await labels(assistant) == [("rain forecast", "travel")]


async def test_a_label_outlives_a_replica_that_dies_before_passing_it_on(assistant):
    filed = await doubt(assistant)
    await assistant.store.archive.settle(filed, as_travel(filed))
    assert await labels(assistant) == [("rain forecast", "travel")]


async def test_dismissing_teaches_nothing(operator):
    assistant = operator.server.assistant
    page = await operator.post(REVIEW, id=(await doubt(assistant)).doubt.id)
    assert "Nothing to review" in page.text
    assert await labels(assistant) == []


async def test_forgetting_a_person_erases_their_label_even_from_an_open_page(operator):
    assistant = operator.server.assistant
    await operator.post(REVIEW, id=(await doubt(assistant, "sunny")).doubt.id, skill="travel")
    await rate(assistant, "when is payday", 1)
    [on_screen] = await assistant.store.archive.doubts()
    await forget.forget(assistant.settings, "a")
    await assistant.store.archive.settle(on_screen, as_travel(on_screen))
    await assistant.maintenance.sweep()
    await assistant.maintenance.learn()
    remembered = await assistant.router.consult(lambda router: router.snapshot())
    assert not await assistant.store.stream.read(await assistant.store.snapshots.newest())
    assert b"sunny" not in remembered
    await doubt(assistant, "sunny")


async def test_a_long_list_comes_in_pages(operator):
    for number in range(21):
        await doubt(operator.server.assistant, f"qwz {number}")
    assert "Page 1 of 2" in (await operator.open(REVIEW)).text
    assert (await operator.open(REVIEW + "?page=2")).count("<form") == 1


async def test_explaining_asks_for_no_answer_and_leaves_no_trace(open_console, stack, caplog):
    caplog.set_level(logging.DEBUG)
    bot = Bot(("cancel", "card"), [{"text": "Cancelled."}])
    operator = await open_console(skills={"bank": await bot.start(stack)})
    page = await operator.post(EXPLAIN, query="cancel my card")
    assert "answers with “Bank”" in page.text
    chance, _, why, bid, _ = page.row("Bank")
    assert int(chance.strip(">%")) > 50
    assert "similar queries +" in why
    assert bid == "90% main"
    assert bot.asked == []
    assert "cancel my" not in caplog.text
    assert [_ async for _ in operator.server.assistant.store.archive.decisions()] == []


@pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb"])
async def test_any_query_can_be_explained(open_console, algorithm):
    operator = await open_console(router={"algorithm": algorithm})
    for query in ("?", "\x00\u202e🙂", "payday " * 5000):
        assert (await operator.post(EXPLAIN, query=query)).row("Payroll")


async def test_a_wrong_label_is_corrected_from_the_explanation(operator):
    assert "abstains" in (await operator.post(EXPLAIN, query="rain forecast")).text
    for skill in ("payroll", "travel"):
        page = await operator.post(EXPLAIN, query="rain forecast", skill=skill)
        assert (
            f"Taught. For that query, the assistant now answers with “{skill.title()}" in page.text
        )


async def test_users_text_stays_text(operator):
    await doubt(operator.server.assistant, HOSTILE)
    for page in (
        await operator.open(REVIEW),
        await operator.post(EXPLAIN, query=HOSTILE, skill="travel"),
        await operator.post(LABELS, search=HOSTILE),
        await operator.post("/console/find", find=HOSTILE, query=HOSTILE, **{"from": "explain"}),
    ):
        assert "<script>alert" not in page
        assert "&#34;&gt;&lt;script&gt;alert(1)&lt;/script&gt;{{ 7*7 }}" in page


async def test_bad_forms_are_refused_and_lose_nothing(operator):
    assistant, url = operator.server.assistant, operator.server.private + REVIEW
    form = {"id": (await doubt(assistant)).doubt.id, "skill": "travel"}
    for status, request in [
        (400, {"data": form | {"skill": "gone"}}),
        (400, {"data": form | {"skill": "travel/gone"}}),
        (413, {"data": form | {"page": "1" * 70_000}}),
        (403, {"data": form, "headers": {"Origin": "https://elsewhere.example"}}),
        (200, {"data": b"\xff\xfe=%"}),
    ]:
        assert (await operator.http.post(url, **request)).status == status
    assert len(await assistant.store.archive.doubts()) == 1


async def test_the_console_is_private_and_cannot_be_framed(write_config, open_console, monkeypatch):
    monkeypatch.setenv("ASKFEW_TOKEN", "secret")
    operator = await open_console()
    http, server = operator.http, operator.server
    for path in ("/console", REVIEW, EXPLAIN, LABELS, "/metrics"):
        assert (await http.get(server.private + path)).status == 401
        assert (await http.get(server.public + path)).status == 404
    response = await http.get(server.private + REVIEW, headers={"Authorization": "Bearer secret"})
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response.headers["Cache-Control"] == "no-store"


async def test_a_disputed_example_keeps_its_route_until_it_is_assigned(operator):
    assistant = operator.server.assistant
    for number, text in enumerate(["When is payday?", "when is PAYDAY", "when  is payday"]):
        await rate(assistant, text, 1, f"rest:{number}")
    await labels(assistant)
    assert "25th" in await Person(assistant, "rest:c").say("when is payday?")
    assert "Payroll Disputed example 3 times" in (await operator.open(REVIEW)).text

    [latest, *_] = await assistant.store.archive.doubts()
    await operator.post(REVIEW, id=latest.doubt.id, skill="travel")
    await labels(assistant)
    assert "answers with “Travel" in (await operator.post(EXPLAIN, query="WHEN is payday!")).text


@pytest.mark.parametrize("choice", [{}, {"keep": "on"}])
async def test_an_assigned_query_expires_unless_it_is_kept(operator, choice):
    assistant = operator.server.assistant
    filed = await doubt(assistant, "sunny")
    await operator.post(REVIEW, id=filed.doubt.id, skill="travel", **choice)
    await assistant.store.stream.append(Expired(before=filed.doubt.at + 1))
    await labels(assistant)
    remembered = await assistant.router.consult(lambda router: router.snapshot())
    assert (b"sunny" in remembered) == bool(choice)


async def test_like_questions_stand_together_and_some_can_be_settled(operator):
    assistant = operator.server.assistant
    for text in ("qwz", "qwz", "rain forecast", "sunny weather", "umbrella rain"):
        await doubt(assistant, text)
    page = await operator.open(REVIEW)
    assert page.text.index("3 times in 3 wordings") < page.text.index("qwz Not answered 2 times")

    await operator.post(REVIEW, id=page.values("id")[:1])
    after = await operator.post(REVIEW, id=page.values("id")[:3], skill="travel")
    assert "Taught. For those 2 wordings" in after.text
    assert [filed.doubt.text for filed in await assistant.archive.doubts()] == ["qwz", "qwz"]
    assert len(await labels(assistant)) == 2
    assert "Nothing is ticked" in (await operator.post(REVIEW, skill="travel")).text


async def test_doubts_of_an_earlier_encoder_are_grouped_too(operator):
    assistant = operator.server.assistant
    async with assistant.store.conversations.transaction(assistant.address("a")) as transaction:
        for text in ("rain forecast", "sunny weather"):
            transaction.log(Doubt(id=text, person=transaction.address.person, at=0, text=text))
        await transaction.commit()
    await doubt(assistant, "umbrella rain")
    assert "3 times in 3 wordings" in (await operator.open(REVIEW)).text


async def test_explain_shows_the_entry_and_the_queries_behind_it(open_console, tmp_path):
    operator = await open_console(**with_entries(tmp_path))
    await operator.post(EXPLAIN, query="sunny forecast", skill="payroll/payslip")
    page = await operator.post(EXPLAIN, query="sunny rain forecast")
    assert page.row("sunny forecast")[1:] == ["Label", "Payroll: my payslip"]
    assert page.row("Payroll my payslip")
    assert "Similar queries How near the query is" in page.text
    assert not any("sunny" in url for url in operator.urls)


async def test_a_skill_that_is_down_is_named_and_is_not_called_taught(open_console, stack):
    bot = Bot(("cancel", "card"), [])
    operator = await open_console(skills={"bank": await bot.start(stack)})
    await bot.server.close()
    page = await operator.post(EXPLAIN, query="cancel my card")
    assert "apologises, because Bank is down" in page.text
    page = await operator.post(EXPLAIN, query="rain forecast", skill="bank")
    assert "Saved, but not settled" in page.text
    assert "Taught" not in page.text


async def test_a_skill_that_must_ask_which_entry_is_not_called_taught(open_console, tmp_path):
    operator = await open_console(**with_entries(tmp_path, more=5))
    page = await operator.post(EXPLAIN, query="rain forecast", skill="payroll")
    assert "not settled. For that query, the assistant shows a menu: “Payroll: " in page.text


async def test_an_faqs_general_example_is_explained_as_the_menu_that_it_gets(open_console):
    payroll = {"kind": "faq", "path": "payroll.yml", "examples": ["bank transfer"]}
    operator = await open_console(skills={"payroll": payroll}, questionnaires={})
    page = await operator.post(EXPLAIN, query="bank transfer")
    assert "shows a menu: “Payroll: when is payday”" in page.text
    assert page.values("skill")[0] == "payroll"


async def test_a_greeting_is_explained_as_small_talk(operator):
    assert "as small talk" in (await operator.post(EXPLAIN, query="hello")).text


async def test_in_shadow_mode_a_label_is_not_called_taught(open_console):
    operator = await open_console(router={"shadow": True})
    page = await operator.post(EXPLAIN, query="when is my payday", skill="travel")
    assert "assistant answers with “Payroll" in page.text
    assert "Taught" not in page.text
