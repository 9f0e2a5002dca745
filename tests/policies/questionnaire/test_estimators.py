import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from askfew.inputs.errors import UserError
from askfew.policies import AdaptiveClassifier, AdaptiveRegressor
from askfew.policies.questionnaire.design import Rule
from tests.support import clinic


def patients(rows):
    table, diagnosis, days = clinic.patients(rows)
    frame = pd.DataFrame(table).astype({"site": "string", "age": "Float64"})
    frame["tired"] = pd.Categorical(frame["tired"], clinic.LEVELS, ordered=True)
    frame.loc[::9, ["town", "age", "tired"]] = None
    return frame, np.array(diagnosis), days


@pytest.fixture(scope="module")
def fitted():
    frame, diagnosis, _ = patients(500)
    return frame, AdaptiveClassifier(2, effort=0.15, random_state=0).fit(frame, diagnosis)


@parametrize_with_checks([AdaptiveClassifier(2, effort=0.05), AdaptiveRegressor(2, effort=0.05)])
def test_scikit_learn_accepts_the_estimator(estimator, check):
    check(estimator)


def test_cross_validation_on_text_columns_with_gaps():
    frame, _, days = patients(600)
    model = AdaptiveRegressor(2, effort=0.1, random_state=0)
    assert cross_val_score(model, frame, days, cv=2).min() > 0.8


def test_only_the_cells_asked_for_are_read(fitted):
    frame, model = fitted
    blanked = frame.copy()
    for name in frame:
        blanked.loc[[name not in path for path in model.asked(frame)], name] = None
    assert blanked.notna().sum(axis=1).max() == 2
    np.testing.assert_allclose(model.predict_proba(blanked), model.predict_proba(frame))


def test_a_person_is_questioned_by_column_name(fitted):
    _, model = fitted
    assert model.next_question({"site": "head"}) == ("symptoms",)
    assert model.outcome({"site": "head", "symptoms": ["nausea"]}).value == "migraine"
    with pytest.raises(UserError, match="'sight' is not a column"):
        model.next_question({"sight": "head"})


def test_an_array_is_questioned_by_position_and_keeps_its_labels():
    answers = np.random.default_rng(0).integers(2, size=(300, 4))
    labels = np.where(answers[:, 0] & answers[:, 3], 10, 2)
    rules = {3: Rule(0, one_of=(1,))}
    model = AdaptiveClassifier(1, known=[0], ask_if=rules, effort=0.1, random_state=0)
    assert model.fit(answers, labels).score(answers, labels) == 1
    assert model.next_question({0: 1}) == (3,) != model.next_question({0: 0})
    assert model.outcome({0: 1, 3: 1}).value == 10


def test_several_numbers_are_learned_from_rows_that_lack_some():
    frame, _, days = patients(400)
    y = pd.DataFrame({"days": days, "fever": frame["fever"].mask(frame.index % 5 == 0)})
    model = AdaptiveRegressor(3, effort=0.1, random_state=0).fit(frame, y)
    assert model.score(frame, y.assign(fever=frame["fever"])) > 0.8
    assert model.predict_interval(frame).shape == (400, 2, 2)
    assert model.outcome({"fever": 39.5}).parts["fever"].value == pytest.approx(39.5, abs=0.5)


def test_several_outcomes_keep_their_own_labels():
    answers = np.random.default_rng(0).integers(2, size=(200, 3))
    y = pd.DataFrame({"size": np.where(answers[:, 0], 10, 2), "tone": "dark"})
    y.loc[answers[:, 2] == 1, "tone"] = "pale"
    gappy = y.assign(tone=y["tone"].mask(y.index % 7 == 0))
    model = AdaptiveClassifier(2, effort=0.1, random_state=0).fit(answers, gappy)
    assert model.predict(answers).tolist() == y.to_numpy().tolist()
    assert model.classes_[0][model.predict_proba([[1, 0, 0]])[0].argmax()] == 10
    assert list(model.outcome({0: 1, 2: 1}).parts["size"].likeliest) == [10]


def test_a_sensitivity_catches_cases_that_are_never_the_likeliest():
    rng = np.random.default_rng(0)
    answers = rng.normal(size=(1500, 2))
    ill = rng.random(1500) < 0.3 / (1 + np.exp(-2 * answers[:, 0]))
    model = AdaptiveClassifier(1, positive=1, sensitivity=0.8, effort=0.1, random_state=0)
    caught = model.fit(answers, ill).predict(answers)
    assert caught[ill].mean() > 0.7 > caught[~ill].mean()
    risk = model.outcome({0: 2}).risk
    assert (risk.label, risk.raised) == (True, True)
