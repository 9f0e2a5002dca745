import json
import random
from types import SimpleNamespace

import pytest

from askfew.assistant.operations import retrain as retraining
from askfew.assistant.operations.retrain import retrain_questionnaire
from askfew.assistant.operations.rollback import roll_back_questionnaire
from askfew.inputs.errors import UserError
from askfew.surveys.questionnaire import Questionnaire
from tests.support.assistants import Person, eventually
from tests.support.console import finish

WORDING = {
    "budget": 1,
    "outcome": {"classes": ["cat", "dog"]},
    "questions": {name: {"text": name, "kind": "yesno"} for name in ("barks", "sleeps", "eats")},
}


async def test_a_questionnaire_with_no_data_learns_from_its_runs(open_assistant, tmp_path):
    wording = tmp_path / "pets" / "questionnaire.yml"
    wording.parent.mkdir()
    wording.write_text(json.dumps(WORDING))
    pets = {"pets": {"path": "pets", "online": True}}
    assistant = await open_assistant(questionnaires=pets, skills={})
    with pytest.raises(UserError, match="too few"):
        await retrain_questionnaire(assistant.settings, None, None, None, 0, print)

    person, chance, rows = Person(assistant), random.Random(0), ["run,outcome", "00ff,cat"]
    for _ in range(240):
        dog = chance.random() < 0.5
        yes = dog if await person.start("pets") == "barks" else chance.random() < 0.5
        await person.say("yes" if yes else "no")
        rows.append(f"{person.turn.result.run},{'Dog' if dog else 'Cat'}")
    (tmp_path / "outcomes.csv").write_text("\n".join(rows))
    said = []
    await retrain_questionnaire(
        assistant.settings, None, tmp_path / "outcomes.csv", None, 0, said.append
    )

    assert said[0].startswith("Recorded 240 true outcomes. Left out 1 row")
    policy = await eventually(
        lambda: (p := assistant.catalogue["pets"].current.policy).trained and p
    )
    assert policy.next_question({}) == ("barks",)
    assert policy.outcome({"barks": "yes"}).value == "dog"
    assert json.loads(wording.read_text()) == WORDING


async def test_retraining_applies_a_rule_that_the_model_did_not_have(assistant, tmp_path):
    for n in range(60):
        run = await finish(assistant, f"rest:{n}", "yes", str(5 + n % 5))
        await assistant.store.archive.set_truth(run, ["software", "charger"][n % 5 == 0])
    path = tmp_path / "triage" / "questionnaire.yml"
    path.write_text(path.read_text().replace('"budget": 2', '"budget": 3'))
    with pytest.raises(UserError, match="askfew retrain"):
        Questionnaire.load(path.parent)
    await retrain_questionnaire(assistant.settings, None, None, None, 0, print)
    assert Questionnaire.load(path.parent).policy.design.budget == 3


async def test_runs_reach_retraining_oldest_first_so_the_newest_are_kept(assistant, monkeypatch):
    runs = [await finish(assistant, f"rest:{n}", "yes", "8") for n in range(8)]
    for run in runs:
        await assistant.store.archive.set_truth(run, "software")
    given = []

    def retrain(folder, records, *_, **options):
        given.extend(record.run for record in records)
        return SimpleNamespace(promoted=False)

    monkeypatch.setattr(retraining, "retrain_folder", retrain)
    await retrain_questionnaire(assistant.settings, None, None, None, 0, print)
    assert given == [run.id for run in runs]


async def test_signs_serve_at_once_and_follow_every_edit(open_assistant, tmp_path):
    def write(barker):
        classes = {"cat": {}, "dog": {}} | {barker: {"signs": {"barks": "yes"}}}
        path.write_text(json.dumps(WORDING | {"outcome": {"classes": classes}}))

    (path := tmp_path / "pets" / "questionnaire.yml").parent.mkdir()
    write("dog")
    assistant = await open_assistant(questionnaires={"pets": {"path": "pets"}}, skills={})
    person, versions = Person(assistant), assistant.catalogue["pets"]
    for barker in ("dog", "cat", "dog"):
        write(barker)
        await eventually(lambda barker=barker: barker in versions.current.policy.model.signs)
        await versions.publish()
        assert await person.start("pets") == "barks"
        await person.say("yes")
        assert person.turn.result.outcome == barker


async def test_a_rollback_brings_back_the_folders_model_and_its_report(assistant, tmp_path):
    folder, settings = tmp_path / "triage", assistant.settings
    original = Questionnaire.load(folder).version
    for n in range(30):
        run = await finish(assistant, f"rest:{n}", "yes", "8")
        wrong = next(c for c in Questionnaire.load(folder).policy.classes if c != run.outcome)
        await assistant.store.archive.set_truth(run, wrong)
    await retrain_questionnaire(settings, None, None, None, 0, print)
    retrained = Questionnaire.load(folder).version
    path = folder / "questionnaire.yml"
    path.write_text(path.read_text().replace('"budget": 2', '"budget": 3'))
    await retrain_questionnaire(settings, None, None, None, 0, print)

    assert "does not follow 'budget'" in await roll_back_questionnaire(settings, "triage", None)
    report = (folder / "report.html").read_text()
    assert Questionnaire.load(folder).version == retrained != original
    assert "Rolled back" in report and "corrected predictions" in report

    await roll_back_questionnaire(settings, "triage", original)
    assert Questionnaire.load(folder).version == original
    assert "corrected predictions" not in (folder / "report.html").read_text()
    await eventually(lambda: assistant.catalogue["triage"].current.version == original)
