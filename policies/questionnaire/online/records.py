"""A finished live run, as online learning keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass

from askfew.policies.questionnaire.design import Answers


@dataclass(frozen=True)
class LabelledRun:
    """One person's answers and true outcome.

    answers: in the order asked, with None for a skip.
    probabilities: the chance that each question asked had of being chosen.
    run: an id, which keeps the run on the same side of the held-out split at every retraining.
    """

    answers: Answers
    probabilities: Sequence[float]
    target: float | str
    run: str = ""
