"""This process's listeners: one for each version and wording of a questionnaire."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from askfew.assistant.config.settings import Settings
from askfew.assistant.failures import log_failure
from askfew.assistant.questionnaires.catalogue import VERSIONS_IN_MEMORY, Catalogue
from askfew.assistant.typed.listening.listener import Listener
from askfew.assistant.typed.readings import Understood
from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Answers
from askfew.policies.routing.encoders import Encoder, load_encoder
from askfew.surveys.questionnaire import Questionnaire

PATIENCE_SECONDS = 10
"""How long a message waits for an encoder that is still on its way, before words alone count."""


@dataclass(frozen=True)
class _Prepared:
    form: Questionnaire
    """Held so that no other object gets its id."""
    by_words: asyncio.Task[Listener]
    by_meaning: asyncio.Task[Listener]


class Listeners:
    """Nothing here holds up the event loop, or the assistant's start."""

    def __init__(self, settings: Settings, catalogue: Catalogue, encoder: Encoder | None) -> None:
        """With no `encoder` from a router, the configured one is loaded when first needed."""
        self._settings, self._catalogue, self._encoder = settings, catalogue, encoder
        self._loading: asyncio.Task[Encoder | None] | None = None
        self._prepared: dict[str, dict[int, _Prepared]] = {name: {} for name in catalogue}
        self._reading = ThreadPoolExecutor(1, "listener")

    async def prepare(self) -> None:
        """Have the current versions ready before anyone types."""
        for name, versions in self._catalogue.items():
            await asyncio.shield(self._of(name, versions.current).by_meaning)

    async def read(
        self,
        name: str,
        form: Questionnaire,
        text: str,
        asking: str | None = None,
        *,
        recent: Answers,
        ticked: tuple[str, ...] = (),
    ) -> Understood:
        """As `Listener.read`. A bare answer or command needs neither a thread nor the encoder."""
        prepared = self._of(name, form)
        listener = await asyncio.shield(prepared.by_words)
        if asking and (exact := listener.read_exactly(text, asking, recent=recent, ticked=ticked)):
            return exact
        if (await asyncio.wait([prepared.by_meaning], timeout=PATIENCE_SECONDS))[0]:
            listener = prepared.by_meaning.result()
        read = partial(listener.read, text, asking, recent=recent, ticked=ticked)
        return await asyncio.get_running_loop().run_in_executor(self._reading, read)

    def _of(self, name: str, form: Questionnaire) -> _Prepared:
        kept = self._prepared[name]
        if not (prepared := kept.pop(id(form), None)):
            words, groups = self._settings.words, form.policy.design.groups
            build = partial(Listener, form.questions.values(), words=words, groups=groups)
            by_words = by_meaning = asyncio.create_task(asyncio.to_thread(build, None))
            if self._settings.questionnaires[name].by_meaning:
                by_meaning = asyncio.create_task(self._with_encoder(build))
            prepared = _Prepared(form, by_words, by_meaning)
        kept[id(form)] = prepared
        if len(kept) > VERSIONS_IN_MEMORY:
            del kept[next(iter(kept))]
        return prepared

    async def _with_encoder(self, build: Callable[[Encoder | None], Listener]) -> Listener:
        self._loading = self._loading or asyncio.create_task(self._load_encoder())
        return await asyncio.to_thread(build, await self._loading)

    async def _load_encoder(self) -> Encoder | None:
        source = self._settings.router.encoder
        if self._encoder or source == "glove":  # A listener has no use for that download.
            return self._encoder
        try:
            return await asyncio.to_thread(load_encoder, source)
        except UserError as error:
            log_failure("Loading the encoder, without which answers are read by words alone", error)
            return None
