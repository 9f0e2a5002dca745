"""Operators' labels: what they settle, and how they are undone."""

import pytest

from askfew.policies import Router, Target
from askfew.policies.routing import rulings
from tests.support.topics import ENCODER, faqs, router, skills

both_families = pytest.mark.parametrize("algorithm", ["ilinucb-plus", "ilinucb"])


@both_families
def test_a_label_names_a_skill_an_entry_or_nothing_and_replaces_the_last(algorithm):
    learner = faqs(algorithm=algorithm)
    learner.teach("pay1 trip2", "hr", entry="leave")
    assert learner.route("Pay1, trip2!").target == Target("hr", "leave")
    [first] = learner.labels()
    learner.teach("PAY1 trip2", "office")
    assert learner.route("pay1 trip2").target == Target("office", "trip")
    learner.teach("pay1 trip2", None)
    learner.abstain_below = 0
    assert (learner.route("pay1 trip2").skill, learner.route("pay1 trip2").alternatives) == (
        None,
        (),
    )
    assert [(label.id, label.skill) for label in learner.labels()] == [(first.id, None)]
    assert [(each.kind, each.target) for each in learner.similar("pay1 trip2", 1)] == [
        ("label", None)
    ]


@both_families
def test_a_label_reaches_similar_queries_and_is_undone_wholly(algorithm):
    learner = faqs(algorithm=algorithm)
    before = learner.route("tax1 tax2 tax3").chances
    learner.teach("tax1 tax2", "hr", entry="leave")
    assert learner.route("tax1 tax2 tax3").target == Target("hr", "leave")
    learner = Router.restore(learner.snapshot(), encoder=ENCODER, algorithm=algorithm)
    [label] = learner.labels()
    assert learner.remove_label(label.id) and not learner.remove_label(label.id)
    assert learner.route("tax1 tax2 tax3").chances == pytest.approx(before, abs=1e-6)
    assert b"tax1" not in learner.snapshot()


def test_a_label_of_nothing_keeps_similar_queries_unanswered():
    learner = faqs()
    assert learner.route("pay7 pay8 tax1 tax2").skill == "hr"
    learner.teach("pay7 tax1 tax2", None)
    assert learner.route("pay7 pay8 tax1 tax2").skill is None
    assert learner.route("pay7 pay8").skill == "hr"


def test_a_label_whose_entry_has_gone_still_names_its_skill():
    learner = faqs()
    learner.teach("tax1 tax2", "hr", entry="leave")
    learner.set_skills({**learner.skills, "hr": {"pay": ["pay1 pay2"]}})
    assert learner.route("tax1 tax2").target == Target("hr", "pay")


def test_past_the_limit_the_oldest_label_goes(monkeypatch):
    monkeypatch.setattr(rulings, "MAX_LABELS", 3)
    learner = router()
    for number in range(5):
        learner.teach(f"secret{number}", "pay")
    assert [label.text for label in learner.labels()] == ["secret2", "secret3", "secret4"]
    assert b"secret1" not in learner.snapshot()


def test_labels_and_feedback_wait_for_a_skill_that_is_not_here_yet():
    behind, decision = router(skills("pay")), router().route("tax1 tax2").for_skill("desk")
    behind.teach("gift1 gift2", "trip")
    for sender in ("ann", "bob"):
        behind.learn(decision, 1.0, sender=sender)
    behind = Router.restore(behind.snapshot(), encoder=ENCODER, abstain_below=0.25)
    assert behind.route("gift1 gift2").skill is None
    behind.set_skills(skills())
    assert [behind.route(text).skill for text in ("gift1 gift3", "tax1 tax3")] == ["trip", "desk"]
