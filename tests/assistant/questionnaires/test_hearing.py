"""Whole conversations in which people answer unasked, in their own words, and think again."""

import asyncio
import json
import threading

import pytest

from askfew.assistant.questionnaires import interviewer, listeners
from askfew.inputs.errors import UserError
from tests.support.assistants import Person

MINILM = {"encoder": "minilm"}
DEVICE = {"text": "Which device is it?", "options": ["laptop", "desktop", "tablet"]}
SPILL = {"text": "Has anything been spilled on it?", "kind": "yesno"}
LID = {"text": "Is the lid cracked?", "kind": "yesno"}
LID["ask_if"] = {"question": "device", "answer": "laptop"}
AGE = {"text": "How many years old is it?", "kind": "number", "unit": "years", "low": 0, "high": 30}
PORTS = {"text": "Which ports fail?", "kind": "multi", "options": ["USB", "HDMI", "Audio"]}
PARTS = ["knee", "elbow", "wrist", "ankle", "hip", "neck", "jaw", "heel", "thumb", "shin"]
SIGNS = ["pain", "swelling", "stiffness", "weakness", "rash", "cramp", "lump", "itch", "bruise"]
COMPLAINT = {"text": "What is wrong?", "options": [f"{p} {s}" for p in PARTS for s in SIGNS]}


@pytest.fixture
def meet(open_assistant, tmp_path):
    """Someone with an assistant whose one questionnaire asks these questions in this order."""

    async def open(questions, wording=(), entry=(), **config):
        form = {"title": "Form", "budget": len(questions), "always": list(questions)}
        form |= {"questions": questions, "outcome": {"classes": ["x", "y"]}, **dict(wording)}
        (tmp_path / "form").mkdir(exist_ok=True)
        (tmp_path / "form" / "questionnaire.yml").write_text(json.dumps(form))
        forms = {"form": {"path": "form", **dict(entry)}}
        return Person(await open_assistant(questionnaires=forms, **{"router": MINILM} | config))

    return open


def answers(person):
    return person.turn.result.answers


@pytest.mark.parametrize("routed", [True, False])
async def test_the_opening_answers_questions_with_a_router_or_without(meet, routed):
    config = {"entry": {"examples": ["I spilled tea on my laptop"]}} if routed else {"skills": {}}
    person = await meet({"device": DEVICE, "spill": SPILL, "age": AGE}, **config)
    await person.say("the device is a laptop, and I spilled coffee on it")
    noted, question = (await person.click("Yes" if routed else "Form")).split("\n")
    assert "spilled on it? Yes" in noted and "Which device is it? laptop" in noted
    assert question == AGE["text"]
    await person.say("4")
    assert answers(person) == {"device": "laptop", "spill": "yes", "age": 4}


@pytest.mark.parametrize("routed", [True, False])
async def test_a_red_flag_in_the_opening_waits_for_no_yes(meet, routed):
    config = {"entry": {"examples": ["I spilled tea on my laptop"]}} if routed else {"skills": {}}
    flags = [{"question": "spill", "answer": "yes", "say": "Unplug it."}]
    person = await meet({"age": AGE, "spill": SPILL}, {"red_flags": flags}, **config)
    assert (await person.say("I spilled coffee on my laptop")).endswith("Unplug it.")


@pytest.mark.parametrize(
    "consent", ["yes, the device is a laptop", "yes please, no idea why. The device is a laptop"]
)
async def test_what_comes_with_the_yes_and_before_it_is_all_kept(meet, consent):
    entry = {"examples": ["I spilled tea on my laptop"]}
    person = await meet(
        {"lid": {**LID, "ask_if": None}, "spill": SPILL, "device": DEVICE}, entry=entry
    )
    await person.say("I spilled coffee on it", metadata={"answers": {"lid": "no"}})
    await person.say(consent)
    assert answers(person) == {"lid": "no", "spill": "yes", "device": "laptop"}


