"""Free text as evidence. The layer above embeds it, so this sees only vectors."""

from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask

TEXT_STOP = 0.95
"""The `stop` for classes where there is text and none is given, so that a clear case can end."""

FOREIGN = 1 / 3
"""From this share of the familiar similarity, a text's weight rises evenly from 0 to 1."""

TELLING, FULL = 0.8, 0.999
"""The weights from which a text steers the questions, and from which it may be sure alone."""


@dataclass(frozen=True)
class Embedded:
    """A vector of length one for each row's text, or zeros for none, and the encoder's name."""

    encoder: str
    vectors: Floats

    def __getitem__(self, rows: Ints | Mask | slice) -> "Embedded":
        return Embedded(self.encoder, self.vectors[rows])


class TextSpace(msgspec.Struct, frozen=True, dict=True):
    """Where the texts of training lay, to tell a text that is unlike them all.

    centres: the directions of clusters, each of several different texts [clusters, width].
    familiar: the cosine with the nearest centre from which a text counts in full.
    """

    encoder: str
    centres: np.ndarray
    familiar: float

    def check(self, encoder: str) -> None:
        if encoder != self.encoder:
            raise UserError(
                f"The model learned to read text with the encoder {self.encoder}, but was given "
                f"{encoder}. Name the one that it was trained with as `encoder`, or train again."
            )

    def weighed(self, texts: Embedded | None, rows: int) -> Floats:
        """The vectors, each shortened to the weight that its text deserves, from 0 to 1."""
        if texts is None:
            return np.zeros((rows, self.centres.shape[1]), np.float32)
        self.check(texts.encoder)
        vectors = texts.vectors.astype(np.float32)
        return self.scaled(vectors, (vectors @ self._centres).max(axis=1))

    def scaled(self, vectors: Floats, similarities: Floats) -> Floats:
        weights = ((similarities / self.familiar - FOREIGN) / (1 - FOREIGN)).clip(0, 1)
        return np.asarray(vectors * (weights / lengths(vectors).clip(1e-6))[:, None])

    @cached_property
    def _centres(self) -> Floats:
        return self.centres.T.astype(np.float32)


class TextHead(msgspec.Struct, frozen=True):
    """A linear head, whose evidence times an outcome's `truth` is its log-likelihood ratio.

    For classes that is a ratio for each. For a number it is the two natural parameters of a normal.
    """

    weights: np.ndarray
    biases: np.ndarray

    def evidence(self, texts: Floats) -> Floats:
        """[rows, outputs], in proportion to each text's weight."""
        return np.asarray(texts @ self.weights + lengths(texts)[:, None] * self.biases)


class Blend(msgspec.Struct, frozen=True):
    """How the text's evidence joins what the answers predict, [number of answers, outputs].

    People answer much of what they have already written, so the two are not simply added.
    """

    of_answers: np.ndarray
    of_text: np.ndarray
    offsets: np.ndarray

    def joined(self, outputs: Floats, evidence: Floats, weights: Floats, answers: Ints) -> Floats:
        at = answers.clip(max=len(self.offsets) - 1)
        change = outputs * (self.of_answers[at] - 1) + self.offsets[at]
        return np.asarray(outputs + weights[:, None] * change + evidence * self.of_text[at])


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("rk,rk->r", vectors, vectors)))
