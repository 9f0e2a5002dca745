"""What a policy predicts: for one person, and for each row of a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats


@dataclass(frozen=True)
class Risk:
    """One person's chance of a rare or positive class, and its share of the people in training."""

    label: str
    probability: float
    usual: float

    @property
    def raised(self) -> bool:
        return self.probability > self.usual


@dataclass(frozen=True)
class Outcome:
    """A prediction: a class with its probabilities, or a number with its 90% interval.

    reasons: the columns whose answers weighed most, heaviest first.
    described: whether it rests on a text that is like those of training.
    parts: each of several outcomes by its name. The whole then has no `value` of its own.
    """

    value: float | str | None
    probability: float | None = None
    probabilities: Mapping[str, float] | None = None
    interval: tuple[float, float] | None = None
    sure: bool = False
    reasons: tuple[str, ...] = ()
    risk: Risk | None = None
    parts: Mapping[str, "Outcome"] = field(default_factory=dict)
    described: bool = False


@dataclass(frozen=True)
class Replay:
    """Each row's prediction, and the columns that it was asked, in order and known ones aside.

    parts: each of several outcomes by its name. `predictions` then has a column for each.
    """

    predictions: np.ndarray
    probabilities: Floats | None
    intervals: Floats | None
    asked: list[tuple[str, ...]]
    parts: Mapping[str, "Replay"] = field(default_factory=dict)