async def test_a_change_that_is_called_off_leaves_the_result_open_to_correction(meet):
    person = await meet({"device": DEVICE, "age": AGE})
    await person.start("form", opening="the device is a laptop")
    for text in ("4", "Change", "back"):
        await person.say(text)
    await person.say("oops, I meant 10")
    assert answers(person)["age"] == 10
    assert DEVICE["text"] in await person.say("start over")


async def test_the_opening_follows_a_start_into_private(meet):
    person = await meet({"device": DEVICE, "age": AGE}, skills={})
    await person.say("my tablet is broken", thread="general")
    await person.click("Form", thread="general")
    assert "tablet" not in person.text
    await person.say(person.turn.private_start, opening=person.turn.opening)
    assert person.text == "Noted: Which device is it? tablet\nHow many years old is it?"


async def test_a_doubtful_reading_that_would_settle_the_outcome_is_asked_about_first(meet):
    classes = {name: {"signs": {"device": name, "spill": "no"}} for name in DEVICE["options"]}
    classes["wet"] = {"signs": {"spill": "yes"}}
    wording = {"always": [], "stop": 0.45, "outcome": {"classes": classes}}
    person = await meet({"device": DEVICE, "spill": SPILL}, wording, skills={})
    assert await Person(person.assistant, "test:b").start("form") == DEVICE["text"]
    assert await person.start("form", opening="maybe something was spilled on it") == SPILL["text"]


async def test_the_age_of_a_thing_is_heard(meet):
    person = await meet({"age": AGE}, skills={})
    await person.start("form", opening="my laptop is 4 years old")
    assert answers(person) == {"age": 4}


async def test_a_reply_that_is_only_shaped_like_an_option_is_not_stored(meet):
    options = ["In the office", "At home", "Somewhere else"]
    person = await meet({"place": {"text": "Where are you working?", "options": options}})
    await person.start("form")
    await person.say("in a hotel")
    assert not person.turn.result and "Yes" in person.buttons


async def test_a_heard_answer_costs_no_budget(open_assistant):
    person = Person(await open_assistant(router=MINILM))
    await person.start(opening="it has stickers")
    assert (person.turn.replies[-1].prompt.step, person.turn.replies[-1].prompt.steps) == (1, 2)
    await person.say("yes")
    await person.say("8")
    assert answers(person) == {"stickers": "yes", "powers_on": "yes", "age": 8}


@pytest.mark.parametrize(
    "steps",
    [["no, it's a desktop"], ["that's wrong", "desktop"], ["Change", "desktop"], ["change", "2"]],
)
async def test_a_heard_answer_is_corrected(meet, steps):
    person = await meet({"device": DEVICE, "age": AGE})
    await person.start("form", opening="my laptop is broken")
    for step in steps:
        await person.say(person.buttons.get(step, step))
    await person.say("4")
    assert answers(person) == {"device": "desktop", "age": 4}


async def test_one_of_several_heard_answers_is_picked_to_change(meet):
    person = await meet({"device": DEVICE, "spill": SPILL, "age": AGE})
    await person.start("form", opening="the device is a laptop, and I spilled coffee on it")
    await person.click("Change")
    assert "Which answer" in await person.say("12")
    assert await person.say("none of these") == AGE["text"]
    await person.click("Change")
    assert await person.click("Has anything been spilled on it? Yes") == SPILL["text"]
    assert await person.say("no") == AGE["text"]
    await person.say("4")
    assert answers(person) == {"device": "laptop", "spill": "no", "age": 4}


@pytest.mark.parametrize(("verdict", "then"), [("yes", AGE), ("no", DEVICE)])
async def test_a_doubtful_reading_is_confirmed_when_its_question_comes(meet, verdict, then):
    person = await meet({"spill": SPILL, "device": DEVICE, "age": AGE})
    assert await person.start("form", opening="maybe it is the desktop") == SPILL["text"]
    assert "desktop. Is that right?" in await person.say("no")
    assert await person.say(verdict) == then["text"]


