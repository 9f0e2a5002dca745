"""Retraining: makes candidates from the runs, and promotes one only if it is shown to be better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from msgspec import structs

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Table
from askfew.policies.questionnaire.model.arrays import Ints
from askfew.policies.questionnaire.model.explorers import VisitCounts
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel, RunsLearned
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.online.borrowing import from_the_same_class
from askfew.policies.questionnaire.online.corrected import Correction, correct
from askfew.policies.questionnaire.online.counted import as_asked, count
from askfew.policies.questionnaire.online.edits import Edits
from askfew.policies.questionnaire.online.from_table import FullTable
from askfew.policies.questionnaire.online.judging import (
    NEARLY_ALL,
    Candidate,
    CandidateKind,
    Comparison,
    compare,
    of_live,
)
from askfew.policies.questionnaire.online.planned import ONE_IN, plan
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.online.reread import reread
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.sampling import FEWEST_RUNS, learnable
from askfew.policies.questionnaire.online.signs import from_signs
from askfew.policies.questionnaire.online.starting_point import StartingPoint
from askfew.policies.questionnaire.online.swapped import swap
from askfew.policies.questionnaire.online.thresholds import with_threshold
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.outcomes import Outcomes

__all__ = ["Comparison", "Edits", "LabelledRun", "Retrained", "retrain"]

FEWEST_TO_PLAN = 100
MOST_SETS = 5_000
TRIED_ANSWERS = 200
"""An added question is explored more than the others until so many runs hold its answer."""

RUN_IN = 1_000
MOST_REGRET = 0.3
"""A model that began with nothing explores more: this share of its loss, falling as runs grow."""

FIRST_LEAD, CLEAR = 1.0, 2.0
"""The leads, in standard errors, that a first model and any later one need."""


@dataclass(frozen=True)
class Retrained:
    """policy: what to serve from now on, or None to keep the live model.

    winner: the candidate that it is. With none, it is the live model under the edits.
    runs: how many were learned from. fresh: those that the live model had not seen.
    outdated: how many were left out, since outcomes changed after them.
    stale: whether the table was left out, since the runs contradict it.
    scarce: whether the runs or the table hold too little of an outcome to learn it anew.
    """

    policy: Policy | None
    winner: CandidateKind | None
    comparisons: tuple[Comparison, ...]
    metric: str
    runs: int
    fresh: int
    outdated: int
    stale: bool
    scarce: bool

    @property
    def untried(self) -> tuple[str, ...]:
        """The added questions that exploring will try."""
        return (
            self.policy.model.learned.untried if self.policy and self.policy.model.learned else ()
        )

    @property
    def unused_signs(self) -> bool:
        model = self.policy.model if self.policy else None
        return bool(model and model.signs and model.learned and not model.learned.on_signs)


def retrain(
    live: Policy,
    records: Sequence[LabelledRun],
    *,
    edits: Edits | None = None,
    table: tuple[Table, Outcomes] | None = None,
    texts: Embedded | None = None,
    reported: float = 1.0,
    seed: int = 0,
    effort: float = 1.0,
) -> Retrained:
    """The records come oldest first. `edits` are applied whether or not a candidate wins.

    `texts` are those of the table's rows. `reported` is the share of all finished runs that the
    records are.
    """
    rng = np.random.default_rng(seed)
    with one_thread():
        edits = edits or Edits.none(live)
        start = StartingPoint.of(live, edits, records, table, reported, rng, texts)
        return _best(start, seed, effort, rng)


def _best(start: StartingPoint, seed: int, effort: float, rng: np.random.Generator) -> Retrained:
    runs = start.runs
    if len(runs) < FEWEST_RUNS and not (start.edited or start.table):
        raise UserError(
            f"{len(runs)} finished runs have a true outcome: too few to learn from and to judge "
            f"by. Retrain once there are more, and at least {FEWEST_RUNS}."
        )
    enough = len(start.fresh) >= FEWEST_RUNS
    scarce = enough and not all(learnable(runs.target, runs.truth))
    tried: list[tuple[Comparison, Candidate, Runs]] = []
    for candidate in _Candidates(start, effort, rng) if enough else ():
        tried.append((compare(candidate, start.policy, runs, start.fresh), candidate, runs))
    stale = bool(start.table and enough and _stale(start, start.table))
    if (
        start.table
        and start.policy.trained
        and not all(learnable(runs.target, start.table.rows.truth))
    ):
        scarce = True
    elif start.table and not stale:
        fit = partial(start.table.fit, seed=seed, effort=effort)
        candidate = Candidate("table", fit, 0 if start.edited else CLEAR)
        tried.append((start.table.compare(candidate, start.policy), candidate, start.table.rows))
    if enough and not (scarce or start.policy.trained or any(each[0].better for each in tried)):
        tried.append(_first_model(start, rng))
    better = [each for each in tried if each[0].better]
    won, model = None, start.model if start.edited else None
    if better:
        # Borrowed answers can flatter, so a gain on real ones comes first.
        won, candidate, rows = max(better, key=lambda each: (not each[0].borrowed, each[0].gain))
        model = candidate.fit(rows)
        model = with_threshold(model, runs) if rows is runs else model
    return Retrained(
        Policy(_with_history(model, start, won)) if model else None,
        won.kind if won else None,
        tuple(comparison for comparison, _, _ in tried),
        runs.target.error_name,
        len(runs),
        len(start.fresh),
        start.outdated,
        stale,
        scarce,
    )


@dataclass(frozen=True)
class _Candidates:
    """Those that the runs can make and judge."""

    start: StartingPoint
    effort: float
    rng: np.random.Generator

    def __iter__(self) -> Iterator[Candidate]:
        start, rng, runs = self.start, self.rng, self.start.runs
        trained, explored = start.policy.trained, bool((runs.chances < 1).any())
        lead = CLEAR if trained else FIRST_LEAD
        counting = start.on_signs and isinstance(start.model.strategy, LatentClasses)
        held = learnable(runs.target, runs.truth)
        corrected = Candidate(
            "corrected", lambda some: self._correct(some).model, CLEAR, partly=True
        )
        if not all(held) and not counting:  # Any other could harm what the runs do not hold.
            yield from [corrected] * (trained and any(held))
            return
        anew = start.model.text is None  # A model made from the runs alone would read no text.
        if start.edits.signs and anew:
            fit = partial(from_signs, runs.design, runs.target.labels, start.edits.signs)
            if counting:  # Adding counts is the model's own update: it need only not lose.
                borrow = partial(from_the_same_class, rng=rng)
                yield Candidate("signs", fit, 0, partly=True, borrow=borrow)
            else:
                yield Candidate("signs", fit, lead, everywhere=True)
        elif anew and (explored or not trained):
            yield Candidate(
                "counted", partial(count, rng=rng), lead, partly=not trained, everywhere=True
            )
        if counting and (len(runs) < FEWEST_TO_PLAN or not all(held)):
            return
        if trained:
            yield corrected
        if not anew and runs.texts:
            yield Candidate("reread", partial(reread, start.model), CLEAR, partly=True)
        if trained and explored:
            yield Candidate("swapped", lambda some: swap(self._correct(some), some), CLEAR)
        if anew and explored and all(learnable(runs.target, runs.truth, 1 / ONE_IN)):
            fit_plan = partial(plan, effort=self.effort, rng=rng)
            yield Candidate("planned", fit_plan, lead, partly=not trained, everywhere=True)

    def _correct(self, runs: Runs) -> Correction:
        """Fitted once for each fold, since two candidates start from it."""
        if (key := runs.places.tobytes()) not in self._corrections:
            self._corrections[key] = correct(self.start.model, runs, self.rng)
        return self._corrections[key]

    @cached_property
    def _corrections(self) -> dict[bytes, Correction]:
        return {}


def _first_model(
    start: StartingPoint, rng: np.random.Generator
) -> tuple[Comparison, Candidate, Runs]:
    """With no outcome to make worse, it is enough that the answers to random questions predict.

    That says nothing of how good its own questions are, so it is given no score.
    """
    candidate = Candidate("first", partial(count, rng=rng), CLEAR, partly=True, borrow=as_asked)
    comparison = compare(candidate, start.policy, start.runs, start.fresh)
    return replace(comparison, current=None, candidate=None), candidate, start.runs


def _stale(start: StartingPoint, table: FullTable) -> bool:
    fresh = start.runs[start.fresh]
    on_runs = of_live(start.policy, fresh, len(fresh))
    return on_runs.shown >= NEARLY_ALL and table.stale(start.policy, on_runs)


def _with_history(
    model: QuestionnaireModel, start: StartingPoint, won: Comparison | None
) -> QuestionnaireModel:
    """With the runs that it has learned from, and the questions that it has yet to try."""
    runs, position = start.runs, start.runs.encoding.bank.position
    keys: Ints = start.keys
    winner, regret = won.kind if won else None, start.regret
    if won and regret:
        regret = 0 if winner == "table" else won.loss * min(RUN_IN / len(runs), MOST_REGRET)
    if winner in (None, "table"):
        keys = np.delete(keys, start.fresh)
    on_signs = winner == "signs" or (start.on_signs and winner in (None, "corrected", "swapped"))
    answers = runs.asked.sum(axis=0)
    untried = tuple(name for name in start.added if answers[position[name]] < TRIED_ANSWERS)
    sets, counts = np.unique(runs.asked, axis=0, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MOST_SETS]
    return structs.replace(
        model,
        experience=VisitCounts(sets[commonest], counts[commonest]),
        signs=start.edits.signs,
        learned=RunsLearned(np.sort(keys), start.since, untried, on_signs, regret),
    )
