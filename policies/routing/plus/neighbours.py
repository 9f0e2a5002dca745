"""What the remembered queries nearest to a query say of each candidate."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import Memory

NEIGHBOURS = 48
UNRELATED = 0.25
"""The cosine below which two queries have nothing in common."""
ALIKE = 0.6
"""The cosine above which feedback on one query says something of another."""
SHARP, BROAD = 0.05, 0.2
"""The widths, in cosine, of the kernels for similarity and for having been tried."""


@dataclass(frozen=True, slots=True)
class Neighbours:
    """Each array is (queries, 1, neighbours), to broadcast over the candidates."""

    cosines: Array
    lessons: Array

    @classmethod
    def find(cls, memory: Memory, points: Array, themselves: Array | None = None) -> "Neighbours":
        cosines, queries = points @ memory.points.T, np.arange(len(points))
        cosines[:, memory.rows["weight"] == 0] = -1
        if themselves is not None:
            cosines[queries, themselves] = -1
        if len(memory) > NEIGHBOURS:
            nearest = cosines.argpartition(-NEIGHBOURS)[:, -NEIGHBOURS:]
        else:
            nearest = np.broadcast_to(np.arange(len(memory)), cosines.shape)
        lessons = memory.rows["lesson"][nearest]
        return cls(cosines[queries[:, None], nearest][:, None], lessons[:, None])


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """Each array is (queries, candidates)."""

    similarity: Array
    """A soft maximum of the cosines with the skill's successes, above UNRELATED."""
    other_intent: Array
    """How much of the similarity is owed to intents other than the one that it claims."""
    failures: Array
    """How much of it the skill's failures outweigh, and by how much they are nearer."""
    disappointment: Array
    """From 0 to about 1 as feedback contradicts its presumed successes around here."""
    untried: Array
    """From 1 where the skill never had feedback, down to 0."""
    approval: Array
    """Its good feedback on queries that are alike, less its bad."""

    @classmethod
    def of(cls, neighbours: Neighbours, bids: Array) -> "Neighbourhood":
        cosines, lessons = neighbours.cosines, neighbours.lessons
        sharp = np.exp((cosines - UNRELATED) / SHARP)
        broad = np.exp(np.minimum(cosines - 0.7, 0) / BROAD)
        skill, intent = bids["skill"][:, :, None], bids["intent"][:, :, None]
        right, tried = lessons["right"] == skill, lessons["tried"] == skill
        success = sharp * lessons["success"]
        successes = 1 + np.vecdot(right, success)
        in_intent = 1 + np.vecdot(right & (lessons["intent"] == intent), success)
        outweighed = 1 + np.vecdot(tried, sharp * lessons["failure"]) / successes
        similarity, within, nearer = 4 * SHARP * np.log([successes, in_intent, outweighed])
        presumed, weight = right & tried, broad * lessons["success"]
        evidence = np.vecdot(presumed, weight * lessons["evidence"])
        precision = 1 + np.vecdot(presumed, weight * lessons["precision"])
        return cls(
            similarity=similarity,
            other_intent=similarity - within,
            failures=similarity * (1 - 1 / outweighed) + nearer / 2,
            disappointment=np.maximum(-evidence, 0) / precision,
            untried=(1 + np.vecdot(tried, broad * lessons["precision"])) ** -0.5,
            approval=np.vecdot(tried & (cosines > ALIKE), lessons["evidence"]),
        )
