"""Which page answers a query, with what chance, and in which passage.

Each page's mean vector and best keyword score pick a few candidates. Only their passages are
compared with the query, so a search costs little more in a large folder than in a small one.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from askfew.policies.routing.encoders import Vector
from askfew.skills.pages.keywords import KeywordIndex, stems
from askfew.skills.pages.page import Passage

CANDIDATES = 20

# A passage scores its cosine, raised towards its heading's if that is higher, and its keywords.
HEADING = 0.6
KEYWORDS = 0.25
# A page scores its best passage and its mean, less what many passages would get by luck.
WHOLE_PAGE = 0.2
LUCK = 0.06
# The chances are a softmax of the pages' scores and one for "none of them". That one lies between
# the best page's and a threshold, which rises with the logs of the numbers of passages and of the
# query's keywords: both raise the score of a page that is only on the same topic.
SHARPNESS = 25.0
THRESHOLD, PER_PASSAGE, PER_WORD = 0.2, 0.027, 0.07
FEWEST_WORDS = 4
FOLLOWS_BEST = 0.5

SCALE = 127
"""Unit vectors are kept as bytes, which moves a cosine by about 0.002."""


class PageIndex:
    def __init__(
        self,
        passages: Sequence[Sequence[Passage]],
        texts: Sequence[str],
        vectors: Mapping[str, bytes],
    ) -> None:
        """Takes each page's passages, all their texts in order, and a vector for each of those
        and for each heading."""
        self._passages = [passage for each in passages for passage in each]
        self._bounds = np.cumsum([0, *map(len, passages)])
        self._luck = LUCK * np.log(np.diff(self._bounds))
        self._keywords = KeywordIndex(texts)
        self._texts = _matrix([vectors[text] for text in texts])
        self._headings = _matrix([vectors[passage.headings[-1]] for passage in self._passages])
        sums = np.array([self._texts[self._rows(n)].sum(axis=0) for n in range(len(passages))])
        self._means = (sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1)).astype("f4")

    def chances(self, text: str, vector: Vector) -> dict[int, float]:
        """For the likeliest pages by number, the best first. What is left of 1 is for none."""
        words = stems(text)
        keywords, whole = KEYWORDS * self._keywords.scores(words), self._means @ vector
        rough = whole + np.maximum.reduceat(keywords, self._bounds[:-1])
        pages = np.argpartition(-rough, min(CANDIDATES, len(rough) - 1))[:CANDIDATES]
        rows = [self._rows(page) for page in pages]
        starts, together = np.cumsum([0, *map(len, rows[:-1])]), np.concatenate(rows)
        best = np.maximum.reduceat(self._cosines(together, vector) + keywords[together], starts)
        scores = best + WHOLE_PAGE * whole[pages] - self._luck[pages]
        threshold = THRESHOLD + PER_PASSAGE * math.log(len(self._passages))
        threshold += PER_WORD * math.log(max(len(words), FEWEST_WORDS))
        none = FOLLOWS_BEST * scores.max() + (1 - FOLLOWS_BEST) * threshold
        odds = np.exp(SHARPNESS * (scores - none))
        order = np.argsort(-odds, kind="stable")
        chances = odds[order] / (1 + odds.sum())
        return dict(zip(pages[order].tolist(), chances.tolist(), strict=True))

    def best_passage(self, page: int, text: str, vector: Vector) -> Passage:
        rows = self._rows(page)
        scores = self._cosines(rows, vector) + KEYWORDS * self._keywords.scores(stems(text))[rows]
        return self._passages[int(rows[scores.argmax()])]

    def _cosines(self, rows: NDArray[np.intp], vector: Vector) -> NDArray[np.float32]:
        texts, headings = self._texts[rows] @ vector, self._headings[rows] @ vector
        return np.asarray((texts + HEADING * (headings - texts).clip(0)) / SCALE, np.float32)

    def _rows(self, page: int) -> NDArray[np.intp]:
        return np.arange(self._bounds[page], self._bounds[page + 1])


def _matrix(vectors: Sequence[bytes]) -> NDArray[np.int8]:
    return np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1)