async def test_starting_over_drops_what_was_heard_and_keeps_what_the_caller_knows(meet):
    person = await meet({"device": DEVICE, "spill": SPILL, "age": AGE})
    await person.start("form", opening="my laptop is 9 years old", metadata={"age": 3})
    assert await person.say("start over") == DEVICE["text"]
    await person.say("tablet")
    await person.say("no")
    assert answers(person) == {"age": 3, "device": "tablet", "spill": "no"}


async def test_an_answer_to_another_question_is_taken(meet):
    person = await meet({"age": AGE, "spill": SPILL, "device": DEVICE})
    await person.start("form")
    assert (await person.say("I spilled coffee on it")).endswith("Yes\nHow many years old is it?")
    assert await person.say("4") == DEVICE["text"]


@pytest.mark.parametrize(("device", "lid"), [("laptop", {"lid": "yes"}), ("tablet", {})])
async def test_a_heard_answer_waits_for_its_rule(meet, device, lid):
    person = await meet({"device": DEVICE, "lid": LID})
    assert await person.start("form", opening="the lid is cracked") == DEVICE["text"]
    await person.say(device)
    assert answers(person) == {"device": device, **lid}


async def test_a_correction_drops_the_answers_that_a_rule_now_forbids(meet):
    person = await meet({"device": DEVICE, "lid": LID, "spill": SPILL, "age": AGE})
    await person.start("form")
    for text in ("laptop", "yes", "no", "actually it's a desktop", "4"):
        await person.say(text)
    assert answers(person) == {"device": "desktop", "spill": "no", "age": 4}


async def test_a_passing_remark_does_not_overrule_an_answer(meet):
    person = await meet({"device": DEVICE, "spill": SPILL, "age": AGE})
    await person.start("form")
    await person.say("desktop")
    assert "laptop. Is that right?" in await person.say("yes, it is a laptop")
    assert await person.say("no") == AGE["text"]
    await person.say("4")
    assert answers(person) == {"device": "desktop", "spill": "yes", "age": 4}


@pytest.mark.parametrize("bounds", [{"low": 30, "high": 250}, {}])
async def test_a_pair_fills_its_group(meet, bounds):
    number = {"kind": "number", **bounds}
    pair = {"upper": {"text": "Systolic?", **number}, "lower": {"text": "Diastolic?", **number}}
    person = await meet(pair, {"groups": [["upper", "lower"]], "budget": 1})
    await person.start("form")
    await person.say("170/100")
    assert answers(person) == {"upper": 170, "lower": 100}


async def test_an_answer_comes_before_a_skill_and_a_digression_still_reaches_one(meet):
    away = {"label": "On the road", "also": ["hotel", "flight"]}
    place = {"text": "Where are you working?", "options": {"home": "At home", "away": away}}
    person = await meet({"age": AGE, "place": place})
    await person.start("form")
    assert (
        await person.say("book me a flight")
        == "Flights are booked in the portal.\nHow many years old is it?"
    )
    await person.say("4")
    await person.say("in a hotel")
    assert answers(person) == {"age": 4, "place": "away"}


async def test_a_request_that_no_skill_takes_is_not_stored_as_an_answer(meet):
    person = await meet({"age": AGE, "device": DEVICE}, skills={})
    await person.start("form")
    assert "tablet. Is that right?" in await person.say("order me a tablet")
    assert await person.say("no") == AGE["text"]
    assert await person.say("4") == DEVICE["text"]


@pytest.mark.parametrize("pick", ["click", "number", "list"])
async def test_very_many_options_are_typed_and_then_picked_from_a_few(meet, pick):
    person = await meet({"complaint": COMPLAINT})
    await person.start("form")
    assert list(person.buttons) == ["Skip", "Stop"]
    assert "no option like that" in await person.say("3")
    await person.say("my knee")
    first, second, *rest = person.buttons
    assert second.startswith("knee") and len(rest) <= 4
    text = {"click": person.buttons[second], "number": "2", "list": person.buttons[first]}[pick]
    await person.say(text, ticked=(2,) if pick == "list" else None)
    assert answers(person) == {"complaint": second}


