"""Whether one model's lead over another on the same rows is more than noise."""

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.metrics import Z95
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.evidence import Verdict

FEWEST_ROWS = 30
"""Fewer rows say little even about their own noise."""
FEWEST_CASES = 10
"""The same for the rows outside the commonest class, however many are in it."""


def lead(losses: Floats, rival: Floats) -> float:
    """By how many standard errors these losses are lower than the rival's on the same rows."""
    gains = rival - losses
    return float(gains.mean() / (gains.std() / np.sqrt(len(gains)) + 1e-4 * rival.mean() + 1e-9))


def verdict(losses: Floats, rival: Floats) -> Verdict:
    """Whether these losses are lower by an amount that matters. No means shown not to be."""
    gains = rival - losses
    gain, reach = gains.mean(), Z95 * gains.std() / np.sqrt(len(gains))
    if len(gains) < FEWEST_ROWS:
        return "cannot tell"
    if gain > max(reach, tuning.CLEAR_GAIN):
        return "yes"
    return "no" if gain + reach < tuning.SMALL_GAIN else "cannot tell"
