"""Answers as levels, which is how the latent classes count them."""

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask


class Levels(msgspec.Struct, frozen=True):
    """The levels of all the codebook's slots, in one row: options, bins, or unticked and ticked.

    starts: where each slot's levels begin, and then where the last one's end.
    owner: the question behind each slot.
    cuts: [slots, most cuts], the upper ends of a number's bins, padded with infinity.
    binned: the slots that are cut into bins. Another's code is its level.
    """

    starts: np.ndarray
    owner: np.ndarray
    cuts: np.ndarray
    binned: np.ndarray

    def __len__(self) -> int:
        return int(self.starts[-1])

    def given(self, codes: Floats, asked: Mask | None = None) -> Floats:
        """[rows, levels], 1 at each answer to these questions, by default all."""
        answered = np.isfinite(codes)
        rows, slots = np.nonzero(answered if asked is None else answered & asked[:, self.owner])
        levels, binned = codes[rows, slots], self.binned[slots]
        levels[binned] = (levels[binned, None] > self.cuts[slots[binned]]).sum(axis=1)
        given = np.zeros((len(codes), len(self)), np.float32)
        given[rows, self.starts[slots] + levels.astype(int)] = 1
        return given

    def by_slot(self, amounts: Floats) -> Floats:
        """Sums along the last axis, from levels to slots."""
        return np.add.reduceat(amounts, self.starts[:-1], axis=-1)

    def by_question(self, amounts: Floats) -> Floats:
        """Sums along the last axis, from slots to questions."""
        if self.owner[-1] + 1 == len(self.owner):
            return amounts
        return np.add.reduceat(amounts, np.flatnonzero(np.diff(self.owner, prepend=-1)), axis=-1)

    def spread(self, amounts: Floats) -> Floats:
        """Repeats along the last axis, from slots to levels."""
        return amounts.repeat(np.diff(self.starts), axis=-1)

    def shares(self, counts: Floats) -> Floats:
        """Each level's share of its slot's counts."""
        return counts / self.spread(self.by_slot(counts))
