import asyncio
import json
import shutil

import pytest

from askfew.assistant.messages import Message
from tests.support.assistants import Person, eventually, write_triage


@pytest.fixture
def person(assistant):
    return Person(assistant)


async def test_the_second_question_depends_on_the_first_answer(assistant):
    on, off = Person(assistant, "test:on"), Person(assistant, "test:off")
    assert await on.start() == await off.start() == "Does it turn on?"
    assert list(on.buttons) == ["Yes", "No", "Skip", "Stop"]
    assert await on.click("Yes") == "How old is it? (years)"
    assert await off.say("nope") == "Which light shows?"

    assert (await on.say("about eight years")).startswith("worn out (")
    assert on.turn.result.answers == {"powers_on": "yes", "age": 8}
    assert not on.turn.asking
    assert (await off.say("3")).startswith("charger (")


async def test_a_double_click_changes_nothing(person):
    await person.start()
    no = person.buttons["No"]
    question = await person.say(no)
    assert await person.say(no) == question
    assert person.turn.stale and person.turn.asking


async def test_the_same_answer_on_two_replicas_counts_once(open_assistant):
    first, second = await open_assistant(), await open_assistant()
    person = Person(first)
    await person.start()
    message = Message(person.sender, "skip", id="delivery-1")
    turns = await asyncio.gather(first.handle(message), second.handle(message))
    assert turns[0].replies == turns[1].replies
    assert sorted(turn.repeated for turn in turns) == [False, True]
    await person.say("back")
    assert person.text == "Does it turn on?"


async def test_going_back_and_answering_differently_is_as_a_fresh_run(assistant):
    changed, fresh = Person(assistant, "test:changed"), Person(assistant, "test:fresh")
    await changed.start()
    await changed.click("Yes")
    await changed.click("Back")
    await fresh.start()
    for person in (changed, fresh):
        await person.click("No")
        await person.click("amber")
    assert changed.text == fresh.text
    assert changed.turn.result.answers == {"powers_on": "no", "light": "amber"}


async def test_a_skipped_question_is_refunded(person):
    await person.start()
    await person.say("I don't know")
    assert person.turn.replies[0].prompt.step == 1
    assert "turn on" not in person.text


async def test_start_over_and_cancel(person):
    await person.start()
    await person.click("No")
    amber = person.buttons["amber"]
    assert await person.say("start over") == "Does it turn on?"
    await person.say(amber)
    assert person.turn.stale
    await person.say("cancel")
    assert not person.turn.asking and not person.buttons


async def test_an_answer_far_out_of_range_is_confirmed(person):
    await person.start()
    await person.click("Yes")
    assert "outside the usual range" in await person.say("400")
    old_yes = person.buttons["Yes"]
    assert "How old" in await person.say("no")
    await person.say("40")
    await person.say(old_yes)
    assert person.turn.stale
    await person.say("yes")
    assert person.turn.result.answers["age"] == 40


async def test_what_is_no_answer_is_asked_again_with_a_hint(person):
    await person.start()
    assert "yes or no" in await person.say("purple")
    assert person.text.endswith("Does it turn on?")


async def test_an_unrelated_question_is_answered_and_the_questionnaire_goes_on(person):
    await person.start()
    assert await person.say("when is payday") == "Payday is the 25th.\nDoes it turn on?"
    assert "light" in await person.say("no")


async def test_a_host_bot_gets_what_is_no_answer(person):
    await person.start()
    await person.say("when is payday", hand_back=True)
    assert not person.turn.handled and not person.turn.replies and person.turn.asking


async def test_metadata_prefills_answers(person):
    metadata = {"answers": {"powers_on": False, "age": "ancient"}}
    assert await person.start(metadata=metadata) != "Does it turn on?"
    assert "Back" not in person.buttons
    while not person.turn.result:
        await person.say("skip")
    assert person.turn.result.answers["powers_on"] == "no"
    assert person.turn.result.answers.get("age") is None


async def test_a_second_questionnaire_sets_the_first_aside(open_assistant):
    forms = {"triage": {"path": "triage"}, "other": {"path": "triage"}}
    person = Person(await open_assistant(questionnaires=forms, skills={}))
    await person.start()
    await person.click("No")
    await person.start("other")
    assert [reply.text for reply in person.turn.replies] == ["Does it turn on?"]
    await person.say("yes")
    await person.say("2")
    assert await person.click("Resume") == "Which light shows?"


