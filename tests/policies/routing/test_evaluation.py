"""Estimates from a log, held against the truth that only a simulation knows."""

import random
from statistics import fmean

import pytest

from askfew.policies.routing import evaluation
from askfew.policies.routing.evaluation import RatedDecision, evaluate
from askfew.policies.routing.simulation import Audience, play
from tests.support.topics import queries, router, skills


def shadowed(labelled):
    return [turn.decision for turn in play(router(shadow=True), labelled, Audience(0, linked=0))]


def rate(decisions, labelled, seed=0, asked=lambda right: 0.5):
    rng, log = random.Random(seed), []
    for decision, query in zip(decisions, labelled, strict=True):
        right = query.is_served_by(decision.skill)
        log.append(
            RatedDecision(decision, right if rng.random() < asked(right) else None, asked(right))
        )
    return log


def truth(log, labelled, policy):
    pairs = zip(log, labelled, strict=True)
    return fmean(sum(policy(turn).get(name, 0) for name in query.right) for turn, query in pairs)


@pytest.fixture(scope="module")
def traffic():
    labelled = queries(1500)
    return shadowed(labelled), labelled


@pytest.mark.parametrize("name", ["served", "highest_confidence", "learner"])
def test_the_intervals_cover_the_truth(traffic, name):
    policy, covered = getattr(evaluation, name), 0
    log = rate(*traffic)
    value = truth(log, traffic[1], policy)
    gain = value - truth(log, traffic[1], evaluation.served)
    for seed in range(20):
        found = evaluate(rate(*traffic, seed), policy)
        covered += found.low <= value <= found.high and found.gain_low <= gain <= found.gain_high
    assert covered >= 18


def test_asking_more_often_after_doubtful_answers_does_not_bias_it(traffic):
    log = rate(*traffic, asked=lambda right: 0.2 if right else 0.9)
    value = truth(log, traffic[1], evaluation.served)
    assert evaluate(log, evaluation.served).value == pytest.approx(value, abs=0.04)


def test_shadow_mode_shows_that_the_learner_is_better(traffic):
    assert evaluate(rate(*traffic), evaluation.learner).verdict.startswith("Better")


def test_a_replayed_router_learns_from_the_log(traffic):
    log = rate(*traffic)[:800]
    idle = router(skills(examples=False), algorithm="d-linucb")
    learning = evaluation.replayed(router(skills(examples=False), algorithm="d-linucb"))
    uniform = evaluate(log, lambda turn: idle.route(turn.decision.query).probabilities)
    assert evaluate(log, learning).low > uniform.low + 0.3


def test_it_says_when_the_log_never_tries_a_policys_choices(traffic):
    found = evaluate(rate(*traffic), lambda turn: {"new skill": 0.5, turn.decision.ranking[0]: 0.5})
    assert (found.value, found.untried) == (None, 0.5)
    assert "never tries 50%" in found.verdict


@pytest.mark.parametrize("turns", [0, 20])
def test_it_says_when_there_are_too_few_ratings(traffic, turns):
    found = evaluate(rate(*traffic)[:turns], evaluation.served)
    assert found.value is None and "cannot tell" in found.verdict


def test_skills_that_a_person_chose_are_left_out(traffic):
    chosen = [RatedDecision(decision.for_skill("pay"), 1.0) for decision in traffic[0]]
    assert evaluate(chosen, evaluation.served).turns == 0
