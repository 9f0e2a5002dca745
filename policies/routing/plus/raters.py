"""How much each turn's feedback counts, given who else has said what.

A voice is a person, or a network whose visitors cannot be told apart. Voice 0 is the caller's own
word, given without a sender, and always counts in full.
"""

import numpy as np

from askfew.policies.routing.learner import LIKELY, Array
from askfew.policies.routing.plus.neighbours import ALIKE

VOICE_WEIGHT = 15
"""However many turns one voice has, together they weigh at most as much as this many."""


def shares(voices: Array, limit: float = VOICE_WEIGHT) -> Array:
    """Weigh turns so that no voice outweighs the next busiest, or `limit`. One alone gets 0."""
    named, which, counts = np.unique(voices, return_inverse=True, return_counts=True)
    runner_up = np.sort([0, 0, *np.where(named == 0, 1, counts)])[-2]
    return np.where(voices == 0, 1.0, np.minimum(1.0, min(limit, runner_up) / counts[which]))


def backing(turns: Array, points: Array, evidence: Array) -> Array:
    """Return the share of each turn's lesson that stands.

    Feedback that would change a route, against the skill that answered or for an unlikely one,
    counts as far as other voices have said the same of that skill on similar queries.
    Feedback that tells nothing, such as three stars, teaches nothing.
    """
    tried, voices = turns["lesson"]["tried"], turns["voice"]
    contests = ((evidence <= 0) | (turns["expected"] < LIKELY)) & (voices != 0)
    said, backed = evidence * turns["weight"], np.ones(len(turns))
    for skill in np.unique(tried[contests]):
        on_skill = np.flatnonzero(tried == skill)
        asking = on_skill[contests[on_skill]]
        alike = points[asking] @ points[on_skill].T > ALIKE
        agreeing = np.maximum(alike * said[on_skill] * np.sign(evidence[asking, None]), 0)
        is_own = voices[asking, None] == voices[on_skill]
        own, others = np.vecdot(agreeing, is_own), np.vecdot(agreeing, ~is_own)
        backed[asking] = np.minimum(others / (own + 1e-9), 1)
    return backed
