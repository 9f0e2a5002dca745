"""Retraining changes only what the runs can show."""

from dataclasses import replace

import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.drift import change_point
from askfew.policies.questionnaire.online.replaying import replay
from askfew.policies.questionnaire.online.retrain import Edits, LabelledRun, retrain
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.signs import from_signs
from askfew.policies.questionnaire.training.train import train
from tests.support import clinic
from tests.support.worlds import HELP_DESK, SCALE, accuracy, live_runs, moods, rmse, tickets

CHANGES = {
    "classes trade places": lambda a, b, c, d: (2 * a + b + 1) % 4,
    "one class takes over": lambda a, b, c, d: 0 * a,
    "the answers combine anew": lambda a, b, c, d: 3 * (a ^ b),
}
ROTATED = CHANGES["classes trade places"]


def patients(rows, seed):
    return clinic.patients(rows, seed)[:2]


def reloaded(result):
    return Policy.from_bytes(result.policy.to_bytes())


def edited(live, **rules):
    return replace(Edits.none(live), design=replace(live.design, **rules))


@pytest.fixture(scope="module")
def desk():
    return train(HELP_DESK, *tickets(1500, 0), effort=0.1)


@pytest.fixture(scope="module")
def rotated(desk):
    records = live_runs(desk, *tickets(400, 1, ROTATED))
    return records, retrain(desk, records, table=tickets(1000, 0), effort=0.05)


@pytest.mark.parametrize(
    ("name", "explorer"), [("one class takes over", "blend"), ("the answers combine anew", None)]
)
def test_a_changed_branch_is_learned_from_400_runs(desk, name, explorer):
    change = CHANGES[name]
    result = retrain(desk, live_runs(desk, *tickets(400, 1, change), explorer), effort=0.05)
    people = tickets(2000, 9, change)
    assert accuracy(desk, *people) < 0.9 < 0.97 < accuracy(reloaded(result), *people)


def test_runs_from_before_a_change_do_not_outvote_those_after_it(desk):
    records = live_runs(desk, *tickets(900, 1), seed=1)
    records += live_runs(desk, *tickets(300, 2, ROTATED), seed=2)
    result = retrain(desk, records)
    assert 870 < result.outdated < 930
    records += live_runs(result.policy, *tickets(50, 3, ROTATED), seed=3)
    again = retrain(reloaded(result), records)
    assert (again.fresh, again.runs) == (50, result.runs + 50)
    assert accuracy(again.policy or result.policy, *tickets(2000, 9, ROTATED)) > 0.97


def test_a_change_is_found_though_the_earlier_runs_were_asked_other_questions():
    def people(rows, seed, kinds):
        rng = np.random.default_rng(seed)
        hidden = rng.random(rows) < 0.5
        echoes = np.where(hidden ^ (rng.random((3, rows)) < 0.1), "yes", "no").tolist()
        return dict(zip("abc", echoes, strict=True)), np.where(hidden, *kinds).tolist()

    design = Design(tuple(Column(name, "choice", ("yes", "no")) for name in "abc"), "classes", 2)
    signs = {"x": tuple(Rule(name, one_of=("yes",)) for name in "abc")}
    earlier, live = (
        Policy(from_signs(replace(design, always=("a", n)), ("x", "y"), signs)) for n in "bc"
    )
    records = live_runs(earlier, *people(100, 1, "xy"), seed=1)
    records += live_runs(live, *people(60, 2, "yx"), seed=2)
    assert 95 <= retrain(live, records).outdated <= 105


def test_a_model_is_not_judged_on_runs_that_it_learned_from(rotated):
    records, result = rotated
    again = retrain(reloaded(result), records)
    assert (again.policy, again.comparisons, again.fresh) == (None, (), 0)


@pytest.fixture(scope="module")
def scale():
    return train(SCALE, *moods(600, 0), effort=0.05)


@pytest.mark.parametrize("explorer", [None, "blend"])
def test_a_world_that_has_not_changed_leaves_a_scale_no_worse(scale, explorer):
    live, people = scale, moods(3000, 9)
    result = retrain(live, live_runs(live, *moods(300, 1), explorer), effort=0.05)
    assert rmse(result.policy or live, *people) < 1.01 * rmse(live, *people)


def test_questions_that_one_branch_was_never_asked_are_not_judged_by_the_other_branches(desk):
    rival = from_signs(
        replace(HELP_DESK, always=("area", "desk0", "desk1", "desk2")), desk.classes, {}
    )
    runs = Runs.read(HELP_DESK, desk.model.target, live_runs(desk, *tickets(400, 1)))
    assert replay(desk, runs, desk).shown == pytest.approx(1)
    assert replay(Policy(rival), runs, desk).shown < 0.5


def test_random_runs_estimate_the_error_of_a_model_on_its_own_questions(forecasting):
    live, (table, _, days) = forecasting[0], clinic.patients(4000, seed=1)
    records = live_runs(live, table, days.tolist(), "random")
    replayed = replay(live, runs := Runs.read(live.design, live.model.target, records), live)
    assert replayed.weights.sum() == pytest.approx(len(runs))
    assert runs.target.error(replayed.loss) == pytest.approx(rmse(live, table, days), rel=0.15)


def test_a_random_run_in_is_enough_to_learn_the_adaptive_policy():
    blank = Policy.untrained(clinic.design(), ("flu", "migraine", "strain"))
    result = retrain(blank, live_runs(blank, *patients(1500, 2), "blend"), effort=0.15)
    assert accuracy(reloaded(result), *patients(1000, 1)) > 0.9


