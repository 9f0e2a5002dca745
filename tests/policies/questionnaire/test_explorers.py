from collections import Counter

import numpy as np
import pytest

from askfew.policies.questionnaire.design import Rule
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.training.contenders import Contenders
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.training_set import TrainingSet, read_codes
from tests.support import clinic
from tests.support.worlds import SCALE, live_runs, moods


def test_with_no_data_it_asks_at_random_within_the_rules_and_predicts_nothing():
    blank = Policy.untrained(clinic.design(ask_if={"fever": Rule("site", ("chest",))}))
    table, diagnosis, _ = clinic.patients(200)
    runs = live_runs(blank, table, diagnosis, "ucb")
    assert {next(iter(run.answers)) for run in runs} == set(table) - {"fever"}
    assert {run.probabilities[0] for run in runs} == {0.2}
    assert {run.answers.get("site") for run in runs if "fever" in run.answers} == {"chest"}
    assert blank.outcome(runs[0].answers).value is None


@pytest.mark.parametrize("explorer", ["blend", "softmax", "ucb", "random"])
def test_the_logged_probability_is_the_real_one(diagnosing, explorer):
    policy, rng = diagnosing[0], np.random.default_rng(0)
    answers = {"age": 40.0}
    draws = Counter(policy.explore(answers, explorer, rng, free=answers) for _ in range(1500))
    for (_, chance), count in draws.items():
        assert abs(count - 1500 * chance) <= 4 * (1500 * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.parametrize("name", ["planned", "base", "fixed", "tree"])
def test_the_default_explorer_tries_every_question_and_costs_little(name):
    rng, (table, totals) = np.random.default_rng(0), moods(600, 0)
    target, truth, present = fit_target(SCALE, totals)
    rows = TrainingSet(SCALE, target, read_codes(SCALE, table, present), truth)
    fitted = Contenders(rows, 0.1, (3_000,), rng)
    policy = Policy(
        QuestionnaireModel(SCALE, fitted.encoding.features, target, getattr(fitted, name))
    )
    table, totals = moods(8000, 1)
    encoded = policy.encoding.encode(policy.encoding.codebook.read(table, len(totals)))

    def error(selector):
        outputs = policy.model.strategy.outputs(encoded, selector.run(encoded).asked)
        return target.error(target.losses(outputs, target.truth(totals)).mean())

    exploring = policy.exploring("blend", rng)
    assert exploring.run(encoded).asked.any(axis=0).all()
    at_random = policy.exploring("random", rng)
    assert error(exploring) < min(1.03 * error(policy.selector), error(at_random))
