"""What every algorithm must do."""

import math
from collections import Counter

import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies import Bid, Decision, Router
from askfew.policies.routing.router import ALGORITHMS
from tests.support.topics import ENCODER, TOPICS, TopicEncoder, errors, queries, router, skills

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
both_families = pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb"])


def trained(algorithm, given=None):
    """A router that has learned that the topic "tax", of which no example speaks, is pay's."""
    learner = router(given, algorithm=algorithm)
    errors(learner, queries(80, {"tax": "pay", "trip": "trip", "desk": "desk"}), rated=1)
    return learner


@every_algorithm
def test_a_fresh_router_follows_the_examples(algorithm):
    fresh = router(algorithm=algorithm)
    assert [fresh.route(f"{topic}8 {topic}9").skill for topic in TOPICS] == list(TOPICS)


@every_algorithm
def test_without_examples_it_learns_from_feedback_though_it_may_abstain(algorithm):
    cold = router(skills(examples=False), algorithm=algorithm, abstain_below=0.25)
    assert errors(cold, queries(300, lead=0), rated=0.5, noise=0.2)[-100:].mean() < 0.1


@both_families
def test_choices_are_as_frequent_as_their_logged_probabilities(algorithm):
    cold = router(skills(examples=False), algorithm=algorithm)
    bids = {"pay": Bid(None, 0.52), "trip": Bid(None, 0.5), "desk": Bid(None, 0.5)}
    decisions = [cold.route("anything", bids) for _ in range(600)]
    counts = Counter(decision.skill for decision in decisions)
    assert len(counts) == 3
    for name, probability in decisions[0].probabilities.items():
        assert counts[name] / 600 == pytest.approx(probability, abs=0.06)
    assert all(d.probability == d.probabilities[d.skill] for d in decisions)


@both_families
@pytest.mark.parametrize("text", ["", "   ", "😀", "?!"])
def test_a_message_without_words_is_abstained_on(algorithm, text):
    decision = router(algorithm=algorithm, abstain_below=0.25).route(text, {"pay": Bid("main", 1)})
    assert (decision.skill, decision.ask_probability) == (None, 0)


@both_families
def test_an_empty_message_does_not_favour_the_first_skill(algorithm):
    probabilities = router(algorithm=algorithm).route("").probabilities
    assert list(probabilities.values()) == pytest.approx([1 / 3] * 3)


@both_families
def test_only_the_allowed_skills_may_win(algorithm):
    fresh = router(algorithm=algorithm)
    assert fresh.route("pay1 pay2", among=["trip", "gone"]).probabilities == {"trip": 1}
    assert fresh.route("pay1 pay2", among=[]).skill is None


@both_families
@pytest.mark.parametrize("confidence", [math.nan, math.inf, -3, 1e300, np.float32(0.5)])
def test_odd_bids_and_text_leave_the_scores_finite(algorithm, confidence):
    learner = router(algorithm=algorithm)
    bids = {"pay": Bid("\ud800" * 10_000, confidence, "pay5"), "stranger": Bid("x", 1)}
    for _ in range(3):
        decision = Decision.from_bytes(learner.route("pay1 \ud800 " * 10_000, bids).to_bytes())
        learner.learn(decision, np.float64(1), np.float32(0.5))
    assert np.isfinite(list(decision.scores.values())).all()
    assert len(decision.to_bytes()) < 2000


@pytest.mark.parametrize("rating", [5, -0.1, math.nan])
def test_a_rating_out_of_range_is_refused(rating):
    learner = router()
    with pytest.raises(UserError, match="between 0 and 1"):
        learner.learn(learner.route("pay1"), rating)


def test_mistakes_in_the_arguments_are_named():
    with pytest.raises(UserError, match="ilinucb-plus"):
        router(algorithm="linucb")
    with pytest.raises(UserError, match="'pay'"):
        router({"pay": ["pay1"]})


@every_algorithm
@pytest.mark.parametrize("first", ["rating", "engagement"])
def test_signals_that_arrive_apart_count_once(algorithm, first):
    together, apart = trained(algorithm), trained(algorithm)
    before = sum(h.observations for h in apart.health().values())
    decision = together.route("pay7 desk7")
    together.learn(decision, 0.0, 0.3, sender="a")
    apart.learn(decision, **{first: {"rating": 0.0, "engagement": 0.3}[first]}, sender="a")
    apart.learn(decision, 0.0, 0.3, sender="a", earlier=first)
    assert sum(h.observations for h in apart.health().values()) == before + 1
    expected = together.route("pay7 desk7").scores
    assert apart.route("pay7 desk7").scores == pytest.approx(expected, abs=0.05)


