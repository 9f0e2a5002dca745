"""A help desk's intake: fields to collect, red flags, and corrections downstream."""

import asyncio
import csv
import json
import os
import random
from datetime import date, timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from askfew.app.console.census import Census
from askfew.app.exporting import run_lines
from askfew.assistant.operations.forget import forget
from askfew.assistant.operations.retrain import retrain_questionnaire
from askfew.assistant.questionnaires.metadata import kept_metadata, read_metadata
from askfew.inputs.errors import UserError
from tests.support.assistants import Person, eventually

SMOKE = {"question": "smoke", "answer": "yes", "say": "Unplug it now."}
FIELDS = {
    "email": "Where can we reach you?",
    "since": {"text": "When did it start?", "kind": "date"},
    "tried": "What have you tried?",
}


@pytest.fixture
async def desk(stack):
    """A webhook's receiver, whose `answer` a test may replace."""

    async def receive(request):
        result = (await request.json())["result"]
        server.calls.append(result["revision"])
        if (status := await server.answer(result)) == 200:
            server.tickets.append((request.headers["Idempotency-Key"], result))
        return web.Response(status=status)

    async def accept(_):
        return 200

    app = web.Application()
    app.router.add_post("/", receive)
    server = await stack.enter_async_context(TestServer(app))
    server.calls, server.tickets, server.answer = [], [], accept
    return server


@pytest.fixture
def reword(tmp_path):
    path = tmp_path / "triage" / "questionnaire.yml"

    def reword(questions=(), **keys):
        wording = json.loads(path.read_text()) | keys
        wording["questions"] |= {"smoke": {"text": "Is there smoke?", "kind": "yesno"}}
        wording["questions"] |= dict(questions)
        if not any(flag["question"] == "smoke" for flag in wording.get("red_flags", ())):
            del wording["questions"]["smoke"]
        changed = path.stat().st_mtime + 1
        path.write_text(json.dumps(wording, indent=1))
        os.utime(path, (changed, changed))

    return reword


@pytest.fixture
def caller(open_assistant, write_config, reword, desk, triage_folder):
    async def open(**wording):
        reword(**wording)
        triage = {"path": "triage", "examples": ["my laptop is broken", "broken computer screen"]}
        triage["on_finish"] = {"webhook": str(desk.make_url("/"))}
        forms = {"triage": triage, "other": {"path": str(triage_folder)}}
        return Person(await open_assistant(questionnaires=forms), "rest:ann")

    return open


async def say_all(person, *texts):
    for text in texts:
        await person.say(text)
    return person.text


async def kept(person):
    return [run async for run in person.assistant.archive.runs()]


async def test_a_ticket_reaches_the_desk_and_the_export_and_can_be_forgotten(caller, desk, caplog):
    ann = await caller(collect=FIELDS)
    metadata = {"site": "=Leeds", "user": {"id": 7, "accessToken": "x"}, "exclude_skills": []}
    await ann.say("my laptop is broken", metadata=metadata)
    assert "reach you" in await say_all(ann, "yes", "yes", "8")
    assert "one email address" in await ann.say("book.a.flight@example")
    assert "Which do you mean?" in await say_all(ann, "it's ann@example.com thanks", "3/4/2025")
    assert "tried" in await ann.say("April")
    assert "worn out" in await ann.say("=1+1 when is payday")

    [(key, ticket)] = await eventually(lambda: desk.tickets)
    fields = {"email": "ann@example.com", "since": "2025-04-03", "tried": "=1+1 when is payday"}
    assert (key, ticket["collected"]) == (ticket["run"], fields)
    assert ticket["answers"] == {"powers_on": "yes", "age": 8}
    assert ticket["opening"] == "my laptop is broken"
    assert ticket["metadata"] == {"site": "=Leeds", "user": {"id": 7}}
    lines = await run_lines(ann.assistant.settings, True, 0, None)
    [row] = csv.DictReader(line.decode() for line in lines)
    assert (row["collected.tried"], row["opening"]) == ("'=1+1 when is payday", ticket["opening"])
    assert json.loads(row["metadata"]) == ticket["metadata"]
    assert "example.com" not in caplog.text

    await forget(ann.assistant.settings, "rest:ann")
    assert await kept(ann) == []
    await ann.click("Back")
    assert ann.turn.stale


async def test_skip_and_back_cross_between_fields_and_questions(caller):
    ann = await caller(collect=FIELDS)
    await ann.start()
    await say_all(ann, "yes", "8")
    assert (ann.turn.replies[-1].prompt.step, ann.turn.replies[-1].prompt.steps) == (3, 5)
    assert "When did" in await ann.click("Skip")
    assert "reach you" in await ann.click("Back")
    assert "How old" in await ann.say("back")
    assert "Flights" in await say_all(ann, "2", "book a flight")
    await say_all(ann, "no thanks", "yesterday", "I don't know")
    since = str(date.today() - timedelta(1))
    assert ann.turn.result.collected == {"email": None, "since": since, "tried": None}
    assert ann.turn.result.outcome == "software"


