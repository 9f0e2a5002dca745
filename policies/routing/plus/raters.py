"""Whose turns count, given who else has said what.

A rater is a person, or a network whose visitors cannot be told apart. Rater 0 is the caller's own
word, given without a sender, and always counts.
"""

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import newer
from askfew.policies.routing.plus.targets import TargetTable


def raters_of(table: TargetTable, turns: Array) -> Array:
    """Return each turn's rater: its source or, where one office is all there is, its sender.

    That is so for a skill without examples, until enough feedback on it has come from elsewhere,
    and only on queries for which no skill with examples is likely.
    """
    raters, candidates = turns["source"].copy(), turns["candidates"]
    if not (is_visitor := turns["sender"] != raters).any():
        return raters
    skills = table.skill_of[candidates["target"]]
    has_examples = np.array([skill.has_examples for skill in table.skills])[skills]
    is_open = ~(has_examples & (candidates["chance"] >= tuning.LIKELY)).any(axis=1)
    for skill in np.unique(skills[is_visitor & ~has_examples[:, 0], 0]):
        own = np.flatnonzero(skills[:, 0] == skill)
        _, which, counts = np.unique(raters[own], return_inverse=True, return_counts=True)
        alone = own[(len(own) - counts[which] < tuning.OTHERS_HEARD) & is_open[own]]
        raters[alone] = turns["sender"][alone]
    return raters


def in_proportion(raters: Array) -> Array:
    """Mark the turns of raters who are among several, and not far busier than the others."""
    _, which, counts = np.unique(raters, return_inverse=True, return_counts=True)
    usual = np.sort(np.append(np.zeros(tuning.QUORUM), counts))[-tuning.QUORUM]
    is_usual = counts <= tuning.BUSY * usual
    marked: Array = (raters == 0) | (is_usual[which] & (is_usual.sum() >= tuning.QUORUM))
    return marked


def latest(raters: Array, among: Array) -> Array:
    """Keep the latest few of each rater's turns in `among`."""
    kept: Array = among & ((raters == 0) | (newer(raters, among) < tuning.PER_RATER))
    return kept


def backing(
    raters: Array, points: Array, skills: Array, targets: Array, evidence: Array, contests: Array
) -> Array:
    """Return the share of each turn's lesson that stands. Its `evidence` is about its target.

    Feedback that `contests` a route, and any from a rater out of proportion, counts as far as
    other raters have said the same of that target on similar queries.
    """
    needs = (raters != 0) & (contests | ~in_proportion(raters))
    shares, sides = (evidence != 0) * 1.0, 2 * skills + (evidence > 0)
    for side in np.unique(sides[needs]):
        group = np.flatnonzero(sides == side)
        asking = group[needs[group]]
        if (raters[group] == raters[group[0]]).all():
            shares[asking] = 0
            continue
        alike = points[asking] @ points[group].T > tuning.ALIKE
        alike &= (targets[asking, None] == targets[group]) & (
            contests[group] >= contests[asking, None]
        )
        agreeing, is_own = alike * abs(evidence[group]), raters[asking, None] == raters[group]
        own, others = np.vecdot(agreeing, is_own), np.vecdot(agreeing, ~is_own)
        shares[asking] *= np.minimum(others / (own + 1e-9), 1)
    kept: Array = shares * latest(raters, shares > 0)
    return kept
