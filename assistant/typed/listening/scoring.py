"""The chance that a candidate is the person's answer: a small network on its evidence."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path

import numpy as np

from askfew.assistant.typed.listening.claims import Claims
from askfew.assistant.typed.listening.clauses import Clause
from askfew.assistant.typed.listening.comparison import ClauseMatch
from askfew.assistant.typed.listening.evidence import CandidateAnswer, statements_of
from askfew.assistant.typed.listening.meaning import Array
from askfew.assistant.typed.listening.quantities import numbers_of
from askfew.surveys.question import Question

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""Written by `python -m benchmarks.listening.fit`."""


@dataclass(frozen=True)
class Scorer:
    """One hidden layer. Its last row of weights, and the output's last weight, are biases."""

    features: list[str]
    hidden: Array
    output: Array

    def chances(self, candidates: Sequence[CandidateAnswer]) -> list[float]:
        inputs = table_of(candidates, self.features)
        logits = np.tanh(inputs @ self.hidden[:-1] + self.hidden[-1]) @ self.output[:-1]
        chances = 1 / (1 + np.exp(-logits - self.output[-1]))
        return [float(p) if c.features else 1.0 for c, p in zip(candidates, chances, strict=True)]


def table_of(candidates: Sequence[CandidateAnswer], features: list[str]) -> Array:
    rows = [[each.features.get(name, 0) for name in features] for each in candidates]
    return np.array(rows, np.float32).reshape(-1, len(features))


@cache
def load_scorer(*, by_meaning: bool) -> Scorer:
    saved = json.loads(WEIGHTS_FILE.read_bytes())["meaning" if by_meaning else "words"]
    return Scorer(saved["features"], np.array(saved["hidden"]), np.array(saved["output"]))


def candidates_in(
    clauses: Sequence[Clause],
    claims: Claims,
    groups: Sequence[Sequence[Question]],
    asking: Question | None,
) -> list[CandidateAnswer]:
    """Calls the encoder, once for each clause, or twice where options are on offer."""
    found: list[CandidateAnswer] = []
    comparisons = [ClauseMatch(clause, claims, asking) for clause in clauses]
    said = reduce(np.maximum, (each.found for each in comparisons), np.zeros_like(claims.weights))
    context = (said * claims.weights).sum(axis=1)
    for comparison in comparisons:
        found += (*statements_of(comparison, context), *numbers_of(comparison, groups))
    return found
