"""Noticing that a skill has stopped being right where it used to be."""

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import sender_shares

THRESHOLD = 14.0
"""In log-likelihood: a steady skill passes it about once in e^14 turns."""
REMAINING = 0.15
"""The share of its former successes that a changed skill is supposed to keep."""
SENDER_LIMIT = 2.0


def change_point(turns: Array, likelihoods: Array) -> int | None:
    """Return the index of the turn at which one skill's answers got worse, by a CUSUM test."""
    if_right, if_wrong = likelihoods.T
    expected = np.minimum(turns["expected"], 0.95)
    steady = expected * if_right + (1 - expected) * if_wrong
    changed = REMAINING * expected * if_right + (1 - REMAINING * expected) * if_wrong
    evidence = np.log(changed / steady) * sender_shares(turns["sender"], SENDER_LIMIT)
    since = np.cumsum(evidence[::-1])[::-1]
    return int(since.argmax()) if since.max(initial=0) > THRESHOLD else None
