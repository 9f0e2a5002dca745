"""What the summary and the report say of rare outcomes, groups, diagnoses and several outcomes."""

import re
from dataclasses import replace

import numpy as np
import pytest

from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.metrics import auc
from askfew.policies.questionnaire.training.evidence import ScoredRows
from askfew.surveys.instructions import Instructions
from askfew.surveys.outcome_kinds import ClassOutcome
from askfew.surveys.reports.outcome_findings import OutcomeFindings
from askfew.surveys.reports.training_report import render_report
from askfew.surveys.training import train_folder
from askfew.surveys.wording import OutcomeWording
from tests.support.tables import save


def trained_on(folder, columns, target, budget=2, **flags):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    given = Instructions(**flags)
    out = folder / "out"
    return train_folder(save(folder, rows), target, budget, out, instructions=given, effort=0.05)


def screened(count, seed=0, base=-2.6):
    """Age alone sets the risk of being ill."""
    rng = np.random.default_rng(seed)
    age = rng.integers(20, 80, count)
    ill = rng.random(count) < 1 / (1 + np.exp(-base - (age - 50) / 17))
    return {
        "age": age,
        "tea": rng.choice(["yes", "no"], count),
        "cats": rng.choice(["yes", "no"], count),
        "site": rng.choice(["north", "south", "isle"], count, p=[0.5, 0.495, 0.005]),
        "ill": np.where(ill, "yes", "no"),
    }


@pytest.fixture(scope="module")
def screening(tmp_path_factory):
    home = tmp_path_factory.mktemp("screening")
    return trained_on(home, screened(8000), "ill", known=["age"], report_by=["site"])


def findings_of(evidence, target, odds, actual, **report_by):
    outputs, truth = np.log(np.array(odds)), np.eye(len(target.labels))[actual]
    picks, sure = target.picks(outputs), target.sure(outputs, None)
    scored = ScoredRows(np.arange(len(truth))[::-1], target, outputs, truth, picks, sure)
    evidence = replace(evidence, scored=scored, metric=target.metric(truth))
    groups = {name: np.array(labels, object)[::-1] for name, labels in report_by.items()}
    return OutcomeFindings(ClassOutcome(OutcomeWording(), target.labels), evidence, groups)


def cells(outcome, title):
    (table,) = (table for table in outcome.tables if table.title == title)
    return {row[0].text: [figure.text for figure in row[1:]] for row in table.rows}


def test_a_known_answer_that_predicts_is_told_apart_from_questions_that_add_nothing(screening):
    said = screening.conclusions.predicting
    assert said.startswith("The outcome can be predicted") and "questions add little" in said
    assert "Do not rely" not in str(screening) + render_report(screening)


def test_a_very_rare_outcome_that_is_ranked_well_counts_as_predicted(tmp_path):
    summary = trained_on(tmp_path, screened(30_000, base=-5), "ill")
    assert summary.score.low > 0.6 and summary.evidence.informative == "yes"


@pytest.mark.parametrize(
    ("count", "said"), [(60, "The data cannot tell whether"), (6000, "Nothing here predicts")]
)
def test_noise_gets_no_advice(tmp_path, count, said):
    columns = screened(count, base=0)
    del columns["age"]
    summary = trained_on(tmp_path, columns, "ill")
    assert said in str(summary) and said in render_report(summary)
    assert "ecommended" not in str(summary) + render_report(summary)


def test_cases_are_counted_overall_and_by_group(screening):
    target = Classes(("no", "yes"), base_rates=(0.9, 0.1))
    risks = np.array([0.7, 0.2, 0.2, 0.01, 0.6, 0.3, 0.02, 0.02])
    actual, site = [1, 1, 1, 1, 0, 0, 0, 0], list("aabbaabb")
    found = findings_of(screening.evidence, target, np.c_[1 - risks, risks], actual, site=site)
    assert cells(found, "Cases caught by the prediction") == {
        "Everyone": ["1 = 25%", "3", "1 = 25%", "1 = 25%"],
        "site: a": ["1 = 50%", "1", "1 = 50%", "0 = 0%"],
        "site: b": ["0 = 0%", "2", "0 = 0%", "1 = 50%"],
    }
    assert cells(found, "Cases told of a raised risk")["Everyone"] == ["3 = 75%", "1", "2 = 50%"]
    assert "the data cannot tell" in found.sentences[0]


