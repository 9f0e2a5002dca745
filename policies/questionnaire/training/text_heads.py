"""Fits what reads a text: where texts lie, a linear head, and its blend with the answers."""

import warnings
from typing import Any

import numpy as np
from scipy.optimize import minimize, nnls
from scipy.special import log_softmax
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.several import SingleTarget, known
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.model.texts import Blend, Embedded, TextHead, TextSpace, lengths

TEXTS_PER_CLUSTER, SMALLEST_CLUSTER, MOST_CLUSTERS = 10, 5, 256
MOST_CLUSTERED = 8_000
UNFAMILIAR_SHARE = 0.05
FAMILIAR_RANGE = 0.4, 0.6
"""Texts from a template are so alike that no paraphrase would be familiar without the cap."""

PENALTIES = {"classes": (0.02, 0.2, 2.0), "number": (0.1, 0.5, 2.5, 12.0)}
PRIOR_ROWS = 2.0
"""How firmly the blend for so many answers is held to that for one fewer."""


def fit_space(texts: Embedded, rng: np.random.Generator) -> tuple[TextSpace, Floats]:
    """The space, and the rows' weighed vectors as if each row had been left out of it."""
    vectors, seen = texts.vectors.astype(np.float32), dict[bytes, list[int]]()
    written = np.flatnonzero(vectors.any(axis=1))
    for row in written.tolist():
        seen.setdefault(texts.vectors[row].tobytes(), []).append(row)
    if len(seen) < 2 * SMALLEST_CLUSTER:
        raise UserError(
            f"There are only {len(seen)} different texts, too few to learn from as free text. "
            "If they are options that are known at the start, make the column known."
        )
    copies = list(seen.values())[:MOST_CLUSTERED]
    firsts = np.array([rows[0] for rows in copies])
    count = min(len(firsts) // TEXTS_PER_CLUSTER, MOST_CLUSTERS)
    means = KMeans(count, init="random", n_init=1, max_iter=10, random_state=rng.integers(2**31))
    members = means.fit_predict(vectors[firsts]) == np.arange(count)[:, None]
    members = members[members.sum(axis=1) >= SMALLEST_CLUSTER]
    sums = members @ vectors[firsts]
    centres = sums / lengths(sums)[:, None]
    similarities = vectors @ centres.T
    cluster, member = np.nonzero(members & [len(rows) == 1 for rows in copies])
    rows = firsts[member]
    others = sums[cluster] - vectors[rows]
    similarities[rows, cluster] = (others * vectors[rows]).sum(axis=1) / lengths(others)
    nearest = similarities.max(axis=1)
    familiar = np.clip(np.quantile(nearest[written], UNFAMILIAR_SHARE), *FAMILIAR_RANGE)
    space = TextSpace(texts.encoder, centres.astype(np.float16), float(familiar))
    return space, space.scaled(vectors, nearest)


def fit_heads(
    target: Target, vectors: Floats, truth: Floats, held: list[Ints]
) -> tuple[list[TextHead], TextHead]:
    """A head for each fold, without its rows, and one from all. Each outcome has its penalty."""
    parts = [_heads(part, vectors, own, held) for part, own in split(target, truth)]
    *of_folds, whole = (
        TextHead(np.hstack([h.weights for h in heads]), np.hstack([h.biases for h in heads]))
        for heads in zip(*parts, strict=True)
    )
    return of_folds, whole


def fit_blend(
    target: Target, outputs: Floats, evidence: Floats, truth: Floats, answers: Ints, most: int
) -> Blend:
    """From states of held-out rows that have a text, each with up to `most` answers."""
    parts = []
    for part, own, told, true in split(target, outputs, evidence, truth):
        fit = _class_blend if isinstance(part, Classes) else _number_blend
        levels = []
        weights: Floats = np.ones(2)
        for count in range(most + 1):
            rows = known(true) & (answers == count)
            weights, level = fit(part, own[rows], told[rows], true[rows], weights)
            levels.append(level)
        parts.append(np.stack(levels, axis=1))
    return Blend(*np.concatenate(parts, axis=2).astype(np.float32))


def _heads(part: SingleTarget, vectors: Floats, truth: Floats, held: list[Ints]) -> list[TextHead]:
    """Scaled so that the evidence is as strong as the held-out rows bear out."""
    usable = known(truth) & vectors.any(axis=1)
    folds = [out[usable[out]] for out in held]
    everyone, true = np.flatnonzero(usable), truth[np.concatenate(folds)]
    tried = []
    for penalty in PENALTIES[part.task]:
        insides = (np.setdiff1d(everyone, out) for out in folds)
        heads = [_head(part, vectors[rows], truth[rows], penalty) for rows in insides]
        told = np.vstack([h.evidence(vectors[out]) for h, out in zip(heads, folds, strict=True)])
        tried.append((*_strength(part, told, true), penalty, heads))
    _, scale, shift, penalty, heads = min(tried, key=lambda each: each[0])
    heads.append(_head(part, vectors[everyone], truth[everyone], penalty))
    return [
        TextHead((h.weights * scale).astype("f4"), (h.biases * scale + shift).astype("f4"))
        for h in heads
    ]


def _head(part: SingleTarget, vectors: Floats, truth: Floats, penalty: float) -> TextHead:
    """A class that no text has is given the evidence of an average one."""
    weights, biases = np.zeros((vectors.shape[1], part.outputs)), np.zeros(part.outputs)
    labels = truth.argmax(axis=1)
    seen, counts = np.unique(labels, return_counts=True)
    if not isinstance(part, Classes) and len(truth):
        ridge = Ridge(penalty).fit(vectors, truth[:, 0])
        weights[:, 0], biases[0] = ridge.coef_, ridge.intercept_
    elif len(seen) > 1:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = LogisticRegression(C=1 / penalty).fit(vectors, labels)
        sides = np.array([-0.5, 0.5]) if len(seen) == 2 else 1
        ratios = fitted.intercept_ * sides - np.log(counts)
        weights[:, seen], biases[seen] = fitted.coef_.T * sides, ratios - ratios.mean()
    return TextHead(weights, biases)


def _strength(part: SingleTarget, told: Floats, truth: Floats) -> tuple[float, float, Floats]:
    """The held-out loss of a head's outputs, and the scale and shift that make them evidence."""
    if isinstance(part, Classes):
        usual = np.broadcast_to(np.log(part.base_rates), told.shape)
        (_, scale), _ = _class_blend(part, usual, told, truth, np.ones(2))
        loss = -(log_softmax(usual + scale * told, axis=1) * truth).sum()
        return float(loss), float(scale), np.zeros(part.outputs)
    means, true = told[:, 0], truth[:, 0]
    scale = max(float(means @ true / (means @ means + 1e-3)), 0)
    left = float(np.clip((((scale * means - true) ** 2).sum() + 1) / (true @ true + 1), 0.01, 1))
    return left, scale / left, np.array([0, (1 - 1 / left) / 2])


def _class_blend(
    part: Any, outputs: Floats, evidence: Floats, truth: Floats, prior: Floats
) -> tuple[Floats, Floats]:
    """The weights of the answers' and the text's log-likelihood ratios, and the blend's rows."""
    usual = np.log(part.base_rates)
    votes = np.stack([outputs - usual, evidence])

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs, away = log_softmax(usual + np.tensordot(weights, votes, 1), axis=1), weights - prior
        slopes = np.tensordot(votes, np.exp(logs) - truth, 2)
        return PRIOR_ROWS * away @ away / 2 - (logs * truth).sum(), PRIOR_ROWS * away + slopes

    first, second = weights = minimize(loss, prior, jac=True, bounds=[(0, None)] * 2, tol=1e-5).x
    return weights, np.stack(np.broadcast_arrays(first, second, (1 - first) * usual))


def _number_blend(
    part: SingleTarget, outputs: Floats, evidence: Floats, truth: Floats, prior: Floats
) -> tuple[Floats, Floats]:
    """The weights of the two means, with the interval narrowed by as much as the errors are."""
    spread = 1 / (1 - 2 * evidence[:, 1].min(initial=0))
    means = np.column_stack([outputs[:, 0], evidence[:, 0] * spread])
    held = np.sqrt(PRIOR_ROWS / 10)
    weights, _ = nnls(np.vstack([means, held * np.eye(2)]), np.append(truth[:, 0], held * prior))
    errors = (means @ weights - truth[:, 0]) / np.exp(outputs[:, 1].clip(-5, 2))
    narrowing = np.log((errors @ errors + 1) / (len(errors) + 1)) / 2
    return weights, np.array([[weights[0], 1], [weights[1] * spread, 0], [0, narrowing]])