async def test_a_text_field_can_be_left_and_can_hold_a_command_word(caller):
    ann = await caller(collect={"tried": FIELDS["tried"]})
    await ann.start()
    assert "start these questions over?" in await say_all(ann, "yes", "8", "restart")
    await ann.click("No, that is my answer")
    assert ann.turn.result.collected == {"tried": "restart"}
    await ann.start()
    assert "dropped your answers" in await say_all(ann, "yes", "8", "cancel")


async def test_a_doubtful_number_is_confirmed(caller):
    ann = await caller(collect={"people": {"kind": "number"}})
    await ann.start()
    assert "mean 35?" in await say_all(ann, "yes", "8", "we counted 35 people in our team affected")
    await ann.say("yes")
    assert ann.turn.result.collected == {"people": 35}


async def test_what_is_known_is_not_asked_and_a_contact_can_be_corrected(caller):
    ann = await caller(collect={"name": None, "asset": None, "phone": None, "email": None})
    metadata = {"user": {"name": "Ann"}, "answers": {"asset": 42}, "phone": "12"}
    await ann.start(metadata=metadata, opening="It broke, write to me at ann@example.com")
    assert "Phone?" in await say_all(ann, "yes", "8")
    assert "I have noted ann@example.com" in await ann.say("<tel:+14155550132|call>")
    fields = {"name": "Ann", "asset": "42", "phone": "+14155550132", "email": "ann@example.com"}
    assert ann.turn.result.collected == fields
    await ann.say("oops, it's ann@example.org")
    assert ann.turn.result.collected == fields | {"email": "ann@example.org"}
    assert ann.turn.result.revision == 1


async def test_a_run_survives_edits_of_its_fields_and_flags(caller, reword):
    ann = await caller(collect=FIELDS, red_flags=[SMOKE])
    await ann.start()
    assert "reach you" in await say_all(ann, "no", "yes", "8")
    reword(collect={"room": None}, red_flags=[])
    await ann.assistant.maintenance.refresh_questionnaires()
    assert "Room?" in await ann.say("ann@example.com")
    await ann.say("B12")
    assert (ann.turn.result.collected, ann.turn.result.outcome) == ({"room": "B12"}, "worn out")


async def test_a_flag_is_asked_first_and_costs_no_budget(caller):
    ann = await caller(red_flags=[SMOKE, {"question": "stickers", "answer": "yes", "say": "Peel."}])
    assert "smoke" in await ann.start()
    assert "worn out" in await say_all(ann, "no", "no", "yes", "8")
    assert ann.turn.result.red_flag is None


async def test_a_flag_ends_the_run_with_no_outcome_and_back_undoes_it(caller, desk):
    ann = await caller(red_flags=[SMOKE], collect={"email": None})
    await ann.start()
    assert await ann.click("Yes") == "Unplug it now."
    [(_, ticket)] = await eventually(lambda: desk.tickets)
    assert ticket["red_flag"].items() >= SMOKE.items()
    assert (ticket["outcome"], ticket["probabilities"], ticket["sure"]) == (None, None, False)
    assert (await Census(ann.assistant.archive).results())["triage"].red_flags == {"smoke": 1}
    assert b'"red_flag":"smoke"' in (await run_lines(ann.assistant.settings, False, 0, None))[0]

    assert "smoke" in await ann.click("Back")
    await say_all(ann, "no", "yes", "8", "skip")
    [run] = await kept(ann)
    assert (run.id, run.red_flag, run.outcome) == (ticket["run"], "", "worn out")


@pytest.mark.parametrize(
    "start",
    [{"metadata": {"smoke": True}}, {"opening": "There is smoke"}, {"metadata": {"age": 9}}],
)
async def test_a_flag_that_is_prefilled_or_heard_ends_the_run_at_once(caller, start):
    old = {"question": "age", "low": 9, "say": "Unplug it now.", "only_if_mentioned": True}
    ann = await caller(red_flags=[SMOKE, old])
    assert (await ann.start(**start)).endswith("Unplug it now.")
    assert await ann.click("Back") and ann.turn.asking


@pytest.mark.parametrize("before", [(), ("yes", "8")])
async def test_a_flag_that_is_not_asked_is_still_heard_later(caller, before):
    ann = await caller(red_flags=[SMOKE | {"only_if_mentioned": True}], collect={"email": None})
    assert "turn on" in await ann.start()
    assert (await say_all(ann, *before, "there is smoke")).endswith("Unplug it now.")


async def test_a_doubtful_mention_is_confirmed_at_once(caller):
    ann = await caller(red_flags=[SMOKE | {"only_if_mentioned": True}])
    assert (await ann.start(opening="maybe there is smoke")).endswith("Is there smoke?")
    assert await ann.say("yes") == "Unplug it now."


async def test_a_flag_starts_another_questionnaire(caller):
    ann = await caller(red_flags=[SMOKE | {"start": "other"}])
    await ann.start(metadata={"powers_on": "yes", "site": "Leeds"}, opening="help me")
    assert (await ann.say("yes")).startswith("Unplug it now.\nHow old")
    assert ann.turn.result.red_flag.start == "other"
    await ann.say("8")
    result = ann.turn.result
    assert (result.questionnaire, result.outcome, result.opening) == (
        "other",
        "worn out",
        "help me",
    )
    assert result.metadata["site"] == "Leeds"


