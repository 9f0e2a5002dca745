"""A folder of help pages, which answers with the fitting passage and its page's link."""

import asyncio
import hashlib
import os
from itertools import islice

import numpy as np

from askfew.policies.routing.decision import MAX_TEXT, Bid, Query
from askfew.policies.routing.encoders import Encoder, Vector, unit
from askfew.skills.config import DocsConfig
from askfew.skills.pages.cache import ContentCache
from askfew.skills.pages.embedding import embed
from askfew.skills.pages.folder import distinct_titles, read_folder
from askfew.skills.pages.search import PageIndex
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Declined, Request

CACHE_FOLDER = ".askfew-cache"
BID_PAGES = 8
LEAST_CHANCE = 0.35
"""That the best page needs when the request names none."""


class DocsSkill(Skill):
    acts = False
    searches = True

    def __init__(self, config: DocsConfig) -> None:
        super().__init__(config)
        # Named by the relative path, so that a copy of the project, as in a container, finds it.
        place = os.fsencode(os.path.relpath(config.path, config.folder))
        self._cache = config.folder / CACHE_FOLDER / hashlib.sha256(place).hexdigest()[:12]
        self._parsed: ContentCache | None = ContentCache(self._cache.with_suffix(".pages"))
        self._pages = read_folder(config.path, config.base_url, self._parsed)
        self._names = list(self._pages)
        self._numbers = {name: number for number, name in enumerate(self._names)}
        self.entries = distinct_titles(self._pages)
        self.add_examples({name: [page.title] for name, page in self._pages.items()})

    async def build_index(self, encoder: Encoder) -> None:
        if self._parsed:
            self._parsed.save()  # Not sooner: `askfew check` writes nothing.
            self._parsed = None
        pages = self._pages.values()
        passages = [list(page.passages()) for page in pages]
        texts = [page.text_of(p) for page, each in zip(pages, passages, strict=True) for p in each]
        headings = [passage.headings[-1] for each in passages for passage in each]
        cache = ContentCache(self._cache.with_suffix(f".{encoder.name}"))
        vectors = await embed([*texts, *headings], encoder, cache)
        self._encoder = encoder
        self._index = await asyncio.to_thread(PageIndex, passages, texts, vectors)

    async def search(self, query: Query) -> Bid:
        chances = self._index.chances(*await self._read(query.text, query))
        entries = {self._names[page]: p for page, p in islice(chances.items(), BID_PAGES)}
        return Bid(next(iter(entries)), min(sum(entries.values()), 1.0), entries=entries)

    async def answer(self, request: Request) -> Answer:
        text, vector = await self._read(request.text, request.query)
        if (number := self._numbers.get(request.intent or "")) is None:
            number, chance = next(iter(self._index.chances(text, vector).items()))
            if chance < LEAST_CHANCE:
                raise Declined
        page = self._pages[self._names[number]]
        return Answer(page.show(self._index.best_passage(number, text, vector)), page.link)

    async def _read(self, text: str, query: Query | None) -> tuple[str, Vector]:
        """The question and its unit vector. The router's embedding serves, if there is one."""
        text = (query.text if query else text)[:MAX_TEXT]
        if query and query.encoder == self._encoder.name:
            vector = np.frombuffer(query.vector, "<f2").astype(np.float32)
        else:
            vector = await asyncio.to_thread(self._encoder.encode, text)
        return text, unit(self._encoder.spread(vector))
