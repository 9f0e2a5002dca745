"""Picking among a skill's entries: answers, menus, the next best, and what people teach by them."""

import random

import pytest

from askfew.inputs.errors import UserError
from askfew.policies import Bid, Decision, Router, Target
from askfew.policies.routing.router import ALGORITHMS, PART_MEANINGS
from tests.support.topics import ENCODER, faqs, router, skills

PAY, LEAVE, TRIP = Target("hr", "pay"), Target("hr", "leave"), Target("office", "trip")


def pick(learner, text, chosen, senders, shown=None, source=""):
    for sender in senders:
        decision = learner.route(text)
        offered = shown or decision.menu or [chosen]
        learner.learn_choice(decision, offered, chosen, sender=str(sender), source=source)


def answer(learner, text, bids=None):
    decision = learner.route(text, bids)
    return None if decision.menu else decision.target


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_answers_with_the_nearest_entry(algorithm):
    fresh = faqs(algorithm=algorithm)
    assert [answer(fresh, f"{t.entry}8 {t.entry}9") for t in (PAY, LEAVE, TRIP)] == [
        PAY,
        LEAVE,
        TRIP,
    ]
    assert set(fresh.explain("pay8")["hr"].parts) <= set(PART_MEANINGS)
    assert fresh.explain("leave8 leave9")["hr"].entry == "leave"


def test_it_answers_asks_or_abstains_by_its_chances():
    same = ["pay1 pay2", "pay3 pay4"]
    fresh = faqs({"hr": {"pay": same, "wages": same, "leave": ["leave1 leave2"]}})
    sure, torn, lost = (fresh.route(t) for t in ("leave1 leave3", "pay1 pay3", "weather tomorrow"))
    assert (sure.target, sure.menu, sure.alternatives) == (LEAVE, (), ()) and sure.chance > 0.9
    assert set(torn.menu) == {PAY, Target("hr", "wages")} and torn.menu[0] == torn.target
    assert torn.close_call == ("hr",) and torn.chance == pytest.approx(0.5, abs=0.05)
    assert (lost.target, lost.menu, lost.alternatives) == (None, (), ())
    assert Decision.from_bytes(torn.to_bytes()) == torn


def test_the_next_best_are_related_to_the_query():
    mixed = faqs({**faqs().skills, **skills("bot")}, picks=["hr", "office"])
    decision = mixed.route("pay1 pay2 pay3 trip1 trip2")
    assert (decision.target, decision.alternatives) == (PAY, (TRIP,))
    assert decision.for_skill("office").target == TRIP
    assert mixed.route("bot8 bot9").target == Target("bot")


def test_a_forced_skill_names_its_best_entry_though_it_abstains():
    decision = faqs(abstain_below=0.9).route(
        "weather tomorrow rain cloud wind leave9", among=["hr"]
    )
    assert (decision.skill, decision.alternatives[0]) == (None, LEAVE)


def test_a_skills_own_search_sets_the_chances_until_feedback_or_a_rival_moves_them():
    given = {"docs": {"a": ["pay1"], "b": ["page"], "c": ["other"]}, "hr": {"leave": ["leave1"]}}
    learner, bids = faqs(given), {"docs": Bid(entries={"b": 0.6, "a": 0.3, "gone": 0.05})}
    chances = learner.route("pay1 tax1", bids).entry_chances["docs"]
    assert chances == pytest.approx({"b": 0.6, "a": 0.3}, abs=0.05)
    assert answer(learner, "leave1 leave1", bids) == LEAVE
    for sender in "abc":
        decision = learner.route("pay1 tax1", bids)
        learner.learn_choice(decision, decision.menu, Target("docs", "a"), sender=sender)
    assert answer(learner, "pay1 tax1", bids) == Target("docs", "a")


