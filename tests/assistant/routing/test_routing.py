import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from askfew.assistant.messages import Message, Refused, State
from askfew.policies.routing.decision import Decision
from askfew.store.records import LoggedDecision
from tests.support.assistants import Person, eventually
from tests.support.bots import Bot, twin_bots


async def test_a_fresh_router_follows_the_examples(assistant):
    person = Person(assistant)
    assert (await person.say("my salary payday")).startswith("Payday is the 25th.")
    assert (await person.say("a plane and a hotel")).startswith("Flights")
    assert person.turn.replies[0].skill == "Travel"


async def test_only_the_winner_is_asked_to_answer(open_assistant, stack):
    bank, sky = (
        Bot(("card", "bank"), [{"text": "Done"}]),
        Bot(("rain", "weather"), [{"text": "Wet"}]),
    )
    skills = {"bank": await bank.start(stack), "sky": await sky.start(stack)}
    await Person(await open_assistant(skills=skills)).say("will the weather bring rain")
    assert (bank.asked, sky.asked) == ([], ["will the weather bring rain"])


@pytest.mark.parametrize("text", ["🙂", "umbrella forecast"])
async def test_out_of_scope_text_gets_a_fallback_or_goes_to_the_host(assistant, text):
    person = Person(assistant)
    assert await person.say(text) == assistant.settings.phrases.fallback
    await person.say(text, hand_back=True)
    assert not person.turn.handled and not person.turn.replies


async def test_an_empty_message_gets_a_greeting_whose_button_can_be_typed(assistant):
    person = Person(assistant)
    assert await person.say("  ") == assistant.settings.phrases.greeting
    assert await person.say("laptop check") == "Does it turn on?"


