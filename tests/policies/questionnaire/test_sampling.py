"""Runs that are few, or not typical, do not undo what a model knows."""

from dataclasses import replace

import numpy as np
import pytest

from askfew.policies.questionnaire.online.retrain import retrain
from askfew.policies.questionnaire.training.train import train
from tests.support.worlds import FALLS, live_runs, residents


@pytest.fixture(scope="module")
def risk():
    return train(FALLS, *residents(1500, 0), effort=0.05)


def batch(live, cases, others):
    runs = live_runs(live, *residents(30 * cases + 2 * others, 1))
    kept = [run for run in runs if run.target == "yes"][:cases]
    kept += [run for run in runs if run.target == "no"][:others]
    return sorted(kept, key=lambda run: run.key)


@pytest.mark.parametrize(("cases", "others", "reported"), [(0, 40, 1), (30, 0, 1), (30, 30, 0.05)])
def test_a_class_that_is_absent_or_seldom_reported_is_not_unlearned(risk, cases, others, reported):
    result = retrain(risk, batch(risk, cases, others), reported=reported)
    assert result.policy is None and result.comparisons[0].doubtful


def test_an_outcome_that_became_commoner_is_learned_when_most_runs_have_theirs(risk):
    table, falls = residents(200, 1, base=-2.5)
    after = retrain(risk, live_runs(risk, table, falls), reported=0.9).policy
    stated = after.replay(table).probabilities[:, 1].mean()
    assert stated == pytest.approx(falls.count("yes") / 200, abs=0.05)


def test_complaints_alone_do_not_turn_the_predictions_round():
    live = train(FALLS, *residents(500, 0, base=-1), effort=0.05)
    runs = live_runs(live, *residents(300, 1, base=-1))
    wrong = [run for run in runs if live.outcome(run.answers).value != run.target]
    assert retrain(live, wrong, reported=len(wrong) / len(runs)).policy is None


@pytest.mark.parametrize("known", [{}, {"fall": "no", "cost": 70.0}], ids=["unknown", "no cases"])
def test_of_several_outcomes_those_that_the_runs_hardly_hold_stay_as_they_are(several, known):
    table, _ = residents(100, 1)
    truths = [
        {"days": age + 10} | {n: v for n, v in known.items() if n == "fall" or row < 5}
        for row, age in enumerate(table["age"].tolist())
    ]
    result = retrain(several, live_runs(several, table, truths))
    before, after = (policy.replay(table).parts for policy in (several, result.policy))
    assert np.mean(after["days"].predictions - before["days"].predictions) > 5
    np.testing.assert_allclose(after["cost"].intervals, before["cost"].intervals, rtol=1e-3)
    assert np.mean(after["fall"].predictions == before["fall"].predictions) > 0.95


@pytest.fixture(scope="module")
def several():
    table, falls = residents(600, 0, base=-3)
    days, cost = table["age"] + np.random.default_rng(0).normal(0, 3, (2, 600))
    task = {"fall": "classes", "days": "number", "cost": "number"}
    design = replace(FALLS, task=task, sensitivity=0.85)
    return train(design, table, {"fall": falls, "days": days, "cost": cost}, effort=0.05)
