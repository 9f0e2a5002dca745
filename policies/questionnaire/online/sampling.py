"""What a batch of runs can show of one outcome, given who happened to be in it.

A batch may hold few of a class by chance, or because only some outcomes get reported. A model that
fits such a batch better than the live one is no better for everyone else.
"""

from collections.abc import Iterator
from math import ceil

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.several import SingleTarget, known
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.training.significance import FEWEST_CASES

FEWEST_RUNS = 20
SELDOM_RIGHT = 0.1


def cases_needed(sensitivity: float | None) -> int:
    """A threshold just under the lowest of n cases catches n in n + 1 of the next."""
    return max(FEWEST_CASES, ceil(1 / max(1 - (sensitivity or 0), 0.01) - 1.001))


def learnable(target: Target, truth: Floats, share: float = 1.0) -> list[bool]:
    """For each outcome, whether this share of the runs holds it often enough, and its cases."""

    def enough(part: SingleTarget, own: Floats) -> bool:
        if isinstance(part, Classes) and part.sensitivity is not None:
            cases = (own @ part.cases).sum()
            return bool(
                share * cases >= cases_needed(part.sensitivity)
                and share * (len(own) - cases) >= FEWEST_CASES
            )
        return share * len(own) >= FEWEST_RUNS

    return [enough(part, own[known(own)]) for part, own in split(target, truth)]


def leads(
    live: Target, ours: Floats, theirs: Floats, truth: Floats, weights: Floats, reported: float
) -> list[float]:
    """For each outcome, the standard errors by which our outputs beat the `live` model's.

    Both are already calibrated. `reported` is the share of all runs that have a true outcome.
    """
    found = []
    for part, *arrays in split(live, ours, theirs, truth):
        rows = known(arrays[-1]) & (weights > 0)
        new, old, true = (array[rows] for array in arrays)
        if not rows.any():
            found.append(0.0)
        elif isinstance(part, Classes):
            share = reported * known(arrays[-1]).mean()
            rivals = _as_reported(part, old, true, share)
            lead = min(_lead(softmax(new), odds, true, weights[rows]) for odds in rivals)
            found.append(0.0 if _only_complaints(part, old, true, share) else lead)
        else:
            gains = weights[rows] * (part.losses(old, true) - part.losses(new, true))
            found.append(float(gains.mean() * len(gains) ** 0.5 / (gains.std() + 1e-9)))
    return found


def _as_reported(live: Classes, logits: Floats, truth: Floats, reported: float) -> Iterator[Floats]:
    """What the live model would expect of these runs, if it is right and they are not typical."""
    yield softmax(logits)

    # Some classes were reported more than others. No run's own outcome counts for its odds.
    counts = truth.sum(axis=0)
    rates = np.array(live.base_rates or [1 / live.outputs] * live.outputs)
    least = reported * counts / len(truth)
    # Unless it is scarce, a class is no rarer or commoner than the unreported runs allow.
    usual, many = np.clip(rates, least, least + 1 - reported), counts >= FEWEST_CASES
    usual = np.where(many, usual * (rates @ many) / (usual @ many or 1), rates)
    yield softmax(logits + np.log((counts - truth + reported / 2) / usual))

    # Wrong predictions were reported more than right ones.
    picked = _picked(live, logits)
    right = (truth * picked).sum()
    if right < len(truth) / 2:
        yield softmax(logits + picked * np.log((right + reported / 2) / (len(truth) - right)))


def _only_complaints(live: Classes, logits: Floats, truth: Floats, reported: float) -> bool:
    """Whether it is wrong on nearly all, and they are no more than the mistakes that it expects."""
    picked = _picked(live, logits)
    expected = 1 - softmax(logits)[picked].mean()
    return bool(truth[picked].mean() < SELDOM_RIGHT and reported <= expected + SELDOM_RIGHT)


def _picked(live: Classes, logits: Floats) -> Mask:
    return np.asarray(live.picks(logits * live.temperature)[:, None] == np.arange(live.outputs))


def _lead(ours: Floats, rival: Floats, truth: Floats, weights: Floats) -> float:
    """In Brier score. The noise is that of outcomes drawn as the rival expects, seen or not."""
    gains = ((rival - truth) ** 2 - (ours - truth) ** 2).sum(axis=1)
    by_class = 2 * (ours - rival)
    variances = (rival * by_class**2).sum(axis=1) - (rival * by_class).sum(axis=1) ** 2
    return float(weights @ gains / np.sqrt(weights**2 @ variances.clip(0) + 1e-12))
