"""Finds the values of a number at which the outcome changes sharply, for the networks to read."""

from collections.abc import Iterator

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.encoding import Encoding, Feature
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.teacher import Splits


def find_steps(encoding: Encoding, features: Floats, splits: Splits) -> Iterator[Feature]:
    """Steps at the few places where a forest's splits on one number gather."""
    for at in np.unique(splits.features):
        ramp, values, own = encoding.features[at], features[:, at], splits.features == at
        if ramp.kind == "ramp" and len(np.unique(values)) > tuning.SEGMENTS + 1:
            for cut in _gatherings(values, splits.thresholds[own], splits.gains[own]):
                yield _step(ramp, cut)


def _gatherings(values: Floats, thresholds: Floats, gains: Floats) -> Iterator[float]:
    ranks = np.searchsorted(np.sort(values), thresholds) / len(values)
    near = np.abs(ranks[:, None] - ranks) <= tuning.STEP_WINDOW
    for _ in range(tuning.MOST_STEPS):
        gathered = near @ gains
        # A smooth trend draws splits too, but spreads them out.
        if gathered.max() < max(tuning.LEAST_STEP_SHARE, gains.sum() / 3):
            return
        window = near[gathered.argmax()]
        yield float(np.quantile(thresholds, 0.5, weights=gains * window, method="inverted_cdf"))
        gains = gains * ~window


def _step(ramp: Feature, cut: float) -> Feature:
    """A sharp step where the ramp passes `cut`: a small network cannot learn one by itself."""
    code, width = ramp.centre + cut * ramp.scale, ramp.scale / 1000
    return Feature(ramp.column, "step", 0, code - width, code + width, code, 2 * width, detail=True)