@both_families
def test_a_snapshot_and_later_events_give_the_same_bytes_as_all_events(algorithm):
    original = trained(algorithm)
    replica = Router.restore(original.snapshot(), encoder=ENCODER, algorithm=algorithm)
    for labelled in queries(40, seed=1):
        decision = original.route(labelled.query, labelled.bids)
        original.shortlist("pay1"), original.explain("trip1"), original.health()
        original.learn(decision, engagement=0.8)
        replica.learn(Decision.from_bytes(decision.to_bytes()), engagement=0.8)
    assert replica.snapshot() == original.snapshot()


@both_families
def test_adding_and_removing_skills_loses_nothing_that_the_others_learned(algorithm):
    learner = trained(algorithm)
    pending = learner.route("trip5 trip6")
    learner.set_skills(skills("aid", "pay", "desk"))
    learner.learn(pending, 1.0)
    assert learner.route("tax1 tax2").skill == "pay"
    assert learner.route("aid8 aid9").skill == "aid"
    assert set(learner.route("trip5").scores) == {"aid", "pay", "desk"}


@both_families
def test_a_renamed_skill_keeps_its_learning_and_its_pending_feedback(algorithm):
    learner = trained(algorithm)
    pending, before = learner.route("tax1 tax2"), learner.health()["pay"].observations
    learner.set_skills({"wages": skills()["pay"], **skills("trip", "desk")})
    learner.learn(pending, 1.0)
    assert learner.route("tax3 tax4").skill == "wages"
    assert learner.health()["wages"].observations == before + 1


@both_families
def test_an_operator_teaches_a_query(algorithm):
    learner = router(algorithm=algorithm)
    for owner, text in zip(TOPICS, ["alpha", "beta", "gamma"], strict=True):
        learner.teach(text, owner)
        assert learner.route(text).ranking[0] == owner


@both_families
def test_another_encoder_still_follows_the_examples_and_takes_old_decisions(algorithm):
    old = trained(algorithm)
    new = Router.restore(old.snapshot(), encoder=TopicEncoder("other", 64), algorithm=algorithm)
    new.learn(old.route("trip7"), 1.0)
    assert new.route("trip8 trip9").skill == "trip"


def test_trying_another_algorithm_leaves_the_first_unharmed():
    first = trained("ilinucb-plus")
    second = Router.restore(first.snapshot(), encoder=ENCODER, algorithm="d-linucb")
    errors(second, queries(10), rated=1)
    again = Router.restore(second.snapshot(), encoder=ENCODER)
    assert again.route("tax1").scores == first.route("tax1").scores


@both_families
def test_the_parts_of_an_explanation_add_up_to_the_score(algorithm):
    learner, bids = trained(algorithm), {"pay": Bid("main", 0.7)}
    explained = learner.explain("tax1 tax2", bids)
    assert next(iter(explained)) == "pay"
    totals = {name: sum(entry.parts.values()) for name, entry in explained.items()}
    assert totals == pytest.approx(learner.route("tax1 tax2", bids).scores)


def test_in_shadow_mode_the_most_confident_skill_serves_while_the_router_learns():
    watching = router(skills(examples=False), shadow=True)
    errors(watching, queries(200), rated=0.5)
    decision = watching.route("pay5 pay6", {"pay": Bid("main", 0.3), "trip": Bid("main", 0.6)})
    assert (decision.skill, decision.probability) == ("trip", 1)
    assert max(decision.scores, key=decision.scores.get) == "pay"


def test_shadow_mode_neither_abstains_on_modest_bids_nor_shuts_out_a_skill_without_one():
    watching = router(shadow=True, abstain_below=0.25)
    bids = {"pay": Bid("main", 0.2), "trip": Bid("main", 0.05)}
    texts = ["pay8 pay9", "desk8 desk9", "weather tomorrow"]
    assert [watching.route(text, bids).skill for text in texts] == ["pay", "desk", None]


def test_a_router_with_no_skills_abstains():
    assert router({}, abstain_below=0.25).route("pay1").skill is None
