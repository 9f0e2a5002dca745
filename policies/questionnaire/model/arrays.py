"""Array types, and the two array functions that training and serving share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    # numpy reduces a short last axis slowly, so a few classes go first for a moment.
    axis = 0 if scores.shape[-1] < 32 else -1
    scores = np.ascontiguousarray(np.moveaxis(scores, -1, axis))
    weights = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return np.asarray(np.moveaxis(weights / weights.sum(axis=axis, keepdims=True), axis, -1))


def squared_distance(left: Floats, right: Floats) -> Floats:
    """Along the last axis: the squared error of a number, or the Brier score of classes."""
    difference = left - right
    return np.asarray(np.einsum("...k,...k->...", difference, difference))