def test_a_raised_risk_is_counted_just_where_a_person_is_told_of_one(screening):
    cases = screening.outcomes[0].cases
    told = [cases.target.outcome(outputs).risk.raised for outputs in cases.scored.outputs]
    assert told == cases.warned.tolist() and 0.2 < np.mean(told) < 0.6


def test_a_higher_sensitivity_catches_more_and_costs_more_false_alarms(screening):
    rows = cells(screening.outcomes[0], "What a sensitivity would cost")
    shares = {
        float(wanted): [int(re.search(r"(\d+)%", text)[1]) for text in row[:2]]
        for wanted, row in rows.items()
    }
    assert [row[0] for row in shares.values()] == pytest.approx([100 * s for s in shares], abs=6)
    assert shares[0.5][1] < shares[0.8][1] < shares[0.95][1]


def test_a_small_group_gets_no_score(screening):
    scores = cells(screening.outcomes[0], "AUC by group")
    assert scores["site: isle"][1] == "too few to tell"
    assert 0.6 < float(scores["site: north"][1]) < 0.85


def test_bands_come_in_the_order_of_their_numbers(screening):
    bands = ["Not given", "$100 to 900", "$20 to 99", "-5 to 19"]
    target = Classes(("no", "yes"))
    found = findings_of(screening.evidence, target, [[0.5, 0.5]] * 4, [0, 1, 0, 1], pay=bands)
    assert list(found.groups) == [f"pay: {band}" for band in bands[::-1]]


def test_a_diagnosis_shows_the_three_likeliest_and_its_mistakes(screening):
    odds = [[0.4, 0.3, 0.15, 0.1, 0.05]] * 4
    found = findings_of(screening.evidence, Classes(tuple("abcde")), odds, [0, 2, 2, 3])
    assert "among the three likeliest for 75%" in found.sentences[0]
    mistaken = cells(found, "Outcomes most often mistaken")
    assert mistaken == {"c": ["2 of 2", "a"], "d": ["1 of 1", "a"]}


def test_each_of_several_outcomes_has_its_score_its_leaks_and_its_warning(tmp_path):
    rng = np.random.default_rng(0)
    columns = screened(1500, base=0)
    columns["cost"] = [
        "" if n % 7 == 0 else round(age * 3 + rng.normal(0, 25), 1)
        for n, age in enumerate(columns["age"])
    ]
    columns["luck"] = rng.normal(size=1500).round(2)
    columns["treated"] = columns["ill"]
    summary = trained_on(tmp_path, columns, ["ill", "cost", "luck"])
    rows = {row[0].text: row for row in summary.by_outcome.rows}
    assert [row[0].detail for row in rows.values()] == ["AUC", "RMSE", "RMSE"]
    assert 20 < float(rows["Cost"][1].text) < 35
    leak, noise = summary.warnings
    assert leak.startswith("'treated' looks like a leak of 'ill'") and "'luck'" in noise
    assert all(list(path.outcomes) == ["Ill", "Cost", "Luck"] for path in summary.usage.paths)
    assert "More on <bdi>Luck" in render_report(summary)


def test_stopping_early_shows_the_mean_number_of_questions(tmp_path):
    columns = screened(500)
    columns["ill"] = np.where(columns["tea"] == "yes", "tea", columns["cats"])
    summary = trained_on(tmp_path, columns, "ill", budget=3, stop=0.9)
    asked = re.search(r"With --stop 0.9, people are asked (\S+) questions", str(summary))
    assert 1.3 < float(asked[1]) < 2.1


def test_a_handful_of_cases_cannot_show_that_nothing_predicts(tmp_path):
    columns = screened(3000)
    del columns["age"]
    columns["ill"] = np.where(np.arange(3000) % 200 == 0, "yes", "no")
    evidence = trained_on(tmp_path, columns, "ill").evidence
    assert {evidence.informative, evidence.adapting, evidence.last_question} == {"cannot tell"}


def test_one_case_gives_no_confident_auc():
    score = auc(np.arange(40.0), np.eye(40)[3])
    assert score.value < 0.1 and score.high > 0.5
