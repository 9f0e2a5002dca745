"""Questions many rows at once. A live run takes the same steps, one row and one step at a time."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.strategies import Strategy
from askfew.policies.questionnaire.model.targets import Target

NEVER = np.iinfo(np.int16).max
SPARE_SKIPS = 5
"""Skips are refunded, but a run ends after this many more of them than its budget."""


@dataclass(frozen=True)
class Trajectories:
    """When each question was put to each row: [rows, questions], -1 if known, else NEVER.

    turns counts every question put; levels counts only those that used up budget.
    """

    turns: Ints
    levels: Ints

    @property
    def asked(self) -> Mask:
        return self.turns < NEVER

    def after(self, paid: int | Ints) -> Mask:
        """The state once this many questions have been paid for."""
        return self.levels < np.reshape(paid, (-1, 1))

    def ended(self, paid: Ints) -> "Trajectories":
        """With each run cut short once it has paid for so many questions."""
        kept = self.after(paid)
        return Trajectories(np.where(kept, self.turns, NEVER), np.where(kept, self.levels, NEVER))

    def paths(self) -> tuple[list[tuple[int, ...]], list[int]]:
        """The distinct sequences of questions, known ones aside, and each row's place in them."""
        rows, questions = np.nonzero(self.asked & (self.turns >= 0))
        turns = self.turns[rows, questions]
        order = np.full((len(self.turns), turns.max(initial=0) + 1), -1)
        order[rows, turns] = questions
        places: dict[tuple[int, ...], int] = {}
        found = [places.setdefault(tuple(row), len(places)) for row in order.tolist()]
        return [path[: len(path) - path.count(-1)] for path in places], found


@dataclass(frozen=True)
class QuestionSelector:
    """A strategy, held to the design's budget, rules and stopping threshold.

    ends_when_sure: off in a trial, which cuts its runs short once it has calibrated them.
    """

    encoding: Encoding
    target: Target
    strategy: Strategy
    ends_when_sure: bool = field(default=True, kw_only=True)

    def values(self, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        """Each question's value [rows, questions]. A row that is all -inf is finished."""
        bank, design = self.encoding.bank, self.encoding.design
        values: Floats = np.full(asked.shape, -np.inf)
        if level < design.budget:
            finished = (asked & encoded.gaps).sum(axis=1) >= design.budget + SPARE_SKIPS
            if design.stop is not None and self.ends_when_sure:
                sure = self.target.sure(self.strategy.outputs(encoded, asked), design.stop)
                finished |= sure & encoded.informed(asked)
            wanted = self.strategy.values(bank, encoded, asked, level)
            values = np.where(finished[:, None], -np.inf, wanted)
        return bank.permitted(values, asked, encoded.ruled_out)

    def run(
        self,
        encoded: EncodedRows,
        jitter: Callable[[Floats], Floats] | None = None,
        volunteered: Mask | bool = False,
    ) -> Trajectories:
        """Questions every row to the end. `jitter` disturbs the values, to visit other states."""
        free = (self.encoding.bank.known | volunteered) & ~encoded.ruled_out
        turns = np.where(free, -1, NEVER).astype(np.int16)
        levels, count = turns.copy(), np.zeros(len(encoded), np.int16)
        waiting = np.arange(len(encoded))
        for level in range(self.encoding.design.budget):
            answered = [waiting[:0]]
            while len(waiting):
                values = self.values(encoded[waiting], turns[waiting] < NEVER, level)
                going = values.max(axis=1) > -np.inf
                rows, chosen = waiting[going], (jitter or _same)(values[going]).argmax(axis=1)
                turns[rows, chosen], levels[rows, chosen] = count[rows], level
                count[rows] += 1
                skipped = encoded.gaps[rows, chosen]
                answered.append(rows[~skipped])
                waiting = rows[skipped]
            waiting = np.concatenate(answered)
        return Trajectories(turns, levels)


def _same(values: Floats) -> Floats:
    return values
