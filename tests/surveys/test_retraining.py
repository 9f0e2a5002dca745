"""Learning from live runs, and reading their true outcomes."""

import random

import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.retraining import read_outcomes, retrain_folder
from tests.support.tables import save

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


def runs(count):
    rng = random.Random(0)
    for n in range(count):
        person = {"smoker": rng.choice(["yes", "no"]), "tea": rng.choice(["yes", "no"])}
        asked = rng.choice(list(person))
        risk = "high" if person["smoker"] == "yes" else "low"
        yield LabelledRun({asked: person[asked]}, (0.5,), risk, f"run-{n}")


def test_a_better_model_is_promoted_and_a_worse_one_is_not(folder):
    records = list(runs(400))
    assert retrain_folder(folder, records, effort=0.1).promoted
    good = Questionnaire.load(folder)
    assert good.policy.outcome({"smoker": "yes"}).value == "high"

    lies = [["Smoker", "tea", "Risk"], *[["Y", "N", "Low risk"], ["N", "N", "High risk"]] * 500]
    summary = retrain_folder(folder, records, save(folder, lies), effort=0.05)
    assert summary.sentence.startswith("Kept the current model")
    assert Questionnaire.load(folder).version == good.version
    assert (folder / "questionnaire.yml").read_text() == WORDING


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
