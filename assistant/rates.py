"""Rate limits, as token buckets in this replica's memory."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Literal

from askfew.assistant.config.settings import Limits
from askfew.assistant.messages import Refused

Kind = Literal["sender", "address", "conversations"]
MOST_BUCKETS = 100_000


class Rates:
    def __init__(
        self, limits: Limits, refusal: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_minute: dict[Kind, int] = {
            "sender": limits.sender_messages,
            "address": limits.address_requests,
            "conversations": limits.address_conversations,
        }
        self._refusal, self._clock = refusal, clock
        self._buckets: OrderedDict[tuple[Kind, str], tuple[float, float]] = OrderedDict()

    def admit(self, kind: Kind, key: str) -> None:
        """Take from the bucket, or raise Refused if it is empty."""
        size, now = self._per_minute[kind], self._clock()
        tokens, then = self._buckets.pop((kind, key), (size, now))
        tokens = min(size, tokens + (now - then) * size / 60)
        self._buckets[kind, key] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > MOST_BUCKETS:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise Refused(self._refusal, 429)
