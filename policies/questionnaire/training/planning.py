"""Algorithm 1: learns the worth of each question backwards, from the last level to the first.

It departs from the paper in its targets. The paper backs up the next level's best estimate, which
is biased upward. Here the target is the loss really removed by asking the question and then
following the later levels, and it is worked out for several questions from the same state.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.selection import QuestionSelector, Trajectories
from askfew.policies.questionnaire.model.strategies import Adaptive, Form, Strategy
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.fitting import (
    BATCH,
    DECAY,
    Examples,
    fit,
    prediction_loss,
    worth_loss,
)
from askfew.policies.questionnaire.training.pool import Pool

ROLLOUT_ROWS = 400


@dataclass(frozen=True)
class Planner:
    """Fits a questionnaire's networks to a pool of rows.

    weights: how promising each question looks.
    caution: what is taken off each question's estimated worth.
    """

    encoding: Encoding
    target: Target
    pool: Pool
    weights: Floats
    effort: float
    rng: np.random.Generator
    caution: Floats | float = 0.0

    def anchored(self, form: Form, rows: int) -> "Planner":
        """A planner that leaves this form only for more gain than so many rows could invent."""
        spare = np.argsort(np.argsort(form.priorities)) < len(form.priorities) - form.length
        return replace(self, caution=spare * (tuning.CAUTION / rows))

    def amount(self, usual: int, least: int = 20) -> int:
        return max(least, round(usual * self.effort))

    def network(self, width: int, outputs: int) -> Network:
        return Network.initial([len(self.encoding.features), width, width, outputs], self.rng)

    def fit_predictor(
        self, predictor: Network, examples: Examples, steps: int, rate: float, decay: float = DECAY
    ) -> Network:
        loss = partial(prediction_loss, target=self.target)
        return fit(predictor, examples, loss, self.amount(steps, 40), self.rng, rate, decay)

    def random_states(self, count: int) -> Examples:
        """Random sets of questions, mostly promising ones and mostly as many as the budget."""
        rows, bank = self.pool.draw(self.amount(count, count // 60), self.rng), self.encoding.bank
        promising = self.rng.random((len(rows), 1)) >= tuning.ANY_QUESTIONS
        luck = promising * np.log(self.weights) + self.rng.gumbel(size=(len(rows), len(bank)))
        ranks = np.argsort(np.argsort(np.where(bank.known, np.inf, -luck), axis=1), axis=1)
        # Answers filled in beforehand can outnumber the budget.
        extra = self.rng.integers(len(bank), size=len(rows)) * (self.rng.random(len(rows)) < 0.1)
        asked = (ranks < (self._lengths(len(rows)) + extra)[:, None]) | bank.known
        asked &= ~self.pool.encoded.ruled_out[rows]
        return Examples(self.pool.encoded, rows, asked, self.pool.targets[rows])

    def visited_states(self, strategy: Strategy, count: int, exploring: float) -> Examples:
        """States along the strategy's own paths, with a share of rows that stray from them."""
        rows, trajectories = self._visit(strategy, count // 2, exploring)
        asked = np.vstack([trajectories.after(self._lengths(len(rows))) for _ in range(2)])
        # With no others, a predictor forgets what answers off these paths mean.
        others = self.random_states(round(tuning.OFF_PATH * count))
        rows, asked = np.concatenate([rows, rows, others.rows]), np.vstack([asked, others.asked])
        return Examples(self.pool.encoded, rows, asked, self.pool.targets[rows])

    def plan(self, guides: Sequence[Strategy], predictor: Network, states: int) -> Adaptive:
        """One backward pass over the levels, on states near the guides' paths."""
        states = round(states * np.clip(3 / self.encoding.design.budget, 0.4, 1) / len(guides))
        visits = [self._visit(guide, states, tuning.EXPLORING) for guide in guides]
        rows = np.concatenate([rows for rows, _ in visits])
        encoded, targets = self.pool.encoded[rows], self.pool.targets[rows]
        levels: list[Network] = []
        for level in reversed(range(self.encoding.design.budget)):
            asked = np.vstack([paths.after(level) for _, paths in visits]) & ~encoded.gaps
            tried = self._candidates(guides, encoded, asked, level)
            worth = np.full(asked.shape, np.nan, np.float32)
            for at in range(0, len(rows), ROLLOUT_ROWS):
                part = slice(at, at + ROLLOUT_ROWS)
                found = self._worth(
                    encoded[part], targets[part], asked[part], tried[part], levels, predictor
                )
                np.put_along_axis(worth[part], tried[part], found, axis=1)
            worth[~self.encoding.bank.allowed(asked, encoded.gaps)] = np.nan
            start = guides[0].levels[level] if isinstance(guides[0], Adaptive) else None
            levels.insert(0, self._fit_level(start, encoded, asked, worth))
        return Adaptive(tuple(levels), predictor)

    def gain(self, before: Floats, after: Floats, targets: Floats) -> Floats:
        """The share of the loss removed between two outputs [rows, states, outputs].

        Where a row's outcome is unknown, the later prediction stands in for it.
        """
        target, truth = self.target, targets[:, None]
        if np.isnan(truth).any():
            truth = np.where(np.isnan(truth), target.expected(after), truth)
        return target.planning_losses(before, truth) - target.planning_losses(after, truth)

    def _candidates(
        self, guides: Sequence[Strategy], encoded: EncodedRows, asked: Mask, level: int
    ) -> Ints:
        """The questions to try in each state: mostly the guides' favourites, but any at times."""
        bank = self.encoding.bank
        allowed = bank.allowed(asked, encoded.gaps)
        values = (np.where(allowed, g.values(bank, encoded, asked, level), -np.inf) for g in guides)
        luck = np.max([self._luck(each, tuning.CANDIDATE_FOCUS) for each in values], axis=0)
        return np.argsort(np.where(allowed, -luck, np.inf), axis=1)[:, : tuning.CANDIDATES]

    def _luck(self, values: Floats, focus: float) -> Floats:
        """Random keys that put a question first with odds that fall as a power of its rank."""
        odds = np.empty(values.shape, np.float32)
        by_rank = np.arange(2, values.shape[1] + 2, dtype=np.float32) ** -focus
        np.put_along_axis(odds, np.argsort(-values, axis=1), by_rank, axis=1)
        return odds / (self.rng.standard_exponential(odds.shape, np.float32) + 1e-9)

    def _worth(
        self,
        encoded: EncodedRows,
        targets: Floats,
        asked: Mask,
        tried: Ints,
        later: Sequence[Network],
        predictor: Network,
    ) -> Floats:
        """Eq. 4 for each of the questions tried [rows, candidates]."""
        bank, predict = self.encoding.bank, predictor.branching(encoded)
        now = predict(asked[:, None])
        states = asked[:, None] | np.eye(len(bank), dtype=bool)[tried]
        worth = self.gain(now, predict(states), targets)
        if later:
            going = np.ones(tried.size, bool)
            for level in later[: tuning.HORIZON - 1]:
                self._advance(states, going, encoded, level)
            worth = self._haste * worth + (1 - self._haste) * self.gain(
                now, predict(states), targets
            )
        if bank.costly:
            worth -= (states & ~asked[:, None]) @ bank.costs
        return worth

    @property
    def _haste(self) -> float:
        if self.encoding.design.stop is not None:
            return tuning.HASTE_WITH_STOP
        # Costs already reward a short run, and haste would buy questions that are not worth theirs.
        return 0.0 if self.encoding.bank.costly else tuning.HASTE

    def _advance(self, states: Mask, going: Mask, encoded: EncodedRows, level: Network) -> None:
        """Adds one level's choice to each state still going. Gaps, being refunded, are passed."""
        bank = self.encoding.bank
        values = bank.worth_asking(level.branching(encoded)(states))
        values = bank.permitted(values, states, encoded.gaps[:, None]).reshape(-1, len(bank))
        each, chosen = np.arange(len(values)), values.argmax(axis=1)
        going &= values[each, chosen] > -np.inf
        states.reshape(values.shape)[each, chosen] |= going

    def _fit_level(
        self, start: Network | None, encoded: EncodedRows, asked: Mask, worth: Floats
    ) -> Network:
        known = worth[~np.isnan(worth)]
        scale = float(known.std()) + 1e-4 if len(known) else 1.0
        fresh = self.network(tuning.LEVEL_WIDTH, len(self.encoding.bank)).scaled(0)
        examples = Examples(encoded, np.arange(len(encoded)), asked, worth / np.float32(scale))
        start = start.scaled(1 / scale) if start else fresh
        steps = max(40, (tuning.EPOCHS if asked.any() else 1) * len(encoded) // BATCH)
        # With costs, worth is weighed against stopping, so its level matters as its order does.
        loss = partial(worth_loss, discount=0.0 if self.encoding.bank.costly else 0.8)
        steps *= 3 if self.encoding.bank.costly else 1
        level = fit(start, examples, loss, steps, self.rng, decay=tuning.LEVEL_DECAY).scaled(scale)
        tries = (~np.isnan(worth)).sum(axis=0)
        return level.shifted(-self.caution - tuning.DOUBT * scale / np.sqrt(tries + 0.1))

    def _visit(self, strategy: Strategy, count: int, exploring: float) -> tuple[Ints, Trajectories]:
        rows = self.pool.draw(self.amount(count, 500), self.rng)
        selector = QuestionSelector(self.encoding, self.target, strategy)
        encoded = self.pool.encoded[rows]
        return rows, selector.run(encoded, self._jitter(exploring), self._volunteered(encoded))

    def _volunteered(self, encoded: EncodedRows) -> Mask:
        """Some people give a few answers before they are asked, mostly to questions that matter."""
        odds = np.minimum(tuning.VOLUNTEERED * self.weights / self.weights.sum(), 0.5)
        talkative = self.rng.random((len(encoded), 1)) < tuning.VOLUNTEERING_ROWS
        return np.asarray(talkative & (self.rng.random(encoded.gaps.shape) < odds) & ~encoded.gaps)

    def _jitter(self, exploring: float) -> Callable[[Floats], Floats]:
        """Now and then takes another question than the best, mostly one ranked near it."""
        chance = exploring / np.sqrt(self.encoding.design.budget / 3)

        def jitter(values: Floats) -> Floats:
            rows = np.flatnonzero(self.rng.random(len(values)) < chance)
            values[rows] = np.where(
                values[rows] > -np.inf, self._luck(values[rows], tuning.STRAY_FOCUS), -np.inf
            )
            return values

        return jitter

    def _lengths(self, count: int) -> Ints:
        budget = self.encoding.design.budget
        shorter = self.rng.integers(budget + 1, size=count)
        return np.where(self.rng.random(count) < 0.6, budget, shorter)
