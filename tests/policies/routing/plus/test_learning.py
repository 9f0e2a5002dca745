"""How ilinucb-plus holds up under the traffic of real people."""

import numpy as np
import pytest

from askfew.policies import Bid
from tests.support.topics import TOPICS, errors, queries, router, skills

SWAPPED = {"pay": "trip", "trip": "pay", "desk": "desk"}


def test_text_unlike_any_example_is_abstained_on():
    fresh = router(abstain_below=0.25)
    assert fresh.route("weather tomorrow", {"pay": Bid("main", 0.3)}).skill is None
    assert fresh.route("pay8 pay9", {"pay": Bid("main", 0.3)}).skill == "pay"


def test_one_example_and_no_bid_hold_their_own_against_a_hundred_and_a_bid():
    many = [f"pay{a} pay{b}" for a in range(10) for b in range(10)]
    fresh = router({"pay": {"main": many}, "survey": {"survey": ["desk1 desk2"]}})
    assert fresh.route("desk3 desk4", {"pay": Bid("main", 0.7)}).skill == "survey"


def test_a_query_between_two_skills_is_a_close_call_unless_they_are_on_trial():
    same = {"main": ["pay1 pay2"]}
    decision = router({"pay": same, "wages": same, **skills("trip")}).route("pay1 pay3")
    assert set(decision.close_call) == {"pay", "wages"}
    assert router().route("pay1 pay3").close_call == ()
    bids = {"pay": Bid(None, 0.9), "trip": Bid(None, 0.9)}
    assert router({"pay": {}, "trip": {}}).route("pay1", bids).close_call == ()


def test_the_reply_that_fits_the_query_wins_where_nothing_else_is_known():
    bids = {"a": Bid(preview="trip1 trip2"), "b": Bid(preview="pay3 pay4")}
    assert router({"a": {}, "b": {}}).route("pay1 pay2", bids).probabilities["b"] == 1


def test_people_who_prefer_another_skill_limit_a_misleading_example_to_its_wording():
    misled = router({"pay": {"main": ["pay1 pay2", "desk1 desk2"]}, **skills("trip"), "desk": {}})
    for number, labelled in enumerate(queries(30, {"desk": "desk"})):
        decision = misled.route(labelled.query, labelled.bids)
        if decision.skill != "desk":
            misled.learn(decision, 0.25, sender=str(number))
        misled.learn(decision.for_skill("desk"), 0.75, sender=str(number))
    assert errors(misled, queries(60, seed=1), rated=0, linked=0).mean() < 0.05
    assert misled.route("desk1 desk2").skill == "pay"


@pytest.mark.parametrize(
    "audience",
    [
        {"verbose": "trip"},
        {"delay": 40},
        {"unhappy": 5},
        {"clicks": True, "linked": 0.5, "rated": 0.2},
        {"stars": True, "fickle": 0.3, "rated": 0.2},
        {"contrarian": 0.2},
    ],
    ids=lambda audience: next(iter(audience)),
)
def test_a_router_without_examples_learns_from_an_awkward_audience(audience):
    cold = router(skills(examples=False))
    assert errors(cold, queries(500), **{"rated": 0.1, **audience})[-150:].mean() < 0.06


def test_dwell_time_is_not_trusted_for_a_skill_that_always_holds_attention():
    watching = router(shadow=True)  # It makes enough mistakes to tell.
    errors(watching, queries(400), verbose="trip", noise=0.2, rated=0.2)
    trust = {name: health.engagement_trust for name, health in watching.health().items()}
    assert trust["trip"] < 0.05 < 0.5 < trust["pay"]
    assert router().health()["pay"].engagement_trust is None


def test_a_flood_of_wrong_ratings_from_one_sender_changes_little():
    learner = router()
    errors(learner, queries(300), rated=0.2)
    errors(learner, queries(400, seed=1), contrarian=1)
    assert errors(learner, queries(100, seed=2), rated=0, linked=0).mean() < 0.05
    assert not any(health.drift_alarm for health in learner.health().values())


def test_two_skills_that_swap_raise_alarms_and_are_learned_anew():
    learner = router()
    errors(learner, queries(300), rated=0.2)
    assert not any(health.drift_alarm for health in learner.health().values())
    after = errors(learner, queries(400, SWAPPED, seed=1), rated=0.2)
    alarms = {name for name, health in learner.health().items() if health.drift_alarm}
    assert after[-100:].mean() < 0.05
    assert alarms <= {"pay", "trip"} and alarms


def test_a_skill_comes_back_after_a_bad_day():
    learner = router(abstain_below=0.25)
    errors(learner, queries(200), rated=0.2)
    for number, labelled in enumerate(queries(150, seed=1)):
        decision = learner.route(labelled.query, labelled.bids)
        good = labelled.is_served_by(decision.skill) and decision.skill != "pay"
        learner.learn(decision, float(good), sender=str(number))
    assert errors(learner, queries(500, seed=2), rated=0.3)[-100:].mean() < 0.05


def test_a_new_skill_without_examples_gets_a_fair_trial():
    learner = router(abstain_below=0.25)
    errors(learner, queries(300))
    learner.set_skills({**skills(), "tax": {}})
    assert learner.health()["tax"].on_trial
    wrong = errors(learner, queries(200, {topic: topic for topic in (*TOPICS, "tax")}, seed=1))
    assert wrong[50:].mean() < 0.05


def test_the_shortlist_of_many_skills_holds_the_right_one_and_the_newcomer():
    names = [f"skill{a}{b}" for a in "abcdef" for b in "abcde"]
    learner = router({**skills(*names), "new": {}})
    shortlist = learner.shortlist("skillfe8 skillfe9")
    assert (shortlist[0], shortlist[-1], len(shortlist)) == ("skillfe", "new", 11)
    assert learner.shortlist("anything", names[:4]) == names[:4]


@pytest.mark.parametrize("share", [0, 0.2, 0.9, 1])
def test_stars_are_asked_for_on_the_share_and_most_where_the_router_doubts(share):
    fresh = router(ask_share=share)
    decisions = [fresh.route(labelled.query, labelled.bids) for labelled in queries(400)]
    decisions.sort(key=lambda decision: abs(decision.chances[decision.skill] - 0.5))
    asked = np.array([decision.ask_probability for decision in decisions])
    assert asked.mean() == pytest.approx(share, abs=0.02)
    assert asked[:50].mean() > asked[-50:].mean() or share in (0, 1)
    assert asked.min() >= share / 4 - 1e-9
