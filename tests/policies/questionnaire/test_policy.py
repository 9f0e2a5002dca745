import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model import storage
from askfew.policies.questionnaire.model.policy import Policy
from tests.support import clinic

PEOPLE = st.fixed_dictionaries(
    {
        "site": st.sampled_from(["chest", "head", "elbow", None]),
        "fever": st.none() | st.floats(allow_nan=False),
        "symptoms": st.sampled_from([(), ("nausea",), ("cough", "hiccups"), None]),
        "tired": st.sampled_from([*clinic.LEVELS, "rarely", None]),
        "age": st.none() | st.floats(allow_nan=False),
        "town": st.sampled_from(["east", "Oslo", None]),
    }
)


def test_the_second_question_follows_from_the_first_answer(diagnosing):
    policy, _ = diagnosing
    assert policy.next_question({}) == ("site",)
    assert policy.next_question({"site": "chest"}) == ("fever",)
    assert policy.next_question({"site": "head"}) == ("symptoms",)
    assert policy.next_question({"site": "head", "symptoms": ()}) == ()


def test_a_skip_is_refunded(diagnosing):
    table, _, _ = clinic.patients(1)
    answers = clinic.converse(diagnosing[0], clinic.person(table, 0) | {"site": None})
    assert [answer is None for answer in answers.values()] == [True, False, False]


def test_someone_who_skips_everything_is_let_go():
    design = Design(tuple(Column(f"q{at}", "number") for at in range(40)), "number", 3)
    assert len(clinic.converse(Policy.untrained(design), dict.fromkeys(design.by_name))) == 8


def test_prefilled_answers_cost_no_budget(diagnosing):
    answers = {"age": 40.0, "site": "chest"}
    assert diagnosing[0].next_question(answers) == ()
    assert diagnosing[0].next_question(answers, free={"age"}) == ("fever",)


def test_an_outcome_names_the_answers_that_weighed_most(diagnosing):
    outcome = diagnosing[0].outcome({"site": "chest", "fever": 40.0, "town": "east"})
    assert (outcome.value, outcome.sure) == ("flu", True)
    assert set(outcome.reasons) == {"site", "fever"}
    assert sum(outcome.probabilities.values()) == pytest.approx(1)


def test_without_the_telling_answers_it_is_not_sure(diagnosing, forecasting):
    for policy, _ in (diagnosing, forecasting):
        assert not policy.outcome({}).sure
        assert not policy.outcome({"site": None, "town": "east"}).sure


def test_an_interval_is_wider_where_the_outcome_is_noisier(forecasting):
    chest = forecasting[0].outcome({"site": "chest", "fever": 38.5})
    head = forecasting[0].outcome({"site": "head", "symptoms": ("nausea",)})
    assert (chest.value, head.value) == pytest.approx((34, 42), abs=1.5)
    assert np.ptp(head.interval) > 1.3 * np.ptp(chest.interval)


@given(PEOPLE)
def test_a_live_run_and_a_replay_agree_on_any_answers(forecasting, cells):
    policy, _ = forecasting
    answers = clinic.converse(policy, cells)
    replay = policy.replay({name: [cell] for name, cell in cells.items()})
    outcome = policy.outcome(answers)
    assert replay.asked == [tuple(answers)]
    assert replay.predictions[0] == pytest.approx(outcome.value, abs=1e-3)
    assert 0 <= outcome.interval[0] <= outcome.value <= outcome.interval[1] < 100


def test_an_unseen_option_says_no_more_than_no_answer(diagnosing):
    policy, _ = diagnosing
    blank = policy.outcome({}).probabilities
    assert policy.outcome({"site": "elbow"}).probabilities == pytest.approx(blank)


def test_a_replay_names_the_column_that_the_table_lacks(diagnosing):
    with pytest.raises(UserError, match="lacks 'fever'"):
        diagnosing[0].replay({"site": ["chest"]})


def test_a_rule_inside_a_group_splits_the_question():
    rules = {"fever": Rule("site", ("chest",))}
    policy = Policy.untrained(clinic.design(budget=1, groups=(("site", "fever"),), ask_if=rules))
    assert policy.next_question({}) == ("site",)
    assert policy.next_question({"site": "chest"}) == ("fever",)
    assert policy.next_question({"site": "head"}) == ()


def test_a_saved_policy_answers_alike_without_torch(diagnosing, tmp_path):
    (tmp_path / "model").write_bytes(diagnosing[0].to_bytes())
    program = (
        "import sys; from askfew.policies.questionnaire.model.policy import Policy\n"
        "policy = Policy.from_bytes(open('model', 'rb').read())\n"
        "print(policy.outcome({'site': 'head'}))\n"
        "assert not {'torch', 'sklearn', 'pandas', 'scipy'} & sys.modules.keys()"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.strip() == str(diagnosing[0].outcome({"site": "head"}))


def test_a_damaged_or_newer_model_is_refused(diagnosing, monkeypatch):
    with pytest.raises(UserError, match="damaged"):
        Policy.from_bytes(diagnosing[0].to_bytes()[:-50])
    with monkeypatch.context() as later:
        later.setattr(storage, "VERSION", storage.VERSION + 1)
        blob = diagnosing[0].to_bytes()
    with pytest.raises(UserError, match="newer askfew"):
        Policy.from_bytes(blob)
