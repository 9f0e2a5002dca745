"""Embedding the pages' texts, each of them once."""

import asyncio
import logging
import time
from collections.abc import Iterable

from askfew.policies.routing.encoders import Encoder, unit
from askfew.skills.pages.cache import ContentCache
from askfew.skills.pages.search import SCALE

BATCH = 50
"""Texts for one visit to a thread. Stopping the server waits for no more than these."""
SAVE_SECONDS = 30.0
WORTH_TELLING = 1_000

log = logging.getLogger(__name__)


async def embed(texts: Iterable[str], encoder: Encoder, cache: ContentCache) -> dict[str, bytes]:
    """Save as the work goes, so that a start that is cut short is not lost."""
    stored = {text: cache.get(text.encode()) for text in texts}
    vectors = {text: vector for text, vector in stored.items() if vector}
    missing = [text for text in stored if text not in vectors]

    def encode(batch: list[str]) -> list[bytes]:
        points = (unit(encoder.spread(encoder.encode(text))) for text in batch)
        return [(SCALE * point).round().astype("i1").tobytes() for point in points]

    if len(missing) >= WORTH_TELLING:
        log.warning("Embedding %d texts of help pages. Later starts reuse them.", len(missing))
    saved = time.monotonic()
    try:
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            for text, vector in zip(batch, await asyncio.to_thread(encode, batch), strict=True):
                vectors[text] = vector
                cache.put(text.encode(), vector)
            if time.monotonic() - saved > SAVE_SECONDS:
                log.warning("Embedded %d of %d.", start + len(batch), len(missing))
                cache.save()
                saved = time.monotonic()
    finally:
        cache.save()
    return vectors
