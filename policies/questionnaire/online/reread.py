"""The candidate whose text head has learned from the runs' openings, and is otherwise the same."""

import numpy as np
from msgspec import structs
from scipy.optimize import minimize
from scipy.special import log_softmax

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.several import SingleTarget
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Carried, Corrected, Described, Strategy
from askfew.policies.questionnaire.model.targets import split
from askfew.policies.questionnaire.model.texts import TELLING, TextHead, lengths
from askfew.policies.questionnaire.online.runs import Runs

PENALTIES = (0.02, 0.2, 2.0, 20.0)
ONE_IN = 4
MOST_TEXTS = 20_000
MOST_STEPS = 60


def reread(model: QuestionnaireModel, runs: Runs) -> QuestionnaireModel:
    assert model.text
    runs = runs[np.arange(len(runs))[-MOST_TEXTS:]]
    texts = model.text.weighed(runs.texts, len(runs))
    telling = lengths(texts) > TELLING
    return structs.replace(model, strategy=_within(model.strategy, runs[telling], texts[telling]))


def _within(strategy: Strategy, runs: Runs, texts: Floats) -> Strategy:
    """The head lies beneath any edits and corrections, and knows no class that was added."""
    if isinstance(strategy, Corrected):
        return structs.replace(strategy, carried=_within(strategy.carried, runs, texts))
    if isinstance(strategy, Carried):
        return structs.replace(strategy, strategy=_within(strategy.strategy, runs, texts))
    assert isinstance(strategy, Described)
    head, inputs = strategy.head, np.column_stack([texts, lengths(texts)])
    evidence = split(strategy.plain_target, head.evidence(texts))
    changes = [
        _change(part, inputs, told, truth[:, : part.outputs])
        for (part, told), (_, truth) in zip(evidence, split(runs.target, runs.truth), strict=True)
    ]
    change = np.hstack(changes).astype(np.float32)
    moved = TextHead(head.weights + change[:-1], head.biases + change[-1])
    return structs.replace(strategy, head=moved)


def _change(part: SingleTarget, inputs: Floats, told: Floats, truth: Floats) -> Floats:
    """What to add to one outcome's weights, held as near 0 as the runs set aside suggest."""
    usable = np.asarray(np.nan_to_num(truth).any(axis=1))
    aside = np.arange(len(truth)) % ONE_IN == 0

    def loss(change: Floats, rows: np.ndarray) -> tuple[float, Floats]:
        value, slopes = _surprise(part, told[rows] + inputs[rows] @ change, truth[rows])
        return value, inputs[rows].T @ slopes

    def fitted(penalty: float, rows: np.ndarray) -> Floats:
        def penalised(flat: Floats) -> tuple[float, Floats]:
            value, slopes = loss(flat.reshape(-1, part.outputs).astype(np.float32), rows)
            return value + penalty * float(flat @ flat) / 2, slopes.ravel() + penalty * flat

        start, options = np.zeros(inputs.shape[1] * part.outputs), {"maxiter": MOST_STEPS}
        found = minimize(penalised, start, jac=True, method="L-BFGS-B", options=options)
        return np.asarray(found.x.reshape(-1, part.outputs))

    best = min(PENALTIES, key=lambda each: loss(fitted(each, usable & ~aside), usable & aside)[0])
    return fitted(best, usable)


def _surprise(part: SingleTarget, evidence: Floats, truth: Floats) -> tuple[float, Floats]:
    """The negative log likelihood of the truth, given only the text, and its slopes."""
    if isinstance(part, Classes):
        logs = log_softmax(np.log(part.base_rates) + evidence, axis=1)
        return float(-(logs * truth).sum()), np.exp(logs) - truth
    precision = 1 - 2 * evidence[:, 1]
    errors = evidence[:, 0] / precision - truth[:, 0]
    return float(precision @ errors**2 / 2), np.column_stack([errors, np.zeros_like(errors)])
