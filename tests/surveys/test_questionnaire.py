"""Opening a questionnaire folder, as a server does."""

import json
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from askfew.surveys.questionnaire import Option, Questionnaire

BY_HAND = """
title: Smoking
budget: 2
outcome:
  classes:
    low: Low risk
    high: {label: High risk, text: Please see a doctor.}
questions:
  smoker: {text: Do you smoke, kind: yesno}
  cigarettes: {kind: number, unit: a day, high: 80, ask_if: {question: smoker, answer: true}}
  sport: {options: [Never, Often], cost: 0.1}
"""


def written(folder, text, **options):
    (folder / "questionnaire.yml").write_text(text)
    return Questionnaire.load(folder, **options)


def edited(folder, old, new, **options):
    text = (folder / "questionnaire.yml").read_text()
    assert old in text
    return written(folder, text.replace(old, new), **options)


def test_a_questionnaire_written_by_hand_needs_no_data(tmp_path):
    questionnaire = written(tmp_path, BY_HAND)
    design = questionnaire.policy.design
    assert design.ask_if == {"cigarettes": Rule("smoker", ("yes",))}
    assert design.costs == {"sport": 0.1}
    assert questionnaire.questions["smoker"].options == (Option("yes", "Yes"), Option("no", "No"))
    assert questionnaire.outcome_label("low") == "Low risk"
    assert questionnaire.outcome_text("high") == "Please see a doctor."
    assert questionnaire.policy.outcome({"smoker": "no"}).value is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[Never, Often]", "[Never]", "line 11: the question 'sport' needs two or more options"),
        ("    low: Low risk\n", "", "needs two or more `classes`"),
        ("question: smoker", "question: smokes", "questionnaire.yml: ask_if names 'smokes'"),
        ("high: 80", "high: 80, low: 90", "line 10.*is above high"),
        ("unit:", "units:", "line 10.*unit"),
    ],
)
def test_a_mistake_in_it_is_named(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        written(tmp_path, BY_HAND.replace(old, new))


@pytest.mark.parametrize(
    ("outcome", "value", "label"),
    [
        ("unit: $, decimals: -3", 215_432.1, "$215,000"),
        ("unit: days, decimals: 1", -0.01, "0.0 days"),
        ("unit: hours, decimals: 0", 1.2, "1 hour"),
        ("unit: hours, decimals: 1", 1.0, "1.0 hours"),
        ("unit: hours, decimals: 0", 11, "11 hours"),
        ("unit: feet, decimals: 0", 0.9, "1 foot"),
        ("unit: visits a year, decimals: 0", 1, "1 visit a year"),
        ("unit: cigarettes, decimals: 0", 1, "1 cigarette"),
        ("unit: mmHg, decimals: 0", 1, "1 mmHg"),
        ("unit: mois, decimals: 0", 1, "1 mois"),
        ("unit: '%', decimals: 0", 1, "1%"),
        ("name: x", 0.012345, "0.0123"),
    ],
)
def test_a_number_is_shown_rounded_and_with_its_band(tmp_path, outcome, value, label):
    bands = "bands: [{below: 1, text: small}, {text: large}]"
    text = f"outcome: {{kind: number, {outcome}, {bands}}}\nquestions: {{a: {{kind: yesno}}}}"
    questionnaire = written(tmp_path, text)
    assert questionnaire.outcome_label(value) == label
    assert questionnaire.outcome_text(value) == ("large" if value >= 1 else "small")


def test_edited_wording_is_used_at_once_and_keeps_the_version(trained):
    before = Questionnaire.load(trained)
    after = edited(trained, "Severe: Severe", "Severe: It hurts a lot")
    assert Option("Severe", "It hurts a lot") in after.questions["pain"].options
    assert after.version == before.version


def test_a_lower_budget_and_a_stop_are_used_at_once_by_any_version(trained):
    before, answers = Questionnaire.load(trained), {"pain": "None"}
    assert before.policy.next_question(answers)
    for rule in ("budget: 1", "budget: 3\nstop: 0.4"):
        after = edited(trained, "budget: 3", rule)
        assert after.version == before.version
        assert not after.policy.next_question(answers)
        assert not Questionnaire.unpack(before.pack(), after).policy.next_question(answers)
        assert Questionnaire.unpack(after.pack(), before).policy.next_question(answers)
        edited(trained, rule, "budget: 3")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("budget: 3", "budget: 4", "line 7: 'budget'.*train TABLE --target outcome --budget 4"),
        ("budget: 3", "budget: 3\nknown: age", "'known' is not as the model was trained"),
        ("budget: 3", "budget: 3\nalways: [age]", "'always'"),
        ("budget: 3", "budget: 3\ngroups: [[age, height]]", "'groups'"),
        ("budget: 3", "budget: 3\nignore: [City]", "'ignore'"),
        ("budget: 3", "budget: 3\nstop: 90", "Use a probability"),
        ("text: Age?", "text: Age?\n    cost: 0.1", "'questions.age.cost'"),
        ("text: City?", "text: City?\n    ask_if: {question: age, low: 9}", "city.ask_if"),
        ("text: City?", "text: City?\n    ordered: true", "city.ordered"),
        ("text: City?", "text: City?\n    unit: km", "city.unit' has no effect"),
        ("kind: multi", "kind: choice", "symptoms.kind"),
        ("Mild: Mild", "Mild: Mild\n      Agony: Agony", "pain.options.Agony"),
        ("questions:", "questions:\n  pets: {kind: yesno}", "'questions.pets' is unknown"),
        ("  age:", "  years:", "'questions.years' is unknown"),
        ("column: outcome", "column: pain", "'outcome.column'"),
        ("  classes:", "  classes:\n    ward: Ward", "'outcome.classes.ward' is unknown"),
        ("  classes:", "  bands: [{text: Hello}]\n  classes:", "'outcome.bands' has no effect"),
    ],
)
def test_a_key_that_the_model_would_ignore_is_refused(trained, old, new, message):
    with pytest.raises(UserError, match=message):
        edited(trained, old, new)


