"""Algorithm 1: learns the worth of each question backwards, from the last level to the first.

It departs from the paper in its targets. The paper backs up the next level's best estimate, which
is biased upward. Here the target is the loss really removed by asking the question and then
following the later levels, and it is worked out for several questions from the same state.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask, squared_distance
from askfew.policies.questionnaire.model.encoding import Encoding, Sheet
from askfew.policies.questionnaire.model.interview import Interviewer, Transcript
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.strategies import Adaptive, Form, Strategy, worth_asking
from askfew.policies.questionnaire.model.targets import Classes, Target
from askfew.policies.questionnaire.training.fitting import (
    BATCH,
    DECAY,
    Lessons,
    class_loss,
    fit,
    number_loss,
    worth_loss,
)
from askfew.policies.questionnaire.training.pool import Pool

WIDTH = 64
PLANNER_WIDTH = 48
HORIZON = 5
"""A rollout looks this many questions ahead, so that time grows with the budget, not its square."""

HASTE = 0.1
"""The weight of a question's immediate gain, which puts the most telling questions first."""

HASTE_WITH_STOP = 0.5
CANDIDATES = 8
"""The questions that are rolled out from each state."""

CANDIDATE_FOCUS = 1.5
STRAY_FOCUS = 1.0
EXPLORING = 0.5
ROLLOUT_ROWS = 400
EPOCHS = 4
CAUTION = 2.5
NATS_PER_BRIER = 1.4
"""A coin's log loss over its Brier score, which puts the two on one scale."""


