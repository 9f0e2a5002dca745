"""What ilinucb-plus keeps, and for how long."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies import Bid, Router
from askfew.policies.routing import tuning
from askfew.policies.routing.learner import key_of
from tests.support.topics import ENCODER, TOPICS, TopicEncoder, errors, queries, router, skills


def tell(learner, text, skill, **details):
    learner.learn(learner.route(text).for_skill(skill), 1.0, **details)


def test_forgetting_erases_a_persons_queries_and_their_lessons():
    learner = router(abstain_below=0.25)
    for sender in ("ann", "cai", "eve"):
        tell(learner, "secret illness", "desk", sender=sender, source="office")
    learner.teach("private matter", "desk", sender="ann")
    for sender in ("bob", "dee"):
        tell(learner, "public question", "trip", sender=sender)
    assert learner.route("secret illness").skill == "desk"
    learner.forget("ann"), learner.forget("cai"), learner.forget("eve")
    assert key_of("office").to_bytes(8, "little") not in learner.snapshot()
    assert b"secret" not in learner.snapshot() and b"private" not in learner.snapshot()
    assert learner.route("secret illness").skill is None
    assert learner.route("public question").skill == "trip"


def test_forgetting_reaches_an_algorithm_that_is_not_in_use():
    learner = router()
    tell(learner, "secret illness", "desk", sender="ann")
    other = Router.restore(learner.snapshot(), encoder=ENCODER, algorithm="ilinucb")
    assert b"secret" in other.snapshot()
    other.forget("ann")
    assert b"secret" not in other.snapshot()


def test_old_turns_expire_while_examples_and_labels_stay():
    learner = router()
    tell(learner, "old query", "desk", at=100)
    tell(learner, "new query", "desk", at=300)
    learner.teach("a label", "trip")
    learner.expire(200)
    kept = [text in learner.snapshot() for text in (b"old query", b"new query", b"a label")]
    assert kept == [False, True, True]
    assert learner.route("pay8 pay9").skill == "pay"


def test_another_encoder_embeds_the_memory_again():
    learner = router()
    tell(learner, "tax1 tax2", "desk")
    moved = Router.restore(learner.snapshot(), encoder=TopicEncoder("other", 64))
    assert moved.route("tax1 tax3").probabilities["desk"] == 1


def test_a_skill_that_is_removed_and_comes_back_remembers():
    learner = router()
    tell(learner, "tax1 tax2", "desk")
    learner.set_skills(skills("pay", "trip"))
    errors(learner, queries(20, {"pay": "pay", "trip": "trip"}))
    learner.set_skills(skills())
    assert learner.route("tax1 tax2").probabilities["desk"] == 1


def test_the_memory_is_bounded_and_keeps_what_a_rare_skill_learned(monkeypatch):
    monkeypatch.setattr(tuning, "CAPACITY", 100)
    learner, sizes = router(), []
    tell(learner, "tax1 tax2", "desk")
    for turn in range(600):
        decision = learner.route(f"pay{turn % 30} pay{turn % 29}", {"pay": Bid(f"new {turn}", 0.8)})
        learner.learn(decision, 1.0)
        if turn in (199, 599):
            sizes.append(len(learner.snapshot()))
    assert sizes[1] < 1.02 * sizes[0]
    assert learner.route("tax1 tax3").skill == "desk"


def test_a_skill_that_is_restored_at_once_loses_nothing_from_a_full_memory(monkeypatch):
    monkeypatch.setattr(tuning, "CAPACITY", 100)
    learner = router()
    tell(learner, "tax1 tax2", "desk")
    errors(learner, queries(155, {"pay": "pay", "trip": "trip"}))
    learner.set_skills(skills("pay", "trip"))
    errors(learner, queries(30, {"pay": "pay", "trip": "trip"}, seed=1))
    learner.set_skills(skills())
    assert learner.route("tax1 tax2").probabilities["desk"] == 1


def test_a_visitor_cannot_push_others_turns_out_of_the_memory(monkeypatch):
    monkeypatch.setattr(tuning, "CAPACITY", 100)
    learner = router()
    for sender in ("ann", "bob"):
        tell(learner, "tax1 tax2", "desk", sender=sender)
    for number in range(300):
        text = "tax1 tax2" if number % 3 else f"tax1 tax2 word{number}"
        tell(learner, text, "trip", sender=f"visitor {number}", source="network")
    assert learner.route("tax1 tax2").probabilities["desk"] == 1


NAMES = st.sampled_from([*TOPICS, "tax"])
TEXTS = st.sampled_from(["pay1 pay2", "trip1", "tax5 desk1", "", "😀"])
SIGNAL = st.none() | st.sampled_from([0.0, 0.25, 0.5, 1.0])
SENDERS = st.sampled_from(["", "ann", "bob"])
EVENTS = st.one_of(
    st.tuples(st.just("turn"), TEXTS, SIGNAL, SIGNAL, SENDERS, st.sampled_from(["", "network"])),
    st.tuples(st.just("teach"), TEXTS, NAMES, SENDERS),
    st.tuples(st.just("forget"), SENDERS),
    st.tuples(st.just("expire"), st.just(1)),
    st.tuples(
        st.just("set_skills"), st.dictionaries(NAMES, st.sampled_from([{}, *skills().values()]))
    ),
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(EVENTS, max_size=12))
def test_a_replica_that_restarts_after_every_event_stays_identical(events):
    steady, restarting = router(), router()
    for name, *arguments in events:
        if name == "turn":
            text, rating, engagement, sender, source = arguments
            decision = steady.route(text, {"pay": Bid("main", 0.6)})
            assert np.isfinite(list(decision.scores.values())).all()
            for replica in (steady, restarting):
                replica.learn(decision, rating, engagement, sender=sender, source=source)
        else:
            for replica in (steady, restarting):
                getattr(replica, name)(*arguments)
        restarting = Router.restore(restarting.snapshot(), encoder=ENCODER)
    assert restarting.snapshot() == steady.snapshot()
