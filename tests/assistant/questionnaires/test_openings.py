"""The opening message as evidence, for a model that was trained with text."""

import shutil

import pytest

from askfew.assistant.operations.retrain import retrain_questionnaire
from askfew.inputs.errors import UserError
from askfew.surveys.instructions import Instructions
from askfew.surveys.training import train_folder
from tests.support.assistants import Person
from tests.support.tickets import save_tickets, tickets


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    home = tmp_path_factory.mktemp("tickets")
    instructions = Instructions(text="description", ignore=["hours"])
    table = save_tickets(home / "tickets.csv", tickets(300))
    train_folder(table, "cause", 2, home / "out", instructions=instructions, effort=0.2)
    return home / "out"


@pytest.fixture
def sections(described, tmp_path):
    return {"questionnaires": {"triage": {"path": str(shutil.copytree(described, tmp_path / "d"))}}}


@pytest.fixture
async def person(open_assistant, sections):
    return Person(await open_assistant(**sections))


async def test_a_clear_opening_is_asked_nothing_and_can_be_set_aside(person):
    await person.start(opening="the wifi keeps dropping out")
    assert (person.turn.result.outcome, person.turn.result.sure) == ("network", True)
    assert "Part" in await person.click("Start over")


async def test_a_new_description_corrects_the_result_that_the_first_one_gave(person):
    await person.start(opening="it will not turn on")
    await person.click("No")
    first = person.turn.result
    await person.say("actually the wifi keeps dropping out")
    assert (person.turn.result.run, person.turn.result.revision) == (first.run, 1)
    assert person.turn.result.opening == "actually the wifi keeps dropping out"


async def test_an_open_case_is_asked_what_settles_it_on_any_replica(
    person, open_assistant, sections
):
    assert "Light" in await person.start(opening="it will not turn on")
    person.assistant = await open_assistant(**sections)
    await person.click("No")
    assert (person.turn.result.outcome, person.turn.result.sure) == ("charger", True)


@pytest.mark.parametrize("opening", ["", "start the triage", "who won the match"])
async def test_without_a_description_the_usual_first_question_comes(person, opening):
    assert "Part" in await person.start(opening=opening)


async def test_another_encoder_is_refused_at_the_start(open_assistant, sections, tmp_path, glove):
    with (tmp_path / "d" / "questionnaire.yml").open("a") as file:
        file.write(f"encoder: {glove}\n")
    with pytest.raises(UserError, match="learned to read text with the encoder"):
        await open_assistant(**sections)


async def test_retraining_judges_runs_by_their_openings(person):
    archive, said = person.assistant.store.archive, []
    for at in range(24):
        someone = Person(person.assistant, f"test:{at}")
        await someone.start(opening="the wifi keeps dropping out")
        await archive.set_truth(await archive.run(someone.turn.result.run), "network")
    await retrain_questionnaire(person.assistant.settings, "triage", None, None, 0, said.append)
    assert "opening text: 0.000 against 0.000" in said[0] and "Kept the current model" in said[0]
