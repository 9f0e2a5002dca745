"""When to stop calling a failing skill, and for how long."""

from collections import Counter
from typing import Literal

from askfew.skills.values import SkillFailed, TimedOut, Unreachable

Stage = Literal["bid", "answer"]

STRIKES = 3
FIRST_REST = 5.0
LONGEST_REST = 60.0


class Breaker:
    """Opens on evidence that no one person's messages can produce.

    That is a failed connection, a failed probe, or failures in a row for three different sources.
    A probe closes it, never a person's turn. Bids and answers are counted apart, because a probe
    cannot tell whether a skill that bids well can also answer.
    """

    def __init__(self) -> None:
        self.failure: SkillFailed | None = None
        """Why it is open. None while it is closed."""
        self.rest = 0.0
        """The seconds to wait before the first probe."""
        self._sources: dict[Stage, set[str]] = {"bid": set(), "answer": set()}
        self._trips: Counter[Stage] = Counter()

    def succeeded(self, stage: Stage) -> None:
        self._sources[stage].clear()
        self._trips[stage] = 0

    def failed(self, stage: Stage, failure: SkillFailed, source: str) -> None:
        if self.failure or failure.rejected:
            return
        self._sources[stage].add(source)
        if isinstance(failure, Unreachable):
            self.open(failure)
        elif len(self._sources[stage]) >= STRIKES:
            self.open(failure, self._rest_after(stage, failure))

    def open(self, failure: SkillFailed, rest: float = 0.0) -> None:
        if not self.failure:
            self.failure, self.rest = failure, rest

    def close(self) -> None:
        """The count starts afresh, or one person could open it again."""
        self.failure = None
        for sources in self._sources.values():
            sources.clear()

    def _rest_after(self, stage: Stage, failure: SkillFailed) -> float:
        # Failures that cost people nothing need no rest: the probe decides.
        if stage == "bid" and not isinstance(failure, TimedOut):
            return 0.0
        self._trips[stage] += 1
        return min(FIRST_REST * 2.0 ** min(self._trips[stage] - 1, 10), LONGEST_REST)
