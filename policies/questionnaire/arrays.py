"""Array types, and the two array functions that training and serving share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def squared_distance(left: Floats, right: Floats) -> Floats:
    """Along the last axis: the squared error of a number, or the Brier score of classes."""
    difference = left - right
    return np.asarray(np.einsum("...k,...k->...", difference, difference))
