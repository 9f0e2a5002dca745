"""The ridge regression of LinUCB, with its confidence interval."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.linalg import solve
from scipy.linalg.blas import dger

from askfew.policies.routing.learner import Array

ALPHA = 1.0
RIDGE = 30.0
"""With a ridge of 1 the interval is so wide that Eq. 3 never binds."""


@dataclass
class Ridge:
    """Online ridge regression. A context is given as the positions and values of its non-zeros."""

    inverse: Array
    theta: Array

    def predict(self, at: Array, x: Array) -> tuple[float, float]:
        """Return the mean, and the width c of its confidence interval."""
        variance = x @ self.inverse.take(at[:, None] * len(self.theta) + at) @ x
        return float(self.theta[at] @ x), ALPHA * math.sqrt(max(variance, 0.0))

    def update(self, at: Array, x: Array, reward: float) -> None:
        """Sherman-Morrison, in place. It stays in float64 because float32 drifts."""
        direction = x @ self.inverse[at]
        gain = 1 / (1 + direction[at] @ x)
        self.theta += direction * (gain * (reward - self.theta[at] @ x))
        dger(-gain, direction, direction, a=self.inverse.T, overwrite_a=True)

    def correct(self, at: Array, x: Array, change: float) -> None:
        """Change the reward of a context that was already learned from."""
        self.theta += (change * x) @ self.inverse[at]

    def absorb(self, embeddings: Array, rewards: Array, weight: float = 1.0) -> None:
        """Learn from many contexts that hold nothing but an embedding, by Woodbury's identity.

        The opposite weight takes them back.
        """
        size = embeddings.shape[1]
        gram, side = weight * embeddings.T @ embeddings, self.inverse[:, :size]
        self.inverse = self.inverse - side @ solve(np.eye(size) + gram @ side[:size], gram) @ side.T
        residuals = rewards - embeddings @ self.theta[:size]
        self.theta += self.inverse[:, :size] @ (weight * residuals @ embeddings)

    def select(self, kept: Array, size: int) -> None:
        """Keep these features, followed by untouched ones up to `size`."""
        inverse, theta = np.eye(size) / RIDGE, np.zeros(size)
        inverse[: len(kept), : len(kept)] = self.inverse[np.ix_(kept, kept)]
        theta[: len(kept)] = self.theta[kept]
        self.inverse, self.theta = inverse, theta
