"""Turns answers into the features that the networks read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import msgspec
import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.codebook import Codebook
from askfew.policies.questionnaire.model.question_bank import QuestionBank
from askfew.policies.questionnaire.model.texts import FULL, lengths

CHUNK = 256


class Feature(msgspec.Struct, frozen=True, array_like=True):
    """One input of the networks, read from slot `slot` of a column's codes.

    A ramp is (code clipped to low..high - centre) / scale, so no answer can push it further than
    training did. A step is a very steep ramp. An option is 1 at the code `low`. A gap is 1 where
    the answer is missing, which keeps "don't know" apart from "not asked". Every feature is 0
    until its question is asked.
    """

    column: str
    kind: Literal["ramp", "step", "option", "gap"]
    slot: int = 0
    low: float = 0.0
    high: float = 0.0
    centre: float = 0.0
    scale: float = 1.0
    detail: bool = False
    """Whether it only refines another ramp, and so tells a tree nothing new."""

    @property
    def is_segment(self) -> bool:
        """Whether it bends a number's effect, which is what overfits first."""
        return self.kind == "ramp" and self.detail and self.low < self.high


@dataclass(frozen=True)
class EncodedRows:
    """People's complete answers, of which a policy sees only those that it asks for.

    codes: as the codebook reads them.
    features: [rows, features], ordered by question.
    owner: the question behind each feature.
    gaps: [rows, questions], true where a question has no answer.
    ruled_out: the gaps that an ask_if rule makes.
    texts: each row's text as a vector, whose length from 0 to 1 is its weight [rows, width].
    """

    codes: Floats
    features: Floats
    owner: Ints
    gaps: Mask
    ruled_out: Mask
    texts: Floats | None = None

    def __len__(self) -> int:
        return len(self.features)

    def __getitem__(self, rows: Ints | Mask | slice) -> "EncodedRows":
        return EncodedRows(
            self.codes[rows], self.features[rows], self.owner, self.gaps[rows],
            self.ruled_out[rows], None if self.texts is None else self.texts[rows],
        )  # fmt: skip

    @property
    def text_weights(self) -> Floats:
        return np.zeros(len(self), np.float32) if self.texts is None else lengths(self.texts)

    def informed(self, asked: Mask) -> Mask:
        """The rows whose outcome may be sure: with an answer, or a text that counts in full."""
        return np.asarray((asked & ~self.gaps).any(axis=-1) | (self.text_weights > FULL))

    def revealed(self, asked: Mask) -> Floats:
        """The features that these questions reveal [rows, features]."""
        return self.features * asked.take(self.owner, axis=-1)


class Encoding:
    """The features of the questions that a policy may ask."""

    def __init__(self, design: Design, features: Iterable[Feature]) -> None:
        features = tuple(features)
        names = {feature.column for feature in features}
        self.design = design
        self.bank = QuestionBank(design, [q for q in design.questions if names.intersection(q)])
        self.columns = tuple(self.bank.position)
        self.codebook = Codebook(design, self.columns)
        self.features = tuple(sorted(features, key=lambda f: self.bank.position[f.column]))
        self.owner = np.array([self.bank.position[f.column] for f in self.features])
        self.plain = np.array([not f.detail for f in self.features])
        self.slot_owner = np.array(
            [at for name, at in self.bank.position.items() for _ in self.codebook.slots_of([name])]
        )
        self._first_column = np.array([self.columns.index(q[0]) for q in self.bank.questions])
        self._source = np.array(
            [self.codebook.slots[f.column].start + f.slot for f in self.features]
        )
        numbers = [(f.low, f.high, f.centre, f.scale) for f in self.features]
        self._low, self._high, self._centre, self._scale = np.array(numbers).T.copy()
        self._is_ramp = np.array([f.kind in ("ramp", "step") for f in self.features])
        self._is_option = np.array([f.kind == "option" for f in self.features])
        self._is_gap = np.array([f.kind == "gap" for f in self.features])

    def encode(self, codes: Floats, texts: Floats | None = None) -> EncodedRows:
        """Encodes the codebook's codes, blanking in place those that a rule forbids."""
        ruled_out = self.codebook.apply_rules(codes)
        gaps = np.isnan(codes.take(self.codebook.starts, axis=1))
        features = np.empty((len(codes), len(self.features)), np.float32)
        for start in range(0, len(codes), CHUNK):
            features[start : start + CHUNK] = self._features(codes[start : start + CHUNK])
        gaps, ruled_out = self._whole(gaps), self._whole(ruled_out)
        return EncodedRows(codes, features, self.owner, gaps, ruled_out, texts)

    def _whole(self, columns: Mask) -> Mask:
        if len(self.columns) == len(self.bank):
            return columns
        return np.logical_and.reduceat(columns, self._first_column, axis=1)

    def _features(self, codes: Floats) -> Floats:
        raw = codes.take(self._source, axis=1)
        features: Floats = np.minimum(np.maximum(raw, self._low), self._high)
        features -= self._centre
        features /= self._scale
        features[~(np.isfinite(raw) & self._is_ramp)] = 0
        features += (self._is_option & (raw == self._low)) | (self._is_gap & np.isnan(raw))
        return features
