"""Turns people's descriptions into the vectors that a questionnaire reads."""

import os
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.routing.encoders import Encoder, Vector, load_encoder, unit, words_of

DEFAULT_ENCODER = "minilm"
LONGEST_TEXT = 2000
BATCH = 64
MOST_THREADS = 8

WORD_BUCKETS = 512
WORD_WEIGHT = 0.5
"""Hashed words stand beside the meaning, for names and codes that the encoder cannot tell apart."""

cached_encoder = cache(load_encoder)


def embed_texts(
    texts: Sequence[str], encoder: Encoder, progress: Callable[[float], None] | None = None
) -> Embedded:
    """Each distinct text is embedded once, on all cores. `progress` is told the share done."""
    places: dict[str, int] = {}
    rows = [places.setdefault(text[:LONGEST_TEXT], len(places)) for text in texts]
    distinct = list(places)
    vectors = np.empty((len(distinct), encoder.dimension + WORD_BUCKETS), np.float16)

    def fill(start: int) -> float:
        for at, text in enumerate(distinct[start : start + BATCH], start):
            vectors[at] = _vector(text, encoder)
        return min((start + BATCH) / len(distinct), 1)

    with ThreadPoolExecutor(min(MOST_THREADS, os.cpu_count() or 1)) as workers:
        for done in workers.map(fill, range(0, len(distinct), BATCH)):
            if progress:
                progress(done)
    return Embedded(encoder.name, vectors[rows])


def _vector(text: str, encoder: Encoder) -> Vector:
    text, words = text.encode(errors="replace").decode(), np.zeros(WORD_BUCKETS, np.float32)
    for word in set(words_of(text)):
        sign, bucket = divmod(zlib.crc32(word.encode()) % (2 * WORD_BUCKETS), WORD_BUCKETS)
        words[bucket] += 2 * sign - 1
    meaning = unit(encoder.spread(encoder.encode(text)))
    return unit(np.concatenate([meaning, WORD_WEIGHT * unit(words)]))
