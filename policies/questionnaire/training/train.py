"""Trains a questionnaire from a table of complete past answers."""

from collections.abc import Callable

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.design import ColumnValues, Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Adaptive, Form, Strategy, Tree
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.training.baselines import best_form, best_tree
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.planning import WIDTH, Planner
from askfew.policies.questionnaire.training.screening import labels_of
from askfew.policies.questionnaire.training.training_set import (
    TrainingSet,
    effort_for,
    fit_encoding,
    read_codes,
)
from askfew.policies.questionnaire.training.validation import gather_evidence, pick_winner, validate

HELD_OUT_SHARE = 0.2
MOST_HELD_OUT = 10_000
MOST_ROWS = 200_000
DRAFT_STATES = 6_500
FINAL_STATES = 20_000


def train(
    design: Design,
    table: Table,
    target: ColumnValues,
    *,
    seed: int = 0,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> Policy:
    """The best questionnaire for predicting `target`. The same data and seed give the same one.

    `effort` scales the time spent. `progress` is told the share done, from 0 to 1.
    """
    return train_with_evidence(design, table, target, seed=seed, effort=effort, progress=progress)[
        0
    ]


def train_with_evidence(
    design: Design,
    table: Table,
    target: ColumnValues,
    *,
    seed: int = 0,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> tuple[Policy, Evidence]:
    """As `train`, with what was measured on the rows that were first held out."""
    goal, truth, present = fit_target(design, target)
    codes = read_codes(design, table, present)
    rng = np.random.default_rng(seed)
    rows = rng.permutation(len(codes))[:MOST_ROWS]
    with one_thread():
        return _train(
            design, goal, codes[rows], truth[rows], effort, rng, progress or (lambda _: None)
        )


def first_plan(
    planner: Planner, rows: int, progress: Callable[[float], None]
) -> tuple[Adaptive, Form]:
    """The best fixed form, and an adaptive policy that is planned outwards from it."""
    predictor = planner.network(WIDTH, planner.target.outputs)
    predictor = planner.fit_predictor(predictor, planner.random_states(60_000), 600, 0.01)
    progress(0.35)
    form = best_form(planner, predictor)
    planner = planner.anchored(form, rows)
    adaptive = planner.plan(form, predictor, DRAFT_STATES)
    progress(0.5)
    return _replanned(planner, adaptive, DRAFT_STATES), form


def _train(
    design: Design,
    target: Target,
    codes: Floats,
    truth: Floats,
    effort: float,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> tuple[Policy, Evidence]:
    progress(0.0)
    held, effort = _hold_out(truth), effort_for(len(codes), effort)
    training_set = TrainingSet.prepare(
        fit_encoding(design, codes), codes[~held], truth[~held], effort, rng
    )
    planner, encoding = training_set.planner(target, share=0.5), training_set.screening.shortlist
    progress(0.25)
    adaptive, form = first_plan(planner, len(training_set.codes), progress)
    contenders: list[Strategy] = [
        _tuned(planner, adaptive, 300),
        _tuned(planner, form, 200),
        best_tree(encoding, training_set.encode(training_set.codes), training_set.truth),
    ]
    progress(0.7)
    encoded, tested = training_set.encode(codes[held]), len(training_set.codes)
    results = [
        validate(QuestionSelector(encoding, target, s), encoded, truth[held]) for s in contenders
    ]
    winner = pick_winner(results[0], results[1:], planner.spread)
    training_set = training_set.joined(codes[held], truth[held])
    evidence = gather_evidence(
        results, winner, training_set.teacher_labels[tested:], planner.spread, tested
    )
    strategy = _refitted(training_set, target, winner.selector.strategy, form)
    progress(1.0)
    return Policy(
        QuestionnaireModel(design, encoding.features, winner.selector.target, strategy)
    ), evidence


def _hold_out(truth: Floats) -> Mask:
    """Rows spread evenly over the classes or the range. A class's only row stays in training."""
    order = np.argsort(labels_of(truth), kind="stable")
    every = max(round(1 / HELD_OUT_SHARE), -(-len(truth) // MOST_HELD_OUT))
    if truth.shape[1] > 1:
        order = order[(truth @ truth.sum(axis=0))[order] > 1]
    held = np.zeros(len(truth), bool)
    held[order[every // 2 :: every]] = True
    return held


def _tuned(planner: Planner, strategy: Adaptive | Form, steps: int) -> Adaptive | Form:
    """With the predictor fitted closely to the states that the strategy really reaches."""
    examples = planner.visited_states(strategy, 40 * steps, exploring=0.1)
    return structs.replace(
        strategy, predictor=planner.fit_predictor(strategy.predictor, examples, steps, 0.005)
    )


def _replanned(planner: Planner, adaptive: Adaptive, states: int) -> Adaptive:
    """One round of policy iteration: the predictor near the policy's paths, then the policy."""
    examples = planner.visited_states(adaptive, 24_000, exploring=0.5)
    return planner.plan(
        adaptive, planner.fit_predictor(adaptive.predictor, examples, 300, 0.008), states
    )


def _refitted(
    training_set: TrainingSet, target: Target, strategy: Strategy, form: Form
) -> Strategy:
    """The winner, trained on with the rows that were held out."""
    if isinstance(strategy, Tree):
        return best_tree(
            training_set.screening.shortlist,
            training_set.encode(training_set.codes),
            training_set.truth,
        )
    planner = (
        training_set.with_refitted_teacher().planner(target).anchored(form, len(training_set.codes))
    )
    if isinstance(strategy, Adaptive):
        strategy = _replanned(planner, strategy, FINAL_STATES)
    return _tuned(planner, strategy, 500)