@pytest.mark.parametrize(
    ("question", "before"),
    [(DEVICE, ""), (SPILL, ""), (AGE, ""), (PORTS, ""), (AGE, "400"), (COMPLAINT, "my knee")],
    ids=["choice", "yesno", "number", "multi", "proposal", "shortlist"],
)
async def test_help_leaving_and_finishing_work_at_every_question(meet, question, before):
    person = await meet({"first": LID | {"ask_if": None}, "second": question, "third": SPILL})
    await person.start("form")
    await person.say("yes")
    asked = await person.say(before)
    assert (await person.say("help")).endswith(f"to drop them.\n\n{asked}")
    assert "stop these questions" in await person.say("stop asking me questions")
    await person.say("no")
    await person.say(before)
    await person.say("I'm done")
    assert answers(person) == {"first": "yes"}
    assert (await person.say("back")).startswith(question["text"])


async def test_the_stop_button_asks_before_it_drops_answers(meet):
    person = await meet({"device": DEVICE, "age": AGE})
    await person.start("form")
    await person.click("laptop")
    await person.click("Stop")
    assert list(person.buttons) == ["Yes", "No", "Finish with my answers"]
    assert "dropped your answers" in await person.click("Yes")


async def test_reworded_buttons_for_leaving_can_be_typed(meet):
    person = await meet(
        {"device": DEVICE, "age": AGE}, phrases={"stop": "Halt", "finish": "Fertig"}
    )
    await person.start("form")
    await person.click("laptop")
    assert "stop these questions" in await person.say("halt")
    await person.say("fertig")
    assert answers(person) == {"device": "laptop"}


@pytest.fixture
async def finished(open_assistant):
    person = Person(await open_assistant(router=MINILM))
    await person.start()
    await person.say("yes")
    await person.say("1")
    assert person.turn.result.outcome == "software"
    return person


@pytest.mark.parametrize(
    "steps", [["oops, I meant 8"], ["back", "8"], ["Back", "8"], ["thanks", "sorry, I meant 8"]]
)
async def test_the_last_answer_is_corrected_after_the_outcome(finished, steps):
    first = finished.turn.result
    for step in steps:
        await finished.say(finished.buttons.get(step, step))
    assert (finished.turn.result.run, finished.turn.result.outcome) == (first.run, "worn out")
    kept = await finished.assistant.archive.run(first.run)
    assert [answer.value for answer in kept.answers] == ["yes", 8]


@pytest.mark.parametrize("text", ["when is payday", "actually, when is payday?"])
async def test_a_new_query_is_routed_and_ends_the_time_for_corrections(finished, text):
    back = finished.buttons["Back"]
    assert "Payday is the 25th." in await finished.say(text)
    await finished.say(back)
    assert finished.turn.stale and not finished.turn.asking


async def test_a_new_complaint_is_no_correction(finished):
    await finished.say("my other laptop is 8 years old and broken")
    assert not (finished.turn.result or finished.turn.asking)


async def test_the_time_for_corrections_runs_out(finished, monkeypatch):
    monkeypatch.setattr(interviewer, "CORRECTION_SECONDS", 0)
    await finished.say("oops, I meant 8")
    await finished.click("Back")
    assert finished.turn.stale


async def test_a_correction_that_is_given_up_leaves_the_result(finished):
    await finished.say("back")
    assert await finished.say("cancel") == "All right, your earlier result stands."


async def test_a_slow_encoder_holds_up_neither_the_start_nor_an_exact_answer(meet, monkeypatch):
    arrived = threading.Event()

    def fail_late(_):
        arrived.wait(20)
        raise UserError("No encoder.")

    monkeypatch.setattr(listeners, "load_encoder", fail_late)
    async with asyncio.timeout(8):
        person = await meet({"device": DEVICE, "age": AGE, "spill": SPILL}, skills={})
        await person.start("form")
        assert await person.say("tablet") == AGE["text"]
    arrived.set()
    assert "desktop" in await person.say("no, it's a desktop")


