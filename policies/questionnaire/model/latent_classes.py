"""A latent-class model of the answers, and the policy that asks it for the most information.

People are divided into strata by their outcome, and each stratum into latent classes, within which
the answers are independent. With one class to a stratum this is naive Bayes.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask, softmax
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.levels import Levels
from askfew.policies.questionnaire.model.question_bank import QuestionBank
from askfew.policies.questionnaire.model.targets import Target

CHUNK_CELLS = 500_000
LEADING_STRATA = 8
"""Only so many of the likeliest strata are taken to have a chance of winning on one answer."""

FUTILE = 0.002
"""A run that may stop early also ends once no question would remove this much uncertainty."""

TIE_BREAK = 0.02
"""The weight left to information in a deciding question, for when no answer can change the pick."""


class LatentClasses(msgspec.Struct, frozen=True, dict=True, tag="latent"):
    """sizes: the people in each latent class [strata, classes].

    counts: how many of them gave each level, prior counts included [strata, classes, levels].
    truth: each stratum's mean outcome, as `target` encodes it.
    implied: [pairs, 2], a level and another that is then certain, so neither asked for nor counted.
    deciding: how many of a run's last questions aim at being right, and not at information.
    """

    target: Target
    levels: Levels
    sizes: np.ndarray
    counts: np.ndarray
    truth: np.ndarray
    implied: np.ndarray
    deciding: int = 0

    @property
    def kind(self) -> Literal["adaptive", "bayes"]:
        return "bayes" if self.sizes.shape[1] == 1 else "adaptive"

    @cached_property
    def chances(self) -> Floats:
        """Each level's probability in each latent class [strata, classes, levels]."""
        return self.levels.shares(self.counts).astype(np.float32)

    def posterior(self, given: Floats, evidence: Floats | None = None) -> Floats:
        """[rows, strata, classes], from the levels given and the evidence of any text."""
        weights, priors = self._logs
        rows, pairs = np.nonzero(given[:, self._repeats[:, 0]])
        given = given.copy()
        given[rows, self._repeats[pairs, 1]] = 0
        if evidence is not None:
            priors = priors + (evidence @ self.truth.T).repeat(self.sizes.shape[1], axis=1)
        return softmax(given @ weights + priors).reshape(len(given), *self.sizes.shape)

    def values(
        self,
        bank: QuestionBank,
        encoded: EncodedRows,
        asked: Mask,
        level: int,
        evidence: Floats | None = None,
    ) -> Floats:
        """What each answer is expected to remove of the uncertainty with none, less its cost."""
        deciding = level >= bank.budget - self.deciding and not bank.costly

        def worth_of(given: Floats, part: slice) -> Floats:
            posterior = self.posterior(given, None if evidence is None else evidence[part])
            return self._worth(given, posterior, deciding)

        worth = self._in_chunks(worth_of, encoded, asked)
        open_ = np.where(asked, -np.inf, worth - bank.costs)
        if bank.stops_early and level:
            open_[open_.max(axis=1) < FUTILE * (TIE_BREAK if deciding else 1)] = -np.inf
        return bank.worth_asking(bank.gates_first(open_))

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        def expected(given: Floats, part: slice) -> Floats:
            given = given.astype(encoded.features.dtype)
            return np.asarray(self.posterior(given).sum(axis=2) @ self.truth)

        return self.target.expecting(self._in_chunks(expected, encoded, asked))

    def _in_chunks(
        self, work: Callable[[Floats, slice], Floats], encoded: EncodedRows, asked: Mask
    ) -> Floats:
        strata, classes, levels = self.counts.shape
        size = CHUNK_CELLS // (levels * (strata if classes > 1 else LEADING_STRATA)) + 1
        parts = (slice(at, at + size) for at in range(0, max(len(asked), 1), size))
        return np.concatenate(
            [work(self.levels.given(encoded.codes[part], asked[part]), part) for part in parts]
        )

    def _worth(self, given: Floats, posterior: Floats, deciding: bool) -> Floats:
        levels, strata = self.levels, posterior.sum(axis=2)
        if self.kind == "bayes":
            answers, noise = strata @ self.chances[:, 0], strata @ self._entropies
        else:
            joint = posterior.transpose(1, 0, 2) @ self.chances
            answers = joint.sum(axis=0)
            noise = levels.by_slot(_surprise(joint).sum(axis=0))
            noise -= _surprise(strata).sum(axis=1, keepdims=True)
        worth = (levels.by_slot(_surprise(answers)) - noise).clip(0)
        rows, pairs = np.nonzero(given[:, self.implied[:, 0]])
        unknown = np.ones(worth.shape, bool)
        unknown[rows, levels.starts.searchsorted(self.implied[pairs, 1], "right") - 1] = False
        # The slots of one question overlap in what they tell, and cannot tell more than is left.
        left = _surprise(strata).sum(axis=1, keepdims=True) + 1e-6
        untold = levels.by_question(np.log1p(-(worth * unknown / left).clip(max=0.999)))
        worth = -np.expm1(untold) * left / self._uncertainty
        if deciding:
            worth = TIE_BREAK * worth + levels.by_question(self._rightness(posterior) * unknown)
        return np.asarray(worth)

    def _rightness(self, posterior: Floats) -> Floats:
        """How much each slot's answer adds to the chance that the likeliest stratum is right."""
        strata = posterior.sum(axis=2)
        if self.kind == "bayes":
            leading = np.argsort(-strata, axis=1)[:, :LEADING_STRATA].T
            joint = self.chances[leading, 0] * strata[np.arange(len(strata)), leading, None]
        else:
            joint = posterior.transpose(1, 0, 2) @ self.chances
        gains = self.levels.by_slot(joint.max(axis=0)) - strata.max(axis=1, keepdims=True)
        return np.where(gains > 1e-5, gains, 0)

    @cached_property
    def _repeats(self) -> Ints:
        """The implied pairs, but of two levels that imply each other only one way round."""
        pairs = set(map(tuple, self.implied.tolist()))
        kept = [(a, b) for a, b in sorted(pairs) if a < b or (b, a) not in pairs]
        return np.array(kept, int).reshape(-1, 2)

    @cached_property
    def _logs(self) -> tuple[Floats, Floats]:
        weights = np.log(self.chances).reshape(self.sizes.size, -1).T
        return np.ascontiguousarray(weights), np.log(self.sizes.ravel() + 1e-30).astype(np.float32)

    @cached_property
    def _entropies(self) -> Floats:
        return self.levels.by_slot(_surprise(self.chances[:, 0]))

    @cached_property
    def _uncertainty(self) -> float:
        return float(_surprise(self.sizes.sum(axis=1) / self.sizes.sum()).sum()) or 1.0


def _surprise(chances: Floats) -> Floats:
    """The terms of an entropy."""
    return np.asarray(-chances * np.log(chances + np.float32(1e-20)))
