"""From scores to a choice: near ties, close calls, and when to ask for stars."""

import math
from collections.abc import Mapping, Sequence

from askfew.policies.routing.decision import Bid
from askfew.policies.routing.dwell import Percentiles

CONFIDENCE_TIE = 0.1
"""The gap in confidence within which the rule "highest confidence" samples."""


def near_ties(scores: Mapping[str, float], gap: float) -> dict[str, float]:
    """Share the probability among the scores within `gap` of the best, favouring the higher."""
    cutoff = max(scores.values()) - gap
    shares = {name: max(score - cutoff, 0.0) ** 3 for name, score in scores.items()}
    total = sum(shares.values())
    return {name: share / total for name, share in shares.items()}


def confidences(candidates: Sequence[str], bids: Mapping[str, Bid]) -> dict[str, float]:
    """Return what each candidate bid, or 0."""
    return {name: (name in bids and bids[name].confidence) or 0.0 for name in candidates}


def shadow_merits(chances: Mapping[str, float], bids: Mapping[str, Bid]) -> dict[str, float]:
    """Return each candidate's confidence. One that gave none bids its chance, or could not win."""
    given = {name: bid.confidence for name, bid in bids.items() if bid.confidence is not None}
    return {**chances, **given}


def close_call(ranking: Sequence[str], chances: Mapping[str, float]) -> tuple[str, ...]:
    """Return the leading skills if they are about as likely, and one of them is probably right."""
    close = tuple(name for name in ranking[:3] if chances[name] >= 0.7 * chances[ranking[0]])
    return close if len(close) > 1 and sum(chances[name] for name in close) >= 0.7 else ()


class StarRequests:
    """Asks for stars on `share` of all answers, and most often on the most doubtful."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._doubts = Percentiles(500)

    def probability(self, chance: float) -> float:
        low, high = self._doubts.add(-math.fabs(chance - 0.5))
        # The mean of 4 r^3 over the tied ranks. Over all ranks it is 1, which keeps the share.
        emphasis = (high**4 - low**4) / (high - low)
        room = min(0.75 * self._share, (1 - self._share) / 3)
        return min(self._share + room * (emphasis - 1), 1.0)
