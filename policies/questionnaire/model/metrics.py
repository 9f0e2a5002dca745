"""Scores on held-out rows, with their uncertainty."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask

Metric: TypeAlias = Literal["accuracy", "AUC", "RMSE", "error removed"]
Z95 = 1.96


@dataclass(frozen=True)
class Score:
    """A held-out figure and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class CalibrationPoint:
    """How often the model said that it would be right, and how often it was, over `rows` rows.

    For classes this is one bin of the likeliest class's probability. For a number it is an
    interval's nominal level and its coverage.
    """

    stated: float
    observed: float
    rows: int


def rmse(errors: Floats) -> Score:
    squares = errors**2
    # The interval is symmetric in the log of the mean square, which keeps it above zero.
    reach = Z95 * squares.std() / np.sqrt(len(squares)) / (squares.mean() or 1)
    return Score(*np.sqrt(squares.mean() * np.exp([0, -reach, reach])).tolist())


def error_removed(losses: Floats) -> Score:
    """From each row's loss as a share of the loss with no answers."""
    removed, reach = 1 - float(losses.mean()), Z95 * float(losses.std()) / len(losses) ** 0.5
    return Score(removed, removed - reach, min(removed + reach, 1))


def auc(scores: Floats, positive: Floats) -> Score:
    """With a Wilson interval on the sample size that Hanley and McNeil's variance implies.

    As Newcombe does, it takes the classes' mean size for both, which holds when one is tiny.
    """
    ones, zeros = float(positive.sum()), float((1 - positive).sum())
    rounded = scores.round(6)
    ordered = np.sort(rounded)
    ranks = (ordered.searchsorted(rounded) + ordered.searchsorted(rounded, "right") + 1) / 2
    area = float((ranks @ positive - ones * (ones + 1) / 2) / (ones * zeros))
    shared = ((ones + zeros) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area))
    return proportion(area, ones * zeros / (1 + shared))


def misranked(scores: Floats, positive: Floats) -> Floats:
    """Each row's part in what the AUC lacks of 1, which is their mean: DeLong's placements."""
    parts = np.zeros(len(scores))
    for side, signed in ((1, scores), (0, -scores)):
        own, others = positive == side, np.sort(signed[positive == 1 - side])
        below = (others.searchsorted(signed[own]) + others.searchsorted(signed[own], "right")) / 2
        parts[own] = (1 - below / len(others)) * (own.sum() + len(others)) / own.sum() / 2
    return parts


def proportion(share: float, rows: float) -> Score:
    """With Wilson's interval."""
    pull = Z95**2 / rows
    middle = (share + pull / 2) / (1 + pull)
    reach = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return Score(share, min(share, max(middle - reach, 0)), max(share, min(middle + reach, 1)))


def halves(rows: int) -> tuple[Mask, Mask]:
    """The even rows and the odd ones: calibrating on each and checking on the other is fair."""
    even = np.arange(rows) % 2 == 0
    return even, ~even
