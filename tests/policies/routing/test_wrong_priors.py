"""Small worlds in which what the router assumes at first is wrong, so that only learning helps."""

import random

import pytest

from askfew.policies import Bid
from tests.support.topics import TOPICS, router, skills


def test_it_learns_that_the_least_confident_skill_is_the_right_one():
    """No text says which skill is right, and people try skills at random."""
    learner, rng, wrong = router(skills(examples=False)), random.Random(0), []
    for turn in range(800):
        right, tried = rng.choice(TOPICS), rng.choice(TOPICS)
        bids = {name: Bid(None, rng.uniform(0.1, 0.4) + 0.5 * (name != right)) for name in TOPICS}
        decision = learner.route(f"w{turn}x", bids)
        wrong.append(decision.skill != right)
        learner.learn(decision.for_skill(tried), float(tried == right), sender=str(turn))
    assert sum(wrong[-200:]) / 200 < 0.15


def test_it_learns_that_people_linger_over_wrong_answers():
    """Ratings on a few topics show what engagement means. Then engagement alone teaches a name."""
    learner, rng = router(skills(examples=False)), random.Random(0)

    def tell(text, skill, right, rated):
        decision = learner.route(text).for_skill(skill)
        rating = float(right) if rated else None
        learner.learn(decision, rating, 0.0 if right else 1.0, sender=str(rng.random()))

    for _ in range(400):
        topic, skill = rng.choice(TOPICS), rng.choice(TOPICS)
        tell(f"{topic}{rng.randrange(30)} {topic}{rng.randrange(30)}", skill, skill == topic, True)
    for skill in TOPICS * 30:
        tell(f"tax{rng.randrange(30)} tax{rng.randrange(30)}", skill, skill == "desk", False)
    assert learner.route("tax1 tax2").probabilities["desk"] == 1


@pytest.mark.parametrize("algorithm", ["ilinucb", "ilinucb-sum"])
@pytest.mark.parametrize("rating", [0.0, 1.0], ids=["upper bound", "lower bound"])
def test_equation_3_holds_engagement_to_what_the_ratings_say(algorithm, rating):
    learner = router(skills("pay", examples=False), algorithm=algorithm)
    for turn in range(400):
        learner.learn(learner.route("pay1"), rating if turn < 50 else None, 1 - rating)
    assert learner.route("pay1").chances["pay"] == pytest.approx(rating, abs=0.2)
