"""Finds the values of a number at which something changes sharply, to give the networks a step."""

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.encoding import Encoding, Feature
from askfew.policies.questionnaire.training.features import SEGMENTS

MOST_ROWS = 10_000
MOST_JUMPS = 5
LEAST_JUMP_SHARE = 0.004
JUMP_WINDOW = 0.03
SWITCH_EVIDENCE = 20
"""The chi-squared that one slope's change must reach, with every cut having been tried."""


def jumps(ramp: Feature, values: Floats, thresholds: Floats, gains: Floats) -> list[Feature]:
    """Steps at the few places where a forest's splits on one number gather."""
    if not _fine_grained(values) or not len(gains):
        return []
    ranks = np.searchsorted(np.sort(values), thresholds) / len(values)
    near = np.abs(ranks[:, None] - ranks) <= JUMP_WINDOW
    steps: list[Feature] = []
    for _ in range(MOST_JUMPS):
        gathered = near @ gains
        # A smooth trend draws splits too, but spreads them out.
        if gathered.max() < max(LEAST_JUMP_SHARE, gains.sum() / 3):
            break
        window = near[gathered.argmax()]
        median = np.quantile(thresholds, 0.5, weights=gains * window, method="inverted_cdf")
        steps.append(_step(ramp, float(median)))
        gains = gains * ~window
    return steps


def switches(encoding: Encoding, codes: Floats, truth: Floats) -> list[Feature]:
    """Steps where a number changes what the other answers mean, which trees place only roughly."""
    if truth.shape[1] > 2 or not truth.std(axis=0).all():
        return []
    encoded, outcome = encoding.encode(codes[-MOST_ROWS:]), truth[-MOST_ROWS:, 0]
    outcome = (outcome - outcome.mean()) / (outcome.std() or 1)
    steps = []
    for at, ramp in enumerate(encoding.features):
        rows = np.flatnonzero(~encoded.gaps[:, encoded.owner[at]])
        if ramp.kind == "ramp" and not ramp.detail and _fine_grained(encoded.features[rows, at]):
            rows = rows[np.argsort(encoded.features[rows, at], kind="stable")]
            others = encoded.features[rows][
                :, encoding.plain & (encoded.owner != encoded.owner[at])
            ]
            cut = _switch(encoded.features[rows, at], others, outcome[rows])
            steps += [] if cut is None else [_step(ramp, cut)]
    return steps


def _switch(values: Floats, others: Floats, outcome: Floats) -> float | None:
    """The cut in these sorted values across which the slopes on the others differ most."""
    products, squares = np.cumsum(others * outcome[:, None], 0), np.cumsum(others**2, 0) + 1
    left = products**2 / squares
    gains = left + (products[-1] - products) ** 2 / (squares[-1] - squares + 1) - left[-1]
    places = np.flatnonzero(np.diff(values) > 0)
    places = places[np.abs(places / len(values) - 0.5) < 0.45]
    changed = gains[places].max(axis=0, initial=0) > SWITCH_EVIDENCE
    if not changed.any():
        return None
    best = places[gains[places][:, changed].sum(axis=1).argmax()]
    return float(values[best : best + 2].mean())


def _fine_grained(values: Floats) -> bool:
    return len(np.unique(values)) > SEGMENTS + 1


def _step(ramp: Feature, cut: float) -> Feature:
    """A sharp step where the ramp passes `cut`: a small network cannot learn one by itself."""
    code, width = ramp.centre + cut * ramp.scale, ramp.scale / 1000
    return Feature(ramp.column, "step", 0, code - width, code + width, code, 2 * width, detail=True)
