"""What a person gets from the demo's FAQs, with the default encoder."""

import pytest

from askfew.app.demo.setup import FILES
from askfew.store.events import Chosen, Feedback
from askfew.store.stream import START
from tests.support.assistants import Person

NAMES = ("payroll", "travel", "expenses", "office", "time_off", "benefits")
VAGUE = "how do I cancel my bicycle lease"
LEASES = """
intents:
  early: {title: Ending early, examples: [cancel my bicycle lease], answer: Pay the rest.}
  leaving: {title: When you leave, examples: [cancel my bicycle lease], answer: Hand it back.}
"""


@pytest.fixture
def open_demo(open_assistant, tmp_path):
    (tmp_path / "leases.yml").write_text(LEASES)

    async def open(**more):
        skills = {n: {"kind": "faq", "path": str(FILES / "skills" / f"{n}.yml")} for n in NAMES}
        skills["leases"] = {"kind": "faq", "path": "leases.yml"}
        return await open_assistant(skills=skills | more, router={"encoder": "minilm"})

    return open


@pytest.fixture
async def person(open_demo):
    return Person(await open_demo())


async def taught(assistant):
    await assistant.maintenance.learn()
    events = [event for _, event in await assistant.store.stream.read(START)]
    return [event for event in events if isinstance(event, Feedback | Chosen)]


async def doubts(assistant):
    return [(each.doubt.text, each.doubt.entry) for each in await assistant.archive.doubts()]


async def test_small_talk_gets_a_fitting_reply_and_is_not_routed(person):
    phrases = person.assistant.settings.phrases
    replies = {
        "hiya, anybody there?": phrases.greeting,
        "ok then, see you tomorrow": phrases.goodbye,
        "got it": phrases.welcome,
        "oh I see": phrases.okay,
    }
    for text, reply in replies.items():
        assert await person.say(text) == reply
    assert "Payroll, Travel" in await person.say("which things can you help with?")
    assert not await doubts(person.assistant) and not await taught(person.assistant)
    assert not [each async for each in person.assistant.archive.decisions()]


async def test_a_greeting_leads_to_a_topic_and_one_of_its_answers(person):
    await person.say("")
    await person.click("Payroll")
    assert "25th" in await person.click("When is payday?")


async def test_a_skill_that_has_small_talk_of_its_own_answers_it(open_demo, tmp_path):
    (tmp_path / "chat.yml").write_text(
        "intents: {bye: {examples: [goodbye, see you later, bye now], answer: Mind the step.}}"
    )
    person = Person(await open_demo(chat={"kind": "faq", "path": "chat.yml"}))
    assert (await person.say("bye")).startswith("Mind the step.")


async def test_a_menu_ends_in_none_of_these_and_its_choice_is_taught(person):
    await person.say(VAGUE)
    *entries, none = person.buttons
    assert {*entries} >= {"Ending early", "When you leave"} and none == "None of these"
    assert await person.click("When you leave") == "Hand it back."
    [event] = await taught(person.assistant)
    assert event.shown[event.chosen] == ("leases", "leaving") and len(event.shown) == len(entries)


@pytest.mark.parametrize("text", ["None of these", "no", "neither", "that's not what I meant"])
async def test_turning_a_menu_down_reaches_review(person, text):
    await person.say(VAGUE)
    assert await person.say(text) == person.assistant.settings.phrases.declined
    assert [event.chosen for event in await taught(person.assistant)] == [None]
    assert await doubts(person.assistant) == [(VAGUE, None)]


@pytest.mark.parametrize("objection", ["that isn't what I was asking", "no, wrong thing", "👎"])
async def test_an_objection_gets_the_next_best_and_yes_tries_the_first(person, objection):
    await person.say(VAGUE)
    await person.click("When you leave")
    await person.say(objection)
    assert "When you leave" not in person.buttons and list(person.buttons)[-1] == "None of these"
    assert (await person.say("yes")).startswith("Pay the rest.")
    assert await doubts(person.assistant) == [(VAGUE, "leaving")]


async def test_an_objection_is_offered_nothing_unrelated(open_assistant):
    person = Person(await open_assistant(router={"encoder": "minilm"}))
    await person.say("when are my wages paid")
    reply = await person.say("not what I asked")
    assert not person.buttons and reply == person.assistant.settings.phrases.nothing_better


@pytest.mark.parametrize(
    ("text", "remarks", "answer"),
    [
        ("brilliant, that's a big help", ["thanks"], "welcome"),
        ("thanks! and where can I park?", ["thanks"], "reserve a space"),
        ("no, I meant where can I find my payslip", ["objection"], "payroll portal"),
        ("what day is payday?", ["rephrasing"], "25th"),
        ("where can I park?", [], "reserve a space"),
        ("my payslip is wrong", [], ""),
    ],
)
async def test_what_follows_an_answer_is_heard(person, text, remarks, answer):
    await person.say("When is payday?")
    assert answer in (await person.say(text)).lower()
    assert [event.remark for event in await taught(person.assistant)] == remarks


async def test_a_remark_counts_once_and_joins_the_stars(person):
    await person.say("When is payday?")
    five = person.buttons["★★★★★"]
    for text in ("thanks", "thank you", five):
        await person.say(text)
    _, both = await taught(person.assistant)
    assert (both.rating, both.remark, both.earlier) == (1, "thanks", ("remark",))


async def test_what_helped_a_rephrased_query_is_taught_for_its_first_wording(person):
    assert await person.say("tell me about Zorblax") == person.assistant.settings.phrases.fallback
    await person.say("I mean Zorblax, for submitting an expense claim")
    await person.say("1" if "None of these" in person.buttons else "thanks")
    [choice] = [
        event
        for event in await taught(person.assistant)
        if isinstance(event, Chosen) and b"tell me about" in event.decision
    ]
    assert choice.shown[choice.chosen] == ("expenses", "submit_claim")


async def test_a_general_example_of_an_faq_leads_to_its_entries(open_demo):
    payroll = {"kind": "faq", "path": str(FILES / "skills" / "payroll.yml")}
    person = Person(await open_demo(payroll=payroll | {"examples": ["Zorblax portal"]}))
    await person.say("Zorblax portal")
    assert "When is payday?" in person.buttons


async def test_a_further_question_on_the_same_topic_teaches_nothing_of_the_first(person):
    for text in ("can I sublet my desk", "none of these", "How do I book a desk?", "thanks"):
        await person.say(text)
    choices = [event for event in await taught(person.assistant) if isinstance(event, Chosen)]
    assert all(event.chosen is None for event in choices)


@pytest.mark.parametrize("text", ["no that's all", "no thats everything", "thanks anyway"])
async def test_a_polite_closing_is_no_complaint(person, text):
    await person.say("When is payday?")
    await person.say(text)
    assert not await doubts(person.assistant)


async def test_a_menu_outlasts_a_pause_and_a_number_that_is_not_on_it(person):
    await person.say(VAGUE)
    place = 1 + list(person.buttons).index("When you leave")
    for text in ("hmm", "7", str(place)):
        await person.say(text)
    assert person.text == "Hand it back." and not await doubts(person.assistant)


async def test_an_answer_from_the_topics_can_be_objected_to(person):
    for text in ("hi", "Payroll", "When is payday?", "that's not what I asked"):
        await person.say(text)
    assert await doubts(person.assistant) == [("When is payday?", "payday")]


async def test_an_answer_between_two_questions_can_be_objected_to(person):
    await person.start()
    await person.say("yes")
    await person.say("When is payday?")
    assert (await person.say("that's not what I asked")).endswith("How old is it? (years)")
    assert await doubts(person.assistant) == [("When is payday?", "payday")]
