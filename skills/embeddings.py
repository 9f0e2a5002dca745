"""How near a query is to each intent in meaning, by the router's encoder."""

import asyncio
import time

import numpy as np
from numpy.typing import NDArray

from askfew.policies.routing.decision import Query
from askfew.policies.routing.encoders import Encoder, unit
from askfew.skills.values import Examples

MAX_PER_INTENT = 12
PATIENCE = 2.0
"""The seconds for which the first answers wait for the examples to be embedded."""


class IntentEmbeddings:
    """Embeds the examples at first use, so that a start pays nothing for it."""

    def __init__(self, examples: Examples, encoder: Encoder) -> None:
        self._examples, self._encoder = examples, encoder
        self._centres: asyncio.Task[NDArray[np.float32]] | None = None
        self._deadline = 0.0

    async def cosines(self, query: Query) -> dict[str, float] | None:
        """With each intent's mean example. None while a large file is still being embedded."""
        if query.encoder != self._encoder.name:
            return None
        if self._centres is None:
            self._centres = asyncio.create_task(self._embed())
            self._deadline = time.monotonic() + PATIENCE
        if not self._centres.done():
            await asyncio.wait([self._centres], timeout=max(self._deadline - time.monotonic(), 0))
        if not self._centres.done():
            return None
        vector = unit(np.frombuffer(query.vector, "<f2").astype(np.float32))
        return dict(zip(self._examples, (self._centres.result() @ vector).tolist(), strict=True))

    async def _embed(self) -> NDArray[np.float32]:
        def centre(intent: str) -> NDArray[np.float32]:
            texts = self._examples[intent][:MAX_PER_INTENT]
            return unit(np.sum([self._encoder.encode(text) for text in texts], axis=0))

        # An intent at a time, so that stopping the server need not wait for a whole file.
        return np.array([await asyncio.to_thread(centre, intent) for intent in self._examples])
