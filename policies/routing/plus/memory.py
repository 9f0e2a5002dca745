"""The queries that the router remembers: examples, operators' labels and past turns."""

import zlib
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from askfew.policies.routing.encoders import words_of
from askfew.policies.routing.learner import Array, key_of
from askfew.policies.routing.rulings import wording

CAPACITY = 4000
"""Turns that are remembered. As many operators' labels are, and every example."""
PER_VOICE = 30
"""Fewer than a query has neighbours, so that one voice cannot hide all the others."""
PER_TEXT = 8
COVERED = 0.45
"""The cosine with its nearest example or label from which that one speaks for a query."""

CANDIDATES = 6
WORDS = 32
WORD_BUCKETS = 2**14
INTENT_BUCKETS = 2**11
FEATURES = 15
NO_SKILL = -1
EXAMPLE, TAUGHT, TURN = range(3)

BID = np.dtype([("skill", "<i2"), ("intent", "<u2"), ("confidence", "<f4"), ("relevance", "<f4")])
"""A candidate. A missing intent is 0, and a missing number NaN."""
LESSON = np.dtype(
    [
        ("right", "<i2"),  # the skill that was most likely right
        ("intent", "<u2"),  # the intent which that skill claimed
        ("tried", "<i4"),  # the skill that answered
        ("success", "<f4"),  # the weight of this query as one that belongs to `right`
        ("failure", "<f4"),  # its weight as one that does not belong to `tried`
        ("evidence", "<f4"),  # the feedback alone on `tried`, from -1 to 1, weighted
        ("precision", "<f4"),  # its square, weighted
    ]
)
ROW = np.dtype(
    [
        ("lesson", LESSON),
        ("bids", BID, CANDIDATES),  # the skill that answered, then its strongest rivals
        ("features", "<f4", (CANDIDATES, FEATURES)),
        ("words", "<u2", WORDS),
        ("text", "<u8"),  # the hash of its wording
        ("sender", "<u8"),
        ("source", "<u8"),  # the sender or, for an anonymous visitor, their network
        ("voice", "<u8"),  # whichever of those two it counts as
        ("at", "<f8"),
        ("turn", "<i8"),  # counts the turns learned from
        ("revisited", "<i8"),  # the turn at which `features` were computed, or 0
        ("rating", "<f4"),
        ("engagement", "<f4"),
        ("expected", "<f4"),  # the chance of the skill that answered, as judged beforehand
        ("weight", "<f4"),
        ("kind", "<i4"),
        ("covered", "<i4"),  # whether the skill that answered has the nearest example or label
    ]
)


class Memory:
    """Rows in the order of their arrival, each with its text and its unit embedding."""

    def __init__(self, dimension: int) -> None:
        self.texts: list[str] = []
        self._rows = np.zeros(0, ROW)
        self._points = np.zeros((0, dimension), np.float32)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def rows(self) -> Array:
        return self._rows[: len(self)]

    @property
    def points(self) -> Array:
        return self._points[: len(self)]

    def add(
        self, text: str, point: Array, kind: int, sender: str = "", at: float = np.inf
    ) -> Array:
        """Append a row with no bids and no feedback, and return a view of it to fill in."""
        index = len(self)
        if index == len(self._rows):
            room = index // 8 + 64
            self._rows = np.concatenate([self._rows, np.zeros(room, ROW)])
            self._points = np.pad(self._points, ((0, room), (0, 0)))
        self.texts.append(text)
        self._points[index] = point.astype(np.float16)  # Rounded as a snapshot rounds it.
        row = self._rows[index : index + 1]
        row[:] = _BLANK
        row["kind"], row["at"], row["words"] = kind, at, word_buckets(text)
        row["text"], row["sender"] = text_key(text), key_of(sender)
        return row

    def drop(self, unwanted: Array) -> None:
        if unwanted.any():
            kept = np.flatnonzero(~unwanted)
            self._points[: len(kept)] = self._points[kept]
            self._rows[: len(kept)] = self._rows.take(kept)
            self.texts = [self.texts[index] for index in kept.tolist()]

    def covers(self, point: Array, skill: int) -> bool:
        """Whether the nearest example or label that still stands is near, and is this skill's."""
        rows = self.rows
        standing = (rows["kind"] != TURN) & (rows["lesson"]["success"] >= rows["weight"])
        cosines = np.where(standing, self.points @ point, 0)
        own = cosines[rows["lesson"]["right"] == skill].max(initial=0)
        return bool(own >= cosines.max(initial=COVERED))

    def renumber(self, numbers: Array) -> None:
        """Give each skill its new number, which may be NO_SKILL."""
        rows, numbers = self.rows, np.append(numbers, NO_SKILL)
        for column in (rows["bids"]["skill"], rows["lesson"]["tried"], rows["lesson"]["right"]):
            column[:] = numbers[column]

    def trim(self, retired: Array) -> None:
        """Drop the oldest rows of whichever voice, text, source or skill holds more than its share.

        `retired` marks, by number, the skills that are not expected back.
        """
        rows = self.rows
        turns, rated = rows["kind"] == TURN, ~np.isnan(rows["rating"])
        named, text = turns & (rows["source"] != 0), rows["text"] ^ rated
        unwanted = _newer(rows["voice"], named) >= PER_VOICE
        # Each source keeps its own copies of a text, so that none can push out another's.
        unwanted |= _newer(text + rows["source"], turns & ~unwanted) >= PER_TEXT
        first = _newer(text + rows["source"], turns & ~unwanted) == 0
        unwanted |= _newer(text, first) >= PER_TEXT
        skill = rows["lesson"]["tried"]
        for kind in (TURN, TAUGHT):
            among = (rows["kind"] == kind) & ~unwanted
            if (excess := among.sum() - CAPACITY) > 0:
                flooding = _newer(rows["source"] ^ rated, among & named).clip(PER_VOICE)
                order = np.lexsort(
                    (_newer(2 * skill + rated, among), flooding, among & retired[skill])
                )
                unwanted[order[-excess:]] = True
        self.drop(unwanted)

    def state(self) -> dict[str, Any]:
        return {"texts": self.texts, "rows": self.rows, "points": self.points.astype("<f2")}

    def load(self, texts: list[str], rows: Array, points: Array) -> None:
        self.texts, self._rows = texts, rows
        self._points = points.astype(np.float16, copy=False).astype(np.float32)


def text_key(text: str) -> int:
    return key_of(wording(text))


def word_buckets(text: str) -> list[int]:
    """Hash a text's words and pairs of words, padded with zeros."""
    words = words_of(text)[:WORDS]
    terms = [*words, *map(" ".join, pairwise(words))]
    buckets = list(dict.fromkeys(_bucket(term, WORD_BUCKETS) for term in terms))
    return (buckets + [0] * WORDS)[:WORDS]


@lru_cache(maxsize=4096)
def intent_bucket(intent: str | None) -> int:
    return _bucket(intent, INTENT_BUCKETS) if intent else 0


def _bucket(term: str, buckets: int) -> int:
    return 1 + zlib.crc32(term.encode()) % (buckets - 1)


def _newer(groups: Array, among: Array) -> Array:
    """For each row in `among`, count the later ones of its group. Other rows get -1."""
    newest_first = np.flatnonzero(among)[::-1]
    order = newest_first[np.argsort(groups[newest_first], kind="stable")]
    counts = np.full(len(groups), -1)
    counts[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return counts


_BLANK = np.zeros(1, ROW)
_BLANK["bids"] = (NO_SKILL, 0, np.nan, np.nan)
_BLANK["rating"] = _BLANK["engagement"] = np.nan
_BLANK["weight"] = 1