async def test_a_flag_hands_the_opening_to_a_skill(caller):
    ann = await caller(red_flags=[SMOKE | {"skill": "travel"}])
    await ann.start(opening="book a flight")
    assert (await ann.say("yes")).startswith("Unplug it now.\nFlights")


@pytest.mark.parametrize(("key", "meant"), [("start", "other"), ("skill", "travel")])
async def test_a_wrong_name_to_hand_over_to_is_refused_at_start(caller, key, meant):
    with pytest.raises(UserError, match=rf"line \d+: the config has no .*Did you mean '{meant}'"):
        await caller(red_flags=[SMOKE | {key: meant + "s"}])


@pytest.mark.parametrize(("status", "accepted"), [(200, [0, 1]), (500, [1])])
async def test_a_correction_is_held_once_and_is_the_last_to_arrive(caller, desk, status, accepted):
    slow = asyncio.Event()

    async def answer(result):
        if result["revision"]:
            return 200
        await slow.wait()
        return status

    desk.answer, ann = answer, await caller()
    assistant = ann.assistant
    await ann.start()
    await say_all(ann, "yes", "8")
    await eventually(lambda: desk.calls)
    [first] = await kept(ann)
    await assistant.archive.set_truth(first, "display")
    await assistant.archive.expire(0)  # Which counts the runs' bytes afresh.
    await say_all(ann, "back", "2")
    await assistant.maintenance.sweep()
    await asyncio.sleep(0.1)
    assert desk.calls == [0]
    slow.set()

    async def delivered():
        return not await assistant.store.reminders.owed()

    await eventually(delivered)
    assert [result["revision"] for _, result in desk.tickets] == accepted
    assert desk.tickets[-1][0] == f"{first.id}.1"
    [run] = await kept(ann)
    assert (run.id, run.outcome, run.truth, run.revision) == (first.id, "software", "display", 1)
    fill = await assistant.store.ledger.questionnaires_fill()
    await assistant.archive.expire(0)
    assert await assistant.store.ledger.questionnaires_fill() == fill


async def test_retraining_takes_runs_with_flags_and_learns_from_no_field(caller, tmp_path):
    ann = await caller(red_flags=[SMOKE], collect={"email": None})
    for number in range(40):
        person = Person(ann.assistant, f"rest:{number}")
        await person.start(metadata={"email": "ann@example.com"})
        await say_all(person, *(["no", "yes", "8"] if number % 4 else ["yes"]))
    for run in await kept(ann):
        await ann.assistant.archive.set_truth(run, run.outcome or "charger")
    await retrain_questionnaire(ann.assistant.settings, "triage", None, None, 0, lambda _: None)
    assert b"ann@example" not in (tmp_path / "triage" / "model.safetensors").read_bytes()
    await ann.assistant.maintenance.refresh_questionnaires()
    assert "smoke" in await ann.start()
    assert await ann.say("yes") == "Unplug it now."


async def test_whatever_is_said_a_flag_gets_no_outcome_and_a_run_is_held_once(caller):
    gated = {"kind": "yesno", "ask_if": {"question": "light", "answer": "amber"}}
    flags = [SMOKE, {"question": "sparks", "answer": "yes", "say": "Step away."}]
    fields = FIELDS | {"people": {"kind": "number"}}
    ann = await caller(questions={"sparks": gated}, red_flags=flags, collect=fields)
    texts = ["no", "no", "8", "amber", "03/04", "a@example.com", "oops, b@example.com", "back"]
    texts += ["there is smoke", "maybe sparks", "restart", "I'm done", "help", "that's wrong"]
    texts += ["maybe 3 or 4 of us", "2", "actually it does not turn on", "skip", "yes", ""]
    chance, latest = random.Random(0), {}
    for number in range(25):
        person = Person(ann.assistant, f"rest:{number}")
        await person.start()
        for _ in range(25):
            pressed = person.buttons and chance.random() < 0.3
            await person.say(chance.choice([*person.buttons.values()] if pressed else texts))
            if result := person.turn.result:
                raised = "yes" in (result.answers.get("smoke"), result.answers.get("sparks"))
                assert bool(result.red_flag) == raised and not (raised and result.outcome)
                assert result.revision == latest.get(result.run, -1) + 1
                latest[result.run] = result.revision
    assert {run.id: run.revision for run in await kept(ann)} == latest
    assert any(latest.values())


def test_metadata_is_bounded_and_holds_no_secrets():
    deep = json.loads("[" * 20 + "]" * 20)
    given = {"big": "x" * 5000, "deep": deep, "bad": "\ud800", "id": 2**70, "author": "Bo"}
    secrets = {"X-Api-Key": "k", "Authorization": "k", "bot_token": "k", "answers": {"pin": 1}}
    expected = {"id": str(2**70), "author": "Bo", "askfew_left_out": 3}
    assert read_metadata(kept_metadata(given | secrets)) == expected