@dataclass(frozen=True)
class Planner:
    """Fits a questionnaire's networks to a pool of rows.

    weights: how promising each question looks. spread: the loss with no answers.
    caution: what is taken off each question's estimated worth.
    """

    encoding: Encoding
    target: Target
    pool: Pool
    weights: Floats
    spread: float
    effort: float
    rng: np.random.Generator
    caution: Floats | None = None

    def anchored(self, form: Form, rows: int) -> "Planner":
        """A planner that leaves this form only for more gain than so many rows could invent."""
        spare = np.argsort(np.argsort(form.priorities)) < len(form.priorities) - form.length
        return replace(self, caution=spare * (CAUTION / rows))

    def amount(self, usual: int, least: int = 20) -> int:
        return max(least, round(usual * self.effort))

    def network(self, width: int, outputs: int) -> Network:
        return Network.initial([len(self.encoding.features), width, width, outputs], self.rng)

    def teach(
        self, predictor: Network, lessons: Lessons, steps: int, rate: float, decay: float = DECAY
    ) -> Network:
        loss = class_loss if isinstance(self.target, Classes) else number_loss
        return fit(predictor, lessons, loss, self.amount(steps, 40), self.rng, rate, decay)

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

    def plan(self, guide: Strategy, predictor: Network, states: int) -> Adaptive:
        """One backward pass over the levels, on states near the guide's paths."""
        states = round(states * np.clip(3 / self.encoding.design.budget, 0.4, 1))
        rows, transcript = self._visit(guide, states, EXPLORING)
        sheet, targets = self.pool.sheet[rows], self.pool.targets[rows]
        levels: list[Network] = []
        for level in reversed(range(self.encoding.design.budget)):
            asked = transcript.after(level) & ~sheet.gaps
            tried = self._candidates(guide, sheet, asked, level)
            worth = np.full(asked.shape, np.nan, np.float32)
            for at in range(0, len(rows), ROLLOUT_ROWS):
                part = slice(at, at + ROLLOUT_ROWS)
                found = self._worth(
                    sheet[part], targets[part], asked[part], tried[part], levels, predictor
                )
                np.put_along_axis(worth[part], tried[part], found, axis=1)
            worth[~self.encoding.agenda.allowed(asked, sheet.gaps)] = np.nan
            start = guide.levels[level] if isinstance(guide, Adaptive) else None
            levels.insert(0, self._fit_level(start, sheet, asked, worth))
        return Adaptive(tuple(levels), predictor)

    def gain(self, before: Floats, after: Floats, targets: Floats) -> Floats:
        """The share of the loss removed between two outputs [rows, states, outputs].

        The loss is squared error or log loss. Where a row's outcome is unknown, the later
        prediction stands in for it.
        """
        before, after = self.target.point(before), self.target.point(after)
        truth = targets[:, None, : after.shape[-1]]
        if np.isnan(truth).any():
            truth = np.where(np.isnan(truth), after, truth)
        if after.shape[-1] > 1:
            nats = (truth * np.log((after + 1e-3) / (before + 1e-3))).sum(-1)
            return np.asarray(nats / self.spread / NATS_PER_BRIER)
        return (squared_distance(before, truth) - squared_distance(after, truth)) / self.spread

    def _candidates(self, guide: Strategy, sheet: Sheet, asked: Mask, level: int) -> Ints:
        """The questions to try in each state: mostly the guide's favourites, but any at times."""
        agenda = self.encoding.agenda
        values = guide.values(agenda, sheet, asked, level)
        allowed = agenda.allowed(asked, sheet.gaps)
        luck = self._luck(np.where(allowed, values, -np.inf), CANDIDATE_FOCUS)
        return np.argsort(np.where(allowed, -luck, np.inf), axis=1)[:, :CANDIDATES]

    def _luck(self, values: Floats, focus: float) -> Floats:
        """Random keys that put a question first with odds that fall as a power of its rank."""
        odds = np.empty(values.shape, np.float32)
        by_rank = np.arange(2, values.shape[1] + 2, dtype=np.float32) ** -focus
        np.put_along_axis(odds, np.argsort(-values, axis=1), by_rank, axis=1)
        return odds / (self.rng.standard_exponential(odds.shape, np.float32) + 1e-9)

    def _worth(
        self,
        sheet: Sheet,
        targets: Floats,
        asked: Mask,
        tried: Ints,
        later: Sequence[Network],
        predictor: Network,
    ) -> Floats:
        """Eq. 4 for each of the questions tried [rows, candidates]."""
        agenda, predict = self.encoding.agenda, predictor.branching(sheet)
        now = predict(asked[:, None])
        states = asked[:, None] | np.eye(len(agenda), dtype=bool)[tried]
        worth = self.gain(now, predict(states), targets)
        if later:
            going = np.ones(tried.size, bool)
            for level in later[: HORIZON - 1]:
                self._advance(states, going, sheet, level)
            worth = self._haste * worth + (1 - self._haste) * self.gain(
                now, predict(states), targets
            )
        if agenda.costly:
            worth -= (states & ~asked[:, None]) @ agenda.costs
        return worth

    @property
    def _haste(self) -> float:
        if self.encoding.design.stop is not None:
            return HASTE_WITH_STOP
        # Costs already reward a short run, and haste would buy questions that are not worth theirs.
        return 0.0 if self.encoding.agenda.costly else HASTE

    def _advance(self, states: Mask, going: Mask, sheet: Sheet, level: Network) -> None:
        """Adds one level's choice to each state still going. Gaps, being refunded, are passed."""
        agenda = self.encoding.agenda
        values = worth_asking(agenda, level.branching(sheet)(states))
        values = agenda.permitted(values, states, sheet.gaps[:, None]).reshape(-1, len(agenda))
        each, chosen = np.arange(len(values)), values.argmax(axis=1)
        going &= values[each, chosen] > -np.inf
        states.reshape(values.shape)[each, chosen] |= going

    def _fit_level(
        self, start: Network | None, sheet: Sheet, asked: Mask, worth: Floats
    ) -> Network:
        known = worth[~np.isnan(worth)]
        scale = float(known.std()) + 1e-4 if len(known) else 1.0
        fresh = self.network(PLANNER_WIDTH, len(self.encoding.agenda))
        lessons = Lessons(sheet, np.arange(len(sheet)), asked, worth / np.float32(scale))
        start = start.scaled(1 / scale) if start else fresh
        steps = max(40, (EPOCHS if asked.any() else 1) * len(sheet) // BATCH)
        # With costs, worth is weighed against stopping, so its level matters as its order does.
        loss = partial(worth_loss, discount=0.0 if self.encoding.agenda.costly else 0.8)
        steps *= 3 if self.encoding.agenda.costly else 1
        level = fit(start, lessons, loss, steps, self.rng).scaled(scale)
        return level if self.caution is None else level.shifted(-self.caution)

    def _visit(self, strategy: Strategy, count: int, exploring: float) -> tuple[Ints, Transcript]:
        rows = self.pool.draw(self.amount(count, 500), self.rng)
        interviewer = Interviewer(self.encoding, self.target, strategy)
        return rows, interviewer.run(self.pool.sheet[rows], self._jitter(exploring))

    def _jitter(self, exploring: float) -> Callable[[Floats], Floats]:
        """Now and then takes another question than the best, mostly one ranked near it."""
        chance = exploring / np.sqrt(self.encoding.design.budget / 3)

        def jitter(values: Floats) -> Floats:
            rows = np.flatnonzero(self.rng.random(len(values)) < chance)
            values[rows] = np.where(
                values[rows] > -np.inf, self._luck(values[rows], STRAY_FOCUS), -np.inf
            )
            return values

        return jitter

    def _lengths(self, count: int) -> Ints:
        budget = self.encoding.design.budget
        shorter = self.rng.integers(budget + 1, size=count)
        return np.where(self.rng.random(count) < 0.6, budget, shorter)
