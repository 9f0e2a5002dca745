"""report.html and its charts."""

import math
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.metrics import Score
from askfew.policies.questionnaire.training.train import train
from askfew.surveys.charts import Series, line_chart
from askfew.surveys.leaks import find_leaks
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.training_report import render_report
from askfew.surveys.reports.usage import PathStep, measure_usage
from askfew.surveys.wording import Wording

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def summary(first_training):
    return first_training[1]


def test_the_report_holds_the_evidence_and_loads_nothing(first_training, summary):
    page = (first_training[0] / "report.html").read_text()
    for part in ["Best fixed form", "Naive Bayes", "All answers", "Calibration", "Paths taken"]:
        assert part in page
    assert f"{summary.score.value:.1%}" in page and summary.conclusions.advice in page
    assert not re.search(r"https?:|src=|href=|url\(", page)


def test_users_text_stays_text(summary):
    questions = {name: {"text": SCRIPT, "unit": SCRIPT} for name in summary.questionnaire.questions}
    wording = Wording(title=SCRIPT, outcome={"column": SCRIPT}, questions=questions)
    hostile = replace(
        summary,
        questionnaire=Questionnaire(summary.questionnaire.policy, wording),
        source=SCRIPT,
        left_out={SCRIPT: "an id"},
        leaks={"": {SCRIPT: 1.0}},
        report_by={SCRIPT: np.full(summary.rows, SCRIPT, object)},
        notes=(SCRIPT,),
    )
    page = render_report(hostile)
    assert "<script" not in page and "&lt;script&gt;" in page
    assert "looks like a leak" in page


@pytest.mark.parametrize(
    ("verdicts", "said"),
    [
        ({"adapting": "no"}, "Adapting gains next to nothing"),
        ({"adapting": "cannot tell"}, "The data cannot tell whether adapting"),
        ({"recommended_budget": 1}, "Recommended budget: 1. Further questions add next to nothing"),
        (
            {"recommended_budget": 3, "more_answers": "no", "last_question": "cannot tell"},
            "The data cannot tell whether fewer would do",
        ),
        ({"folds": 1}, "Measured on one held-out part"),
        ({"folds": 5}, "Measured by cross-validation"),
    ],
)
def test_the_terminal_and_the_page_give_the_same_verdicts(summary, verdicts, said):
    changed = replace(summary, evidence=replace(summary.evidence, **verdicts))
    assert said in " ".join(str(changed).split()) and said in render_report(changed)


def test_the_headline_is_what_to_expect_and_not_the_luckiest_score(summary):
    served = (*summary.evidence.served[:-1], Score(0.123, 0.1, 0.2))
    modest = replace(summary, evidence=replace(summary.evidence, served=served))
    assert "accuracy 12.3% (95% interval: 10.0% to 20.0%)" in str(modest)
    assert "<b>12.3%</b>" in render_report(modest)


def test_paths_show_the_answers_that_lead_to_each_outcome(summary):
    paths = summary.usage.paths
    assert {path.outcomes["Outcome"].lower() for path in paths} == {"home", "clinic", "pharmacy"}
    home = next(path for path in paths if path.outcomes["Outcome"].lower() == "home")
    assert PathStep("Pain?", "None", known=False) in home.steps
    assert sum(path.share for path in paths) <= 1 + 1e-9


def test_a_path_gives_no_number_of_one_person():
    design = Design((Column("built", "number"),), "number", 1)
    built = np.array([1871.0, *range(1903, 1999, 2), 2017])
    policy = train(design, {"built": built}, built, effort=0.05)
    questionnaire = Questionnaire(policy, Wording())
    answers = [p.steps[0].answer for p in measure_usage(questionnaire, {"built": built}).paths]
    assert len(answers) == 3 and all(re.fullmatch(r"19\d\d to 19\d\d", text) for text in answers)
    assert not measure_usage(questionnaire, {"built": built[:9]}).paths


def test_right_to_left_text_sets_its_own_direction(summary):
    hebrew = "\u05db\u05d0\u05d1"
    questions = {name: {"text": hebrew} for name in summary.questionnaire.questions}
    wording = Wording(title=hebrew, questions=questions)
    questionnaire = Questionnaire(summary.questionnaire.policy, wording)
    page = render_report(replace(summary, questionnaire=questionnaire)).partition("<body>")[2]
    assert set(re.findall(rf"<[^<]*>(?={hebrew})", page)) == {'<h1 dir="auto">', "<bdi>"}


def test_a_column_that_gives_the_target_away_is_a_leak():
    rng = np.random.default_rng(0)
    amount = rng.lognormal(size=500)
    sick = np.where(amount > 1, "yes", "no").astype(object)
    table = {
        "noisy": amount * rng.lognormal(size=500),
        "tax": 0.2 * amount,
        "days in hospital": np.where(amount > 1, rng.integers(1, 9, 500), np.nan),
        "many options": rng.integers(0, 300, 500).astype(str).astype(object),
    }
    assert list(find_leaks(table, amount)) == ["tax", "days in hospital"]
    assert list(find_leaks(table, sick)) == ["tax", "days in hospital"]


@pytest.mark.parametrize("y", [[], [0.0], [2.0, 2.0], [1e-9, math.nan, 3e-9], [-5e8, 7e8]])
def test_a_chart_of_any_values_is_well_formed(y):
    lines = [Series(SCRIPT, range(len(y)), y, y, y), Series("b", [], [])]
    chart = line_chart(lines, x_label=SCRIPT, y_label="y")
    assert not ElementTree.fromstring(chart).findall(".//script")
    assert "nan" not in chart
