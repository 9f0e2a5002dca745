import numpy as np
import pytest

from askfew.policies import Bid, Router
from askfew.policies.routing import linucb
from askfew.policies.routing.linucb import RIDGE, Ridge
from tests.support.topics import ENCODER, errors, queries, router, skills


def test_updates_give_the_closed_form_of_ridge_regression():
    rng = np.random.default_rng(0)
    contexts, rewards = rng.normal(size=(60, 6)) * (rng.random((60, 6)) < 0.7), rng.random(60)
    contexts[40:, 4:] = 0
    ridge = Ridge(np.eye(6) / RIDGE, np.zeros(6))
    for x, reward in zip(contexts[:40], rewards, strict=False):
        ridge.update(np.flatnonzero(x), x[x != 0], reward + 1)
        ridge.correct(np.flatnonzero(x), x[x != 0], -1)
    ridge.absorb(contexts[40:, :4], rewards[40:])
    inverse = np.linalg.inv(contexts.T @ contexts + RIDGE * np.eye(6))
    assert ridge.inverse == pytest.approx(inverse)
    assert ridge.theta == pytest.approx(inverse @ contexts.T @ rewards)


def test_equation_3_keeps_engagement_near_what_the_ratings_say():
    expected = {}
    for algorithm in ("d-linucb", "ilinucb", "id-linucb"):
        learner = router(skills("pay", examples=False), algorithm=algorithm)
        for turn in range(400):
            learner.learn(learner.route("pay1"), 0.0 if turn < 50 else None, 1.0)
        expected[algorithm] = learner.route("pay1").chances["pay"]
    assert expected["d-linucb"] == 0
    assert 0.05 < expected["ilinucb"] < 0.15
    assert expected["id-linucb"] > 0.8


def test_it_learns_from_intents_that_were_never_declared():
    learner = router({"pay": {}, "trip": {}}, algorithm="ilinucb")
    for right in ["pay", "trip"] * 100:
        decision = learner.route("hello", {"pay": Bid(f"about {right}")})
        learner.learn(decision, float(decision.skill == right))
    assert learner.route("hello", {"pay": Bid("about trip")}).skill == "trip"
    assert learner.route("hello", {"pay": Bid("about pay")}).skill == "pay"


def test_a_new_intent_on_every_call_does_not_grow_the_model_for_ever(monkeypatch):
    monkeypatch.setattr(linucb, "MAX_INTENTS", 20)
    monkeypatch.setattr(linucb, "RECENT", 20)
    learner, sizes = router(algorithm="ilinucb"), []
    for turn in range(90):
        learner.learn(learner.route("pay1", {"pay": Bid(f"intent {turn}")}), 1.0)
        sizes.append(len(learner.snapshot()))
    assert sizes[-1] == sizes[30]
    assert errors(learner, queries(30)).mean() < 0.2


def test_a_late_rating_takes_back_the_engagement_as_it_was_learned():
    together, apart = (router(skills(examples=False), algorithm="ilinucb") for _ in range(2))
    decision = together.route("pay1").for_skill("pay")
    for number in range(40):
        together.learn(decision, 1.0, 0.0, sender=str(number))
        apart.learn(decision, None, 0.0, sender=str(number))
    apart = Router.restore(apart.snapshot(), encoder=ENCODER, algorithm="ilinucb")
    for number in range(40):
        apart.learn(decision, 1.0, 0.0, sender=str(number), earlier="engagement")
    expected = together.route("pay1").chances["pay"]
    assert apart.route("pay1").chances["pay"] == pytest.approx(expected) and expected > 0.9


def test_with_examples_it_abstains_on_text_unlike_them():
    fresh = router(algorithm="ilinucb", abstain_below=0.25)
    assert fresh.route("weather tomorrow", {"pay": Bid("main", 0.3)}).skill is None
    assert fresh.route("pay8 pay9").skill == "pay"
