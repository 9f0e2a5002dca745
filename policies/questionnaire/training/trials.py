"""Runs contenders on held-out rows, where no row is scored on a choice that it made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.selection import QuestionSelector, Trajectories
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.significance import lead
from askfew.policies.questionnaire.training.training_set import TrainingSet

PARTS = 5


@dataclass(frozen=True)
class Tested:
    """What held-out rows got from a calibrated model.

    outputs: after 0, 1, ... `budget` questions, with the calibration applied [levels, rows, ...].
    picks, sure: the final class, or -1 for a number, and whether it was sure [rows, outcomes].
    costs: what each row's questions cost.
    """

    outputs: Floats
    turns: Ints
    levels: Ints
    picks: Ints
    sure: Mask
    costs: Floats

    @property
    def trajectories(self) -> Trajectories:
        return Trajectories(self.turns, self.levels)


@dataclass(frozen=True)
class Trial:
    """One contender, fitted anew for each fold, on the rows that the folds held out.

    folds: each fold's selector, and the count of its rows.
    """

    folds: Sequence[tuple[QuestionSelector, int]]
    rows: TrainingSet

    @cached_property
    def target(self) -> Target:
        """Calibrated on all the rows, for serving."""
        return self._calibrated(np.ones(len(self.rows), bool))

    @cached_property
    def tested(self) -> Tested:
        """Each part of the rows is calibrated on the other parts."""
        return _merged([self._judged_by(~part)[1] for part in parts(self.rows)])

    def losses(self, judges: Mask) -> Floats:
        """What these rows choose a contender by. No other row has a say, even in calibration."""
        return self._judged_by(judges)[0]

    def _judged_by(self, judges: Mask) -> tuple[Floats, Tested]:
        """The judges' losses, and what the other rows get from the judges' calibration."""
        if (key := judges.tobytes()) not in self._judgements:
            tested, rows = self._test(self._calibrated(judges)), self.rows
            losses = rows.target.judged_losses(tested.outputs[-1, judges], rows.truth[judges])
            self._judgements[key] = losses + tested.costs[judges], _only(tested, ~judges)
        return self._judgements[key]

    @cached_property
    def _judgements(self) -> dict[bytes, tuple[Floats, Tested]]:
        return {}

    @cached_property
    def _runs(self) -> tuple[Trajectories, Floats, Mask]:
        """The full runs, and after each level their outputs and whether they may stop there."""
        turns, levels, outputs, may_stop, start = [], [], [], [], 0
        for selector, count in self.folds:
            encoded = self.rows[start : start + count].encoded(selector.encoding)
            run, bank = replace(selector, ends_when_sure=False).run(encoded), selector.encoding.bank
            states = np.stack([run.after(paid) for paid in range(bank.budget + 1)])
            owed = (run.asked & bank.required & ~states).any(axis=2)
            outputs.append(np.stack([selector.strategy.outputs(encoded, s) for s in states]))
            may_stop.append(encoded.informed(states) & ~owed)
            turns.append(run.turns)
            levels.append(run.levels)
            start += count
        runs = Trajectories(np.vstack(turns), np.vstack(levels))
        return runs, np.concatenate(outputs, axis=1), np.hstack(may_stop)

    def _ends(self, target: Target) -> Ints:
        """How many questions each row pays for."""
        (_, outputs, may_stop), design = self._runs, self.rows.design
        ends, going = np.full(len(self.rows), design.budget), np.arange(len(self.rows))
        for paid in range(design.budget if design.stop is not None else 0):
            stops = target.sure(outputs[paid, going], design.stop) & may_stop[paid, going]
            ends[going[stops]], going = paid, going[~stops]
        return ends

    def _calibrated(self, some: Mask) -> Target:
        """Twice if runs stop early, since stopping reads the calibration."""
        target, outputs = self.rows.target, self._runs[1]
        for _ in range(1 if self.rows.design.stop is None else 2):
            final = outputs[self._ends(target)[some], np.flatnonzero(some)]
            target = self.rows.target.calibrated(final, self.rows.truth[some])
        return target

    def _test(self, target: Target) -> Tested:
        (runs, outputs, _), ends = self._runs, self._ends(target)
        outputs = outputs[np.minimum(np.arange(len(outputs))[:, None], ends), np.arange(len(ends))]
        runs, final = runs.ended(ends), list(split(target, outputs[-1]))
        none, bank = np.full(len(ends), -1), self.folds[0][0].encoding.bank
        costs = bank.costs + tuning.QUESTION_COST * bank.stops_early * ~bank.known
        return Tested(
            target.rescaled(outputs),
            runs.turns,
            runs.levels,
            np.column_stack([p.picks(own) if isinstance(p, Classes) else none for p, own in final]),
            np.column_stack([part.sure(own, self.rows.design.stop) for part, own in final]),
            runs.asked @ costs,
        )


def parts(rows: TrainingSet) -> Iterator[Mask]:
    places = np.arange(len(rows)) % PARTS
    return (places == at for at in range(min(PARTS, len(rows))))


def pick_winner(trials: Sequence[Trial], judges: Mask) -> Trial:
    """The first trial, unless these rows show that another is better."""
    if len(trials) == 1:
        return trials[0]
    ours, *others = losses = [trial.losses(judges) for trial in trials]
    upsets = [at for at, theirs in enumerate(others, 1) if lead(theirs, ours) > tuning.UPSET]
    return trials[min(upsets, key=lambda at: losses[at].mean(), default=0)]


def best_of(trials: Sequence[Trial]) -> Tested:
    """Each part of the rows gets the contender that the other parts pick."""
    return _merged(
        [_only(pick_winner(trials, ~part).tested, part) for part in parts(trials[0].rows)]
    )


def _only(tested: Tested, some: Mask | Ints) -> Tested:
    outputs, *others = vars(tested).values()
    return Tested(outputs[:, some], *(array[some] for array in others))


def _merged(by_part: Sequence[Tested]) -> Tested:
    """With the rows back in their order."""
    outputs, *others = zip(*(vars(tested).values() for tested in by_part), strict=True)
    joined = Tested(np.concatenate(outputs, axis=1), *map(np.concatenate, others))
    dealt = np.argsort(np.arange(len(joined.costs)) % PARTS, kind="stable")
    return _only(joined, np.argsort(dealt))
