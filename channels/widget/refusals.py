"""Telling the operator why visitors are turned away, without letting them fill the log."""

import logging
import time
from collections.abc import Callable

MOST_LINES, PERIOD_SECONDS = 20, 600
LONGEST_ORIGIN = 100

log = logging.getLogger(__name__)


class RefusalLog:
    """In each period a line is written once, and only so many lines are."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._since = clock, clock()
        self._written: set[str] = set()

    def unlisted(self, origin: str) -> None:
        self._write(
            f"The widget refused the site {origin[:LONGEST_ORIGIN]!a}. "
            "If it is yours, list it under channels.widget.origins"
        )

    def too_fast(self) -> None:
        self._write(
            "The widget refused a visitor who is past a rate limit. "
            "Behind a proxy, set limits.proxies, or all visitors count as one"
        )

    def _write(self, line: str) -> None:
        if self._clock() - self._since >= PERIOD_SECONDS:
            self._since, self._written = self._clock(), set()
        if line not in self._written and len(self._written) < MOST_LINES:
            self._written.add(line)
            log.warning("%s", line)
