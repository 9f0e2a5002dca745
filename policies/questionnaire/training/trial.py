"""Tries the contenders on rows held out from everything, picks one, and gathers the evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, squared_distance
from askfew.policies.questionnaire.model.encoding import Sheet
from askfew.policies.questionnaire.model.evidence import Evidence, Promise, Route
from askfew.policies.questionnaire.model.interview import Interviewer, Transcript
from askfew.policies.questionnaire.model.strategies import Form, Tree
from askfew.policies.questionnaire.model.targets import Classes, Quantity
from askfew.policies.questionnaire.training.scoring import Z95, lead, metric_for, score

UPSET = 1.5
"""The standard errors by which a rival must lead to be served instead of the adaptive policy."""

CLEAR_GAIN = 0.005
"""The least share of the loss with no answers that is worth a longer or an adaptive form."""

MANY_ROWS = 300
MOST_ROUTES = 200
NOMINAL_LEVELS = (0.5, 0.8, 0.9, 0.95)


@dataclass(frozen=True)
class Trial:
    """One calibrated contender's run. outputs: after 0, 1, ... `budget` questions."""

    interviewer: Interviewer
    transcript: Transcript
    outputs: list[Floats]
    truth: Floats

    def points(self, paid: int = -1) -> Floats:
        return self.interviewer.target.point(self.outputs[paid])

    def losses(self, paid: int = -1) -> Floats:
        return squared_distance(self.points(paid), self.truth)

    def burdens(self, spread: float) -> Floats:
        """Each row's loss, as a share of `spread`, plus what its questions cost."""
        return (
            self.losses() / spread + self.transcript.asked @ self.interviewer.encoding.agenda.costs
        )


def try_out(interviewer: Interviewer, sheet: Sheet, truth: Floats) -> Trial:
    """Runs and calibrates a contender: twice if it stops early, as stopping reads calibration."""
    strategy, design = interviewer.strategy, interviewer.encoding.design
    for _ in range(1 if design.stop is None else 2):
        transcript = interviewer.run(sheet)
        target = interviewer.target.calibrated(strategy.outputs(sheet, transcript.asked), truth)
        interviewer = replace(interviewer, target=target)
    outputs = [strategy.outputs(sheet, transcript.after(paid)) for paid in range(design.budget + 1)]
    return Trial(interviewer, transcript, outputs, truth)


def pick_winner(adaptive: Trial, rivals: Sequence[Trial], spread: float) -> Trial:
    """Few held-out rows make a noisy judge, so a rival has to win clearly."""
    upsets = [
        rival
        for rival in rivals
        if lead(rival.burdens(spread), adaptive.burdens(spread)) > _handicap(rival, adaptive)
    ]
    return min(upsets, key=lambda trial: trial.burdens(spread).mean(), default=adaptive)


def gather_evidence(
    trials: Sequence[Trial], winner: Trial, opinions: Floats, spread: float, training_rows: int
) -> Evidence:
    """`trials` are the adaptive, fixed and tree ones. `opinions` are predicted from all answers."""
    adaptive, fixed, _ = trials
    target, encoding, truth = winner.interviewer.target, winner.interviewer.encoding, winner.truth
    paths, places = winner.transcript.paths()
    questions, ever = encoding.agenda.questions, winner.transcript.asked.any(axis=0)
    used = {name for at in np.flatnonzero(ever) for name in questions[at]}
    return Evidence(
        metric=metric_for(target, truth),
        training_rows=training_rows,
        held_out_rows=len(truth),
        curves={
            trial.interviewer.strategy.kind: tuple(
                score(target, trial.points(paid), truth) for paid in range(len(trial.outputs))
            )
            for trial in trials
        },
        all_answers=score(target, opinions, truth),
        winner=winner.interviewer.strategy.kind,
        adapting_helps=_clearly_less(adaptive.burdens(spread), fixed.burdens(spread), Z95),
        recommended_budget=_enough_questions(winner, spread),
        mean_questions=float(np.mean([len(paths[place]) for place in places])),
        fixed_form=_form_questions(fixed),
        routes=tuple(
            Route(tuple(questions[at] for at in paths[place]), count / len(places))
            for place, count in Counter(places).most_common(MOST_ROUTES)
        ),
        calibration=_promises(winner),
        unused=tuple(name for name in encoding.design.by_name if name not in used),
    )


def _handicap(rival: Trial, adaptive: Trial) -> float:
    """The lead that a rival needs. A tree's probabilities are coarse even where its picks are
    good, so one that is right as often over many rows need only not lose clearly."""
    target, truth = adaptive.interviewer.target, adaptive.truth
    if isinstance(rival.interviewer.strategy, Tree) and metric_for(target, truth) == "accuracy":
        ours, theirs = (score(target, trial.points(), truth).value for trial in (adaptive, rival))
        if len(truth) >= MANY_ROWS and theirs >= ours:
            return -Z95
    return UPSET


def _clearly_less(losses: Floats, rival: Floats, errors: float) -> bool:
    return lead(losses, rival) > errors and float((rival - losses).mean()) > CLEAR_GAIN


def _enough_questions(trial: Trial, spread: float) -> int:
    agenda, budget = trial.interviewer.encoding.agenda, len(trial.outputs) - 1
    least = max(1, int((agenda.required & ~agenda.known).sum()))
    return next(
        paid
        for paid in range(least, budget + 1)
        if not _clearly_less(trial.losses() / spread, trial.losses(paid) / spread, 1.0)
    )


def _form_questions(trial: Trial) -> tuple[tuple[str, ...], ...]:
    form, agenda = trial.interviewer.strategy, trial.interviewer.encoding.agenda
    assert isinstance(form, Form)
    waits = agenda.waits_for.sum(axis=1)
    order = np.lexsort((waits, -agenda.gates_first(form.priorities), ~agenda.required))
    return tuple(agenda.questions[at] for at in order if not agenda.known[at])[: form.length]


def _promises(trial: Trial) -> tuple[Promise, ...]:
    """Calibrates on each half of the rows and checks on the other, so the check is a real one."""
    target, outputs, truth = trial.interviewer.target, trial.outputs[-1], trial.truth
    even = np.arange(len(truth)) % 2 == 0
    if isinstance(target, Quantity):
        return tuple(
            Promise(level, _coverage(target, outputs, truth, level), len(truth))
            for level in NOMINAL_LEVELS
        )
    points = np.empty_like(outputs)
    for half in (even, ~even):
        fitted: Classes = target.calibrated(outputs[~half], truth[~half])
        points[half] = fitted.point(outputs[half])
    stated, right = points.max(axis=1), points.argmax(axis=1) == truth.argmax(axis=1)
    bins = np.array_split(np.argsort(stated, kind="stable"), np.clip(len(truth) // 30, 1, 10))
    return tuple(Promise(float(stated[b].mean()), float(right[b].mean()), len(b)) for b in bins)


def _coverage(target: Quantity, outputs: Floats, truth: Floats, level: float) -> float:
    even, covered = np.arange(len(truth)) % 2 == 0, 0
    errors = np.abs(truth[:, 0] - outputs[:, 0]) * target.scale
    for half in (even, ~even):
        fitted = target.calibrated(outputs[~half], truth[~half], level)
        covered += int((errors[half] <= fitted.margin(outputs[half])).sum())
    return covered / len(truth)
