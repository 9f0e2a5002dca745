"""What the remembered queries nearest to a query say of each candidate."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import Memory

NEIGHBOURS = 48
UNRELATED = 0.25
"""The cosine below which two queries have nothing in common."""
SAME = 0.95
"""The cosine above which they are the same question."""
SHARP, BROAD = 0.05, 0.2
"""The widths, in cosine, of the kernels for similarity and for having been tried."""


@dataclass(frozen=True, slots=True)
class Neighbours:
    """Each array is (queries, 1, neighbours), to broadcast over the candidates."""

    cosines: Array
    lessons: Array
    senders: Array

    @classmethod
    def find(cls, memory: Memory, points: Array, themselves: Array | None = None) -> "Neighbours":
        cosines, queries = points @ memory.points.T, np.arange(len(points))
        if themselves is not None:
            cosines[queries, themselves] = -1
        if len(memory) > NEIGHBOURS:
            nearest = cosines.argpartition(-NEIGHBOURS)[:, -NEIGHBOURS:]
        else:
            nearest = np.broadcast_to(np.arange(len(memory)), cosines.shape)
        lessons, senders = memory.rows["lesson"][nearest], memory.rows["sender"][nearest]
        return cls(cosines[queries[:, None], nearest][:, None], lessons[:, None], senders[:, None])

    def votes(self) -> Array:
        """The ratings on the same question. All of one person's for a skill count as one."""
        votes: Array = (self.cosines > SAME) * self.lessons["verdict"]
        if not (votes < 0).any():
            return votes
        voter = self.senders ^ self.lessons["tried"].astype(np.uint64)
        alike = (voter == voter.mT) & (votes != 0) & (self.senders != 0)
        shared: Array = votes / np.maximum(alike.sum(axis=2), 1)[:, None]
        return shared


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
    complaints: Array
    """The people who rated it badly on the same question, less those who rated it well."""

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
            complaints=-np.vecdot(tried, neighbours.votes()),
        )
