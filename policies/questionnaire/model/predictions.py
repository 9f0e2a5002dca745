"""What a policy predicts: for one person, and for each row of a table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats


@dataclass(frozen=True)
class Outcome:
    """A prediction: a class with its probabilities, or a number with its 90% interval.

    reasons: the columns whose answers weighed most, heaviest first.
    """

    value: float | str | None
    probability: float | None = None
    probabilities: Mapping[str, float] | None = None
    interval: tuple[float, float] | None = None
    sure: bool = False
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Replay:
    """Each row's prediction, and the columns that it was asked, in order and known ones aside."""

    predictions: np.ndarray
    probabilities: Floats | None
    intervals: Floats | None
    asked: list[tuple[str, ...]]