def test_a_deleted_question_is_not_asked_on_in_silence(trained):
    text = (trained / "questionnaire.yml").read_text()
    with pytest.raises(UserError, match=r"'questions\.symptoms'"):
        written(trained, text[: text.index("  symptoms:")])


def test_a_file_that_words_only_some_questions_leaves_the_rest_as_drafted(trained):
    questions = written(trained, "questions:\n  age: How old are you?\n").questions
    assert (questions["age"].text, questions["pain"].text) == ("How old are you?", "Pain?")


def test_an_older_model_takes_the_current_wording_where_it_fits(trained):
    blob = Questionnaire.load(trained).pack()
    edited(trained, "text: Pain?", "text: Does it hurt?")
    edit = ("text: Age?\n    kind: number", "text: Age group?\n    kind: choice")
    current = edited(trained, *edit, retraining=True)
    questions = Questionnaire.unpack(blob, current).questions
    assert (questions["pain"].text, questions["age"].text) == ("Does it hurt?", "Age?")


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda _: b"", lambda data: data[:900] + b"\xff\xff" + data[902:]],
)
def test_a_damaged_model_is_reported(trained, damage):
    path = trained / "model.safetensors"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UserError, match=r"model\.safetensors is damaged"):
        Questionnaire.load(trained)


def test_a_newer_model_is_refused(trained):
    manifest = np.frombuffer(json.dumps({"format": 2}).encode(), np.uint8)
    safetensors.numpy.save_file({"manifest": manifest}, trained / "model.safetensors")
    with pytest.raises(UserError, match="newer askfew"):
        Questionnaire.load(trained)


def test_a_folder_in_the_first_format_still_opens():
    questionnaire = Questionnaire.load(Path(__file__).parent / "format-1")
    assert questionnaire.policy.next_question({}) == ("smoker",)
    assert questionnaire.policy.outcome({"smoker": "yes"}).value == "high"
