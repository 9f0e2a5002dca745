"""A stack of models that sees every answer. Its labels carry less noise than the true ones."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy.optimize import nnls
from sklearn.ensemble import (
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge

from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax, squared_distance
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.training.features import SEGMENT_WEIGHT
from askfew.policies.questionnaire.training.fitting import (
    Examples,
    class_loss,
    exact_targets,
    fit,
    number_loss,
)
from askfew.policies.questionnaire.training.screening import labels_of

FOLDS = 3
MOST_HIDDEN = 0.1
MOST_BOOSTED_CLASSES = 4
MOST_BOOSTED_FEATURES = 80
MOST_KERNEL_ROWS = 1_000
LEAST_WEIGHT = 0.1

Predict: TypeAlias = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Ensemble:
    """Fits the members. plain: the features for trees. emphasis: a weight for each feature."""

    plain: Mask
    segments: Mask
    emphasis: Floats
    effort: float
    rng: np.random.Generator

    def members(self, outputs: int) -> list[Callable[[EncodedRows, Floats], Predict]]:
        boosted = [self.boosting] if outputs <= MOST_BOOSTED_CLASSES else []
        return [self.linear, self.forest, self.kernel, self.network, *boosted]

    def linear(self, encoded: EncodedRows, truth: Floats) -> Predict:
        model = Ridge(3.0) if truth.shape[1] == 1 else LogisticRegression(max_iter=60, tol=1e-3)
        scale = self.emphasis * np.where(self.plain, 1, 0.3).astype(np.float32)
        if truth.shape[1] > 2:
            scale = scale * 4
        return _fitted(model, lambda features: features * scale, encoded, truth)

    def forest(self, encoded: EncodedRows, truth: Floats) -> Predict:
        model = (ExtraTreesRegressor if truth.shape[1] == 1 else ExtraTreesClassifier)(
            max(5, round(min(60, 6 + 40_000 / len(encoded)) * self.effort)),
            max_features=0.5 if truth.shape[1] == 1 else 0.25,
            min_samples_leaf=1 + truth.size // 10_000,
            random_state=self.rng.integers(2**31),
        )
        return _fitted(model, lambda features: features[:, self.plain], encoded, truth)

    def kernel(self, encoded: EncodedRows, truth: Floats) -> Predict:
        """Gaussian kernel ridge regression, which does most for small tables."""
        rows, scale = self.rng.permutation(len(encoded))[:MOST_KERNEL_ROWS], np.sqrt(self.emphasis)
        points, mean = encoded.features[rows] * scale, truth.mean(axis=0)
        gamma = 0.5 / (float(points.var(axis=0).sum()) or 1)
        model = KernelRidge(alpha=0.1, kernel="rbf", gamma=gamma).fit(points, truth[rows] - mean)

        def predict(features: Floats) -> Floats:
            parts = np.array_split(features * scale, len(features) // 512 + 1)
            fitted = np.concatenate([model.predict(part) for part in parts]) + mean
            return fitted if truth.shape[1] == 1 else _sharpened(fitted.clip(1e-3), 1.5)

        return predict

    def boosting(self, encoded: EncodedRows, truth: Floats) -> Predict:
        number = truth.shape[1] == 1
        rounds = max(8, round(90 * self.effort / (truth.shape[1] if truth.shape[1] > 2 else 1)))
        model = (HistGradientBoostingRegressor if number else HistGradientBoostingClassifier)(
            learning_rate=min(0.4, 10 / rounds),
            max_iter=rounds,
            max_leaf_nodes=10 if len(encoded) < 10_000 else 31,
            min_samples_leaf=8,
            l2_regularization=1.0,
            max_features=0.5,
            early_stopping=False,
            random_state=self.rng.integers(2**31),
        )
        ranked = np.argsort(-self.emphasis, kind="stable")
        best = ranked[self.plain[ranked]][:MOST_BOOSTED_FEATURES]
        return _fitted(model, lambda features: features[:, best], encoded, truth)

    def network(self, encoded: EncodedRows, truth: Floats) -> Predict:
        number = truth.shape[1] == 1
        scale = self.emphasis * np.where(self.segments, SEGMENT_WEIGHT, 1).astype(np.float32)
        weighted = EncodedRows(
            encoded.features * scale, encoded.owner, encoded.gaps, encoded.ruled_out
        )
        targets = exact_targets(truth)
        rows = np.resize(np.arange(len(encoded)), max(len(encoded), 10_000))
        hidden = self.rng.random((len(rows), 1)) * MOST_HIDDEN
        shown = self.rng.random((len(rows), encoded.gaps.shape[1])) > hidden
        examples = Examples(weighted, rows, shown, targets[rows])
        start = Network.initial([len(encoded.owner), 48, 48, targets.shape[1]], self.rng)
        steps = max(20, round(max(150, len(encoded) / 20) * self.effort))
        loss = number_loss if number else class_loss
        network = fit(start, examples, loss, steps, self.rng, rate=0.015, decay=1.0)
        if number:
            return lambda features: network(features * scale)[:, :1]
        return lambda features: softmax(network(features * scale))


@dataclass(frozen=True)
class Teacher:
    """fits: for each member that earned a weight, its fitted copies. power: sharpens classes."""

    members: list[Callable[[EncodedRows, Floats], Predict]]
    fits: list[list[Predict]]
    weights: Floats
    power: float

    def __call__(self, features: Floats) -> Floats:
        votes = [np.mean([predict(features) for predict in fits], axis=0) for fits in self.fits]
        return _sharpened(np.stack(votes, axis=-1) @ self.weights, self.power)

    def refitted(self, encoded: EncodedRows, truth: Floats) -> "Teacher":
        """The same stack, with every member fitted afresh on these rows."""
        fits = [[member(encoded, truth)] for member in self.members]
        return Teacher(self.members, fits, self.weights, self.power)


def stack(ensemble: Ensemble, encoded: EncodedRows, truth: Floats) -> tuple[Teacher, Floats]:
    """The teacher, and its label for each row from the folds that did not see that row."""
    members = ensemble.members(truth.shape[1])
    folds = np.argsort(np.argsort(labels_of(truth), kind="stable")) % FOLDS
    votes = np.zeros((*truth.shape, len(members)), np.float32)
    fits: list[list[Predict]] = [[] for _ in members]
    for fold in range(FOLDS):
        inside = folds != fold
        for at, member in enumerate(members):
            fits[at].append(member(encoded[inside], truth[inside]))
            votes[~inside, :, at] = fits[at][-1](encoded.features[~inside])
    weights = _weights(votes, truth)
    kept = np.flatnonzero(weights)
    power = min(
        (1.0, 1.2, 1.5, 2.0),
        key=lambda power: squared_distance(_sharpened(votes @ weights, power), truth).sum(),
    )
    teacher = Teacher([members[at] for at in kept], [fits[at] for at in kept], weights[kept], power)
    return teacher, _sharpened(votes @ weights, power)


def _weights(votes: Floats, truth: Floats) -> Floats:
    """Non-negative least squares, drawn towards equal weights by about ten rows' worth of error."""
    flat, count = votes.reshape(truth.size, -1).astype(float), votes.shape[-1]
    pull = np.sqrt(10 * squared_distance(votes.mean(axis=-1), truth).mean() + 1e-6)
    weights, _ = nnls(
        np.vstack([flat, pull * np.eye(count)]), np.append(truth, np.full(count, pull / count))
    )
    kept = weights * (weights >= LEAST_WEIGHT * weights.max())
    if not kept.any():
        return np.full(count, 1 / count, np.float32)
    return np.asarray(kept * weights.sum() / kept.sum(), np.float32)


def _sharpened(blend: Floats, power: float) -> Floats:
    if blend.shape[1] == 1:
        return blend.astype(np.float32)
    return np.asarray(blend**power / (blend**power).sum(axis=1, keepdims=True), np.float32)


def _fitted(model: Any, view: Predict, encoded: EncodedRows, truth: Floats) -> Predict:
    """A scikit-learn model as a function with a column for every class, seen by it or not."""
    if not np.ptp(truth, axis=0).any():
        return lambda features: np.tile(truth[0], (len(features), 1))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(view(encoded.features), labels_of(truth))
    if truth.shape[1] == 1:
        return lambda features: model.predict(view(features))[:, None]
    return lambda features: (
        model.predict_proba(view(features)) @ np.eye(truth.shape[1])[model.classes_]
    )
