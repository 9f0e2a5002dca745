"""Array types, and the two array functions that training and serving share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    # numpy reduces a short last axis slowly, so the classes go first for a moment.
    scores = np.ascontiguousarray(np.moveaxis(scores, -1, 0))
    weights = np.exp(scores - scores.max(axis=0))
    return np.asarray(np.moveaxis(weights / weights.sum(axis=0), 0, -1))


def squared_distance(left: Floats, right: Floats) -> Floats:
    """Along the last axis: the squared error of a number, or the Brier score of classes."""
    difference = left - right
    return np.asarray(np.einsum("...k,...k->...", difference, difference))
