"""Compares a candidate with the live model, on runs that neither has learned from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.quantity import Quantity
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.online.replaying import Replayed, replay
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.sampling import FEWEST_RUNS, leads, typical

CandidateKind: TypeAlias = Literal[
    "corrected", "swapped", "signs", "counted", "planned", "table", "first", "reread"
]

FOLDS = 3
NEARLY_ALL = 0.9
ENOUGH_SHOWN = 0.75
"""Of a candidate's people. The rest count against it, since they are scored on fewer answers."""

DOUBTED_RUNS = 10
"""A few squared errors understate their own noise, by about this many over their number."""

MOST_OLDER = 20_000
LEAST_GAIN = 0.002
"""As a share of the loss with no answers. A new version is not worth less."""


@dataclass(frozen=True)
class Candidate:
    """A way to make a model from runs.

    lead: the standard errors by which it must be better.
    partly: whether it may be judged on fewer answers than it asks for, which can only harm it.
    everywhere: whether it asks anew, and is so judged on older runs too, which hold more questions.
    borrow: completes each fold's held-out runs.
    """

    kind: CandidateKind
    fit: Callable[[Runs], QuestionnaireModel]
    lead: float
    partly: bool = False
    everywhere: bool = False
    borrow: Callable[[Runs], Runs] | None = None


@dataclass(frozen=True)
class Comparison:
    """current, candidate: each one's error on `runs` held-out runs, or None if they cannot tell.

    shown: the share of people for whom the runs hold all that the candidate would ask.
    gain: by how much of the loss with no answers it is better.
    loss: the candidate's, as such a share.
    better: whether that is enough to promote it.
    borrowed: whether answers that were not on record were taken from other runs.
    doubtful: whether it led only as far as it might by who happens to be in these runs.
    """

    kind: CandidateKind
    runs: int
    shown: float
    current: float | None = None
    candidate: float | None = None
    gain: float = 0.0
    loss: float = 0.0
    better: bool = False
    borrowed: bool = False
    doubtful: bool = False


def compare(candidate: Candidate, live: Policy, runs: Runs, fresh: Ints) -> Comparison:
    """Cross-validates the candidate. The live model is scored only on the `fresh` runs."""
    judges = fresh
    if candidate.everywhere:
        judges = np.union1d(fresh, np.arange(len(runs))[-MOST_OLDER:])
    ours, theirs, new, order = [], [], [], list(folds(runs, judges))
    for fold in order:
        fitted = Policy(candidate.fit(runs[np.setdiff1d(np.arange(len(runs)), fold)]))
        held = candidate.borrow(runs[fold]) if candidate.borrow else runs[fold]
        new.append(np.isin(fold, fresh))
        ours.append(replay(fitted, held, live, len(judges)))
        theirs.append(of_live(live, held[new[-1]], len(fresh), ours[-1].weights[new[-1]]))
    both, shared = (Replayed.joined(ours), Replayed.joined(theirs)), np.concatenate(new)
    return verdict(candidate, live, runs[np.concatenate(order)[shared]], *both, shared)


def verdict(
    candidate: Candidate,
    live: Policy,
    runs: Runs,
    ours: Replayed,
    theirs: Replayed,
    shared: Mask | slice,
) -> Comparison:
    """`runs` are the live model's, and `shared` says which of the candidate's those are."""
    count, shown = len(ours.weights), min(ours.shown, theirs.shown)
    if theirs.shown < NEARLY_ALL or (ours.shown < ENOUGH_SHOWN and not candidate.partly):
        return Comparison(candidate.kind, count, shown)
    gain = theirs.loss - ours.loss
    errors = runs.target.error(theirs.loss), runs.target.error(ours.loss)
    number = isinstance(runs.target, Quantity)
    noise = _noise(ours, theirs, shared) * (1 + number * DOUBTED_RUNS / count)
    better = gain > max(candidate.lead * noise, LEAST_GAIN)
    doubtful = False
    if better and live.trained and not number:
        # Only runs that hold the questions of both models compare them person by person.
        weights = np.where(theirs.finished > 0, 1 if candidate.partly else ours.finished[shared], 0)
        arrays = ours.outputs[shared], theirs.outputs, runs.truth, weights
        # One that need only not lose is doubted only where it seems to.
        doubtful = max(leads(live.model.target, *arrays, runs.reported)) <= (candidate.lead or -1)
        if np.count_nonzero(weights) < FEWEST_RUNS:
            doubtful &= not typical(live.model.target, runs.truth, runs.reported)
    marks = better and not doubtful, candidate.borrow is not None, doubtful
    return Comparison(candidate.kind, count, shown, *errors, gain, ours.loss, *marks)


def _noise(ours: Replayed, theirs: Replayed, shared: Mask | slice) -> float:
    """The gain's standard error. A few runs that stand for many may all have been lucky."""
    influences, weights = ours.influences / len(ours.weights), ours.weights / len(ours.weights)
    influences[shared] -= theirs.influences / len(theirs.weights)
    weights[shared] -= theirs.weights / len(theirs.weights)
    spread = np.sqrt(np.mean(theirs.influences**2 / theirs.weights.clip(1e-9)))
    return float(max(np.linalg.norm(influences), spread * np.linalg.norm(weights)))


def folds(runs: Runs, among: Ints) -> Iterator[Ints]:
    """Spread evenly over the outcomes."""
    order = among[np.lexsort(np.nan_to_num(runs.truth[among]).T[::-1])]
    return (order[at::FOLDS] for at in range(min(FOLDS, len(order))))


def of_live(live: Policy, runs: Runs, people: int, weights: Floats | None = None) -> Replayed:
    """A model that predicts nothing is scored as if it told everyone the usual outcome.

    That needs no answers, so it can be done on just the runs that a rival's `weights` rest on.
    """
    if live.trained:
        return replay(live, runs, live, people)
    usual = runs.target.expecting(np.nan_to_num(np.nanmean(runs.truth, axis=0)))
    outputs = np.broadcast_to(usual, runs.truth.shape)
    weights = np.ones(len(runs)) if weights is None else weights
    losses = weights * runs.target.losses(outputs, runs.truth)
    return Replayed(weights, losses, weights, outputs, runs.turns < 0)
