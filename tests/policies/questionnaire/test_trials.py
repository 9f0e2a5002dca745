"""Scores must hold on fresh rows, whatever was chosen or calibrated on the way."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import Encoding, Feature
from askfew.policies.questionnaire.model.metrics import auc, misranked
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.quantity import Quantity
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.several import Several
from askfew.policies.questionnaire.model.strategies import Form
from askfew.policies.questionnaire.training.train import train_with_evidence
from askfew.policies.questionnaire.training.training_set import TrainingSet
from askfew.policies.questionnaire.training.trials import Trial, best_of, pick_winner
from tests.support import clinic

NAMES = [f"q{at}" for at in range(30)]
COINS = Design(tuple(Column(name, "number") for name in NAMES), "classes", 1)
SIDES = Classes(("heads", "tails"), base_rates=(0.5, 0.5))


def trial(rows, weights, length=1):
    """A form that asks the questions with the greatest weights, and adds up the answers."""
    features = [Feature(name, "ramp", low=-9, high=9) for name in NAMES]
    form = Form(weights, length, Network((np.outer(weights, [0, 1]),), (np.zeros(2),)))
    selector = QuestionSelector(Encoding(replace(rows.design, stop=None), features), SIDES, form)
    return Trial([(selector, len(rows))], rows)


def tosses(count, seed, telling=0.0, design=COINS):
    rng = np.random.default_rng(seed)
    codes = rng.normal(size=(count, len(NAMES)))
    tails = telling * codes[:, :3].sum(axis=1) + rng.logistic(size=count) > 0
    return TrainingSet(design, SIDES, codes, np.eye(2, dtype=np.float32)[tails.astype(int)])


def test_the_luckiest_of_many_useless_contenders_gets_no_credit_for_its_luck():
    picked, reported = [], []
    for seed in range(30):
        rows = tosses(100, seed)
        trials = [trial(rows, weights) for weights in np.eye(len(NAMES))[:8]]
        winner = pick_winner(trials, np.ones(100, bool)).tested
        picked.append(SIDES.score(winner.outputs[-1], rows.truth).value)
        reported.append(SIDES.score(best_of(trials).outputs[-1], rows.truth).value)
    assert np.mean(reported) < np.mean(picked) - 0.04


def test_a_rival_is_served_only_if_it_clearly_wins():
    rows, everyone = tosses(600, 0, telling=1.5), np.ones(600, bool)
    good, as_good, useless = (trial(rows, np.eye(len(NAMES))[at]) for at in (0, 0, 9))
    assert pick_winner([good, as_good, useless], everyone) is good
    assert pick_winner([useless, good], everyone) is good


def test_a_trial_stops_its_runs_where_the_served_policy_would():
    rows = tosses(2000, 0, telling=2, design=replace(COINS, budget=3, stop=0.85))
    tried = trial(rows, 2.0 * (np.arange(len(NAMES)) < 3), length=3)
    fold = tried.folds[0][0]
    live = QuestionSelector(
        Encoding(rows.design, fold.encoding.features), tried.target, fold.strategy
    )
    lengths = live.run(live.encoding.encode(rows.codes)).asked.sum(axis=1)
    assert 1.5 < lengths.mean() < 2.5
    assert np.mean(tried.tested.trajectories.asked.sum(axis=1) == lengths) > 0.97


def test_a_small_table_has_every_row_scored_and_noise_is_not_called_a_finding():
    table, _, _ = clinic.patients(60)
    noise = np.random.default_rng(0).normal(size=60)
    _, evidence = train_with_evidence(clinic.design("number"), table, noise)
    assert (evidence.folds, sorted(evidence.scored.rows)) == (5, list(range(60)))
    assert "yes" not in (evidence.informative, evidence.adapting)


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), max_size=30))
def test_the_rows_parts_add_up_to_what_the_auc_lacks(pairs):
    scores, positive = np.array([*pairs, (1, True), (2, False)], float).T
    assert misranked(scores, positive).mean() == pytest.approx(1 - auc(scores, positive).value)


@given(st.lists(st.floats(-8, 8), min_size=3, max_size=3), st.none() | st.floats(0.05, 1))
def test_a_raised_risk_is_never_a_sure_no(logits, stop):
    target = Classes(("mild", "none", "severe"), base_rates=(0.08, 0.9, 0.02))
    outcome = target.outcome(np.array(logits))
    if outcome.value == "none" and outcome.risk.raised:
        assert not target.sure(np.array(logits), stop)


def test_an_outcome_that_few_rows_have_counts_as_much_as_the_others():
    target = Several(("often", "seldom"), (Quantity(), Quantity()))
    truth = target.truth({"often": [0.0] * 10, "seldom": [1.0] + [np.nan] * 9})
    assert target.score(np.zeros((10, 4)), truth).value == pytest.approx(0.5)


def test_the_base_rate_alone_does_not_meet_stop():
    target = Classes(("no", "yes"), base_rates=(0.95, 0.05))
    usual, lower, far_lower = np.log([[0.95, 0.05], [0.97, 0.03], [0.997, 0.003]])
    assert [target.sure(each, 0.9) for each in (usual, lower, far_lower)] == [False, False, True]
