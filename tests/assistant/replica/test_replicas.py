"""Only a server that is up changes what replicas share, and it takes nothing from the others."""

import asyncio
import shutil

import pytest

from askfew.app import checkup
from askfew.app.server import Listening, serving
from askfew.assistant.operations import forget, rollback
from askfew.inputs.errors import UserError
from askfew.store.events import Labelled
from askfew.surveys.questionnaire import MODEL_FILE, Questionnaire
from tests.support.assistants import Person, eventually, write_triage

PAYROLL, TRAVEL = ({"kind": "faq", "path": f"{name}.yml"} for name in ("payroll", "travel"))


async def books_flights(assistant, text="book a flight"):
    await assistant.router.follow()
    return "Flights are booked" in await Person(assistant, f"test:{text}").say(text)


async def label(assistant, text, skill):
    await assistant.store.stream.append(Labelled(text=text, skill=skill, person=""))


async def shared(assistant):
    await assistant.router.follow()
    return assistant.router.configured, await assistant.store.models.history("triage")


@pytest.fixture
def draft(tmp_path):
    folder = write_triage(tmp_path / "draft", seed=1)
    return {"skills": {"payroll": PAYROLL}, "questionnaires": {"triage": {"path": str(folder)}}}


async def test_a_chat_on_a_draft_uses_it_and_shares_none_of_it(assistant, open_guest, draft):
    before, guest = await shared(assistant), await open_guest(**draft)
    await guest.maintenance.refresh_questionnaires()
    assert not await books_flights(guest)
    assert guest.catalogue["triage"].current.version != before[1][-1].version
    assert await shared(assistant) == before and await books_flights(assistant)


async def test_a_chat_routes_to_a_skill_that_only_its_draft_has(open_assistant, open_guest):
    await open_assistant(skills={"payroll": PAYROLL})
    assert await books_flights(await open_guest())


async def test_a_start_that_fails_on_a_taken_port_shares_nothing(server, open_guest, draft):
    before, port = await shared(server.assistant), int(server.public.rpartition(":")[2])
    with pytest.raises(UserError, match="Cannot listen"):
        async with serving(await open_guest(**draft), Listening(port=0, private_port=port)):
            pass
    assert await shared(server.assistant) == before


async def test_an_old_replica_takes_neither_a_skill_nor_what_it_learns(assistant, open_assistant):
    await open_assistant(skills={"payroll": PAYROLL})
    assert await books_flights(assistant)
    await label(assistant, "zebra voucher", "travel")
    for replica in (assistant, await open_assistant()):
        assert await books_flights(replica, "zebra voucher")


async def test_replicas_on_both_sides_of_a_rename_learn_from_each_other(assistant, open_assistant):
    new = await open_assistant(skills={"payroll": PAYROLL, "trips": TRAVEL})
    await label(new, "zebra voucher", "trips")
    await label(assistant, "okapi voucher", "travel")
    for replica in (assistant, new):
        assert await books_flights(replica, "zebra voucher")
        assert await books_flights(replica, "okapi voucher")


async def test_a_skill_that_is_renamed_and_later_edited_keeps_its_labels(
    assistant, open_assistant, tmp_path
):
    await label(assistant, "zebra voucher", "travel")
    await open_assistant(skills={"trips": TRAVEL})
    (tmp_path / "edited.yml").write_text(
        "intents: {flight: {examples: [hotel trip], answer: Flights are booked here.}}"
    )
    edited = await open_assistant(skills={"trips": TRAVEL | {"path": "edited.yml"}})
    assert await books_flights(edited, "zebra voucher")


async def test_commands_on_a_draft_keep_the_servers_router(assistant, open_guest, open_assistant):
    person = Person(assistant)
    await person.say("payday wages")
    await person.click("★★★★★")
    await assistant.maintenance.learn()
    draft = await open_guest(skills={"travel": TRAVEL}, router={"algorithm": "ilinucb"})
    await forget.forget(draft.settings, "nobody")
    await rollback.roll_back_router(draft.settings, str(await assistant.store.snapshots.newest()))
    for replica in (assistant, await open_assistant()):
        await replica.router.follow()
        health = await replica.router.consult(lambda router: router.health())
        assert health["payroll"].observations == 1


async def test_a_chats_short_retention_spares_the_runs_of_others(assistant, open_guest):
    short = assistant.settings.retention.model_copy(update={"run_days": 1e-9})
    for replica in (assistant, await open_guest(retention=short.sparing_others().model_dump())):
        person = Person(replica)
        await person.start()
        await person.say("yes")
        await person.say("8")
    await asyncio.sleep(0.01)
    assert len([run async for run in assistant.store.archive.runs()]) == 2


@pytest.fixture
def without_model(tmp_path):
    """The folder as an online questionnaire has it, which loads with or without a model."""
    wording = tmp_path / "triage" / "questionnaire.yml"

    def remove():
        shutil.move(wording.with_name(MODEL_FILE), tmp_path)
        wording.write_text(
            "{budget: 1, outcome: {classes: [a, b]}, questions: {powers_on: {kind: yesno}}}"
        )
        return Questionnaire.load(wording.parent)

    return remove


async def test_a_missing_model_file_replaces_no_model(assistant, open_assistant, without_model):
    before = await shared(assistant)
    without_model()
    await assistant.maintenance.refresh_questionnaires()
    for replica in (assistant, await open_assistant()):
        assert replica.catalogue["triage"].current.policy.trained
    assert (await shared(assistant))[1] == before[1]


async def test_check_finds_an_untrained_version_that_is_live(assistant, without_model, tmp_path):
    untrained = without_model()
    await assistant.store.models.publish("triage", untrained.version, untrained.pack(), 0)
    await eventually(lambda: not assistant.catalogue["triage"].current.policy.trained)
    findings = await checkup.examine(tmp_path / "askfew.yml")
    assert any("askfew rollback triage" in (finding.problem or "") for finding in findings)
