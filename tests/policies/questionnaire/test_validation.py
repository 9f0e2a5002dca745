import numpy as np
import pytest
from msgspec import structs

from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.training.baselines import best_tree
from askfew.policies.questionnaire.training.validation import pick_winner, validate
from tests.support import clinic


@pytest.fixture
def contest(diagnosing):
    policy, _ = diagnosing
    table, diagnosis, _ = clinic.patients(400, seed=2)
    encoded = policy.encoding.encode(policy.encoding.codebook.read(table, 400))
    truth = policy.model.target.truth(diagnosis)
    tree = best_tree(policy.encoding, encoded[:200], truth[:200])

    def result(strategy):
        selector = QuestionSelector(policy.encoding, policy.model.target, strategy)
        return validate(selector, encoded[200:], truth[200:])

    return policy, tree, result


def test_a_rival_is_served_only_if_it_clearly_wins(contest):
    policy, tree, result = contest
    good = policy.model.strategy
    confused = structs.replace(good, levels=tuple(level.scaled(-1) for level in good.levels))
    assert pick_winner(result(good), [result(tree)], 1).selector.strategy is good
    assert pick_winner(result(confused), [result(tree)], 1).selector.strategy is tree


def test_a_tree_is_served_like_any_other_policy(contest):
    policy, tree, _ = contest
    served = Policy.from_bytes(Policy(structs.replace(policy.model, strategy=tree)).to_bytes())
    table, diagnosis, _ = clinic.patients(100, seed=3)
    table["fever"] = [None if at % 5 == 0 else cell for at, cell in enumerate(table["fever"])]
    replay = served.replay(table)
    runs = [clinic.converse(served, clinic.person(table, row)) for row in range(100)]
    assert replay.asked == [tuple(run) for run in runs]
    assert [served.outcome(run).value for run in runs] == list(replay.predictions)
    assert np.mean(replay.predictions == diagnosis) > 0.6
