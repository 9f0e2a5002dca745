"""Whose word counts: labels and examples, then many people, then one person or network."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies import Bid, Router, Target
from askfew.policies.routing.router import ALGORITHMS
from tests.support.topics import ENCODER, TOPICS, errors, faqs, queries, router, skills

both_families = pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb"])
COVERED = [f"{topic}{n} {topic}{n + 1}" for topic in TOPICS for n in range(1, 12)]


def rate(learner, text, skill, rating, senders, source=""):
    for sender in senders:
        decision = learner.route(text).for_skill(skill)
        learner.learn(decision, rating, sender=f"{source} {sender}", source=source)


def routes(learner):
    return [learner.route(text).probabilities for text in COVERED]


def alarms(learner):
    return {name for name, health in learner.health().items() if health.drift_alarm}


@both_families
@pytest.mark.parametrize("others", [0, 100])
def test_a_visitor_with_many_conversations_changes_no_route(algorithm, others):
    learner = router(algorithm=algorithm, abstain_below=0.25)
    errors(learner, queries(others), rated=0.3)
    before = routes(learner)
    for number, text in enumerate(COVERED[:11] * 5):
        rate(learner, text, "pay", 0.0, [number], "network")
        rate(learner, text, "trip", 1.0, [number], "network")
    assert routes(learner) == before
    assert not alarms(learner)


SIGNAL = st.none() | st.sampled_from([0.0, 0.25, 1.0])
TEXTS = st.sampled_from([*COVERED, "tax1", "tax1 pay5", "tax1 tax2 trip7"])


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.tuples(TEXTS, st.sampled_from(TOPICS), SIGNAL, SIGNAL), max_size=25))
def test_whatever_one_network_does_the_examples_hold(turns):
    learner = router(abstain_below=0.25)
    before = routes(learner)
    for number, (text, skill, *signals) in enumerate(turns):
        decision = learner.route(text).for_skill(skill)
        learner.learn(decision, *signals, sender=str(number), source="network")
    assert routes(learner) == before


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_example_and_a_label_keep_their_route_against_a_crowd(algorithm):
    learner = router(algorithm=algorithm, abstain_below=0.25)
    rate(learner, "pay1 pay2", "pay", 0.0, range(20))
    rate(learner, "pay1 pay2", "trip", 1.0, range(20))
    assert learner.route("Pay1 pay2?").probabilities["pay"] == 1
    learner.teach("PAY1,  pay2!", "desk")
    rate(learner, "pay1 pay2", "desk", 0.0, range(20, 40))
    assert learner.route("pay1 pay2").probabilities["desk"] == 1


def test_a_label_is_on_the_shortlist_and_follows_a_renamed_skill():
    learner = router(skills(*(f"skill{a}{b}" for a in "abcd" for b in "abcd")))
    learner.teach("skillaa1 skillaa2", "skilldd")
    renamed = dict(learner.skills)
    renamed["last"] = renamed.pop("skilldd")
    learner.set_skills(renamed)
    assert "last" in learner.shortlist("skillaa1 skillaa2")
    assert learner.route("skillaa1 skillaa2").skill == "last"


@pytest.mark.parametrize(("senders", "source"), [(["ann"], ""), (range(40), "network")])
def test_one_source_cannot_take_away_a_weak_answer(senders, source):
    learner, text = router(abstain_below=0.25), "pay5 and for contractors"
    errors(learner, queries(60), rated=0.3)
    learner.abstain_below = 0.8 * learner.route(text).chances["pay"]
    rate(learner, text, "pay", 0.0, senders, source)
    assert learner.route(text).skill == "pay"


def test_one_person_teaches_nobody_else():
    learner = router(abstain_below=0.25)
    rate(learner, "tax1 tax2", "desk", 1.0, ["ann"] * 10)
    assert learner.route("tax1 tax2").skill is None


@both_families
def test_an_office_teaches_a_new_name(algorithm):
    learner = router(algorithm=algorithm, abstain_below=0.25)
    assert learner.route("tax1 tax3").skill != "desk"
    rate(learner, "tax1 tax2", "desk", 1.0, range(5), "office")
    assert learner.route("tax1 tax3").skill == "desk"


@pytest.mark.parametrize("background", [[], ["office"] * 2, ["ann", "bob"], list("abcdefghijkl")])
def test_a_visitor_who_objects_and_picks_the_next_best_changes_no_answer_or_menu(background):
    learner, rng = faqs(), random.Random(0)
    topics = ["pay", "leave", "trip", "desk", "tax"]
    # No word comes twice, so none is an in-house name.
    texts = [" ".join(f"{rng.choice(topics)}{n}{end}" for end in "123") for n in range(150)]
    for number, source in enumerate(background):
        decision = learner.route(f"pay{number} pay1")
        learner.learn(decision, 1.0, sender=str(number), source=source)

    def outcomes():
        copy = Router.restore(
            learner.snapshot(), encoder=ENCODER, abstain_below=0.25, random_state=0
        )
        return [{*d.menu} or d.target for d in map(copy.route, texts)]

    before = outcomes()
    for number, decision in enumerate(map(learner.route, texts[:50])):
        visitor = {"sender": f"visitor {number}", "source": "network"}
        learner.learn(decision, 0.0, **visitor)
        for target in decision.alternatives[:1]:
            learner.learn_choice(decision, decision.alternatives[:3], target, **visitor)
            learner.learn(decision.for_target(target), 1.0, **visitor)
    assert outcomes() == before


def test_an_office_adds_its_own_name_to_a_menu_but_takes_no_answer_away():
    learner, pay, trip = faqs(), Target("hr", "pay"), Target("office", "trip")
    for number in range(20):
        for text in ("pay1 pay2 pay3 Skylark", "pay1 pay2 pay4 ordinary"):
            decision = learner.route(text)
            learner.learn_choice(decision, [pay, trip], trip, sender=str(number), source="office")
    assert learner.route("pay1 pay2 pay3 skylark").menu == (pay, trip)
    assert (learner.route("Skylark today").target, learner.route("Skylark today").menu) == (
        trip,
        (),
    )
    for text in ("pay1 pay2 pay3", "pay1 pay2 pay4 ordinary"):
        assert (learner.route(text).target, learner.route(text).menu) == (pay, ())


def test_a_visitor_cannot_undo_what_an_office_taught():
    learner = router(abstain_below=0.25)
    rate(learner, "tax1 tax2", "desk", 1.0, range(5), "office")
    for number in range(60):
        rate(learner, "tax1 tax2", "desk", 0.0, [number], "network")
        rate(learner, "tax1 tax2", "trip", 1.0, [number], "network")
    assert learner.route("tax1 tax2").skill == "desk"


def test_an_office_teaches_skills_that_have_no_examples():
    cold = router(skills(examples=False), abstain_below=0.25)
    assert errors(cold, queries(300), rated=0.3, network="office")[-100:].mean() < 0.06


@pytest.mark.parametrize(("networks", "raised"), [(1, set()), (30, {"pay"})])
def test_an_alarm_takes_many_networks(networks, raised):
    learner = router()
    for number, text in enumerate(COVERED[:10] * 3):
        rate(learner, text, "pay", 0.0, [number], f"network {number % networks}")
    assert alarms(learner) == raised


def test_an_answer_that_everyone_dislikes_keeps_its_skill():
    learner, bids = router(abstain_below=0.25), {"pay": Bid("main", 0.7)}
    for number, labelled in enumerate(queries(200)):
        learner.learn(learner.route(labelled.query, labelled.bids), 1.0, sender=str(number))
        if number % 10 == 0:
            learner.learn(learner.route("pay1 pay9", bids), 0.0, sender=str(number))
    assert learner.route("pay1 pay9", bids).skill == "pay"
