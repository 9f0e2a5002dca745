"""BM25 over passages, for words and for pairs of words."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from askfew.skills.matcher import COMMON_WORDS, plain_words

K1, B = 1.2, 0.75
_ENDING = re.compile(r"(?<=...)(ing|ed|es|s|e)$")

Terms = NDArray[np.int64]


class KeywordIndex:
    def __init__(self, texts: Sequence[str]) -> None:
        stemmed = [stems(text) for text in texts]
        words = np.fromiter(chain.from_iterable(stemmed), np.int64)
        owners = np.repeat(np.arange(len(texts), dtype=np.int32), [len(each) for each in stemmed])
        together = owners[1:] == owners[:-1]
        self._words = _Bm25(words, owners, len(texts))
        self._pairs = _Bm25(_pairs(words)[together], owners[1:][together], len(texts))
        self._size = len(texts)

    def scores(self, query: Sequence[int]) -> NDArray[np.float64]:
        """For each passage. They are 0 with no shared word, and near 1 for a close match."""
        words = np.array(query, np.int64)
        found = [*self._words.matches(words), *self._pairs.matches(_pairs(words))]
        if not found:
            return np.zeros(self._size)
        owners, weights = map(np.concatenate, zip(*found, strict=True))
        return np.asarray(np.bincount(owners, weights, self._size), np.float64)


class _Bm25:
    """An inverted index: for each term, the passages that hold it and its weight in them."""

    def __init__(self, terms: Terms, owners: NDArray[np.int32], size: int) -> None:
        order = np.argsort(terms, kind="stable")
        terms, sorted_owners = terms[order], owners[order]
        is_new = np.ones(len(terms), bool)
        is_new[1:] = (terms[1:] != terms[:-1]) | (sorted_owners[1:] != sorted_owners[:-1])
        counts = np.diff(np.flatnonzero(is_new), append=len(terms))
        self._terms, self._owners, self._size = terms[is_new], sorted_owners[is_new], size
        lengths = np.bincount(owners, minlength=size) * size / max(len(terms), 1)
        self._weights = (counts / (counts + K1 * (1 - B + B * lengths[self._owners]))).astype("f4")

    def matches(self, terms: Terms) -> list[tuple[NDArray[np.int32], NDArray[np.float32]]]:
        """Scaled so that scores compare between queries, and between folders of any size.

        A term that no passage holds has an IDF of 1, and lowers what the others count for.
        """
        terms = np.unique(terms)
        starts, ends = self._terms.searchsorted(terms), self._terms.searchsorted(terms, "right")
        idf = np.log((self._size + 1) / (ends - starts + 0.5)) / math.log(2 * self._size + 2)
        shares = (idf / np.sqrt(idf.sum())).tolist()
        return [
            (self._owners[start:end], self._weights[start:end] * share)
            for start, end, share in zip(starts, ends, shares, strict=True)
        ]


def stems(text: str) -> list[int]:
    return [_stem(word) for word in plain_words(text) if word not in COMMON_WORDS]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> int:
    """The hash of a word's start. A number or a code is kept whole."""
    return hash(_ENDING.sub("", word)[:6] if word.isalpha() else word)


def _pairs(words: Terms) -> Terms:
    return words[:-1] * 1_000_003 + words[1:]
