"""Trains a questionnaire from a table of complete past answers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Ints
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.explorers import exploring
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Form, LinearForm, StrategyKind
from askfew.policies.questionnaire.model.targets import split
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contender, Contenders
from askfew.policies.questionnaire.training.describing import with_text
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.outcomes import Outcomes, fit_target
from askfew.policies.questionnaire.training.teacher import labels_of
from askfew.policies.questionnaire.training.training_set import TrainingSet, effort_for, read_codes
from askfew.policies.questionnaire.training.trials import Trial, best_of, pick_winner
from askfew.policies.questionnaire.training.validation import Findings, gather_evidence

MOST_ROWS = 200_000
MOST_SCORED_CELLS = 500_000
"""Of rows by outputs, in one fold."""

KINDS: dict[StrategyKind, tuple[Contender, ...]] = {
    "adaptive": ("planned", "guided", "base"),
    "bayes": ("bayes",),
    "fixed": ("fixed", "linear"),
    "tree": ("tree",),
}
TRIALS_SHARE = 0.7
"""Of the time that training takes."""


def train(design: Design, table: Table, target: Outcomes, **options: Any) -> Policy:
    """As `train_with_evidence`, for those who want only the policy."""
    return train_with_evidence(design, table, target, **options)[0]


def train_with_evidence(
    design: Design,
    table: Table,
    target: Outcomes,
    *,
    texts: Embedded | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
) -> tuple[Policy, Evidence]:
    """The best questionnaire for predicting `target`. The same data and seed give the same one.

    `texts` are what each row's person wrote at the start. `effort` scales the time spent.
    `progress` is told the share done, from 0 to 1.
    """
    goal, truth, present = fit_target(design, target)
    rng, progress = np.random.default_rng(seed), progress or (lambda _: None)
    order = rng.permutation(len(truth))[:MOST_ROWS]
    rows = TrainingSet(design, goal, read_codes(design, table, present), truth)[order]
    places, scaled = np.flatnonzero(present)[order], effort_for(len(rows), effort)
    held = _held_out(rows, effort)
    with one_thread():
        trials, taught = _cross_validate(rows, held, scaled, rng, progress)
        winner = pick_winner(list(trials.values()), np.ones(len(taught), bool))
        name = next(name for name, trial in trials.items() if trial is winner)
        final = Contenders(rows, scaled, tuning.PASSES, rng)
        strategy = getattr(final, name)
        fixed = [trials[n] for n in trials if n in KINDS["fixed"]]
        forms = [strategy, pick_winner(fixed, np.ones(len(taught), bool)).folds[0][0].strategy]
        encoding = final.smooth_encoding if name in ("base", "bayes") else final.encoding
        model = QuestionnaireModel(
            design, encoding.features, winner.target, strategy, base=final.base
        )
        if texts:
            model, name, trials, taught = with_text(
                model, winner, trials, taught, final, texts[places], held
            )
            winner = trials[name]
        kinds = {kind: [trials[n] for n in trials if n in KINDS[kind]] for kind in KINDS}
        found = Findings(
            rows=winner.rows,
            places=places[np.concatenate(held)],
            training_rows=len(rows) - len(held[0]),
            folds=len(held),
            bank=final.smooth_encoding.bank,
            contenders={kind: best_of(some) for kind, some in kinds.items()},
            served=best_of(list(trials.values())),
            exploring=replace(
                winner, folds=[(exploring(s, rng), n) for s, n in winner.folds]
            ).tested,
            taught=taught,
            winner=next(kind for kind in KINDS if name in KINDS[kind]),
            form=next(form for form in forms if isinstance(form, Form | LinearForm)),
        )
        evidence = gather_evidence(found)
    progress(1.0)
    return Policy(model), evidence


def _held_out(rows: TrainingSet, effort: float) -> list[Ints]:
    """Each fold's rows, spread evenly over the classes or the range of the first outcome."""
    parts = list(split(rows.target, rows.truth))
    order = np.argsort(labels_of(*parts[0]), kind="stable")
    every = max(tuning.FOLDS, -(-rows.truth.size // MOST_SCORED_CELLS))
    cases = [
        np.nansum(own @ p.cases) for p, own in parts if isinstance(p, Classes) and p.cases.any()
    ]
    share = max([tuning.ENOUGH_ROWS / len(rows), *(tuning.ENOUGH_CASES / n for n in cases if n)])
    folds = int(np.ceil(min(share * every, tuning.FOLDS * min(effort, 1)) - 1e-9)) or 1
    return [np.sort(order[(every // 2 + fold) % every :: every]) for fold in range(folds)]


def _cross_validate(
    rows: TrainingSet,
    held: list[Ints],
    effort: float,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> tuple[dict[Contender, Trial], np.ndarray]:
    """Each contender's trial, and the teacher's labels for the same rows."""
    folds: dict[Contender, list[tuple[QuestionSelector, int]]] = {
        n: [] for n in get_args(Contender)
    }
    effort *= tuning.FOLD_EFFORT if len(held) > 1 else 1
    taught = []
    for done, out in enumerate(held):
        progress(TRIALS_SHARE * done / len(held))
        inside = np.setdiff1d(np.arange(len(rows)), out)
        fitted = Contenders(rows[inside], effort, tuning.PASSES[:-1], rng)
        for name, selectors in folds.items():
            selectors.append(
                (QuestionSelector(fitted.encoding, rows.target, getattr(fitted, name)), len(out))
            )
        taught.append(fitted.teacher(fitted.smooth_encoding.encode(rows.codes[out]).features))
    progress(TRIALS_SHARE)
    tested = rows[np.concatenate(held)]
    trials = {name: Trial(selectors, tested) for name, selectors in folds.items()}
    if all(selector.strategy.kind == "bayes" for selector, _ in folds["base"]):
        trials["base"] = trials["bayes"]
    return trials, np.concatenate(taught)
