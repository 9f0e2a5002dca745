"""The chance that a candidate is the person's answer: a logistic regression on its evidence."""

import json
import math
from collections.abc import Sequence
from functools import cache, reduce
from pathlib import Path

import numpy as np

from askfew.assistant.typed.listening.claims import Claims
from askfew.assistant.typed.listening.clauses import Clause
from askfew.assistant.typed.listening.comparison import ClauseMatch
from askfew.assistant.typed.listening.evidence import CandidateAnswer, statements_of
from askfew.assistant.typed.listening.quantities import numbers_of
from askfew.surveys.question import Question

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
"""Written by `python -m benchmarks.listening.fit`."""

Weights = dict[str, dict[str, float]]
"""For each model, the weight of each feature and the "bias"."""


@cache
def load_weights(*, by_meaning: bool) -> Weights:
    weights: dict[str, Weights] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights["meaning" if by_meaning else "words"]


def candidates_in(
    clauses: Sequence[Clause],
    claims: Claims,
    groups: Sequence[Sequence[Question]],
    asking: Question | None,
) -> list[CandidateAnswer]:
    """Calls the encoder, once for each clause and for each word that it has not seen lately."""
    found: list[CandidateAnswer] = []
    comparisons = [ClauseMatch(clause, claims, asking) for clause in clauses]
    said = reduce(np.maximum, (each.found for each in comparisons), np.zeros_like(claims.weights))
    context = (said * claims.weights).sum(axis=1)
    for comparison in comparisons:
        found += (
            *statements_of(comparison, asking, context),
            *numbers_of(comparison, groups, asking),
        )
    return found


def chance_of(candidate: CandidateAnswer, weights: Weights) -> float:
    if candidate.model == "pair":
        return 1.0
    own = weights[candidate.model]
    score = own["bias"] + sum(own.get(name, 0) * x for name, x in candidate.features.items())
    return 1 / (1 + math.exp(-score))
