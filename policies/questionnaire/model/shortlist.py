"""The few likeliest classes, for when one is not enough."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints

MOST_LISTED = 3
ENOUGH = 0.9
"""The list ends once it holds this much probability."""
LEAST = 0.05
"""Only the first class is listed with less than this."""

Label = TypeVar("Label")


def shortlists(probabilities: Floats) -> tuple[Ints, Ints]:
    """Each row's classes by position, likeliest first, and how many of them are listed."""
    order = np.argsort(-probabilities, axis=1, kind="stable")[:, :MOST_LISTED]
    odds = np.take_along_axis(probabilities, order, axis=1)
    needed = (odds.cumsum(axis=1)[:, :-1] < ENOUGH) & (odds[:, 1:] >= LEAST)
    return order, 1 + needed.sum(axis=1)


def shortlist(probabilities: Mapping[Label, float]) -> dict[Label, float]:
    """One person's likeliest classes, in order."""
    entries = list(probabilities.items())
    if not entries:
        return {}
    (order,), (length,) = shortlists(np.array([list(probabilities.values())]))
    return dict(entries[at] for at in order[:length])