async def test_a_follow_up_stays_with_the_skill_that_asked(open_assistant, stack):
    bank = Bot(("card", "bank"), [{"text": "Debit or laptop?", "keep": True}, {"text": "Done"}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    assert await person.say("cancel my bank card") == "Debit or laptop?"
    assert person.turn.holding
    assert await person.say("laptop") == "Done\nHow helpful was that?"
    assert not person.turn.holding


async def test_a_skills_button_goes_back_to_it_once(open_assistant, stack):
    buttons = [{"title": "Freeze", "payload": "/freeze"}, {"title": "Close", "payload": "/close"}]
    bank = Bot(("card", "bank"), [{"text": "Which?", "buttons": buttons}, {"text": "Done"}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    await person.say("my bank card")
    freeze = person.buttons["Freeze"]
    await person.say("2")
    for _ in range(2):
        await person.say(freeze)
    assert bank.asked == ["my bank card", "/close", "/freeze"]


async def test_a_caller_can_force_or_exclude_a_skill(assistant):
    person = Person(assistant)
    assert "Flights" in await person.say("when is payday", metadata={"skill": "travel"})
    assert "25th" not in await person.say(
        "when is payday", metadata={"exclude_skills": ["payroll"]}
    )
    with pytest.raises(Refused):
        await person.say("when is payday", metadata={"skill": "nobody"})


async def test_a_bad_rating_offers_the_next_best_skill(open_assistant, stack):
    person = Person(await open_assistant(skills=await twin_bots(stack), questionnaires={}))
    await person.say("cancel my card")
    await person.click("Bank")
    assert "Shall I try" in await person.say("that's not what I asked")
    assert "From cards" in await person.click("Try Cards")
    assert await person.click("★") == "Thank you for the feedback."


async def test_free_text_asks_before_starting_a_questionnaire(assistant):
    person = Person(assistant)
    assert "Laptop check" in await person.say("the laptop screen is broken")
    assert not person.turn.asking
    assert await person.say("yes please") == "Does it turn on?"


async def test_a_close_call_asks_and_the_choice_teaches(open_assistant, stack):
    bots = {name: Bot(("card", "bank", name), [{"text": name}]) for name in ("debit", "credit")}
    skills = {name: await bot.start(stack) for name, bot in bots.items()}
    assistant = await open_assistant(skills=skills, questionnaires={})
    person = Person(assistant)
    await person.say("bank card")
    assert set(person.buttons) == {"Debit", "Credit", "None of these"}
    debit = person.buttons["Debit"]
    assert await person.click("Credit") == "credit"
    await person.say(debit)
    assert person.turn.stale and not bots["debit"].asked
    other = Person(assistant, "another")  # One person alone teaches nothing.
    await other.say("bank card")
    await other.click("Credit")

    async def prefers_credit():
        chances = await assistant.router.consult(lambda r: r.route("bank card").chances)
        return chances["credit"] > chances["debit"]

    await eventually(prefers_credit)


async def test_the_next_best_answers_when_the_winner_could_not_have_acted(open_assistant, stack):
    bots = {name: Bot(("card", "bank"), [{"text": name}]) for name in ("dead", "alive")}
    skills = {name: await bot.start(stack) for name, bot in bots.items()}
    person = Person(await open_assistant(skills=skills, questionnaires={}))
    await bots["dead"].server.close()
    assert (await person.say("bank card")).startswith("alive")


async def test_a_skill_that_may_have_acted_is_not_replaced_or_blamed(open_assistant, stack):
    bank = Bot(("card", "bank"), [500])
    assistant = await open_assistant(skills={"bank": await bank.start(stack)})
    person = Person(assistant)
    assert "may still have acted" in await person.say("cancel my bank card")
    assert not person.buttons
    assert [entry async for entry in assistant.store.archive.entries("decisions")] == []


async def test_three_deliveries_during_a_slow_answer_ask_the_skill_once(open_assistant, stack):
    bank = Bot(("card", "bank"), [{"text": "Done"}], delay=4)  # Longer than a lease.
    skills = {"bank": await bank.start(stack)}
    replicas = [await open_assistant(skills=skills) for _ in range(3)]
    message = Message("test:a", "cancel my bank card", id="event-1")
    turns = await asyncio.gather(*(replica.handle(message) for replica in replicas))
    assert sorted(turn.repeated for turn in turns) == [False, True, True]
    assert len(bank.asked) == 1


async def test_each_decision_is_logged_with_its_probabilities(open_assistant):
    assistant = await open_assistant(router={"ask_share": 0.2})
    person, asked = Person(assistant), []
    for _ in range(100):
        await person.say("when is payday")
        asked.append("★" in person.buttons)
    log = [entry async for entry in assistant.store.archive.entries("decisions")]
    assert all(isinstance(entry, LoggedDecision) for entry in log)
    assert [entry.asked_for_stars for entry in log] == asked
    assert 8 < sum(asked) < 35
    decision = Decision.from_bytes(log[0].decision)
    assert (decision.skill, decision.probability) == ("payroll", 1.0)
    assert 0 < decision.ask_probability < 1


async def test_hello_and_thanks_are_not_out_of_scope(assistant):
    person, phrases = Person(assistant), assistant.settings.phrases
    assert await person.say("Hi there!") == phrases.greeting
    assert await person.say("ok, thanks") == phrases.welcome


async def test_a_chat_model_that_ends_on_a_question_yields_to_a_sure_skill(open_assistant, stack):
    async def complete(_):
        return web.json_response({"choices": [{"message": {"content": "Which city?"}}]})

    app = web.Application()
    app.router.add_post("/chat/completions", complete)
    url = str((await stack.enter_async_context(TestServer(app))).make_url(""))
    sky = {"kind": "openai", "url": url, "model": "m", "examples": ["weather rain forecast"]}
    skills = {"sky": sky, "payroll": {"kind": "faq", "path": "payroll.yml"}}
    person = Person(await open_assistant(skills=skills))
    for text in ("weather forecast", "Oslo"):
        assert await person.say(text) == "Which city?"
    assert await person.say("when is payday") == "Payday is the 25th."


async def test_free_text_reaches_a_questionnaire_in_shadow_mode_too(open_assistant):
    person = Person(await open_assistant(router={"shadow": True}))
    assert "Laptop check" in await person.say("the laptop screen is broken")


async def test_a_late_reply_to_a_skill_does_not_answer_the_open_question(
    open_assistant, stack, monkeypatch
):
    monkeypatch.setattr("askfew.assistant.routing.answering.FOLLOW_UP_SECONDS", 0)
    bank = Bot(("card", "bank"), [{"text": "Shall I transfer?", "keep": True}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    await person.start()
    assert await person.say("my bank card") == "Shall I transfer?"
    assert (await person.say("yes")).endswith("Does it turn on?")


async def test_a_caller_that_starts_afresh_ends_a_hold(open_assistant, stack):
    bank = Bot(("card", "bank"), [{"text": "Shall I transfer?", "keep": True}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    await person.say("my bank card")
    assert "Laptop check" in await person.say("my laptop is broken", ruled_out={State.WITH_SKILL})


async def test_forcing_a_questionnaire_does_not_spoil_its_hints(assistant):
    person = Person(assistant, defaults={"metadata": {"skill": "triage"}})
    await person.start()
    assert "yes or no" in await person.say("purple")


async def test_stars_wait_for_the_answer_behind_a_skills_question(open_assistant, stack):
    which = {"text": "Which one?", "buttons": [{"title": "Visa", "payload": "/visa"}]}
    bank = Bot(("card", "bank"), [which, {"text": "Done"}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    assert await person.say("my bank card") == "Which one?"
    assert await person.say("1") == "Done\nHow helpful was that?"


async def test_an_old_replica_does_not_undo_a_rolling_deploy(open_assistant):
    old = await open_assistant(skills={"payroll": {"kind": "faq", "path": "payroll.yml"}})
    new = await open_assistant()
    old.skills.recovered.set()
    await eventually(lambda: not old.skills.recovered.is_set())
    await asyncio.sleep(0.1)
    await new.router.follow()
    assert "Flights" in await Person(new).say("book a flight")


async def test_a_skill_gets_the_whole_of_a_long_message(open_assistant, stack):
    bank, text = Bot(("card", "bank"), [{"text": "Done"}]), "my bank card " * 300 + "the end"
    await Person(await open_assistant(skills={"bank": await bank.start(stack)})).say(text)
    assert bank.asked == [text]