@pytest.mark.parametrize(
    "text", ["tax1 tax2", "pay1 pay3 tax1 tax2"], ids=["abstained", "misrouted"]
)
def test_people_correct_a_route_by_their_picks_and_one_person_does_not(text):
    learner = faqs()
    before = learner.route(text).target
    pick(learner, text, LEAVE, ["ann"] * 10)
    assert learner.route(text).target == before != LEAVE
    pick(learner, text, LEAVE, range(12))
    assert answer(learner, text) == LEAVE
    assert answer(learner, "pay8 pay9") == PAY
    assert (learner.similar(text, 1)[0].kind, learner.similar(text, 1)[0].target) == (
        "right",
        LEAVE,
    )


def test_picking_a_whole_skill_offers_its_entries():
    learner = faqs()
    pick(learner, "tax1 tax2", Target("hr"), range(4))
    assert learner.route("tax1 tax2").skill == "hr"


def test_none_of_these_teaches_that_nothing_covers_a_query():
    learner, text = faqs(), "pay5 leave5 tax1"
    assert learner.route(text).skill == "hr"
    pick(learner, text, None, range(8), shown=[PAY, LEAVE])
    assert learner.route(text).skill is None
    assert answer(learner, "pay8 pay9") == PAY


def test_an_entry_whose_answer_everyone_objects_to_keeps_its_queries():
    learner, rng = faqs(), random.Random(0)
    for sender in map(str, range(100)):
        decision = learner.route(f"pay{rng.randrange(9)} pay{rng.randrange(9)}")
        learner.learn(decision, remark="objection", sender=sender)
        learner.learn_choice(decision, [LEAVE], None, sender=sender)
    assert answer(learner, "pay8 pay7") == PAY


def test_many_bad_ratings_raise_an_alarm_but_leave_the_entries_their_queries():
    learner = faqs()
    for sender in range(40):
        learner.learn(learner.route(f"pay{sender} pay1"), 0.0, sender=str(sender))
    assert learner.health()["hr"].drift_alarm and not learner.health()["hr"].on_trial
    assert answer(learner, "leave8 leave9") == LEAVE


def test_it_learns_how_far_each_remark_tells():
    """People thank for anything, and rephrase just when the answer was wrong."""
    learner, rng = router(), random.Random(0)
    before = learner.trust()
    for sender in map(str, range(300)):
        right, remark = rng.random() < 0.5, rng.choice(["thanks", "rephrasing"])
        decision = learner.route(f"pay{rng.randrange(30)} trip{rng.randrange(30)}")
        remark = None if right and remark == "rephrasing" else remark
        learner.learn(decision, remark=remark, sender=sender)
        learner.learn(decision, float(right), remark=remark, sender=sender, earlier=("remark",))
    trust = learner.trust()
    assert trust["thanks"] < 0.3 < before["thanks"]
    assert before["rephrasing"] < 0.8 < trust["rephrasing"]
    assert trust["objection"] == pytest.approx(before["objection"])
    assert sum(health.observations for health in learner.health().values()) == 300


def test_an_unknown_remark_is_refused():
    with pytest.raises(UserError, match="objection"):
        faqs().learn(faqs().route("pay1"), remark="shrug")


def test_picks_are_kept_in_a_snapshot_and_follow_a_rename():
    learner = faqs()
    pick(learner, "tax1 tax2", LEAVE, range(6))
    restored = Router.restore(learner.snapshot(), encoder=ENCODER, abstain_below=0.25)
    restored.set_skills({"people": learner.skills["hr"], "office": learner.skills["office"]})
    assert answer(restored, "tax1 tax2") == Target("people", "leave")


def test_what_was_learned_of_a_whole_skill_holds_once_its_entries_are_picked():
    learner = faqs(picks=[])
    for sender in range(3):
        learner.learn(learner.route("tax1 tax2").for_skill("hr"), 1.0, sender=str(sender))
    learner.set_skills(learner.skills, picks=["hr", "office"])
    for sender in range(20):
        learner.learn(learner.route(f"trip{sender} trip1"), 1.0, sender=f"later {sender}")
    assert learner.route("tax1 tax2").skill == "hr"
    assert answer(learner, "tax1 tax2 leave7") == LEAVE
