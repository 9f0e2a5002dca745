"""What another policy would have earned, estimated from logged decisions and their ratings.

Each rating is weighted by how much likelier the other policy was to make that choice, and by how
unlikely it was that stars were asked for. Where the log never tries the other policy's choice,
nothing is assumed: the interval widens to allow any rating there.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from askfew.policies.routing import choice
from askfew.policies.routing.decision import Decision
from askfew.policies.routing.learner import Array
from askfew.policies.routing.router import Router

Z = 1.96
MIN_PROBABILITY = 0.02
"""A less likely choice counts as never tried, since its weight would swamp the rest."""
MIN_RATINGS = 30
MAX_WIDTH = 0.2


@dataclass(frozen=True, slots=True)
class RatedDecision:
    decision: Decision
    rating: float | None
    asked: float | None = None
    """The probability that stars were asked for, where it was not the decision's own."""
    engagement: float | None = None
    """Used only to teach a replayed router."""


Policy = Callable[[RatedDecision], Mapping[str, float]]
"""Gives each skill's probability of being chosen. It is called once a turn, oldest first."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A policy's mean rating, from 0 to 1, on the turns that the logged router answered."""

    value: float | None
    """None when the log cannot tell. The interval holds even then."""
    low: float
    high: float
    """A 95% interval."""
    gain_low: float
    gain_high: float
    """A 95% interval for its lead over what was served."""
    turns: int
    ratings: float
    """The effective number of ratings behind the estimate."""
    untried: float
    """The share of the policy's choices that the log never tries."""

    @property
    def verdict(self) -> str:
        if self.ratings < MIN_RATINGS:
            return (
                f"The log cannot tell: it holds the worth of {self.ratings:.0f} ratings of this "
                f"policy's choices, and {MIN_RATINGS} are needed."
            )
        if self.gain_low > 0:
            return f"Better than what was served, by at least {self.gain_low:.3f}."
        if self.gain_high < 0:
            return f"Worse than what was served, by at least {-self.gain_high:.3f}."
        if self.untried > MAX_WIDTH / 2:
            return (
                f"The log cannot tell: it never tries {self.untried:.0%} of this policy's choices."
            )
        return "No difference from what was served shows in this log."


def served(logged: RatedDecision) -> Mapping[str, float]:
    """The policy that made the log."""
    return logged.decision.probabilities


def learner(logged: RatedDecision) -> Mapping[str, float]:
    """The learner's own first choice at the time, which shadow mode logs but does not serve."""
    return _best(logged.decision.scores)


def highest_confidence(logged: RatedDecision) -> Mapping[str, float]:
    return _best(choice.confidences(logged.decision.ranking, logged.decision.bids))


def replayed(router: Router) -> Policy:
    """A router that starts at the log's first turn, and learns from each turn after choosing."""

    def policy(logged: RatedDecision) -> Mapping[str, float]:
        past = logged.decision
        decision = router.route(past.query, past.bids, among=past.ranking)
        if past.skill is not None:
            router.learn(decision.for_skill(past.skill), logged.rating, logged.engagement)
        return decision.probabilities

    return policy


def evaluate(log: Iterable[RatedDecision], policy: Policy) -> Estimate:
    """Estimate the mean rating that `policy` would have earned.

    It assumes that, once asked, people are as likely to rate a good answer as a bad one. Turns
    that were abstained on, or whose skill a person chose, are left out.
    """
    turns, untried, rated = 0, 0.0, []
    for logged in log:
        decision, wanted = logged.decision, policy(logged)
        if decision.skill is None or decision.forced:
            continue
        tried = {
            name: probability
            for name, probability in wanted.items()
            if decision.probabilities.get(name, 0) >= min(MIN_PROBABILITY, probability)
        }
        turns += 1
        untried += max(1 - sum(tried.values()), 0)
        asked = decision.ask_probability if logged.asked is None else logged.asked
        if logged.rating is not None and asked > 0:
            ratio = tried.get(decision.skill, 0) / decision.probability
            rated.append((logged.rating, ratio / asked, 1 / asked))
    if not any(weight for _, weight, _ in rated):
        return Estimate(None, 0.0, 1.0, -1.0, 1.0, turns, 0.0, untried / max(turns, 1))
    ratings, weights, served_weights = np.array(rated).T
    return _estimate(ratings, weights, served_weights, turns, untried / turns)


def _estimate(
    ratings: Array, weights: Array, served_weights: Array, turns: int, untried: float
) -> Estimate:
    weights, served_weights = weights / weights.sum(), served_weights / served_weights.sum()
    mean, served_mean = float(weights @ ratings), float(served_weights @ ratings)
    effective, tried = float(1 / (weights @ weights)), 1 - untried
    errors, served_errors = weights * (ratings - mean), served_weights * (ratings - served_mean)

    # Two imagined ratings at each end keep the interval honest near 0 and 1 (Agresti and Coull).
    centre = (mean * effective + Z**2 / 2) / (effective + Z**2)
    margin = Z * math.sqrt(errors @ errors + (Z / (effective + Z**2)) ** 2 / 2)
    low = tried * max(min(centre, mean) - margin, 0.0)
    high = tried * min(max(centre, mean) + margin, 1.0) + untried

    # Both means come from the same ratings, so their difference is known better than either.
    paired = tried * errors - served_errors
    gain, gain_margin = tried * mean - served_mean, Z * math.sqrt(paired @ paired) + 1 / effective
    can_tell = effective >= MIN_RATINGS and high - low <= MAX_WIDTH
    value = tried * mean + untried / 2 if can_tell else None
    gain_low, gain_high = gain - gain_margin, gain + untried + gain_margin
    return Estimate(value, low, high, gain_low, gain_high, turns, effective, untried)


def _best(merits: Mapping[str, float]) -> dict[str, float]:
    top = max(merits.values(), default=0.0)
    leaders = [name for name, merit in merits.items() if merit == top]
    return {name: 1 / len(leaders) for name in leaders}
