"""Algorithm 1: learns the worth of each question backwards, from the last level to the first.

It departs from the paper in its targets. The paper backs up the next level's best estimate, which
is biased upward. Here the target is the loss really removed by asking the question and then
following the later levels, and it is worked out for every question at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.arrays import Floats, Ints, Mask, squared_distance
from askfew.policies.questionnaire.encoding import Encoding, Sheet
from askfew.policies.questionnaire.fitting import Lessons, class_loss, fit, number_loss, worth_loss
from askfew.policies.questionnaire.interview import Interviewer, Transcript
from askfew.policies.questionnaire.network import Network
from askfew.policies.questionnaire.pool import Pool
from askfew.policies.questionnaire.strategies import Adaptive, Strategy, worth_asking
from askfew.policies.questionnaire.targets import Classes, Target

WIDTH = 64
PLANNER_WIDTH = 48
HORIZON = 5
"""A rollout looks this many questions ahead, so that time grows with the budget, not its square."""

HASTE = 0.1
"""The weight of a question's immediate gain, which puts the most telling questions first."""

HASTE_WITH_STOP = 0.5
ROLLOUT_ROWS = 128
EXPLORING = 0.5
LEVEL_STEPS = 120
LEVEL_STATES = 6000


@dataclass(frozen=True)
class Planner:
    """Fits a questionnaire's networks to a pool of rows.

    weights: how promising each question looks. spread: the loss with no answers.
    """

    encoding: Encoding
    target: Target
    pool: Pool
    weights: Floats
    spread: float
    effort: float
    rng: np.random.Generator

    def amount(self, usual: int, least: int = 20) -> int:
        return max(least, round(usual * self.effort))

    def network(self, width: int, outputs: int) -> Network:
        return Network.initial([len(self.encoding.features), width, width, outputs], self.rng)

    def teach(self, predictor: Network, lessons: Lessons, steps: int, rate: float) -> Network:
        loss = class_loss if isinstance(self.target, Classes) else number_loss
        return fit(predictor, lessons, loss, self.amount(steps, 40), self.rng, rate)

    def random_states(self, count: int) -> Lessons:
        """Random sets of questions, mostly promising ones and mostly as many as the budget."""
        rows, agenda = self.pool.draw(self.amount(count, 1000), self.rng), self.encoding.agenda
        luck = np.log(self.weights) + self.rng.gumbel(size=(len(rows), len(agenda)))
        ranks = np.argsort(np.argsort(np.where(agenda.known, np.inf, -luck), axis=1), axis=1)
        # Answers filled in beforehand can outnumber the budget.
        extra = self.rng.integers(len(agenda), size=len(rows)) * (self.rng.random(len(rows)) < 0.1)
        asked = (ranks < (self._lengths(len(rows)) + extra)[:, None]) | agenda.known
        asked &= ~self.pool.sheet.ruled_out[rows]
        return Lessons(self.pool.sheet, rows, asked, self.pool.targets[rows])

    def visited_states(self, strategy: Strategy, count: int, exploring: float) -> Lessons:
        """States along the strategy's own paths, with a share of rows that stray from them."""
        rows, transcript = self._visit(strategy, count, exploring)
        asked = transcript.after(self._lengths(len(rows)))
        return Lessons(self.pool.sheet, rows, asked, self.pool.targets[rows])

    def plan(self, guide: Strategy, predictor: Network, states: int = LEVEL_STATES) -> Adaptive:
        """One backward pass over the levels, on states near the guide's paths."""
        rows, transcript = self._visit(guide, states, EXPLORING)
        sheet, targets = self.pool.sheet[rows], self.pool.targets[rows]
        levels: list[Network] = []
        for level in reversed(range(self.encoding.design.budget)):
            asked = transcript.after(level) & ~sheet.gaps
            worth = np.concatenate(
                [
                    self._worth(sheet[part], targets[part], asked[part], levels, predictor)
                    for part in np.array_split(np.arange(len(rows)), len(rows) // ROLLOUT_ROWS + 1)
                ]
            )
            start = guide.levels[level] if isinstance(guide, Adaptive) else None
            levels.insert(0, self._fit_level(start, sheet, asked, worth))
        return Adaptive(tuple(levels), predictor)

    def gain(self, before: Floats, after: Floats, targets: Floats) -> Floats:
        """The share of the loss removed between two outputs [rows, states, outputs].

        Where a row's outcome is unknown, the later prediction stands in for it.
        """
        before, after = self.target.point(before), self.target.point(after)
        truth = targets[:, None, : after.shape[-1]]
        if np.isnan(truth).any():
            truth = np.where(np.isnan(truth), after, truth)
        return (squared_distance(before, truth) - squared_distance(after, truth)) / self.spread

    def _worth(
        self,
        sheet: Sheet,
        targets: Floats,
        asked: Mask,
        later: Sequence[Network],
        predictor: Network,
    ) -> Floats:
        """Eq. 4 for every question [rows, questions], or NaN where it cannot be answered."""
        agenda, predict = self.encoding.agenda, predictor.branching(sheet)
        now = predict(asked[:, None])
        states = asked[:, None] | np.eye(len(agenda), dtype=bool)
        worth = self.gain(now, predict(states), targets)
        if later:
            for level in later[: HORIZON - 1]:
                self._advance(states, sheet, level)
            haste = HASTE if self.encoding.design.stop is None else HASTE_WITH_STOP
            worth = haste * worth + (1 - haste) * self.gain(now, predict(states), targets)
        if agenda.costs.any():
            worth -= (states & ~asked[:, None]) @ agenda.costs
        return np.where(agenda.allowed(asked, sheet.gaps), worth, np.nan).astype(np.float32)

    def _advance(self, states: Mask, sheet: Sheet, level: Network) -> None:
        """Adds one level's choice to each state. A skip is refunded, so gaps are passed over."""
        agenda = self.encoding.agenda
        values = worth_asking(agenda, level.branching(sheet)(states))
        values = agenda.permitted(values, states, sheet.gaps[:, None]).reshape(-1, len(agenda))
        each, chosen = np.arange(len(values)), values.argmax(axis=1)
        states.reshape(values.shape)[each, chosen] |= values[each, chosen] > -np.inf

    def _fit_level(
        self, start: Network | None, sheet: Sheet, asked: Mask, worth: Floats
    ) -> Network:
        known = worth[~np.isnan(worth)]
        scale = float(known.std()) + 1e-4 if len(known) else 1.0
        fresh = self.network(PLANNER_WIDTH, len(self.encoding.agenda))
        lessons = Lessons(sheet, np.arange(len(sheet)), asked, worth / np.float32(scale))
        start = start.scaled(1 / scale) if start else fresh
        steps = self.amount(LEVEL_STEPS if asked.any() else LEVEL_STEPS // 2, 40)
        return fit(start, lessons, worth_loss, steps, self.rng).scaled(scale)

    def _visit(self, strategy: Strategy, count: int, exploring: float) -> tuple[Ints, Transcript]:
        rows = self.pool.draw(self.amount(count, 500), self.rng)
        interviewer = Interviewer(self.encoding, self.target, strategy)
        return rows, interviewer.run(self.pool.sheet[rows], self._jitter(exploring))

    def _jitter(self, exploring: float) -> Callable[[Floats], Floats]:
        """Now and then takes another question than the best, mostly one ranked near it."""
        chance = exploring / np.sqrt(self.encoding.design.budget / 3)

        def jitter(values: Floats) -> Floats:
            rows = np.flatnonzero(self.rng.random(len(values)) < chance)
            ranks = np.argsort(np.argsort(-values[rows], axis=1), axis=1)
            luck = self.rng.gumbel(size=ranks.shape) - np.log(ranks + 2)
            values[rows] = np.where(values[rows] > -np.inf, luck, -np.inf)
            return values

        return jitter

    def _lengths(self, count: int) -> Ints:
        budget = self.encoding.design.budget
        shorter = self.rng.integers(budget + 1, size=count)
        return np.where(self.rng.random(count) < 0.6, budget, shorter)
