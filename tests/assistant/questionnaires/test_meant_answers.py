"""Whole conversations in which a reply could be stored as something else, or be lost."""

import json

import pytest

from tests.support.assistants import Person

DAYS = {"text": "How often?", "options": ["Not at all", "Several days", "Nearly every day"]}
PETS = {"text": "Which pets?", "kind": "multi", "options": ["Cats", "Dogs", "None of these"]}
RESTARTED = {"text": "Have you restarted it?", "kind": "yesno"}


def write_form(folder, **questions):
    folder.mkdir(exist_ok=True)
    wording = {"budget": len(questions), "always": list(questions), "questions": questions}
    wording["outcome"] = {"classes": ["x", "y"]}
    (folder / "questionnaire.yml").write_text(json.dumps(wording))


@pytest.fixture
def at_question(open_assistant, tmp_path):
    """Someone who has answered one question, and is now asked this one, which is the last."""

    async def arrive(question, **config):
        write_form(tmp_path / "form", age={"text": "Age?", "kind": "number"}, last=question)
        person = Person(await open_assistant(questionnaires={"form": {"path": "form"}}, **config))
        await person.start("form")
        assert question["text"] in await person.say("30")
        return person

    return arrive


def stored(person):
    assert person.turn.result.answers["age"] == 30
    return person.turn.result.answers["last"]


async def test_one_and_two_are_the_buttons_of_a_confirmation(at_question):
    person = await at_question(DAYS)
    await person.say("nearly evry day")
    assert await person.say("2") == "How often?"
    await person.say("nearly evry day")
    await person.say("1")
    assert stored(person) == "Nearly every day"


async def test_a_range_confirmation_outlasts_a_stale_click_and_an_unsure_one(at_question):
    hours = {"text": "How long?", "kind": "number", "unit": "hours", "low": 0, "high": 24}
    person = await at_question(hours)
    assert await person.say("1?") == "Did you mean 1 hour?"
    old_yes = person.buttons["Yes"]
    confirmation = await person.say("400")
    assert await person.say(old_yes) == confirmation
    assert (await person.say("1")).endswith(f"yes or no.\n\n{confirmation}")
    await person.say("yes")
    assert stored(person) == 400


async def test_an_option_clicked_at_a_confirmation_is_the_answer(at_question):
    person = await at_question(DAYS)
    several = person.buttons["Several days"]
    await person.say("nearly evry day")
    await person.say(several)
    assert stored(person) == "Several days"


@pytest.mark.parametrize(
    "texts",
    [["ok let me restart it"], ["restart", "no"], ["stop", "2"], ["reset", "yes, I restarted it"],
     ["stop", '/answer{"token": "old"}'], ["stop", ""]],
)  # fmt: skip
async def test_nothing_is_wiped_without_consent(at_question, texts):
    person = await at_question(RESTARTED)
    for text in texts:
        await person.say(text)
        assert person.turn.asking and not person.turn.holding
    assert person.text.endswith("Have you restarted it?")
    await person.say("yes")
    assert stored(person) == "yes"


@pytest.mark.parametrize("consent", ["yes", "1", "yes, start over"])
async def test_a_confirmed_command_is_obeyed(at_question, consent):
    person = await at_question(RESTARTED)
    assert "drop your answers" in await person.say("restart")
    assert await person.say(consent) == "Age?"


@pytest.mark.parametrize(
    ("text", "pets"),
    [
        ("Done!", ["Cats"]),
        ("that's all", ["Cats"]),
        ("dogs", ["Cats", "Dogs"]),
        ("fertig", ["Cats"]),
    ],
)
async def test_ticks_are_kept(at_question, text, pets):
    person = await at_question(PETS, phrases={"done": "Fertig"})
    await person.click("Cats")
    await person.say(text)
    assert stored(person) == pets


async def test_done_with_no_tick_known_is_confirmed(at_question):
    person = await at_question(PETS)
    assert await person.say("done") == "Did you mean none?"


