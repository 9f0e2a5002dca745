from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.encoded_runs import EncodedRuns
from askfew.policies.questionnaire.online.retrain import LabelledRun, retrain
from tests.support import clinic

NEW, NEW_DIAGNOSIS, _ = clinic.patients(1000, seed=1)


def live_runs(policy, count, seed, explorer="blend"):
    table, diagnosis, _ = clinic.patients(count, seed)
    rng, records = np.random.default_rng(seed), []
    for row, outcome in enumerate(diagnosis):
        answers, chances = {}, []
        while (drawn := policy.explore(answers, explorer, rng))[0]:
            answers |= {name: table[name][row] for name in drawn[0]}
            chances.append(drawn[1])
        records.append(LabelledRun(answers, chances, outcome, run=f"{seed}-{row}"))
    return records


def accuracy(policy):
    return np.mean(policy.replay(NEW).predictions == NEW_DIAGNOSIS)


@pytest.fixture(scope="module")
def run_in():
    blank = Policy.untrained(clinic.design())
    return retrain(blank.design, live_runs(blank, 1500, seed=2), None, blank, effort=0.3)


def test_with_no_data_it_asks_at_random_within_the_rules_and_predicts_nothing():
    blank = Policy.untrained(clinic.design(ask_if={"fever": Rule("site", ("chest",))}))
    runs = live_runs(blank, 200, seed=0, explorer="ucb")
    assert {next(iter(run.answers)) for run in runs} == set(NEW) - {"fever"}
    assert {run.probabilities[0] for run in runs} == {0.2}
    assert {run.answers.get("site") for run in runs if "fever" in run.answers} == {"chest"}
    assert blank.outcome(runs[0].answers).value is None


def test_a_random_run_in_is_enough_to_learn_the_adaptive_policy(run_in):
    assert run_in.comparison.promoted
    assert accuracy(run_in.candidate) > 0.9


@pytest.mark.parametrize("explorer", ["blend", "softmax", "ucb", "random"])
def test_the_logged_probability_is_the_real_one(run_in, explorer):
    policy, rng = Policy.from_bytes(run_in.candidate.to_bytes()), np.random.default_rng(0)
    draws = Counter(policy.explore({"site": "head"}, explorer, rng) for _ in range(500))
    for (_, probability), count in draws.items():
        assert count / 500 == pytest.approx(probability, abs=0.06)


def test_a_worse_candidate_is_not_promoted(diagnosing):
    policy, _ = diagnosing
    table, diagnosis, _ = clinic.patients(600)
    runs = live_runs(policy, 200, seed=3)
    retrained = retrain(policy.design, runs, table, policy, target=diagnosis[::-1], effort=0.05)
    assert not retrained.comparison.promoted
    assert retrained.comparison.candidate > retrained.comparison.current


def test_a_handful_of_lucky_runs_does_not_replace_a_trained_policy(diagnosing):
    policy, _ = diagnosing
    retrained = retrain(policy.design, live_runs(policy, 40, seed=3), None, policy, effort=0.1)
    assert not retrained.comparison.promoted


def test_a_table_and_live_runs_are_both_learned_from(diagnosing):
    policy, _ = diagnosing
    table, diagnosis, _ = clinic.patients(300)
    runs = [
        replace(run, target="covid") if run.target == "flu" else run
        for run in live_runs(policy, 900, seed=4)
    ]
    retrained = retrain(policy.design, runs, table, policy, target=diagnosis, effort=0.15)
    odds = retrained.candidate.outcome({"site": "chest", "fever": 40.0}).probabilities
    assert retrained.comparison.promoted and retrained.comparison.own_questions
    assert odds["covid"] > odds["flu"] > 0.1


def test_an_adaptive_run_keeps_the_answers_that_chose_its_questions(diagnosing):
    encoding, answers = diagnosing[0].encoding, {"site": "chest", "fever": 39.0}
    runs = EncodedRuns.read(
        encoding, [LabelledRun(answers, (1, 1), "flu"), LabelledRun(answers, (1 / 6, 0.2), "flu")]
    )
    rng, position = np.random.default_rng(0), encoding.bank.position
    states = [runs.states(np.full(2000, run), 0.0, rng) for run in (0, 1)]
    chosen, at_random = (np.mean(s[:, position["fever"]] > s[:, position["site"]]) for s in states)
    assert chosen < 0.02 < 0.12 < at_random


def test_too_few_runs_are_refused():
    blank = Policy.untrained(clinic.design())
    with pytest.raises(UserError, match="12 finished runs"):
        retrain(blank.design, live_runs(blank, 12, seed=0), None, blank)
