"""The queries that the router remembers: examples and labels in one memory, turns in another."""

import zlib
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.encoders import words_of
from askfew.policies.routing.learner import Array, key_of
from askfew.policies.routing.rulings import wording

CANDIDATES = 8
WORDS = 32
INTENT_BUCKETS = 2**11

LESSON = np.dtype(
    [
        ("right", "<i4"),  # the target that was most likely right, or NOTHING
        ("tried", "<i4"),  # the target that answered, or that a menu was about
        ("intent", "<i4"),  # the intent that `right` claimed
        ("success", "<f4"),  # the weight of this query as one that belongs to `right`
        ("failure", "<f4"),  # its weight as one that does not belong to `tried`
    ]
)
CANDIDATE = np.dtype(
    [
        ("target", "<i4"),
        ("intent", "<u2"),  # of its bid, or 0
        ("picked", "<i2"),  # 1 if it was picked from a menu, and -1 if it was passed over
        ("confidence", "<f4"),  # NaN if it gave none, like the next two
        ("relevance", "<f4"),
        ("search", "<f4"),  # the log odds that its skill's own search gave it
        ("chance", "<f4"),  # as judged when the query was routed
    ]
)
_QUERY = [("lesson", LESSON), ("words", "<u4", WORDS), ("text", "<u8")]
KNOWN = np.dtype([*_QUERY, ("is_label", "?"), ("doubted", "?")])
TURN = np.dtype(
    [
        *_QUERY,
        ("candidates", CANDIDATE, CANDIDATES),  # the one that the signals are about comes first
        ("features", "<f4", (CANDIDATES, len(tuning.PRIORS))),
        ("decision", "<u8"),  # a hash of the sender, the wording and the router's version
        ("sender", "<u8"),
        ("source", "<u8"),  # the sender or, for an anonymous visitor, their network
        ("at", "<f8"),
        ("turn", "<i8"),  # counts the turns learned from
        ("revisited", "<i8"),  # the turn at which `features` were computed, or 0
        ("rating", "<f4"),  # NaN if there is none, like the next
        ("engagement", "<f4"),
        ("corrects", "<i2"),  # whether a person spoke against the route
        ("remark", "<i2"),  # 1 + its place among the remarks, or 0
        ("covered", "<i4"),  # whether the first candidate has the nearest example or label
    ]
)


class Memory:
    """Rows, each with its text and its unit embedding."""

    def __init__(self, dtype: np.dtype[Any], dimension: int) -> None:
        self.texts: list[str] = []
        self._rows = np.zeros(0, dtype)
        self._points = np.zeros((0, dimension), np.float32)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def rows(self) -> Array:
        return self._rows[: len(self)]

    @property
    def points(self) -> Array:
        return self._points[: len(self)]

    def add(self, text: str, point: Array) -> Array:
        """Append a row of zeros, and return a view of it to fill in."""
        index = len(self)
        if index == len(self._rows):
            room = index // 8 + 64
            self._rows = np.concatenate([self._rows, np.zeros(room, self._rows.dtype)])
            self._points = np.pad(self._points, ((0, room), (0, 0)))
        self.texts.append(text)
        self._points[index] = point.astype(np.float16)  # Rounded as a snapshot rounds it.
        row = self._rows[index : index + 1]
        row[:] = 0
        row["words"], row["text"] = word_keys(text), text_key(text)
        return row

    def drop(self, unwanted: Array) -> None:
        """Remove rows, and keep the order of the others."""
        if unwanted.any():
            kept = np.flatnonzero(~unwanted)
            self._points[: len(kept)] = self._points[kept]
            self._rows[: len(kept)] = self._rows.take(kept)
            self.texts = [self.texts[index] for index in kept.tolist()]

    def pop(self, index: int) -> None:
        """Remove one row in constant time: the last takes its place."""
        last = len(self) - 1
        self._rows[index], self._points[index] = self._rows[last], self._points[last]
        self.texts[index] = self.texts[last]
        self.texts.pop()

    def state(self) -> dict[str, Any]:
        return {"texts": self.texts, "rows": self.rows, "points": self.points.astype("<f2")}

    def load(self, texts: list[str], rows: Array, points: Array) -> None:
        self.texts, self._rows = texts, rows
        self._points = points.astype(np.float16, copy=False).astype(np.float32)


def surplus(turns: Array, retired: Array) -> Array:
    """Mark the oldest turns of whichever sender, text, source or target holds more than its share.

    `retired` marks the targets that are not expected back.
    """
    told = ~np.isnan(turns["rating"]) | turns["candidates"]["picked"].any(axis=1)
    named, text, source = turns["source"] != 0, turns["text"] ^ told, turns["source"]
    unwanted: Array = newer(turns["sender"], turns["sender"] != 0) >= tuning.PER_SENDER
    # Each source keeps its own copies of a text, so that none can push out another's.
    copies = newer(text + source, ~unwanted)
    unwanted |= (copies >= tuning.PER_TEXT) | (newer(text, copies == 0) >= tuning.PER_TEXT)
    if (excess := np.count_nonzero(kept := ~unwanted) - tuning.CAPACITY) > 0:
        target = turns["candidates"]["target"][:, 0]
        flooding = newer(source ^ told, kept & named).clip(tuning.PER_SENDER)
        order = np.lexsort((newer(2 * target + told, kept), flooding, kept & retired[target]))
        unwanted[order[-excess:]] = True
    return unwanted


def newer(groups: Array, among: Array) -> Array:
    """For each row in `among`, count the later ones of its group. Other rows get -1."""
    newest_first = np.flatnonzero(among)[::-1]
    order = newest_first[np.argsort(groups[newest_first], kind="stable")]
    counts = np.full(len(groups), -1)
    counts[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return counts


def text_key(text: str) -> int:
    return key_of(wording(text))


def word_keys(text: str) -> list[int]:
    """Hash a text's words and then its pairs of words, padded with zeros."""
    words = words_of(text)[:WORDS]
    terms = dict.fromkeys([*words, *map(" ".join, pairwise(words))])
    return ([zlib.crc32(term.encode()) for term in terms] + [0] * WORDS)[:WORDS]


@lru_cache(maxsize=4096)
def intent_bucket(intent: str | None) -> int:
    return 1 + zlib.crc32(intent.encode()) % (INTENT_BUCKETS - 1) if intent else 0
