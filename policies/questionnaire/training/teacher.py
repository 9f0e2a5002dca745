"""A random forest that sees every answer, blended with a ridge regression.

Its labels carry less noise than the true ones, and its splits show which questions matter.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.optimize import nnls
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.several import SingleTarget, known
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.training import tuning

PENALTIES = np.logspace(-1, 4, 11)
FOREST_CELLS = 10_000_000
"""Of rows by features by trees. A larger table gets fewer trees, each on a part of its rows."""

Predict: TypeAlias = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Splits:
    """The feature, threshold and share of the total gain of the forests' upper splits."""

    features: Ints
    thresholds: Floats
    gains: Floats


@dataclass(frozen=True)
class Teacher:
    """labels: for each row that it learned from, given without having seen that row."""

    parts: Sequence[Predict]
    labels: Floats
    splits: Splits

    def __call__(self, features: Floats) -> Floats:
        """The expected truth of new rows."""
        return np.hstack([predict(features) for predict in self.parts])


def fit_teacher(
    target: Target,
    features: Floats,
    plain: Mask,
    truth: Floats,
    effort: float,
    rng: np.random.Generator,
) -> Teacher:
    """One forest for each outcome. `plain` are the features that tell a tree something new."""
    parts, labels, found = [], [], []
    for part, own in split(target, truth):
        rows = known(own) & (np.arange(len(own)) < tuning.MOST_TEACHER_ROWS)
        rows, own = (rows, own) if rows.any() else (~rows, np.ones_like(own) / part.outputs)
        forest = _forest(part, features[rows][:, plain], own[rows], effort, rng)
        predict, unseen = _blend(part, forest, features[rows], plain, own[rows], rng)
        labels.append(np.empty_like(own))
        labels[-1][rows] = unseen
        if not rows.all():
            labels[-1][~rows] = predict(features[~rows])
        parts.append(predict)
        found += [_upper_splits(member.tree_) for member in forest]
    split_on, thresholds, gains = map(np.concatenate, zip(*found, strict=True))
    splits = Splits(np.flatnonzero(plain)[split_on], thresholds, gains / (gains.sum() or 1))
    return Teacher(parts, np.hstack(labels), splits)


def labels_of(part: SingleTarget, truth: Floats) -> Floats | Ints:
    """One outcome as scikit-learn takes it."""
    return truth.argmax(axis=1) if isinstance(part, Classes) else truth[:, 0]


def _forest(
    part: SingleTarget, inputs: Floats, truth: Floats, effort: float, rng: np.random.Generator
) -> Any:
    classes = isinstance(part, Classes)
    trees = np.clip(FOREST_CELLS / inputs.size, tuning.TREES / 2, tuning.TREES)
    forest = (RandomForestClassifier if classes else RandomForestRegressor)(
        max(8, round(trees * min(effort, 1))),
        max_features=0.3 if classes else 0.5,
        min_samples_leaf=1 + len(truth) // 5_000,
        max_samples=min(len(truth), max(2_000, FOREST_CELLS // 10 // inputs.shape[1])),
        oob_score=lambda *_: 0.0,
        random_state=rng.integers(2**31),
    )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # A row of a tiny table may be in every tree's sample.
        return forest.fit(inputs, labels_of(part, truth))


def _blend(
    part: SingleTarget,
    forest: Any,
    features: Floats,
    plain: Mask,
    truth: Floats,
    rng: np.random.Generator,
) -> tuple[Predict, Floats]:
    """Weighs the two models by how well they predict rows that they have not seen."""
    classes = isinstance(part, Classes)
    wanted = truth if classes else truth[:, :1]
    mean = wanted.mean(axis=0)
    widen = np.eye(part.outputs)[forest.classes_] if classes else np.eye(1)
    by_forest = forest.oob_decision_function_ if classes else forest.oob_prediction_[:, None]
    expanded = _with_waves(features, plain, forest.feature_importances_, rng)
    ridge, by_ridge = _ridge(expanded(features), wanted - mean)
    votes = np.stack([by_forest @ widen - mean, by_ridge * tuning.RIDGE_WEIGHT], axis=-1)
    weights, _ = nnls(votes.reshape(-1, 2), (wanted - mean).ravel())
    noise = float(np.mean((votes @ weights + mean - wanted) ** 2))

    def finished(blend: Floats) -> Floats:
        if not classes:
            return np.hstack([blend, blend**2 + noise]).astype(np.float32)
        blend = blend.clip(1e-4) ** tuning.SHARPEN
        return np.asarray(blend / blend.sum(axis=1, keepdims=True), np.float32)

    def predict(rows: Floats) -> Floats:
        trees = (forest.predict_proba if classes else forest.predict)(rows[:, plain])
        by_forest = trees.reshape(len(rows), -1) @ widen - mean
        return finished(mean + weights[0] * by_forest + weights[1] * ridge(expanded(rows)))

    return predict, finished(mean + votes @ weights)


def _with_waves(
    features: Floats, plain: Mask, importances: Floats, rng: np.random.Generator
) -> Predict:
    """Adds random Fourier features, with which a ridge regression bends as a Gaussian kernel."""
    scale = (importances + 1e-9) ** 0.25
    scale *= tuning.WAVE_FREQUENCY / (np.sqrt(features[:, plain].var(axis=0) @ scale**2) + 1e-9)
    waves = (rng.normal(size=(len(scale), tuning.WAVES)) * scale[:, None]).astype(np.float32)

    def expanded(rows: Floats) -> Floats:
        angles = rows[:, plain] @ waves
        return np.hstack([rows, np.sin(angles), np.cos(angles)])

    return expanded


def _ridge(features: Floats, wanted: Floats) -> tuple[Predict, Floats]:
    """The regression with the least leave-one-out error, and those left-out predictions."""
    centre = features.mean(axis=0)
    centred = features - centre
    spreads, axes = np.linalg.eigh(centred.T @ centred)
    turned = centred @ axes
    moments, squares = turned.T @ wanted, turned**2

    def left_out(inverses: Floats) -> Floats:
        leverages = (squares @ inverses + 1 / len(wanted)).clip(max=0.999)
        errors = wanted - turned @ (moments * inverses[:, None])
        return np.asarray(wanted - errors / (1 - leverages[:, None]))

    options = 1 / (spreads.clip(0) + PENALTIES[:, None].astype(np.float32))
    best = min(options, key=lambda inverses: float(((left_out(inverses) - wanted) ** 2).sum()))
    weights = axes @ (moments * best[:, None])
    return lambda rows: (rows - centre) @ weights, left_out(best)


def _upper_splits(tree: Any) -> tuple[Ints, Floats, Floats]:
    """Splits of a few rows are mostly noise."""
    rows = tree.weighted_n_node_samples
    upper, loss = (tree.feature >= 0) & (rows >= rows[0] / 50), tree.impurity * rows
    gains = (loss - loss[tree.children_left] - loss[tree.children_right]) / (loss[0] or 1)
    return tree.feature[upper], tree.threshold[upper], gains[upper].clip(0)
