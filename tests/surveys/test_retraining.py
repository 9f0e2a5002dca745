"""Learning from live runs, and reading their true outcomes."""

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.training.train import train
from askfew.surveys.folder import Folder
from askfew.surveys.model_file import ModelFile
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.retraining import read_outcomes, retrain_folder
from tests.support.tables import save
from tests.support.worlds import FALLS, live_runs, residents

WORDING = """\
budget: 1  # people are busy
outcome: {column: risk, classes: {low: Low risk, high: High risk}}
questions:
  smoker: {text: Do you smoke, kind: yesno}
  tea: {kind: yesno}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "questionnaire.yml").write_text(WORDING)
    return tmp_path


@pytest.fixture(scope="module")
def screen():
    return train(replace(FALLS, sensitivity=0.85), *residents(800, 0, base=-2), effort=0.05)


def runs(count, seed=0):
    rng = random.Random(seed)
    for n in range(count):
        person = {"smoker": rng.choice(["yes", "no"]), "tea": rng.choice(["yes", "no"])}
        asked = rng.choice(list(person))
        risk = "high" if person["smoker"] == "yes" else "low"
        yield LabelledRun({asked: person[asked]}, (0.5,), risk, f"run-{seed}-{n}")


def test_a_better_model_is_promoted_and_a_worse_one_is_not(folder):
    records = list(runs(400))
    assert retrain_folder(folder, records, effort=0.1).promoted
    good = Questionnaire.load(folder)
    assert good.policy.outcome({"smoker": "yes"}).value == "high"

    lies = [["Smoker", "tea", "Risk"], *[["Y", "N", "Low risk"], ["N", "N", "High risk"]] * 500]
    records += runs(60, seed=1)
    summary = retrain_folder(folder, records, save(folder, lies), effort=0.05)
    assert summary.sentence.startswith("Kept the current model") and summary.result.stale
    assert Questionnaire.load(folder).version == good.version
    assert (folder / "questionnaire.yml").read_text() == WORDING


def test_the_report_says_what_changed_and_travels_in_the_model_file(folder):
    retrain_folder(folder, list(runs(200)), effort=0.05)
    report = (folder / "report.html").read_text()
    assert Questionnaire.load(folder).version in report and "One at random" in report
    assert ModelFile.read(folder / "model.safetensors").report == report


def test_added_questions_options_and_classes_are_applied_and_a_changed_kind_is_not(folder):
    path, text = folder / "questionnaire.yml", WORDING + "  diet: {options: [meat, fish]}\n"
    path.write_text(text)
    retrain_folder(folder, list(runs(200)), effort=0.05)
    text = text.replace("fish", "fish, vegan").replace("High risk", "High risk, none: No risk")
    path.write_text(text + "  age: {kind: number}\n")
    sentence = retrain_folder(folder, []).sentence
    assert "new options of 'diet', the new question 'age', the new classes" in sentence
    policy = Questionnaire.load(folder).policy
    assert policy.outcome({"smoker": "yes", "diet": "vegan", "age": 3.0}).value == "high"

    path.write_text(text.replace("tea: {kind: yesno}", "tea: {kind: number}"))
    with pytest.raises(UserError, match=r"questions\.tea\.kind"):
        retrain_folder(folder, [])


def test_a_model_of_the_first_format_is_corrected_and_keeps_its_draft(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "releases/0.1.0/triage", tmp_path / "triage")
    before = Questionnaire.load(folder := tmp_path / "triage")
    draft, classes = Folder.open(folder).draft, before.policy.classes
    rng = random.Random(0)
    table = {
        name: [rng.choice(q.options).value if q.options else rng.uniform(0, 9) for _ in range(90)]
        for name, q in before.questions.items()
    }
    truth = [classes[classes.index(c) - 1] for c in before.policy.replay(table).predictions]
    assert retrain_folder(folder, live_runs(before.policy, table, truth)).promoted
    after = Questionnaire.load(folder).policy.replay(table)
    assert (after.predictions == truth).mean() > 0.8
    assert after.asked == before.policy.replay(table).asked
    assert Folder.open(folder).draft == draft


@pytest.mark.parametrize("edit", [{"budget": 2}, {"stop": 0.7}], ids=str)
def test_with_a_sensitivity_an_earlier_end_needs_a_new_threshold(tmp_path, screen, edit):
    questions = {c.name: {"kind": "yesno" if c.options else "number"} for c in FALLS.columns}
    rules = {"budget": 4, "positive": "yes", "sensitivity": 0.85, "questions": questions}
    rules["outcome"], path = {"classes": ["no", "yes"]}, tmp_path / "questionnaire.yml"
    path.write_text(json.dumps(rules))
    model = ModelFile(screen, Folder.open(tmp_path).wording, idle=())
    (tmp_path / "model.safetensors").write_bytes(model.to_bytes())
    path.write_text(json.dumps(rules | edit))
    with pytest.raises(UserError, match=f"{next(iter(edit))}.* is not as the model was trained"):
        Questionnaire.load(tmp_path)
    with pytest.raises(UserError, match="at least 10 cases"):
        retrain_folder(tmp_path, [])

    retrain_folder(tmp_path, live_runs(screen, *residents(600, 1, base=-2)))
    after, (table, falls) = Questionnaire.load(tmp_path).policy, residents(5000, 9, base=-2)
    assert after.design == replace(screen.design, **edit)
    assert 0.8 < (after.replay(table).predictions[np.array(falls) == "yes"] == "yes").mean() < 0.93


def test_each_of_several_outcomes_has_a_column_that_may_be_absent(folder):
    outcomes = (
        "outcomes: {risk: {classes: [low, high]}, days: {kind: number}, cost: {kind: number}}"
    )
    (folder / "questionnaire.yml").write_text(f"{outcomes}\nquestions: {{tea: {{kind: yesno}}}}")
    path = save(folder, "run,outcome.risk,outcome.days\na,High,\nb,low,3\n")
    truths = read_outcomes(path, Questionnaire.load(folder))
    assert truths == {"a": {"risk": "high"}, "b": {"risk": "low", "days": 3}}


def test_outcomes_are_read_by_value_or_label_and_may_still_be_missing(folder):
    path = save(folder, "Run;Outcome\n007;HIGH\nb;Low risk\nc;\nb;low\n")
    assert read_outcomes(path, Questionnaire.load(folder)) == {"007": "high", "b": "low"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,low\nb,medium", "line 3: 'outcome' has 'medium'.*Use: 'low', 'high'"),
        ("a,low\na,high", "line 3: the run 'a' has another outcome"),
        (",low", "line 2: the outcome has no run"),
    ],
)
def test_a_doubtful_outcome_is_refused(folder, rows, message):
    with pytest.raises(UserError, match=message):
        read_outcomes(save(folder, f"run,outcome\n{rows}\n"), Questionnaire.load(folder))
