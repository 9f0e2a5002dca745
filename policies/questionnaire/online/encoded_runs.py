"""Partial records as arrays, and the states that can be learned from them without bias."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.selection import NEVER
from askfew.policies.questionnaire.online.records import LabelledRun

DONOR_WINDOW = 0.1


def table_of(design: Design, records: Sequence[LabelledRun]) -> Table:
    """The records as a table, with a gap for whatever was skipped or not asked."""
    return {name: [record.answers.get(name) for record in records] for name in design.by_name}


def path_chances(records: Sequence[LabelledRun]) -> Floats:
    return np.array([np.prod(record.probabilities) for record in records]).clip(1e-100, 1)


@dataclass(frozen=True)
class EncodedRuns:
    """turns: when each question was asked [runs, questions]; -1 if known, else NEVER.

    fairness: a run's chance under random questioning over its real chance, capped at 1.
    """

    encoding: Encoding
    codes: Floats
    turns: Ints
    fairness: Floats

    @classmethod
    def read(cls, encoding: Encoding, records: Sequence[LabelledRun]) -> "EncodedRuns":
        bank = encoding.bank
        turns = np.full((len(records), len(bank)), NEVER)
        for row, record in enumerate(records):
            asked = dict.fromkeys(bank.position[n] for n in record.answers if n in bank.position)
            turns[row, list(asked)] = np.arange(len(asked))
        turns[(turns < NEVER) & bank.known] = -1
        choices = (~bank.required).sum() - np.arange(len(bank))
        drawn = ((turns < NEVER) & ~bank.required).sum(axis=1)
        at_random = np.append(1, np.cumprod(1 / choices.clip(1)))[drawn]
        codes = encoding.codebook.read(table_of(encoding.design, records), len(records))
        return cls(encoding, codes, turns, (at_random / path_chances(records)).clip(max=1))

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
        fair = rng.random(len(rows)) < self.fairness[rows]
        ranks = np.argsort(np.argsort(np.where(fair[:, None], shuffled, turns), axis=1), axis=1)
        count = asked.sum(axis=1)
        kept = np.where(rng.random(len(rows)) < whole, count, rng.integers(count + 1))
        return np.asarray((ranks < kept[:, None]) | (turns < 0))

    def completed(self, labels: Floats | Ints, rng: np.random.Generator) -> Floats:
        """The codes, with each unasked question filled in from a run with a like outcome.

        These are only plausible answers for the planner to try. No prediction learns from them.
        """
        codes, places = self.codes.copy(), np.empty(len(labels))
        places[np.lexsort((rng.random(len(labels)), labels))] = np.arange(len(labels))
        if labels.dtype.kind == "f":
            places += rng.normal(0, DONOR_WINDOW * len(labels), len(labels))
        for question, asked in enumerate(self.asked.T):
            donors, takers = np.flatnonzero(asked), np.flatnonzero(~asked)
            if len(donors):
                donors = donors[np.argsort(places[donors])]
                near = np.searchsorted(places[donors], places[takers])
                near += rng.integers(-2, 2, len(takers))
                slots = np.flatnonzero(self.encoding.slot_owner == question)
                given = donors[near.clip(0, len(donors) - 1)]
                codes[np.ix_(takers, slots)] = self.codes[np.ix_(given, slots)]
        return codes
