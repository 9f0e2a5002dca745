"""Between a model's own questions and outcomes, and those of a design that has grown since."""

from dataclasses import replace

import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.codebook import Codebook
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.several import SingleTarget
from askfew.policies.questionnaire.model.targets import Target, split

DOUBT = 0.003
"""The probability that a correction spreads over all classes, so that any can be raised again."""


class RowTranslator:
    """From all of a design's questions to an encoding's. The design may have more options too."""

    def __init__(self, design: Design, encoding: Encoding) -> None:
        self.encoding, own = encoding, encoding.codebook
        book = Codebook(design, [name for question in design.questions for name in question])
        self._slots = np.concatenate(
            [book.slots_of([name])[: slot.stop - slot.start] for name, slot in own.slots.items()]
        )
        self._sizes = np.full(own.width, np.inf)
        for column, at in zip(own.columns, own.starts, strict=True):
            self._sizes[at] = len(column.options) if column.kind == "choice" else np.inf
        position = {name: at for at, names in enumerate(design.questions) for name in names}
        self._count = len(design.questions)
        self._outer = np.array([position[name] for name in encoding.columns])
        self._inner = np.array([encoding.bank.position[name] for name in encoding.columns])
        self._firsts = np.flatnonzero(np.diff(self._inner, prepend=-1))

    def encode(self, encoded: EncodedRows) -> EncodedRows:
        codes = encoded.codes[:, self._slots]
        own = self.encoding.encode(np.where(codes >= self._sizes, np.inf, codes), encoded.texts)
        return replace(own, features=own.features.astype(encoded.features.dtype, copy=False))

    def inward(self, questions: Mask) -> Mask:
        """The own questions whose columns are all among these."""
        return np.logical_and.reduceat(questions[:, self._outer], self._firsts, axis=1)

    def outward(self, values: Floats) -> Floats:
        """Each of the design's questions gets the best value among its columns, or -inf."""
        outer = np.full((self._count, len(values)), -np.inf)
        np.maximum.at(outer, self._outer, values.T[self._inner])
        return outer.T


def translated(outputs: Floats, source: Target, goal: Target) -> Floats:
    """The outputs that mean to `goal`, before its calibration, what these mean to `source`."""
    pairs = zip(split(source, outputs), split(goal), strict=True)
    return np.hstack([_translated(own, part, other) for (part, own), (other,) in pairs])


def with_doubt(target: Target, expected: Floats) -> Floats:
    parts = split(target, expected)
    return np.hstack([own + DOUBT / part.outputs * bool(part.labels) for part, own in parts])


def _translated(outputs: Floats, source: SingleTarget, goal: SingleTarget) -> Floats:
    outputs = source.rescaled(outputs)
    if isinstance(source, Classes) or isinstance(goal, Classes):
        if source.labels == goal.labels:
            return outputs
        places = [source.labels.index(n) if n in source.labels else -1 for n in goal.labels]
        return np.hstack([outputs, outputs.max(axis=1, keepdims=True) - 14])[:, places]
    ratio = source.scale / goal.scale
    shift = (source.centre - goal.centre) / goal.scale, np.log(ratio)
    return np.asarray(outputs * (ratio, 1) + shift, outputs.dtype)
