"""Checking and tidying what callers hand to the router."""

import heapq
import math
from collections.abc import Collection

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Bid

MAX_INTENT = 100
MAX_ENTRIES = 7
"""Of one bid: the likeliest are kept."""


def clean_bid(bid: Bid, known: Collection[str]) -> Bid:
    """Return a bid with a short intent, no preview, chances in [0, 1] and only `known` entries."""
    intent, confidence = bid.intent, bid.confidence
    is_plain = intent and len(intent) <= MAX_INTENT and intent.isascii() and bid.preview is None
    if is_plain and type(confidence) is float and 0 <= confidence <= 1 and not bid.entries:
        return bid
    chances = {entry: _share(p) or 0.0 for entry, p in bid.entries.items() if entry in known}
    likeliest = heapq.nlargest(MAX_ENTRIES, chances, key=chances.__getitem__)
    total = max(sum(chances[entry] for entry in likeliest), 1.0)
    return Bid(
        clip(intent, MAX_INTENT) if intent else None,
        _share(confidence),
        entries={entry: chances[entry] / total for entry in likeliest},
    )


def clip(text: str, length: int) -> str:
    # JSON can carry half of a surrogate pair, which no encoder or store accepts.
    return text[:length].encode(errors="replace").decode()


def check_shares(**values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not 0 <= value <= 1:
            raise UserError(f"{name} is {value}, but must be between 0 and 1.")


def _share(value: float | None) -> float | None:
    if value is None or not math.isfinite(value):
        return None
    return min(max(float(value), 0.0), 1.0)
