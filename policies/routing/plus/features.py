"""How well a query fits a target, as a few numbers that mean the same for every target."""

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.neighbours import Nearest
from askfew.policies.routing.plus.statistics import MemoryStats
from askfew.policies.routing.plus.targets import NOTHING, TargetTable, certainty_of


def features(
    table: TargetTable,
    stats: MemoryStats,
    near: Nearest,
    points: Array,
    words: Array,
    candidates: Array,
    own: Array | None = None,
) -> Array:
    """Return (queries, candidates, PRIORS). Past turns are judged without their `own` part."""
    columns = _from_neighbours(table, near, candidates)
    columns |= stats.fit(points, words, candidates, own)
    knows_intent = stats.count(candidates["intent"], candidates["target"]) > 0.5
    columns["similar queries of another intent"] *= knows_intent
    has_confidence = ~np.isnan(candidates["confidence"])
    confidence = np.where(has_confidence, candidates["confidence"], 0.5)
    certainty, relevance = certainty_of(confidence), candidates["relevance"]
    standing = np.array([skill.standing() for skill in table.skills]).T
    novelty, usual, surprising = standing[:, table.skill_of[candidates["target"]]]
    columns |= {
        "base rate": np.ones_like(confidence),
        "own search": np.where(np.isnan(candidates["search"]), 0, candidates["search"]),
        "confidence": confidence - 0.5,
        "certainty": certainty / 4,
        "relevance of the reply": np.where(np.isnan(relevance), 0, 4 * (relevance - 0.2)),
        "unusual confidence": has_confidence * ((certainty - usual) * surprising).clip(-3, 3),
        "newcomer": novelty,
        "newcomer's confidence": novelty * (confidence - 0.5),
    }
    return np.array([columns[name] for name in tuning.PRIORS], np.float32).transpose(1, 2, 0)


def _from_neighbours(table: TargetTable, near: Nearest, candidates: Array) -> dict[str, Array]:
    """Each similarity is a soft maximum of cosines, above UNRELATED."""
    cosines, lessons = near.cosines[:, None], near.lessons[:, None]
    target = candidates["target"][:, :, None]
    whole, is_searched = table.whole[target], ~np.isnan(candidates["search"])
    sharp = np.exp((cosines - tuning.UNRELATED) / tuning.SHARP)
    success, scale = sharp * lessons["success"], 4 * tuning.SHARP
    # A skill's own search has weighed its examples already.
    right = (lessons["right"] == target) & ~(is_searched[:, :, None] & near.is_example[:, None])
    tried = (lessons["tried"] == target) | (lessons["tried"] == whole)
    floor = np.where(is_searched, np.exp((tuning.ALIKE - tuning.UNRELATED) / tuning.SHARP), 1)
    successes = floor + np.vecdot(right, success)
    of_group = np.vecdot(lessons["right"] == whole, success) * table.is_entry[target[..., 0]]
    uncovered = np.vecdot(lessons["right"] == NOTHING, success)
    failures = np.vecdot(tried, sharp * lessons["failure"]) + uncovered
    outweighed = 1 + failures / (successes + of_group)
    similarity = scale * np.log(successes / floor)
    # Every entry of a skill is lifted alike, so a query of the whole skill favours none of them.
    of_skill = floor + np.vecdot(table.whole[lessons["right"]] == whole, success)
    lift = scale * np.log1p(of_group / np.maximum(of_skill - of_group, floor))

    in_intent = 1 + np.vecdot(
        right & (lessons["intent"] == candidates["intent"][..., None]), success
    )
    return {
        "similar queries": similarity,
        "similar failures": similarity * (1 - 1 / outweighed) + scale * np.log(outweighed) / 2,
        "similar queries of the skill": lift,
        "similar queries of another intent": similarity - scale * np.log(in_intent),
    }
