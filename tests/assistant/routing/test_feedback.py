import asyncio

import pytest

from askfew.store.events import Feedback
from askfew.store.records import PendingDecision
from askfew.store.stream import START
from tests.support.assistants import Person, eventually


@pytest.fixture
async def person(open_assistant):
    assistant = await open_assistant(router={"link_window_seconds": 0.5})
    return Person(assistant, defaults={"origin": "http://localhost"})


async def signals(assistant):
    """The rating, dwell and earlier signal of each feedback event so far."""
    await assistant.maintenance.sweep()
    await asyncio.sleep(0.05)
    await assistant.maintenance.learn()
    events = [event for _, event in await assistant.store.stream.read(START)]
    return [(e.rating, e.dwell, e.earlier) for e in events if isinstance(e, Feedback)]


def token(person):
    return person.turn.replies[0].link.removeprefix("http://localhost/go/")


async def test_stars_map_onto_the_unit_interval(person):
    for stars in range(5, 0, -1):
        await person.say("book a flight")
        await person.say(str(stars))
    assert [rating for rating, _, _ in await signals(person.assistant)] == [1, 0.75, 0.5, 0.25, 0]


async def test_ratings_that_come_late_twice_or_out_of_order_count_once(person):
    await person.say("book a flight")
    earlier = person.buttons
    await person.say("when is payday")
    later = person.buttons
    for payload in (later["★★★★★"], earlier["★★★"], later["★"], earlier["★★★"]):
        await person.say(payload)
    assert await signals(person.assistant) == [(1, None, None), (0.5, None, None)]


@pytest.mark.parametrize("stars", ["0", "99", "2.5", "null"])
async def test_impossible_stars_do_not_use_up_the_rating(person, stars):
    await person.say("book a flight")
    four = person.buttons["★★★★"]
    await person.say(four.replace('"stars":4', f'"stars":{stars}'))
    await person.say(four)
    assert await signals(person.assistant) == [(0.75, None, None)]


async def test_a_typed_rating_does_not_answer_the_next_questionnaire(person):
    await person.say("book a flight")
    await person.say("5")
    assert await person.start() == "Does it turn on?"


@pytest.mark.parametrize("how", ["page shown", "next message"])
async def test_dwell_lasts_until_the_person_is_back(person, how):
    await person.say("when is payday")
    assert await person.assistant.follow_link(token(person), counts=True) == (
        "https://example.com/payday"
    )
    await asyncio.sleep(0.1)
    await (person.assistant.came_back(person.sender) if how == "page shown" else person.say(""))
    await person.assistant.came_back(person.sender)
    [(rating, dwell, _)] = await signals(person.assistant)
    assert rating is None and 0.1 <= dwell < 0.5


async def test_an_unclicked_link_is_zero_and_a_late_rating_still_counts(person):
    await person.say("when is payday")
    await person.assistant.follow_link(token(person), counts=False)
    assert await eventually(lambda: signals(person.assistant)) == [(None, 0, None)]
    await person.assistant.follow_link(token(person), counts=True)
    await person.click("★★★★★")
    assert await signals(person.assistant) == [(None, 0, None), (1, 0, ("engagement",))]


async def test_no_link_no_return_and_no_rating_are_missing_not_zero(person):
    await person.say("book a flight")
    await person.say("when is payday", origin=None)
    assert person.turn.replies[0].link == "https://example.com/payday"
    await person.say("when is payday")
    await person.assistant.follow_link(token(person), counts=True)
    await asyncio.sleep(0.7)
    await person.say("")
    assert await signals(person.assistant) == []


async def test_declining_a_questionnaire_is_its_feedback(person):
    await person.say("my laptop is broken")
    await person.say("no thanks")
    await person.say("my laptop is broken")
    await person.click("Yes")
    assert [rating for rating, _, _ in await signals(person.assistant)] == [0, 1]


async def test_visitors_at_one_address_are_one_source_and_raise_no_alarm(assistant):
    for number in range(15):
        visitor = Person(assistant, f"widget:{number}", {"anonymous": True})
        await visitor.say("salary payslip")
        await visitor.click("★")
    await signals(assistant)
    events = [e for _, e in await assistant.store.stream.read(START) if isinstance(e, Feedback)]
    assert len({event.source for event in events}) == 1 < len({event.person for event in events})
    health = await assistant.router.consult(lambda router: router.health())
    assert not health["payroll"].drift_alarm
    assert "25th" in await Person(assistant, "rest:b").say("salary payslip")


async def test_a_long_message_is_kept_whole_only_while_its_feedback_is_awaited(person):
    await person.say("when is payday " * 100 + "ending")
    await person.click("★")
    await signals(person.assistant)
    store = person.assistant.store
    logged = [judged.logged async for judged in store.archive.decisions()]
    stored = [logged, await store.archive.doubts(), await store.stream.read(START)]
    assert all(stored) and "ending" not in repr(stored)
    async with store.conversations.transaction(person.assistant.address(person.sender)) as held:
        assert (await held.find(PendingDecision, logged[0].id)).text.endswith("ending")
