"""Runs as arrays over all of a design's questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.codebook import Codebook
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding, Feature
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.selection import NEVER
from askfew.policies.questionnaire.model.several import Several
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.online.records import LabelledRun


@dataclass(frozen=True)
class Runs:
    """encoding: every question, with no feature but its gap.

    turns: when each question was asked [runs, questions]; -1 if known or prefilled, else NEVER.
    chances: the probability with which it was, or 1.
    places: where each run stands among all that were read, oldest first.
    texts: what each person wrote at the start, if anyone did.
    reported: the share of all finished runs that have a true outcome.
    """

    encoding: Encoding
    target: Target
    codes: Floats
    turns: Ints
    chances: Floats
    truth: Floats
    places: Ints
    texts: Embedded | None = None
    reported: float = 1.0

    @classmethod
    def read(cls, design: Design, target: Target, records: Sequence[LabelledRun]) -> "Runs":
        encoding = bare_encoding(design)
        position, shape = encoding.bank.position, (len(records), len(encoding.bank))
        turns, chances = np.full(shape, NEVER, np.int16), np.ones(shape, np.float32)
        for row, record in enumerate(records):
            logged = dict(zip(record.answers, record.probabilities, strict=False))
            for turn, name in enumerate(record.answers):
                if (at := position.get(name)) is not None and turns[row, at] == NEVER:
                    turns[row, at] = -1 if name in record.free else turn
                    chances[row, at] = logged.get(name, 1)
        turns[:, encoding.bank.known] = -1
        table = {name: [r.answers.get(name) for r in records] for name in design.by_name}
        codes = encoding.codebook.read(table, len(records))
        truth = truth_of(target, records)
        places, texts = np.arange(len(records)), _texts_of(records)
        return cls(encoding, target, codes, turns, chances, truth, places, texts)

    @classmethod
    def complete(
        cls,
        design: Design,
        target: Target,
        codes: Floats,
        truth: Floats,
        texts: Embedded | None = None,
    ) -> "Runs":
        """A table's rows, as runs in which everything was asked."""
        encoding = bare_encoding(design)
        turns = np.tile(-encoding.bank.known.astype(np.int16), (len(codes), 1))
        chances = np.ones(turns.shape, np.float32)
        return cls(encoding, target, codes, turns, chances, truth, np.arange(len(codes)), texts)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | Mask) -> "Runs":
        return replace(
            self,
            codes=self.codes[rows],
            turns=self.turns[rows],
            chances=self.chances[rows],
            truth=self.truth[rows],
            places=self.places[rows],
            texts=self.texts and self.texts[rows],
        )

    def encoded(self, policy: Policy) -> EncodedRows:
        return policy.encode(self.codes.copy(), self.texts)

    @property
    def design(self) -> Design:
        return self.encoding.design

    @property
    def codebook(self) -> Codebook:
        return self.encoding.codebook

    @property
    def asked(self) -> Mask:
        return self.turns < NEVER

    def states(self, rows: Ints, whole: float, rng: np.random.Generator) -> Mask:
        """For each of these runs: all its answers (a share `whole`), its first few, or any few.

        An adaptive policy's later questions give its earlier answers away. Dropping an early
        answer is therefore sound only as often as random questioning would have made the run.
        """
        turns, asked = self.turns[rows], self.asked[rows]
        shuffled = np.where(asked & (turns >= 0), rng.random(turns.shape), turns)
        fair = rng.random(len(rows)) < self._fairness()[rows]
        ranks = np.argsort(np.argsort(np.where(fair[:, None], shuffled, turns), axis=1), axis=1)
        count = asked.sum(axis=1)
        kept = np.where(rng.random(len(rows)) < whole, count, rng.integers(count + 1))
        return np.asarray((ranks < kept[:, None]) | (turns < 0))

    def _fairness(self) -> Floats:
        """Each run's chance under random questioning, over its real chance."""
        optional = ~self.encoding.bank.required
        choices = optional.sum() - np.arange(len(optional))
        drawn = (self.asked & (self.turns >= 0) & optional).sum(axis=1)
        at_random = np.append(1, np.cumprod(1 / choices.clip(1)))[drawn]
        return np.asarray(at_random / self.chances.prod(axis=1, dtype=float).clip(1e-100))


def bare_encoding(design: Design) -> Encoding:
    return Encoding(design, [Feature(name, "gap") for name in design.by_name])


def _texts_of(records: Sequence[LabelledRun]) -> Embedded | None:
    if not (first := next((record.text for record in records if record.text), None)):
        return None
    blank = np.zeros_like(first.vectors)
    rows = [record.text.vectors if record.text else blank for record in records]
    return Embedded(first.encoder, np.vstack(rows))


def truth_of(target: Target, records: Sequence[LabelledRun]) -> Floats:
    if isinstance(target, Several):
        return target.truth({name: outcomes_of(records, name) for name in target.names})
    return target.truth(outcomes_of(records, ""))


def outcomes_of(records: Sequence[LabelledRun], name: str) -> list[float | str | None]:
    """Each run's outcome or, of several, the one so named."""
    return [r.target.get(name) if isinstance(r.target, Mapping) else r.target for r in records]
