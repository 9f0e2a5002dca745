import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from askfew.policies.questionnaire.training.train import train, train_with_evidence
from tests.support import clinic

NEW, NEW_DIAGNOSIS, NEW_DAYS = clinic.patients(2000, seed=1)


def trained(effort=0.1, **constraints):
    table, diagnosis, days = clinic.patients(600)
    design = clinic.design(**constraints)
    return train(design, table, diagnosis if design.task == "classes" else days, effort=effort)


def test_the_evidence_shows_that_adapting_pays_and_holds_on_new_people(diagnosing):
    policy, evidence = diagnosing
    assert np.mean(policy.replay(NEW).predictions == NEW_DIAGNOSIS) > 0.97
    assert (evidence.winner, evidence.adapting_helps) == ("adaptive", True)
    assert evidence.curves["adaptive"][-1].low > evidence.curves["fixed"][-1].high
    assert (evidence.recommended_budget, evidence.held_out_rows) == (2, 160)
    assert {route.questions[1] for route in evidence.routes[:2]} == {("fever",), ("symptoms",)}
    assert "town" in evidence.unused


def test_the_evidence_admits_when_a_short_fixed_form_is_as_good():
    table, _, _ = clinic.patients(600)
    target = table["fever"] + np.random.default_rng(0).normal(size=600)
    _, evidence = train_with_evidence(clinic.design("number"), table, target, effort=0.1)
    assert not evidence.adapting_helps
    assert (evidence.recommended_budget, evidence.fixed_form[0]) == (1, ("fever",))


def test_intervals_hold_nine_in_ten_new_outcomes(forecasting):
    policy, evidence = forecasting
    low, high = policy.replay(NEW).intervals.T
    assert np.mean((low <= NEW_DAYS) & (high >= NEW_DAYS)) == pytest.approx(0.9, abs=0.05)
    for point in evidence.calibration:
        assert point.observed == pytest.approx(point.stated, abs=0.08)


def test_probabilities_are_honest_when_one_answer_is_not_enough():
    table, diagnosis, _ = clinic.patients(5000)
    replay = train(clinic.design(budget=1), table, diagnosis, effort=0.1).replay(NEW)
    right = np.mean(replay.predictions == NEW_DIAGNOSIS)
    assert replay.probabilities.max(axis=1).mean() == pytest.approx(right, abs=0.05)


def test_a_known_answer_is_free_and_steers_the_first_question():
    policy = trained(budget=1, known=("site",))
    assert policy.next_question({}) == ("site",)
    assert policy.next_question({"site": "chest"}) == ("fever",)
    assert policy.next_question({"site": "head"}) == ("symptoms",)


def test_required_and_grouped_questions_count_against_the_budget():
    policy = trained(always=("town",), groups=(("site", "fever"),))
    assert set(policy.replay(NEW).asked) == {("town", "site", "fever")}


def test_a_rule_is_planned_for_and_never_broken():
    table, _, _ = clinic.patients(600)
    design = clinic.design("number", ask_if={"fever": Rule("age", low=40)})
    asked = train(design, table, table["fever"], effort=0.1).replay(NEW).asked
    assert [path == ("age", "fever") for path in asked] == list(NEW["age"] >= 40)


def test_a_costly_question_is_asked_only_while_it_pays():
    costs = dict.fromkeys(NEW, 0.03)
    paths = trained(effort=0.2, budget=4, costs=costs).replay(NEW).asked
    assert np.mean([len(path) for path in paths]) < 2.2
    assert np.mean(["fever" in path for path in paths]) > 0.45
    dear = trained(budget=4, costs=costs | {"fever": 2.0}).replay(NEW).asked
    assert not any("fever" in path for path in dear)


@pytest.mark.parametrize(("task", "stop"), [("classes", 0.9), ("number", 8.0)])
def test_a_run_stops_once_it_is_sure(task, stop):
    policy = trained(effort=0.15, task=task, budget=4, stop=stop)
    assert np.mean([len(path) for path in policy.replay(NEW).asked]) < 2.7
    answers = clinic.converse(policy, clinic.person(NEW, 0) | {"site": "chest", "fever": 39.0})
    assert len(answers) < 4 and policy.outcome(answers).sure


def test_the_same_seed_gives_the_same_bytes_and_reports_progress():
    table, diagnosis, _ = clinic.patients(60)
    shares = []
    first = train(clinic.design(), table, diagnosis, effort=0.1, progress=shares.append)
    assert first.to_bytes() == train(clinic.design(), table, diagnosis, effort=0.1).to_bytes()
    assert shares == sorted(shares) and shares[-1] == 1


def test_gaps_dead_columns_a_rare_class_and_a_long_budget_still_train():
    table, diagnosis, _ = clinic.patients(200)
    table["fever"][::4], table["age"][:], table["town"] = np.nan, 50, [None] * 200
    diagnosis[:3] = ["gout", None, None]
    policy = train(clinic.design(budget=8), table, diagnosis, effort=0.15)
    assert policy.classes == ("flu", "gout", "migraine", "strain")
    assert np.mean(policy.replay(NEW).predictions == NEW_DIAGNOSIS) > 0.85


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (["flu", "cold"] * 3 + [None] * 24, "too few rows"),
        (["flu"] * 30, "only one class"),
        ([f"patient {at}" for at in range(30)], "30 classes in 30 rows"),
        (["flu", "cold"] * 10, "30 rows but 20 outcomes"),
    ],
)
def test_a_table_that_teaches_nothing_is_refused(target, message):
    with pytest.raises(UserError, match=message):
        train(clinic.design(), clinic.patients(30)[0], target)
