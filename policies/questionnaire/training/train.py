"""Trains a questionnaire from a table of complete past answers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.explorers import exploring
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Form, LinearForm, Strategy, StrategyKind
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contender, Contenders
from askfew.policies.questionnaire.training.describing import with_text
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.folds import cross_validate, held_out
from askfew.policies.questionnaire.training.outcomes import Outcomes, fit_target
from askfew.policies.questionnaire.training.training_set import TrainingSet, effort_for, read_codes
from askfew.policies.questionnaire.training.trials import Trial, best_of, pick_winner
from askfew.policies.questionnaire.training.validation import Findings, gather_evidence

MOST_ROWS = 200_000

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
    held = held_out(rows, effort)
    with one_thread():
        trials, taught = cross_validate(
            rows, held, scaled, rng, lambda x: progress(TRIALS_SHARE * x)
        )
        name, final = _best(trials, *trials), Contenders(rows, scaled, tuning.PASSES, rng)
        strategy = getattr(final, name)
        encoding = final.smooth_encoding if name in ("base", "bayes") else final.encoding
        goal = trials[name].target
        model = QuestionnaireModel(design, encoding.features, goal, strategy, base=final.base)
        best_form = trials[_best(trials, *KINDS["fixed"])].folds[0][0].strategy
        form = strategy if name in KINDS["fixed"] else best_form
        if texts:
            model, name, trials, taught = with_text(
                model, trials[name], trials, taught, final, texts[places], held
            )
        evidence = _evidence(trials, name, form, taught, [places[fold] for fold in held], final)
    progress(1.0)
    return Policy(model), evidence


def _best(trials: Mapping[Contender, Trial], *names: Contender) -> Contender:
    """The one of these that all the held-out rows pick."""
    among = [trials[name] for name in names]
    winner = pick_winner(among, np.ones(len(among[0].rows), bool))
    return next(name for name in names if trials[name] is winner)


def _evidence(
    trials: Mapping[Contender, Trial],
    name: Contender,
    form: Strategy,
    taught: Floats,
    places: list[Ints],
    final: Contenders,
) -> Evidence:
    """`name` is the winner's, and `places` are those of each fold's rows in the table."""
    assert isinstance(form, Form | LinearForm)
    winner = trials[name]
    explorers = [(exploring(selector, final.rng), count) for selector, count in winner.folds]
    found = Findings(
        rows=winner.rows,
        places=np.concatenate(places),
        training_rows=len(final.rows) - len(places[0]),
        folds=len(places),
        bank=final.smooth_encoding.bank,
        contenders={
            kind: best_of([trials[each] for each in trials if each in names])
            for kind, names in KINDS.items()
        },
        served=best_of(list(trials.values())),
        exploring=replace(winner, folds=explorers).tested,
        taught=taught,
        winner=next(kind for kind, names in KINDS.items() if name in names),
        form=form,
    )
    return gather_evidence(found)
