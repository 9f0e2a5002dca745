"""Each contender on a world that it is there for."""

import numpy as np
import pytest
from msgspec import structs

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.training.contenders import Contenders
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.train import train, train_with_evidence
from askfew.policies.questionnaire.training.training_set import TrainingSet, read_codes
from tests.support import clinic

SIGNS = tuple(f"sign{at}" for at in range(80))
WIDE = Design(
    (Column("complaint", "choice", SIGNS), *(Column(s, "choice", ("yes", "no")) for s in SIGNS)),
    "classes",
    budget=4,
    known=("complaint",),
)


def served(name, design, table, outcomes):
    """One contender, as it comes back from its file."""
    target, truth, present = fit_target(design, outcomes)
    rows = TrainingSet(design, target, read_codes(design, table, present), truth)
    fitted = Contenders(rows, 0.1, (1000,), np.random.default_rng(0))
    model = QuestionnaireModel(design, fitted.encoding.features, target, getattr(fitted, name))
    return Policy.from_bytes(Policy(model).to_bytes())


def sick(rows, seed):
    """40 diseases of six signs each. A person complains of one of the signs that they have."""
    signs = np.random.default_rng(0).random((40, 80)).argsort(axis=1) < 6
    rng = np.random.default_rng(seed)
    disease = rng.integers(40, size=rows)
    has = rng.random((rows, 80)) < np.where(signs[disease], 0.7, 0.003)
    complaint = (rng.random((rows, 80)) * (has + 0.1 * signs[disease])).argmax(axis=1)
    has[np.arange(rows), complaint] = True
    table = {name: np.where(has[:, at], "yes", "no").tolist() for at, name in enumerate(SIGNS)}
    return table | {"complaint": [SIGNS[at] for at in complaint]}, disease.astype(str)


def test_wide_diagnosis_uses_most_questions_and_never_asks_what_the_complaint_implies():
    policy, evidence = train_with_evidence(WIDE, *sick(4000, seed=1), effort=0.05)
    table, disease = sick(1000, seed=2)
    replay = policy.replay(table)
    right = np.mean(replay.predictions == disease)
    assert right > 0.77 and evidence.served[-1].value == pytest.approx(right, abs=0.04)
    assert len({name for path in replay.asked for name in path}) > 50
    repeated = [c in path for c, path in zip(table["complaint"], replay.asked, strict=True)]
    assert np.mean(repeated) < 0.05
    once = {"complaint": max(SIGNS, key=table["complaint"].count)}
    twice = once | {once["complaint"]: "yes"}
    assert policy.outcome(twice).probability == pytest.approx(policy.outcome(once).probability)


def test_latent_classes_see_that_an_answer_repeats_another_where_naive_bayes_does_not():
    rng = np.random.default_rng(0)
    ill = rng.random(3000) < 0.5
    cough, rash = ill ^ (rng.random(3000) < 0.25), ill ^ (rng.random(3000) < 0.3)
    table = {"cough": cough, "coughing": cough ^ (rng.random(3000) < 0.02), "rash": rash}
    design = Design(tuple(Column(name, "number") for name in table), "classes", 2)
    base, bayes = (served(name, design, table, ill) for name in ("base", "bayes"))
    assert bayes.next_question({"cough": 1}) == ("coughing",)
    assert base.next_question({"cough": 1}) == ("rash",)
    assert base.outcome({"cough": 1, "coughing": 1}).probability == pytest.approx(0.75, abs=0.04)


def test_the_last_question_aims_at_being_right_rather_than_at_information():
    rng = np.random.default_rng(0)
    kind = rng.choice(6, 6000, p=[0.3, 0.25, 0.15, 0.1, 0.1, 0.1])
    table = {"halves": kind < 2, "decides": kind == 1}
    design = Design(tuple(Column(name, "number") for name in table), "classes", 1)
    policy = served("bayes", design, table, kind)
    curious = structs.replace(policy.model.strategy, deciding=0)
    assert Policy(structs.replace(policy.model, strategy=curious)).next_question({}) == ("halves",)
    assert policy.next_question({}) == ("decides",)


def test_a_run_that_may_stop_ends_when_no_question_could_make_it_sure():
    rng = np.random.default_rng(0)
    ill = rng.random(4000) < 0.5
    table = {"cough": ill ^ (rng.random(4000) < 0.3), "shoes": rng.random(4000) < 0.5}
    design = Design(tuple(Column(name, "number") for name in table), "classes", 2)
    policy = served("bayes", design, table, ill)
    assert policy.next_question({"cough": 1}) == ("shoes",)
    assert policy.ending_at(2, 0.9).next_question({"cough": 1}) == ()


def test_the_linear_form_is_least_squares_on_whichever_answers_there_are():
    rng = np.random.default_rng(0)
    items = rng.uniform(size=(800, 1)) + rng.uniform(size=(800, 4))
    table, total = dict(zip("abcd", items.T, strict=True)), items @ [3, 2, 0.3, 0]
    design = Design(tuple(Column(name, "number") for name in table), "number", 2)
    policy = served("linear", design, table, total)
    assert set(policy.replay(table).asked) == {("a", "b")}
    for answers in ({"a": 1.2, "b": 0.7}, {"a": None, "b": 0.7, "c": 1.5}):
        given = {name: value for name, value in answers.items() if value is not None}
        inputs = np.column_stack([np.ones(800), *map(table.get, given)])
        wanted = np.linalg.lstsq(inputs, total)[0] @ [1, *given.values()]
        assert policy.outcome(answers).value == pytest.approx(wanted, abs=0.02)


def test_the_linear_form_gives_the_true_odds_of_two_normal_classes():
    rng = np.random.default_rng(0)
    ill = rng.random(4000) < 0.1
    table = {"a": rng.normal(ill * 1.5), "b": rng.normal(size=4000)}
    design = Design(tuple(Column(name, "number") for name in table), "classes", 1)
    risk = served("linear", design, table, ill).outcome({"a": 2.0}).risk
    odds = np.exp(1.5 * 2.0 - 1.5**2 / 2) / 9
    assert risk.probability == pytest.approx(odds / (1 + odds), abs=0.04)


def test_a_tree_goes_on_asking_after_a_skip_and_does_not_guess_the_skipped_answer():
    table, diagnosis, _ = clinic.patients(600)
    tree = served("tree", clinic.design(budget=3), table, diagnosis)
    assert tree.outcome({"site": "chest", "fever": 40.0}).probabilities["flu"] > 0.9
    assert tree.outcome({"site": "chest", "fever": None}).probability < 0.65
    table["fever"] = [None if at % 5 == 0 else cell for at, cell in enumerate(table["fever"])]
    replay = tree.replay(table)
    runs = [clinic.converse(tree, clinic.person(table, row)) for row in range(50)]
    assert replay.asked[:50] == [tuple(run) for run in runs]
    assert [tree.outcome(run).value for run in runs] == list(replay.predictions[:50])


def test_a_row_that_lacks_one_of_its_outcomes_still_teaches_the_other():
    table, diagnosis, days = clinic.patients(1200)
    diagnosis[::2], days[1::2] = [None] * 600, np.nan
    design = clinic.design({"illness": "classes", "days": "number"})
    policy = train(design, table, {"illness": diagnosis, "days": days}, effort=0.15)
    new, diagnosis, days = clinic.patients(500, seed=1)
    parts = policy.replay(new).parts
    assert np.mean(parts["illness"].predictions == diagnosis) > 0.93
    assert np.std(parts["days"].predictions - days) < 3.2
