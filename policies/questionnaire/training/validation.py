"""Runs the contenders on rows held out from everything, picks one, and gathers the evidence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, squared_distance
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.metrics import Z95
from askfew.policies.questionnaire.model.selection import QuestionSelector, Trajectories
from askfew.policies.questionnaire.model.strategies import Form, Tree
from askfew.policies.questionnaire.training.evidence import Evidence, QuestionPath
from askfew.policies.questionnaire.training.significance import lead

UPSET = 1.5
"""The standard errors by which a rival must lead to be served instead of the adaptive policy."""

CLEAR_GAIN = 0.005
"""The least share of the loss with no answers that is worth a longer or an adaptive form."""

MANY_ROWS = 300
MOST_ROUTES = 200


@dataclass(frozen=True)
class HeldOutResult:
    """One calibrated contender's run. outputs: after 0, 1, ... `budget` questions."""

    selector: QuestionSelector
    trajectories: Trajectories
    outputs: list[Floats]
    truth: Floats

    def points(self, paid: int = -1) -> Floats:
        return self.selector.target.point(self.outputs[paid])

    def losses(self, paid: int = -1) -> Floats:
        return squared_distance(self.points(paid), self.truth)

    def penalised_losses(self, spread: float) -> Floats:
        """Each row's loss, as a share of `spread`, plus what its questions cost."""
        return self.losses() / spread + self.trajectories.asked @ self.selector.encoding.bank.costs


def validate(selector: QuestionSelector, encoded: EncodedRows, truth: Floats) -> HeldOutResult:
    """Runs and calibrates a contender: twice if it stops early, as stopping reads calibration."""
    strategy, design = selector.strategy, selector.encoding.design
    for _ in range(1 if design.stop is None else 2):
        trajectories = selector.run(encoded)
        target = selector.target.calibrated(strategy.outputs(encoded, trajectories.asked), truth)
        selector = replace(selector, target=target)
    outputs = [
        strategy.outputs(encoded, trajectories.after(paid)) for paid in range(design.budget + 1)
    ]
    return HeldOutResult(selector, trajectories, outputs, truth)


def pick_winner(
    adaptive: HeldOutResult, rivals: Sequence[HeldOutResult], spread: float
) -> HeldOutResult:
    """Few held-out rows make a noisy judge, so a rival has to win clearly."""
    upsets = [
        rival
        for rival in rivals
        if lead(rival.penalised_losses(spread), adaptive.penalised_losses(spread))
        > _handicap(rival, adaptive)
    ]
    return min(upsets, key=lambda result: result.penalised_losses(spread).mean(), default=adaptive)


def gather_evidence(
    results: Sequence[HeldOutResult],
    winner: HeldOutResult,
    teacher_labels: Floats,
    spread: float,
    training_rows: int,
) -> Evidence:
    """`results` are the adaptive, fixed and tree ones. The teacher saw all answers."""
    adaptive, fixed, _ = results
    target, encoding, truth = winner.selector.target, winner.selector.encoding, winner.truth
    paths, places = winner.trajectories.paths()
    questions, ever = encoding.bank.questions, winner.trajectories.asked.any(axis=0)
    used = {name for at in np.flatnonzero(ever) for name in questions[at]}
    return Evidence(
        metric=target.metric(truth),
        training_rows=training_rows,
        held_out_rows=len(truth),
        curves={
            result.selector.strategy.kind: tuple(
                target.score(result.points(paid), truth) for paid in range(len(result.outputs))
            )
            for result in results
        },
        all_answers=target.score(teacher_labels, truth),
        winner=winner.selector.strategy.kind,
        adapting_helps=_clearly_less(
            adaptive.penalised_losses(spread), fixed.penalised_losses(spread), Z95
        ),
        recommended_budget=_enough_questions(winner, spread),
        mean_questions=float(np.mean([len(paths[place]) for place in places])),
        fixed_form=_form_questions(fixed),
        routes=tuple(
            QuestionPath(tuple(questions[at] for at in paths[place]), count / len(places))
            for place, count in Counter(places).most_common(MOST_ROUTES)
        ),
        calibration=target.calibration(winner.outputs[-1], truth),
        unused=tuple(name for name in encoding.design.by_name if name not in used),
    )


def _handicap(rival: HeldOutResult, adaptive: HeldOutResult) -> float:
    """The lead that a rival needs. A tree's probabilities are coarse even where its picks are
    good, so one that is right as often over many rows need only not lose clearly."""
    target, truth = adaptive.selector.target, adaptive.truth
    if isinstance(rival.selector.strategy, Tree) and target.metric(truth) == "accuracy":
        ours, theirs = (target.score(result.points(), truth).value for result in (adaptive, rival))
        if len(truth) >= MANY_ROWS and theirs >= ours:
            return -Z95
    return UPSET


def _clearly_less(losses: Floats, rival: Floats, errors: float) -> bool:
    return lead(losses, rival) > errors and float((rival - losses).mean()) > CLEAR_GAIN


def _enough_questions(result: HeldOutResult, spread: float) -> int:
    bank, budget = result.selector.encoding.bank, len(result.outputs) - 1
    least = max(1, int((bank.required & ~bank.known).sum()))
    return next(
        paid
        for paid in range(least, budget + 1)
        if not _clearly_less(result.losses() / spread, result.losses(paid) / spread, 1.0)
    )


def _form_questions(result: HeldOutResult) -> tuple[tuple[str, ...], ...]:
    form, bank = result.selector.strategy, result.selector.encoding.bank
    assert isinstance(form, Form)
    waits = bank.waits_for.sum(axis=1)
    order = np.lexsort((waits, -bank.gates_first(form.priorities), ~bank.required))
    return tuple(bank.questions[at] for at in order if not bank.known[at])[: form.length]