async def test_a_questionnaire_asked_for_in_a_shared_place_moves_to_private(person):
    await person.start(thread="general")
    assert not person.turn.asking
    assert await person.say(person.turn.private_start) == "Does it turn on?"


async def test_one_persons_button_does_nothing_for_another(assistant):
    owner, other = Person(assistant, "test:owner"), Person(assistant, "test:other")
    await owner.start()
    await other.start()
    assert await other.say(owner.buttons["No"]) == "Does it turn on?"
    assert other.turn.stale
    assert await owner.say("") == "Does it turn on?"


@pytest.mark.parametrize(
    "forged",
    ["/answer", '/answer{"token": 5}', "/answer{", '/rate{"token": "0", "stars": 5}',
     '/choose_skill{"token": "0.0"}', '/answer{"token": ' + "[" * 3000],
)  # fmt: skip
async def test_forged_payloads_change_nothing(person, forged):
    await person.start()
    assert await person.say(forged) == "Does it turn on?"
    assert person.turn.stale


async def test_edited_wording_is_used_without_a_restart(person, tmp_path):
    await person.start()
    wording = tmp_path / "triage" / "questionnaire.yml"
    wording.write_text(wording.read_text().replace("Does it turn on?", "Does it start?"))

    async def reworded():
        return await person.say("") == "Does it start?"

    await eventually(reworded)


async def test_a_run_finishes_on_the_version_that_it_began_with(open_assistant, tmp_path):
    shutil.copytree(tmp_path / "triage", tmp_path / "stale")
    first = await open_assistant()
    second = await open_assistant(questionnaires={"triage": {"path": "stale"}})
    old, person = first.catalogue["triage"].current.version, Person(first)
    await person.start()
    write_triage(tmp_path / "triage", seed=1)
    await eventually(lambda: second.catalogue["triage"].current.version != old)

    await person.click("Yes")
    await person.say("8")
    assert (await first.store.archive.run(person.turn.result.run)).version == old
    restarted = await open_assistant(questionnaires={"triage": {"path": "stale"}})
    assert restarted.catalogue["triage"].current.version != old


async def test_a_questionnaire_with_no_data_explores_and_keeps_its_runs(open_assistant, tmp_path):
    awkward = ['a}b "c" {x}', *(f"option {letter}" for letter in "bcdefghijklmno")]
    questions = {
        "many": {"text": "Which?", "kind": "multi", "options": awkward},
        "age": {"text": "Age?", "kind": "number"},
    }
    (tmp_path / "new").mkdir()
    wording = {"budget": 2, "outcome": {"classes": ["x", "y"]}, "questions": questions}
    (tmp_path / "new" / "questionnaire.yml").write_text(json.dumps(wording))
    assistant = await open_assistant(questionnaires={"new": {"path": "new", "online": True}})
    person = Person(assistant)
    await person.start("new")
    while not person.turn.result:
        if "Which?" in person.text:
            for title in (awkward[14], awkward[0], awkward[0], "Done"):
                await person.click(title)
        else:
            await person.say("30")
    assert person.turn.result.answers == {"many": [awkward[0], awkward[14]], "age": 30}
    run = await assistant.store.archive.run(person.turn.result.run)
    assert [answer.chance for answer in run.answers] == [0.5, 1.0]
    assert run.outcome is None


async def test_an_abandoned_conversation_expires(person, assistant):
    await person.say("when is payday", id="1", origin="http://localhost")
    await person.start(id="2")
    database, pattern = assistant.store.database, f"{assistant.settings.namespace}:*:person:*"
    lives = [await database.call("TTL", key) for key in await database.keys(pattern)]
    assert len(lives) == 4
    assert all(0 < seconds <= 7 * 86_400 for seconds in lives)


async def test_a_translated_button_can_be_typed(open_assistant):
    person = Person(await open_assistant(phrases={"no": "Nein", "back": "Zurück"}))
    await person.start()
    assert await person.say("nein") == "Which light shows?"
    assert await person.say("Zurück") == "Does it turn on?"
