"""How alike two texts or two words are. All use of the encoder goes through here."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import cast

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA, Prefix

from askfew.assistant.config.words import ENGLISH
from askfew.assistant.typed.sentence import Tokens, normalise, split, stem
from askfew.policies.routing.encoders import Encoder, SentenceEncoder, unit

Array = NDArray[np.floating]

UNRELATED, SYNONYMOUS = 0.1, 0.7
"""The cosines between which two words go from unlike to alike."""
_PROBES = ("fever", "a late invoice", "the screen is dark", "two nights", "I rent a flat")
_OPPOSING = ("un", "non", "dis", "in", "im", "ir")


class Meaning:
    """Unit vectors, which are all zero where the encoder's cosines cannot be relied on."""

    def __init__(self, encoder: Encoder | None) -> None:
        usable = isinstance(encoder, SentenceEncoder) and _tells_texts_apart(encoder)
        self._encoder = cast(SentenceEncoder, encoder) if usable else None
        self.dimension = self._encoder.dimension if self._encoder else 1
        self.embed = lru_cache(maxsize=1024)(self._embed)
        if self._encoder:
            # Short texts are all somewhat alike. Words that mean little show in which direction.
            self._common = unit(
                np.sum([*map(self._encoder.encode, ENGLISH.function_words[::2])], axis=0)
            )

    def __bool__(self) -> bool:
        return self._encoder is not None

    def vectors(self, texts: Sequence[Tokens]) -> Array:
        """(texts, dimension)"""
        return np.array([self.embed(text)[0] for text in texts]).reshape(-1, self.dimension)

    def _embed(self, tokens: Tokens) -> Array:
        """(1 + tokens, dimension): the whole text, then each token as it is meant there."""
        if not self._encoder:
            return np.zeros((1 + len(tokens), 1), np.float32)
        # The tokenizer refuses half a surrogate pair.
        words = [token.encode(errors="ignore").decode() for token in tokens]
        return apart_from(self._encoder.encode_words(words), self._common)


def apart_from(vectors: Array, direction: Array) -> Array:
    """What is left of each vector without a unit direction, at length one."""
    return scaled(vectors - (vectors @ direction)[..., None] * direction)


def scaled(vectors: Array) -> Array:
    lengths: Array = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-3)


meaning_of = cast("Callable[[Encoder | None], Meaning]", lru_cache(maxsize=4)(Meaning))
"""Questionnaires share one store of vectors."""


class Vocabulary:
    """A questionnaire's content words."""

    def __init__(self, words: Sequence[str], meaning: Meaning, contrasts: Sequence[str]) -> None:
        self.index = {word: place for place, word in enumerate(dict.fromkeys(words))}
        self.vectors = meaning.vectors([(word,) for word in self.index])
        self._by_start: dict[str, list[str]] = {}
        for word in self.index:
            self._by_start.setdefault(word[:2], []).append(word)
        self.graded: dict[str, list[tuple[int, bool]]] = {}
        """For a word of some scale: the own words of that scale, and whether of its grade."""
        for scale in contrasts:
            grades = [split(normalise(grade)) for grade in scale.split("/")]
            for grade, other in product(grades, grades):
                own = [
                    self.index[w] for word in other for w in (word, word + "s") if w in self.index
                ]
                for word in grade:
                    self.graded.setdefault(word, []).extend((n, grade is other) for n in own)

    def compare(self, words: Sequence[str], vectors: Array) -> tuple[Array, Array, Array]:
        """Whether each is the same word, how like it is, and whether it is its opposite.

        All three are (words, vocabulary).
        """
        same, opposite = np.zeros((2, len(words), len(self.index)), np.float32)
        for row, word in enumerate(words):
            for own in self._by_start.get(word[:2], ()):
                same[row, self.index[own]] = _kinship(word, own)
            for column, agrees in self.graded.get(word, ()):
                (same if agrees else opposite)[row, column] = max(same[row, column], 0.9)
            for prefix in _OPPOSING:
                bare = word.removeprefix(prefix)
                for own in self._by_start.get(bare[:2], ()) if bare != word else ():
                    opposite[row, self.index[own]] += len(bare) > 3 and stem(bare) == stem(own)
                if prefix + word in self.index:
                    opposite[row, self.index[prefix + word]] = 1
        alike = np.clip((vectors @ self.vectors.T - UNRELATED) / (SYNONYMOUS - UNRELATED), 0, 1)
        return same, np.maximum(0.9 * alike, np.maximum(same, opposite)), opposite


def _kinship(word: str, other: str) -> float:
    """1 for forms of one word, and nearly that for "diabetic" and "diabetes", or for a slip."""
    if stem(word) == stem(other):
        return 1.0
    shared, shorter = Prefix.similarity(word, other), min(len(stem(word)), len(stem(other)))
    derived = shared >= max(4, shorter - (shorter > 5)) and max(len(word), len(other)) < shared + 4
    return 0.8 if derived or (shorter > 5 and OSA.distance(word, other) == 1) else 0.0


def _tells_texts_apart(encoder: Encoder) -> bool:
    """The scores assume unit vectors, and cosines near zero between unrelated texts."""
    vectors = list(map(encoder.encode, _PROBES))
    unrelated = np.mean([one @ other for one, other in combinations(vectors, 2)])
    related = encoder.encode("physician") @ encoder.encode("doctor")
    return bool(unrelated < 0.2 and 0.6 < related <= 1)
