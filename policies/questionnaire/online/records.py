"""A finished live run, as online learning keeps it."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from askfew.policies.questionnaire.design import Answers
from askfew.policies.questionnaire.model.texts import Embedded


@dataclass(frozen=True)
class LabelledRun:
    """One person's answers and true outcome.

    answers: in the order asked, with None for a skip.
    probabilities: for each answer, the chance that its question had of being chosen.
    target: for several outcomes, some or all of them by name.
    run: an id, by which a model knows the runs that it has learned from.
    free: the answers that were filled in beforehand.
    at: when it finished.
    text: what the person wrote at the start, for a model that reads it.
    """

    answers: Answers
    probabilities: Sequence[float]
    target: float | str | Mapping[str, float | str]
    run: str = ""
    free: Collection[str] = ()
    at: float = 0.0
    text: Embedded | None = None

    @property
    def key(self) -> int:
        """A run whose outcome is put right is a new one."""
        return zlib.crc32(repr((self.run or self.answers, self.target)).encode())
