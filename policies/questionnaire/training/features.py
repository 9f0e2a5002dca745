"""Chooses the features of each column from the answers in the training table."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from askfew.policies.questionnaire.design import Column
from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.codebook import Codebook
from askfew.policies.questionnaire.model.encoding import Feature
from askfew.policies.questionnaire.training import tuning


def describe(codebook: Codebook, codes: Floats) -> list[Feature]:
    """Features for every column of the codebook: at least one each."""
    features: list[Feature] = []
    for column in codebook.columns:
        cells = codes[:, codebook.slots[column.name]]
        answers = cells[np.isfinite(cells[:, 0])]
        features += _answer_features(column, answers) if len(answers) else []
        if len(answers) < len(cells):
            features.append(Feature(column.name, "gap"))
    return features


def _answer_features(column: Column, answers: Floats) -> Iterator[Feature]:
    if column.kind == "choice" and not (column.ordered and len(column.options) > 2):
        for option in np.unique(answers):
            yield Feature(column.name, "option", low=float(option))
        return
    # Always 1 once answered, which tells an average answer from no answer.
    yield Feature(column.name, "ramp", centre=-1.0, detail=True)
    if column.kind == "multi":
        for slot in np.flatnonzero(answers.any(axis=0)):
            yield Feature(column.name, "option", int(slot), low=1.0)
    else:
        yield from _ramps(column.name, answers[:, 0])


def _ramps(name: str, numbers: Floats) -> Iterator[Feature]:
    numbers = _without_outliers(numbers)
    low, high = float(numbers.min()), float(numbers.max())
    yield Feature(name, "ramp", 0, low, high, float(numbers.mean()), float(numbers.std()) or 1.0)
    if low == high:
        return
    # Counts and amounts are often mostly zero, so the segments divide what lies above the floor.
    above = numbers[numbers > low]
    knots = np.unique(
        np.quantile(above, np.linspace(0, 1, tuning.SEGMENTS + 1), method="lower")
    ).tolist()
    if len(knots) == 1:
        return
    for start, end in pairwise([low, *(knots if len(above) < 0.9 * len(numbers) else knots[1:])]):
        centre = float(np.clip(numbers, start, end).mean())
        yield Feature(name, "ramp", 0, start, end, centre, end - start, detail=True)


def _without_outliers(numbers: Floats) -> Floats:
    """Pulls in stray values, such as a 9999, that would flatten all the others."""
    low = np.quantile(numbers, 0.01, method="higher")
    high = np.quantile(numbers, 0.99, method="lower")
    reach = (high - low) / 2
    return np.clip(numbers, low - reach, high + reach) if reach > 0 else numbers
