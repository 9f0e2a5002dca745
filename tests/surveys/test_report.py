"""report.html and its charts."""

import math
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from askfew.surveys.charts import Series, line_chart
from askfew.surveys.leaks import find_leaks
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.training_report import render_report
from askfew.surveys.wording import Wording

SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def summary(first_training):
    return first_training[1]


def test_the_report_holds_the_evidence_and_loads_nothing(first_training, summary):
    page = (first_training[0] / "report.html").read_text()
    for part in ["Best fixed form", "Decision tree", "All answers", "Calibration", "Paths taken"]:
        assert part in page
    assert summary.figure(summary.score.value) in page and summary.advice in page
    assert not re.search(r"https?:|src=|href=|url\(", page)


def test_users_text_stays_text(summary):
    questions = {name: {"text": SCRIPT, "unit": SCRIPT} for name in summary.questionnaire.questions}
    wording = Wording(title=SCRIPT, outcome={"column": SCRIPT}, questions=questions)
    hostile = replace(
        summary,
        questionnaire=Questionnaire(summary.questionnaire.policy, wording),
        source=SCRIPT,
        left_out={SCRIPT: "an id"},
        leaks={SCRIPT: 1.0},
        notes=(SCRIPT,),
    )
    page = render_report(hostile)
    assert "<script" not in page and "&lt;script&gt;" in page
    assert "looks like a leak" in page


def test_it_says_so_when_adapting_gains_nothing(summary):
    tied = replace(summary, evidence=replace(summary.evidence, adapting="no"))
    assert "Adapting gains nothing" in render_report(tied)


def test_it_says_so_when_the_answers_predict_nothing(summary):
    flat = {kind: curve[:1] * len(curve) for kind, curve in summary.evidence.curves.items()}
    useless = replace(summary, evidence=replace(summary.evidence, curves=flat))
    assert "no better than asking nothing" in str(useless)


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
