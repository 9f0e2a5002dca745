"""What the whole memory says of each target: its average query, its topic and its words."""

from dataclasses import dataclass

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import Memory
from askfew.policies.routing.plus.neighbours import NeighbourSearch
from askfew.policies.routing.plus.targets import NOTHING, TargetTable


@dataclass(frozen=True, slots=True)
class Sums:
    """Sums over one memory's successes."""

    gram: Array
    points: Array
    """(targets, dimension)"""
    mass: Array
    words: Array
    """A hash table, by target and word or intent. NOTHING stands for all targets."""

    @classmethod
    def of(cls, memory: Memory, table: TargetTable) -> "Sums":
        lessons, targets = memory.rows["lesson"], len(table.targets)
        counted = np.flatnonzero(table.active[lessons["right"]] & (lessons["success"] > 0))
        counted = counted[np.argsort(lessons["right"][counted], kind="stable")]
        right, success = lessons["right"][counted], lessons["success"][counted]
        root = np.sqrt(success)[:, None]
        scaled = memory.points[counted] * root
        points = np.zeros((targets, scaled.shape[1]), np.float32)
        present, starts = np.unique(right, return_index=True)
        points[present] = np.add.reduceat(scaled * root, starts)
        words = memory.rows["words"][counted]
        row, column = words.nonzero()
        counts = np.zeros(2 ** max((16 * len(row)).bit_length(), 20), np.float32)
        for owner in (right[row], NOTHING):
            np.add.at(counts, _cell(words[row, column], owner, counts), success[row])
        np.add.at(counts, _cell(lessons["intent"][counted], right, counts), success)
        return cls(scaled.T @ scaled, points, np.bincount(right, success, targets), counts)


class MemoryStats:
    def __init__(
        self, table: TargetTable, known: Sums, turns: Memory, search: NeighbourSearch
    ) -> None:
        self._sums = known, (learned := Sums.of(turns, table))
        self._table, self.search = table, search
        ridge = tuning.RIDGE * np.eye(len(known.gram), dtype=np.float32)
        self._inverse = np.linalg.inv(known.gram + learned.gram + ridge)
        self._points, self._mass = known.points + learned.points, known.mass + learned.mass
        self._squares = np.vecdot(self._points, self._points)
        self._scales = table.active / np.sqrt(self._squares + 1e-9)
        self._shares = (self._mass + 1) / (self._mass.sum() + np.count_nonzero(self._mass) + 1)

    def likeness(self, cosines: Array) -> Array:
        """From one query's cosines with the memory, to those with each target's average query."""
        likeness: Array = self.search.totals(cosines, len(self._scales)) * self._scales
        return likeness

    def count(self, words: Array, target: Array | int = NOTHING) -> Array:
        """Return the successes of a target that hold each word."""
        first, second = (sums.words[_cell(words, target, sums.words)] for sums in self._sums)
        counts: Array = (first + second) * (words > 0)
        return counts

    def fit(
        self, points: Array, words: Array, candidates: Array, own: Array | None
    ) -> dict[str, Array]:
        """Return features as (queries, candidates), less what the lessons `own` add to them."""
        target = candidates["target"]
        sums, whitened = self._points[target], points @ self._inverse
        dots, topic = np.vecdot(sums, points[:, None]), np.vecdot(sums, whitened[:, None])
        squares, mass = self._squares[target], self._mass[target]
        words = words[:, None, : max(np.count_nonzero(words.any(axis=0)), 1)]
        counts, totals = self.count(words, target[:, :, None]), self.count(words)
        if own is not None:
            weight = (own["success"] * self._table.active[own["right"]])[:, None]
            mine = weight * (target == own["right"][:, None])
            leverage = np.vecdot(whitened, points)[:, None]
            topic = (topic - mine * leverage) / (1 - weight * leverage)
            dots, squares = dots - mine, squares - 2 * mine * dots + mine**2
            mass = mass - mine
            counts = np.maximum(counts - mine[:, :, None], 0)
            totals = np.maximum(totals - weight[:, :, None], 0)
        smoothing, present = tuning.WORD_SMOOTHING, words > 0
        lifts = np.log(
            (counts / self._shares[target][..., None] + smoothing) / (totals + smoothing)
        )
        wording = lifts.sum(axis=-1) / np.sqrt(present.sum(axis=-1) + 1)
        return {
            "typical query": 4 * dots / np.sqrt(np.maximum(squares, 0.01)),
            "few examples": 1 / np.maximum(mass, 1) - 0.2,
            "topic": topic,
            "words": 2 * np.tanh(wording / 4),
        }


def _cell(words: Array, target: Array | int, table: Array) -> Array:
    cells: Array = (words + np.int64(0x9E3779B1) * target) & (len(table) - 1)
    return cells
