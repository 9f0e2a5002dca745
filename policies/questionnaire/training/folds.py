"""Cross-validation: which rows are held out, and every contender fitted without them."""

from collections.abc import Callable
from typing import get_args

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.targets import split
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contender, Contenders
from askfew.policies.questionnaire.training.teacher import labels_of
from askfew.policies.questionnaire.training.training_set import TrainingSet
from askfew.policies.questionnaire.training.trials import Trial

MOST_SCORED_CELLS = 500_000
"""Of rows by outputs, in one fold."""


def held_out(rows: TrainingSet, effort: float) -> list[Ints]:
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


def cross_validate(
    rows: TrainingSet,
    held: list[Ints],
    effort: float,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> tuple[dict[Contender, Trial], Floats]:
    """Each contender's trial, and the teacher's labels for the same rows."""
    folds: dict[Contender, list[tuple[QuestionSelector, int]]] = {
        n: [] for n in get_args(Contender)
    }
    effort *= tuning.FOLD_EFFORT if len(held) > 1 else 1
    taught = []
    for done, out in enumerate(held):
        progress(done / len(held))
        inside = np.setdiff1d(np.arange(len(rows)), out)
        fitted = Contenders(rows[inside], effort, tuning.PASSES[:-1], rng)
        for name, selectors in folds.items():
            selectors.append(
                (QuestionSelector(fitted.encoding, rows.target, getattr(fitted, name)), len(out))
            )
        taught.append(fitted.teacher(fitted.smooth_encoding.encode(rows.codes[out]).features))
    progress(1.0)
    tested = rows[np.concatenate(held)]
    trials = {name: Trial(selectors, tested) for name, selectors in folds.items()}
    if all(selector.strategy.kind == "bayes" for selector, _ in folds["base"]):
        trials["base"] = trials["bayes"]
    return trials, np.concatenate(taught)
