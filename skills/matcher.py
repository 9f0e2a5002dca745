"""Which of a skill's intents a text is nearest to, by the words and parts of words they share.

Ridge regression on TF-IDF features, solved in its dual form. It has no intercept, and words that
no example holds still count towards a text's length, so foreign text scores near zero.
"""

import heapq
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from askfew.policies.routing.decision import Bid
from askfew.skills.values import Examples

RIDGE = 0.5
MAX_CHARACTERS = 1_000
MAX_PER_INTENT = 100
BLOCK = 800
"""The examples that are fitted together. Fitting is cubic in this, and linear in the rest."""

COMMON_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about am an and are at be been by can could d did do does for from get had has have how
        i if in is it its know like ll m me my need of on or our please s should t tell that the
        there this to ve want was we were what when where which who why will with would you your""",
    )
)

Features = tuple[NDArray[np.int64], NDArray[np.float64]]
"""The hashes of a text's words, word pairs and parts of words, and the weight of each."""


class Matcher:
    def __init__(self, examples: Examples) -> None:
        self._blocks = [_Block(block) for block in _blocks(examples)]
        self._exact = {_words(text): name for name, texts in examples.items() for text in texts}
        self._exact.pop((), None)

    def rank(self, text: str, count: int) -> list[tuple[str, float]]:
        """The nearest intents, each with a confidence in [0, 1]. An example itself scores 1."""
        words, features = _query(text)
        scores: dict[str, float] = {}
        for block in self._blocks:
            scores.update(zip(block.intents, block.scores(features).tolist(), strict=True))
        if words in self._exact:
            scores[self._exact[words]] = math.inf
        nearest = heapq.nlargest(count, scores, key=scores.__getitem__)
        return [(intent, min(max(scores[intent], 0.0), 1.0)) for intent in nearest]

    def bid(self, text: str) -> Bid | None:
        """The nearest intent as a bid, or None if there are no examples."""
        for intent, confidence in self.rank(text, 1):
            return Bid(intent if confidence else None, confidence)
        return None


class _Block:
    def __init__(self, examples: Examples) -> None:
        self.intents = list(examples)
        rows = [_features(_words(text)) for texts in examples.values() for text in texts]
        self._size = len(rows)
        hashes = np.concatenate([row[0] for row in rows])
        owners = np.repeat(np.arange(len(rows)), [len(row[0]) for row in rows])
        self._hashes, columns, counts = np.unique(hashes, return_inverse=True, return_counts=True)
        self._idf = 1 + np.log((1 + len(rows)) / (1 + counts))
        self._unseen_idf = 1 + math.log(1 + len(rows))
        weights = np.concatenate([row[1] for row in rows]) * self._idf[columns]
        weights /= np.sqrt(np.bincount(owners, weights**2))[owners]

        # An inverted index: the examples that hold each feature, and its weight in them.
        order = np.argsort(columns, kind="stable")
        self._owners, self._weights = owners[order], weights[order]
        self._counts, self._ends = counts, np.cumsum(counts)

        gram = np.array([self._cosines(row) for row in rows])
        targets = np.repeat(np.eye(len(examples)), [len(t) for t in examples.values()], axis=0)
        self._dual = np.linalg.solve(gram + RIDGE * np.eye(len(rows)), targets)

    def scores(self, features: Features) -> NDArray[np.float64]:
        return self._cosines(features) @ self._dual

    def _cosines(self, features: Features) -> NDArray[np.float64]:
        """Between a text and each example."""
        hashes, weights = features
        columns = self._hashes[:-1].searchsorted(hashes)
        seen = self._hashes[columns] == hashes
        weights = weights * np.where(seen, self._idf[columns], self._unseen_idf)
        counts = self._counts[columns] * seen
        ends = counts.cumsum()
        entries = np.arange(ends[-1]) + (self._ends[columns] - ends).repeat(counts)
        products = self._weights[entries] * weights.repeat(counts)
        sums = np.bincount(self._owners[entries], products, self._size)
        return np.divide(sums, math.sqrt(weights @ weights), dtype=np.float64)


def _blocks(examples: Examples) -> Iterator[Examples]:
    block: dict[str, list[str]] = {}
    size = 0
    for intent, texts in examples.items():
        if not texts:
            continue
        if size >= BLOCK:
            yield block
            block, size = {}, 0
        block[intent] = list(texts[:: math.ceil(len(texts) / MAX_PER_INTENT)])
        size += len(block[intent])
    if block:
        yield block


@lru_cache(maxsize=1)  # Every skill is asked about the same text in turn.
def _query(text: str) -> tuple[tuple[str, ...], Features]:
    words = _words(text)
    return words, _features(words)


def _words(text: str) -> tuple[str, ...]:
    return tuple(plain_words(text[:MAX_CHARACTERS]))


def plain_words(text: str) -> list[str]:
    """In lower case, and without accents."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", plain))


def _features(words: tuple[str, ...]) -> Features:
    weights: dict[object, float] = {} if words else {None: 1.0}
    for word in words:
        if word in COMMON_WORDS:
            weights[word,] = 0.7
            continue
        padded = f" {word} "
        parts = [padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1)]
        weights[word,] = 1.0
        weights.update(dict.fromkeys(parts, 2 / math.sqrt(len(parts))))
    for pair in pairwise(words):
        weights[pair] = 0.5 if COMMON_WORDS.issuperset(pair) else 0.7
    return np.fromiter(map(hash, weights), np.int64), np.fromiter(weights.values(), np.float64)
