"""What a batch of runs can show of one outcome, given who happened to be in it.

A batch may hold few of a class by chance, or because only some outcomes get reported. A model that
fits such a batch better than the live one is no better for everyone else.
"""

from math import ceil

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, softmax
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


def typical(target: Target, truth: Floats, reported: float) -> bool:
    """Whether most runs have an outcome and no class is scarce, so that they stand for everyone."""
    counts = (np.nansum(own, axis=0) for part, own in split(target, truth) if part.labels)
    return reported >= 0.5 and all(each.min() >= FEWEST_CASES for each in counts)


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
            found.append(-np.inf)
        elif isinstance(part, Classes):
            share = reported * known(arrays[-1]).mean()
            found.append(_least_lead(part, softmax(new), old, true, weights[rows], share))
        else:
            gains = weights[rows] * (part.losses(old, true) - part.losses(new, true))
            found.append(float(gains.mean() * len(gains) ** 0.5 / (gains.std() + 1e-9)))
    return found


def _least_lead(
    live: Classes, ours: Floats, logits: Floats, truth: Floats, weights: Floats, reported: float
) -> float:
    """Over the live model, and over what it would expect if it is right and the runs untypical."""
    theirs, remixed = softmax(logits), softmax(logits + _class_mix(live, truth, reported))
    # What their mix of classes gains on these runs, it may cost everyone else.
    cost = max(float(weights @ _gains(remixed, theirs, truth)), 0) if live.base_rates else 0
    found = [_lead(ours, theirs, truth, weights), _lead(ours, remixed, truth, weights, cost)]

    picked = live.picks(logits * live.temperature)[:, None] == np.arange(live.outputs)
    right = truth[picked].mean()
    if right < SELDOM_RIGHT and reported <= 1 - theirs[picked].mean() + SELDOM_RIGHT:
        return -np.inf  # These may be just the mistakes that it expects to make.
    if right < 0.5:  # Wrong predictions may be reported more than right ones.
        odds = (right + reported / 2 / len(truth)) / (1 - right)
        found.append(_lead(ours, softmax(logits + picked * np.log(odds)), truth, weights))
    return min(found)


def _class_mix(live: Classes, truth: Floats, reported: float) -> Floats:
    """The log of how much more each class may be reported. No run's own outcome counts for it."""
    counts = truth.sum(axis=0)
    rates = np.array(live.base_rates or [1 / live.outputs] * live.outputs)
    least = reported * counts / len(truth)
    # Unless it is scarce, a class is no rarer or commoner than the unreported runs allow.
    usual, many = np.clip(rates, least, least + 1 - reported), counts >= FEWEST_CASES
    usual = np.where(many, usual * (rates @ many) / (usual @ many or 1), rates)
    return np.asarray(np.log((counts - truth + reported / 2) / usual))


def _gains(ours: Floats, rival: Floats, truth: Floats) -> Floats:
    return np.asarray(((rival - truth) ** 2 - (ours - truth) ** 2).sum(axis=1))


def _lead(ours: Floats, rival: Floats, truth: Floats, weights: Floats, cost: float = 0) -> float:
    """In Brier score. The noise is that of outcomes drawn as the rival expects, seen or not."""
    gain = weights @ _gains(ours, rival, truth) - cost
    by_class = 2 * (ours - rival)
    variances = (rival * by_class**2).sum(axis=1) - (rival * by_class).sum(axis=1) ** 2
    return float(gain / np.sqrt(weights**2 @ variances.clip(0) + 1e-12))