def test_a_first_model_needs_only_answers_that_predict():
    blank, (table, totals) = Policy.untrained(SCALE), moods(90, 1)
    result = retrain(blank, live_runs(blank, table, totals, "blend"))
    assert rmse(result.policy, *moods(2000, 9)) < 0.85 * np.std(moods(2000, 9)[1])
    assert retrain(blank, live_runs(blank, table, totals[::-1], "blend")).policy is None


def test_classes_that_trade_places_are_learned_and_a_stale_table_is_left_out(rotated):
    _, result = rotated
    assert result.stale and accuracy(reloaded(result), *tickets(2000, 9, ROTATED)) > 0.97


def test_a_table_of_today_shows_questions_that_no_run_holds(desk):
    def change(a, b, c, d):
        return 2 * c + d

    records = live_runs(desk, *tickets(200, 1, change))
    result = retrain(desk, records, table=tickets(1500, 2, change), effort=0.1)
    assert result.winner == "table" and accuracy(result.policy, *tickets(2000, 9, change)) > 0.95


def test_changed_rules_hold_at_once_and_need_no_runs(diagnosing):
    live, (table, diagnosis) = diagnosing[0], patients(300, 1)
    rules = {"always": ("age",), "ask_if": {"town": Rule("age", low=65)}, "known": ("tired",)}
    after = reloaded(retrain(live, [], edits=edited(live, budget=3, **rules)))
    assert {path[0] for path in after.replay(table).asked} == {"age"}
    assert accuracy(after, table, diagnosis) > accuracy(live, table, diagnosis) - 0.05
    person = clinic.person(table, 0)
    talked = clinic.converse(after, person, {"tired": person["tired"]})
    assert tuple(talked)[1:] == after.replay(table).asked[0]


def test_an_added_question_is_explored_and_then_asked(desk):
    def people(rows, seed):
        table, outcomes = tickets(rows, seed, lambda a, b, c, d: 2 * a + d)
        return table | {"dropped": table["phone3"], "phone3": table["desk3"]}, outcomes

    added = (*HELP_DESK.columns, Column("dropped", "choice", ("yes", "no")))
    live = reloaded(retrain(desk, [], edits=edited(desk, columns=added)))
    records = live_runs(live, *people(1000, 1), "blend")
    assert 0.07 < np.mean(["dropped" in record.answers for record in records]) < 0.2
    after = reloaded(retrain(live, records, effort=0.05))
    assert accuracy(live, *people(2000, 9)) < 0.9 < 0.95 < accuracy(after, *people(2000, 9))


def test_an_added_class_is_learned(desk):
    def change(a, b, c, d):
        return 2 * a + b + a * b

    edits = replace(Edits.none(desk), labels=(*desk.classes, "phone-4"))
    result = retrain(desk, live_runs(desk, *tickets(400, 1, change)), edits=edits)
    assert accuracy(reloaded(result), *tickets(2000, 9, change)) > 0.97


def test_several_outcomes_are_corrected_though_runs_lack_some():
    table, diagnosis, days = clinic.patients(600)
    design = clinic.design({"illness": "classes", "days": "number"})
    live = train(design, table, {"illness": diagnosis, "days": days}, effort=0.05)
    table, diagnosis, days = clinic.patients(300, seed=1)
    truths = [
        {"days": d + 10} | ({"illness": diagnosis[n]} if n % 2 else {}) for n, d in enumerate(days)
    ]
    after = reloaded(retrain(live, live_runs(live, table, truths))).replay(table).parts
    assert np.mean(after["days"].predictions - days) == pytest.approx(10, abs=1)
    assert np.mean(after["illness"].predictions == diagnosis) > 0.8


def test_a_new_sensitivity_is_met_and_needs_cases():
    def people(rows, seed):
        table, totals = moods(rows, seed)
        return table, ["ill" if total > 32 else "well" for total in totals]

    live = train(replace(SCALE, task="classes"), *people(600, 0), effort=0.05)
    edits = edited(live, positive="ill", sensitivity=0.95)
    with pytest.raises(UserError, match="at least 19 cases"):
        retrain(live, [], edits=edits)
    after = reloaded(retrain(live, live_runs(live, *people(600, 1)), edits=edits))
    table, truth = people(3000, 9)
    caught = [
        np.mean(p.replay(table).predictions[np.array(truth) == "ill"] == "ill")
        for p in (live, after)
    ]
    assert caught[0] < 0.85 < 0.9 < caught[1]


def test_an_adaptive_run_keeps_the_answers_that_chose_its_questions(diagnosing):
    live, answers = diagnosing[0], {"site": "chest", "fever": 39.0}
    records = [LabelledRun(answers, (1, 1), "flu"), LabelledRun(answers, (1 / 6, 0.2), "flu")]
    runs, rng = Runs.read(live.design, live.model.target, records), np.random.default_rng(0)
    position = runs.encoding.bank.position
    states = [runs.states(np.full(2000, run), 0.0, rng) for run in (0, 1)]
    chosen, at_random = (np.mean(s[:, position["fever"]] > s[:, position["site"]]) for s in states)
    assert chosen < 0.02 < 0.12 < at_random


def test_noise_is_not_taken_for_a_change():
    rng = np.random.default_rng(0)
    assert sum(change_point(rng.normal(size=500) ** 2) > 0 for _ in range(200)) <= 2


def test_too_few_runs_are_refused(desk):
    with pytest.raises(UserError, match="12 finished runs"):
        retrain(desk, live_runs(desk, *tickets(12, 1)))
