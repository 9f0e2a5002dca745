"""When to stop calling a failing skill, and for how long."""

from collections import Counter
from typing import Literal

from askfew.skills.values import SkillFailed, TimedOut, Unreachable

Stage = Literal["bid", "answer"]

STRIKES = 3
FIRST_REST = 5.0
LONGEST_REST = 60.0


class Breaker:
    """Opens at once when a skill is hung or dead, and at the third bad reply in a row.

    A probe closes it, never a person's turn. Bids and answers are counted apart, because a probe
    cannot tell whether a skill that bids well can also answer.
    """

    def __init__(self) -> None:
        self.failure: SkillFailed | None = None
        """Why it is open. None while it is closed."""
        self.rest = 0.0
        """The seconds to wait before the first probe."""
        self._strikes: Counter[Stage] = Counter()
        self._trips: Counter[Stage] = Counter()

    def succeeded(self, stage: Stage) -> None:
        self._strikes[stage] = self._trips[stage] = 0

    def failed(self, stage: Stage, failure: SkillFailed) -> bool:
        """Count a failure, and say whether it opened the breaker."""
        if self.failure:
            return False
        self._strikes[stage] += 1
        if self._strikes[stage] < STRIKES and not isinstance(failure, TimedOut | Unreachable):
            return False
        self.failure, self.rest = failure, self._rest_after(stage, failure)
        return True

    def close(self) -> None:
        self.failure = None

    def _rest_after(self, stage: Stage, failure: SkillFailed) -> float:
        # Failures that cost people nothing need no rest: the probe decides.
        if isinstance(failure, Unreachable) or (
            stage == "bid" and not isinstance(failure, TimedOut)
        ):
            return 0.0
        self._trips[stage] += 1
        doublings = self._trips[stage] - (2 if stage == "bid" else 1)  # One slow bid is forgiven.
        return min(FIRST_REST * 2.0 ** min(doublings, 10), LONGEST_REST) if doublings >= 0 else 0.0
