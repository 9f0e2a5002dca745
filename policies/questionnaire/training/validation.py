"""Turns the trials into evidence."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.metrics import Score
from askfew.policies.questionnaire.model.question_bank import QuestionBank
from askfew.policies.questionnaire.model.several import Several
from askfew.policies.questionnaire.model.strategies import Form, LinearForm, StrategyKind
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.training.evidence import (
    Evidence,
    QuestionPath,
    ScoredRows,
    Verdict,
)
from askfew.policies.questionnaire.training.significance import FEWEST_CASES, verdict
from askfew.policies.questionnaire.training.training_set import TrainingSet
from askfew.policies.questionnaire.training.trials import Tested

MOST_ROUTES = 200


@dataclass(frozen=True)
class Findings:
    """All that was measured on the held-out `rows`, which lie at `places` in the table.

    taught: the teacher's labels, from all the answers.
    """

    rows: TrainingSet
    places: Ints
    training_rows: int
    folds: int
    bank: QuestionBank
    contenders: Mapping[StrategyKind, Tested]
    served: Tested
    exploring: Tested
    taught: Floats
    winner: StrategyKind
    form: Form | LinearForm


@dataclass(frozen=True)
class _View:
    """One outcome, or all together: its target, its columns of the outputs and the rows with it."""

    target: Target
    columns: slice
    rows: Mask
    place: int | None

    def of(self, array: Floats) -> Floats:
        return array[..., self.rows, self.columns]


def gather_evidence(found: Findings) -> Evidence:
    target, truth = found.rows.target, found.rows.truth
    everyone = np.ones(len(truth), bool)
    if not isinstance(target, Several):
        return _evidence(found, _View(target, slice(None), everyone, 0))
    parts, start = {}, 0
    for place, (name, part) in enumerate(target.by_name.items()):
        view = _View(part, slice(start, start + part.outputs), ~np.isnan(truth[:, start]), place)
        parts[name], start = _evidence(found, view), start + part.outputs
    return replace(_evidence(found, _View(target, slice(None), everyone, None)), parts=parts)


def _evidence(found: Findings, view: _View) -> Evidence:
    target, truth, served = view.target, view.of(found.rows.truth), found.served
    outputs, bank = view.of(served.outputs), found.bank
    blind = np.broadcast_to(target.expecting(np.nanmean(truth, axis=0)), truth.shape)
    losses = [_losses(target, level, truth) for level in outputs]
    taught = target.expecting(view.of(found.taught))
    exploring, steady = (
        view.of(tested.outputs[-1]) for tested in (found.exploring, found.contenders[found.winner])
    )
    paths, places = served.trajectories.paths()
    ever = served.trajectories.asked.any(axis=0)
    used = {name for at in np.flatnonzero(ever) for name in bank.questions[at]}

    def curve(tested: Tested) -> tuple[Score, ...]:
        return tuple(target.score(level, truth) for level in view.of(tested.outputs))

    def judged(tested: Tested) -> Floats:
        return target.judged_losses(view.of(tested.outputs[-1]), truth) + tested.costs[view.rows]

    def better(losses: Floats, rival: Floats) -> Verdict:
        few = isinstance(target, Classes) and len(truth) - truth.sum(axis=0).max() < FEWEST_CASES
        return "cannot tell" if few else verdict(losses, rival)

    least = max(1, int((bank.required & ~bank.known).sum()))
    longest = max(least, min(bank.budget, int((~bank.known).sum())))
    return Evidence(
        metric=target.metric(truth),
        training_rows=found.training_rows,
        held_out_rows=len(truth),
        folds=found.folds,
        curves={kind: curve(tested) for kind, tested in found.contenders.items()},
        served=curve(served),
        blind=target.score(blind, truth),
        all_answers=target.score(taught, truth),
        winner=found.winner,
        informative=better(losses[-1], _losses(target, blind, truth)),
        asking=better(losses[-1], losses[0]),
        adapting=better(judged(found.contenders["adaptive"]), judged(found.contenders["fixed"])),
        recommended_budget=next(
            (paid for paid in range(least, longest) if better(losses[-1], losses[paid]) == "no"),
            longest,
        ),
        last_question=better(losses[-1], losses[longest - 1]),
        more_answers=better(_losses(target, taught, truth), losses[-1]),
        mean_questions=float(np.mean([len(paths[place]) for place in places])),
        fixed_form=_form_questions(found.form, bank),
        routes=tuple(
            QuestionPath(tuple(bank.questions[at] for at in paths[place]), count / len(places))
            for place, count in Counter(places).most_common(MOST_ROUTES)
        ),
        calibration=() if isinstance(target, Several) else target.calibration(outputs[-1], truth),
        unused=tuple(name for name in found.rows.design.by_name if name not in used),
        scored=_scored(found, view),
        exploring=target.score(exploring, truth),
        exploring_costs=better(_losses(target, steady, truth), _losses(target, exploring, truth)),
    )


def _losses(target: Target, outputs: Floats, truth: Floats) -> Floats:
    """What verdicts weigh: each row's loss, as a share of the mean loss with no answers.

    For a risk that is the log loss. The rarer the cases, the less of the Brier score even a good
    ranking removes, so that it would pass for no gain at all.
    """
    if isinstance(target, Several):
        return np.asarray(np.nanmean([_losses(*part) for part in target.split(outputs, truth)], 0))
    if not isinstance(target, Classes) or not target.cases.any():
        return target.losses(outputs, truth)
    rates = np.array(target.base_rates)
    nats = -np.log((truth * target.expected(outputs)).sum(axis=1) + rates.min() / 100)
    return np.asarray(nats / -(rates @ np.log(rates)))


def _scored(found: Findings, view: _View) -> ScoredRows:
    picks, sure = found.served.picks[view.rows], found.served.sure[view.rows]
    return ScoredRows(
        found.places[view.rows],
        view.target,
        view.of(found.served.outputs[-1]),
        view.of(found.rows.truth),
        picks[:, view.place] if isinstance(view.target, Classes) else None,
        np.asarray(sure.all(axis=1)) if view.place is None else sure[:, view.place],
    )


def _form_questions(form: Form | LinearForm, bank: QuestionBank) -> tuple[tuple[str, ...], ...]:
    waits = bank.waits_for.sum(axis=1)
    order = np.lexsort((waits, -bank.gates_first(form.priorities), ~bank.required))
    return tuple(bank.questions[at] for at in order if not bank.known[at])[: form.length]
