"""Whether one model's lead over another on the same rows is more than noise."""

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats


def lead(losses: Floats, rival: Floats) -> float:
    """By how many standard errors these losses are lower than the rival's on the same rows."""
    gains = rival - losses
    return float(gains.mean() / (gains.std() / np.sqrt(len(gains)) + 1e-4 * rival.mean() + 1e-9))
