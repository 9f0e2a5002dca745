"""Small synthetic worlds that only working learning gets right."""

import numpy as np
import pytest

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.online.retrain import LabelledRun, retrain
from askfew.policies.questionnaire.training.train import train

COINS = ("switch", "left", "right", "a", "b", "c", "d")
"""Every answer is a fair coin of -1 or 1, independent of the others."""


def tossed(rows, seed):
    rng = np.random.default_rng(seed)
    return {name: rng.choice([-1.0, 1.0], rows) for name in COINS}


def design(task, budget):
    return Design(tuple(Column(name, "number") for name in COINS), task, budget)


def outcomes(task, coins):
    return coins if task == "number" else np.where(coins > 0, "heads", "tails")


def accuracy(policy, world):
    """The share of new people for whom the right side of the coin is predicted."""
    table = tossed(1000, seed=99)
    predicted = policy.replay(table).predictions
    heads = predicted > 0 if policy.design.task == "number" else predicted == "heads"
    return np.mean(heads == (world(table) > 0))


def trained(task, budget, world, rows=600, effort=0.2):
    table = tossed(rows, seed=0)
    return train(design(task, budget), table, outcomes(task, world(table)), effort=effort)


def live_runs(policy, world, count):
    table, rng, runs = tossed(count, seed=1), np.random.default_rng(1), []
    for row, outcome in enumerate(outcomes(policy.design.task, world(table)).tolist()):
        answers, chances = {}, []
        while (drawn := policy.explore(answers, "random", rng))[0]:
            answers |= {name: table[name][row] for name in drawn[0]}
            chances.append(drawn[1])
        runs.append(LabelledRun(answers, chances, outcome, run=str(row)))
    return runs


def one_switch(table):
    return np.where(table["switch"] > 0, table["a"], table["b"])


def two_switches(table):
    left = np.where(table["left"] > 0, table["a"], table["b"])
    right = np.where(table["right"] > 0, table["c"], table["d"])
    return np.where(table["switch"] > 0, left, right)


def only_c(table):
    return table["c"]


@pytest.mark.parametrize("task", ["classes", "number"])
def test_a_question_that_tells_nothing_alone_comes_first_if_it_picks_the_next(task):
    """Pins look-ahead. Greedy questioning starts with a or b, and is right three times in four."""
    policy = trained(task, 2, one_switch)
    assert policy.next_question({}) == ("switch",)
    assert accuracy(policy, one_switch) > 0.95


def test_two_such_questions_in_a_row_are_planned_for():
    """Pins rollouts past the next question: here nothing is gained before the third answer."""
    policy = trained("number", 3, two_switches, rows=1000, effort=0.5)
    assert policy.next_question({}) == ("switch",)
    assert accuracy(policy, two_switches) > 0.95


@pytest.mark.parametrize("task", ["classes", "number"])
def test_live_runs_correct_a_model_that_asks_the_wrong_questions(task):
    """Pins that retraining fits the predictor to the runs, and plans ahead with it."""
    wrong = trained(task, 2, only_c, effort=0.05)
    retrained = retrain(wrong, live_runs(wrong, one_switch, 8000), effort=0.5)
    assert accuracy(wrong, one_switch) < 0.8
    assert accuracy(retrained.policy, one_switch) > 0.95