@pytest.mark.parametrize("by_meaning", [True, False])
async def test_the_encoder_can_be_turned_off(meet, by_meaning):
    who = {"text": "Who are you?", "options": ["A doctor", "A teacher", "A pilot"]}
    person = await meet({"who": who}, entry={"by_meaning": by_meaning}, skills={})
    await person.start("form")
    assert ("didn't catch" not in await person.say("physician")) == by_meaning


NURSE = {
    "smoker": {"text": "Do you smoke?", "kind": "yesno"},
    "chest": {"text": "Do you have chest pain?", "kind": "yesno"},
}
INTAKE = {
    "collect": {"email": "Where can we reach you?", "details": "Anything else?"},
    "red_flags": [{"question": "chest", "answer": "yes", "say": "Call 112."}],
}


async def intake(meet, *texts, **start):
    person = await meet(NURSE, INTAKE, skills={})
    await person.start("form", **start)
    for text in texts:
        await person.say(text)
    return person


@pytest.mark.parametrize(
    "texts",
    [
        ["I have chest pain, mail me at a@b.co"],
        ["a@b.co", "I also have terrible chest pain now"],
        ["a@b.co", "The week at work was long and dull. " * 40 + "I have chest pain."],
    ],
)
async def test_a_field_keeps_its_value_and_is_read_for_flags(meet, texts):
    person = await intake(meet, "no", "no", *texts)
    assert person.text == NURSE["chest"]["text"]
    assert await person.say("yes") == "Call 112."
    details = texts[1] if texts[1:] else None
    assert person.turn.result.collected == {"email": "a@b.co", "details": details}


@pytest.mark.parametrize("text", ["no chest pain at all", "No, I don't think so", "no"])
async def test_a_harmless_text_in_a_field_changes_no_answer(meet, text):
    person = await intake(meet, "no", "yes", "chest.pain@b.co", text)
    assert answers(person) == {"chest": "no", "smoker": "yes"}


async def test_a_flag_overrules_the_callers_answer(meet):
    person = await intake(meet, "I have chest pain", metadata={"answers": {"chest": "no"}})
    assert person.text.endswith("Call 112.")
    assert answers(person)["chest"] == "yes"


@pytest.mark.parametrize(("reply", "kept"), [("yes", "yes"), ("no", "no"), ("skip", "no")])
async def test_a_doubtful_flag_against_the_callers_answer_is_confirmed(meet, reply, kept):
    person = await intake(meet, metadata={"chest": "no"}, opening="maybe I have chest pain")
    assert person.text == NURSE["chest"]["text"]
    await person.say(reply)
    if not person.turn.result:
        await person.say("no")
        await person.say("skip")
        await person.say("skip")
    assert answers(person)["chest"] == kept


@pytest.mark.parametrize("later", [True, False])
async def test_a_flagged_ticket_has_the_contact_that_came_with_it(meet, later):
    text = "I have chest pain, email me at me@x.com"
    person = await (intake(meet, text) if later else intake(meet, opening=text))
    assert person.text.endswith("Call 112.")
    assert person.turn.result.collected["email"] == "me@x.com"


@pytest.mark.parametrize(("opening", "kept"), [("email me at me@x.com", "me"), ("", "user")])
async def test_the_users_address_yields_to_the_opening_and_is_shown(meet, opening, kept):
    metadata = {"user": {"email": "user@x.com"}}
    person = await intake(meet, "no", "no", opening=opening, metadata=metadata)
    assert f"noted {kept}@x.com" in person.text
    assert await person.click("Back") == "Where can we reach you?"


@pytest.mark.parametrize(
    ("text", "email", "smoker"),
    [("actually my email is c@d.co", "c@d.co", "no"), ("actually I do smoke", "a@b.co", "yes")],
)
async def test_a_correction_in_a_text_field_is_kept_and_applied(meet, text, email, smoker):
    person = await intake(meet, "no", "no", "a@b.co", text)
    if not person.turn.result:
        assert person.text == NURSE["smoker"]["text"]
        await person.say("yes")
    assert person.turn.result.collected == {"email": email, "details": text}
    assert answers(person)["smoker"] == smoker
