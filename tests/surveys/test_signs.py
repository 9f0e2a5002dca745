"""A questionnaire with no table, from the signs that an expert lists."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.signs import from_signs
from askfew.surveys.predicting import predict_table
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.retraining import retrain_folder
from tests.support import clinic
from tests.support.tables import save
from tests.support.worlds import accuracy, live_runs

WORDING = """\
budget: 3
outcome:
  classes:
    spill: {signs: {spilled: yes, trouble: [power, screen]}}
    battery: {signs: {trouble: Power or battery, age: {low: 3}}}
    fan: {signs: {noticed: [noise, heat]}}
    other:
questions:
  spilled: {kind: yesno}
  trouble: {options: {power: Power or battery, screen: Screen, slow: Slow}}
  age: {kind: number}
  noticed: {kind: multi, options: [noise, heat, smell]}
  coffee: {kind: yesno}
"""
NOTHING = {"spilled": "no", "trouble": "slow", "age": 1.0, "noticed": (), "coffee": "no"}
PEOPLE = {
    "spill": NOTHING | {"spilled": "yes", "trouble": "screen"},
    "battery": NOTHING | {"trouble": "power", "age": 3.0},
    "fan": NOTHING | {"noticed": ("heat",)},
    "other": NOTHING,
}


def load(folder, text=WORDING):
    (folder / "questionnaire.yml").write_text(text)
    return Questionnaire.load(folder)


def visitors(count, **truths):
    names = np.resize(list(PEOPLE), count).tolist()
    table = {column: [PEOPLE[name][column] for name in names] for column in NOTHING}
    return table, [truths.get(name, name) for name in names]


@pytest.mark.parametrize("name", PEOPLE)
def test_signs_are_enough_to_ask_and_to_predict_without_certainty(tmp_path, name):
    policy = load(tmp_path).policy
    answers = clinic.converse(policy, PEOPLE[name])
    outcome = policy.outcome(answers)
    assert outcome.value == name and outcome.probability < 0.95
    assert "coffee" not in answers


def test_predict_needs_no_model_file(tmp_path):
    load(tmp_path)
    table = save(tmp_path, "spilled,trouble,age,noticed,coffee\nY,Screen,1,smell,N\n")
    assert predict_table(tmp_path, table).columns["prediction"] == ["spill"]


def test_only_a_change_of_meaning_makes_a_new_version(tmp_path):
    first = load(tmp_path).version
    assert load(tmp_path, WORDING.replace("spilled: yes", "Spilled: true")).version == first
    assert load(tmp_path, WORDING.replace("spilled: yes", "spilled: no")).version != first


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("spilled: yes", "spiled: yes", "line 4: the sign 'spiled'.*Did you mean 'spilled'"),
        ("[noise, heat]}", "[noize]}", "line 6: .*'noize' is not an option.*'noise'"),
        ("{low: 3}", "3", "line 5: .*give a range"),
        ("{low: 3}", "{low: 3, high: 1}", "line 5: .*Swap"),
        ("spilled: yes", "spilled: {low: 1}", "line 4: .*options: yes, no"),
        ("budget: 3", "positive: spil", "line 1: 'spil' is not a class"),
    ],
)
def test_a_mistaken_sign_is_refused_with_its_line(tmp_path, right, wrong, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, WORDING.replace(right, wrong))


def test_a_few_dozen_outcomes_correct_the_expert(tmp_path):
    expert, people = load(tmp_path).policy, visitors(40, fan="other", other="fan")
    assert retrain_folder(tmp_path, live_runs(expert, *people)).promoted
    assert accuracy(expert, *people) == 0.5
    assert accuracy(Questionnaire.load(tmp_path).policy, *people) == 1


def test_signs_that_are_edited_after_a_retraining_are_not_ignored(tmp_path):
    records = live_runs(load(tmp_path).policy, *visitors(24))
    assert retrain_folder(tmp_path, records).promoted
    with pytest.raises(UserError, match=r"line 7.*askfew retrain"):
        load(tmp_path, WORDING.replace("other:", "other: {signs: {coffee: yes}}"))
    assert "Applied the changed signs" in retrain_folder(tmp_path, records).sentence
    assert Questionnaire.load(tmp_path).policy.outcome({"coffee": "yes"}).value == "other"


def test_a_sensitivity_makes_its_class_readier(tmp_path):
    answers = {"spilled": "no", "trouble": "screen"}
    assert load(tmp_path).policy.outcome(answers).value != "spill"
    wary = load(tmp_path, f"positive: spill\nsensitivity: 0.95\n{WORDING}")
    assert wary.policy.outcome(answers).value == "spill"


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(-5, 5), min_size=3, max_size=3))
def test_a_range_holds_both_its_ends_and_nothing_else(numbers):
    (low, high), answer = sorted(numbers[:2]), numbers[2]
    design = Design((Column("x", "number"),), "classes", 1)
    policy = Policy(from_signs(design, ("in", "out"), {"in": (Rule("x", (), low, high),)}))
    assert (policy.outcome({"x": float(answer)}).value == "in") == (low <= answer <= high)