@pytest.mark.parametrize("way", ["boxes", "buttons", "typed"])
async def test_none_is_not_stored_with_other_options(at_question, way):
    person = await at_question(PETS)
    if way == "boxes":
        await person.click("Cats", ticked=(1, 3))
    else:
        await person.click("None of these")
        for text in [person.buttons["Cats"], "done"] if way == "buttons" else ["cats"]:
            await person.say(text)
    assert person.text == "“None of these” does not go with other options. Did you mean Cats?"
    await person.click("No")
    await person.say("none")
    assert stored(person) == ["None of these"]


async def test_an_option_that_only_may_rule_out_the_others_can_be_confirmed(at_question):
    person = await at_question(PETS | {"options": ["No sound", "Flicker"]})
    assert await person.say("1, 2") == "Did you mean No sound, Flicker?"
    await person.say("yes")
    assert stored(person) == ["No sound", "Flicker"]


async def test_yes_and_no_are_reworded_everywhere(open_assistant):
    person = Person(await open_assistant(phrases={"yes": "Ja", "no": "Nein"}))
    await person.start()
    assert await person.say("probably") == "Did you mean Ja?"
    await person.say("ja")
    assert "Does it turn on? Ja" in await person.say("8")


async def test_a_run_outlasts_a_replica_that_lacks_its_questionnaire(at_question, open_assistant):
    person = await at_question(DAYS)
    new, several = person.assistant, person.buttons["Several days"]
    person.assistant = await open_assistant()
    for text in (several, "2", "", '/start_questionnaire{"name": "form"}'):
        assert "answers are kept" in await person.say(text)
    person.assistant = new
    await person.say("2")
    assert stored(person) == "Several days"


async def test_a_run_outlasts_a_model_that_cannot_be_fetched(at_question, open_assistant, tmp_path):
    person = await at_question(DAYS)
    new = person.assistant
    write_form(tmp_path / "older", age={"text": "Age?", "kind": "number"})
    database = new.store.database
    [run] = await runs_of(person)
    [key] = await database.keys(f"{new.settings.namespace}:*model:form:{run.version}")
    model = await database.call("GETDEL", key)
    person.assistant = await open_assistant(questionnaires={"form": {"path": "older"}})
    assert "answers are kept" in await person.say("2")
    assert list(person.buttons) == ["Resume", "Start over"]
    await database.call("SET", key, model)
    await person.say("2")
    assert stored(person) == "Several days"


async def runs_of(person):
    assistant = person.assistant
    async with assistant.store.conversations.transaction(assistant.address(person.sender)) as held:
        return list(held.conversation.runs.values())


@pytest.mark.parametrize("way_out", ["cancel", "Stop and drop my answers"])
async def test_a_questionnaire_that_is_gone_traps_nobody(at_question, open_assistant, way_out):
    person = await at_question(DAYS)
    person.assistant = await open_assistant()
    assert await person.say("when is payday") == "Payday is the 25th."
    await person.say("2")
    await person.say(person.buttons.get(way_out, way_out))
    assert not person.turn.asking and not await runs_of(person)


async def test_a_number_with_two_readings_picks_no_button_of_a_menu(at_question):
    person = await at_question(DAYS)
    assistant, titles = person.assistant, [f"Grade {n}" for n in range(5, 10)]
    start = '/start_questionnaire{"name": "%s"}'
    async with assistant.store.conversations.transaction(assistant.address(person.sender)) as held:
        held.conversation.active_run = None
        held.conversation.options = [(t, start % ("form" if t == "Grade 5" else t)) for t in titles]
        await held.commit()
    assert "two things" in await person.say("4")
    assert list(person.buttons) == titles
    assert await person.say("5") == "How often?"


async def test_an_unclear_reply_leaves_the_confirmation_open(at_question):
    person = await at_question(DAYS)
    confirmation = await person.say("nearly evry day")
    assert (await person.say("purple monkeys")).endswith(f"yes or no.\n\n{confirmation}")
    await person.say("yes")
    assert stored(person) == "Nearly every day"


@pytest.mark.parametrize("text", ["cats, none of these", "1,3"])
async def test_none_typed_with_another_option_proposes_the_other(at_question, text):
    person = await at_question(PETS)
    assert "Cats" in await person.say(text)
    await person.say("yes")
    assert stored(person) == ["Cats"]
