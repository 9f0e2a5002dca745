"""A small ReLU network in numpy, whose first layer is a sum over the answers given."""

from collections.abc import Callable
from itertools import pairwise

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows


class Network(msgspec.Struct, frozen=True):
    weights: tuple[np.ndarray, ...]
    biases: tuple[np.ndarray, ...]

    @classmethod
    def initial(cls, sizes: list[int], rng: np.random.Generator) -> "Network":
        """Small random weights, for layers of these sizes from the inputs to the outputs."""
        return cls(
            tuple(
                rng.normal(0, (2 * max(inputs, 32)) ** -0.5, (inputs, outputs)).astype(np.float32)
                for inputs, outputs in pairwise(sizes)
            ),
            tuple(np.zeros(outputs, np.float32) for outputs in sizes[1:]),
        )

    def __call__(self, features: Floats) -> Floats:
        return self._finish(features @ self.weights[0])

    def branching(self, encoded: EncodedRows) -> Callable[[Mask], Floats]:
        """The network as a function of many states of each row: [rows, states, questions].

        Each answer's share of the first layer is worked out once, and a state only adds them up.
        """
        bounds = np.searchsorted(encoded.owner, np.arange(encoded.gaps.shape[1] + 1))
        shares = np.empty((*encoded.gaps.shape, len(self.biases[0])), np.float32)
        for at, (a, b) in enumerate(pairwise(bounds)):
            np.matmul(encoded.features[:, a:b], self.weights[0][a:b], out=shares[:, at])
        return lambda asked: self._finish(asked.astype(np.float32) @ shares)

    def scaled(self, factor: float) -> "Network":
        """The same network with its outputs multiplied."""
        return Network(
            (*self.weights[:-1], self.weights[-1] * np.float32(factor)),
            (*self.biases[:-1], self.biases[-1] * np.float32(factor)),
        )

    def shifted(self, offsets: Floats) -> "Network":
        """The same network with these added to its outputs."""
        last = (self.biases[-1] + offsets).astype(np.float32)
        return Network(self.weights, (*self.biases[:-1], last))

    def _finish(self, first: Floats) -> Floats:
        hidden = first.reshape(-1, first.shape[-1])
        hidden += self.biases[0]
        for weights, biases in zip(self.weights[1:], self.biases[1:], strict=True):
            hidden = hidden.clip(0, np.inf, out=hidden) @ weights
            hidden += biases
        return hidden.reshape(*first.shape[:-1], hidden.shape[-1])
