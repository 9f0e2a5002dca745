"""The configured questionnaires: each one's current model version, and the older ones in use.

Wording comes from this replica's folder. Which model is current is agreed through Redis.
"""

import asyncio
import time
from collections.abc import Mapping
from pathlib import Path

from askfew.assistant.config.settings import QuestionnaireSettings
from askfew.assistant.failures import log_failure
from askfew.inputs.errors import UserError
from askfew.skills.matcher import Matcher
from askfew.store.models import Models, Published
from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE, Questionnaire
from askfew.surveys.versions import packed_with_report

VERSIONS_IN_MEMORY = 8


class QuestionnaireVersions:
    """One questionnaire in all its versions."""

    def __init__(
        self, name: str, settings: QuestionnaireSettings, models: Models, *, edited: bool = False
    ) -> None:
        """`edited` lets the folder's file ask for more than its model does."""
        self.name, self.settings, self._models = name, settings, models
        self._changed = _changed(settings.path)
        self.current = self._local = _load(settings.path, edited)
        self._loaded = {self._local.version: self._local}
        self._unpublished, self._publishing = True, asyncio.Lock()
        self.matcher = Matcher({name: settings.examples})
        """Bids for it, as for a skill that cannot bid for itself."""

    async def version(self, version: str) -> Questionnaire | None:
        """The questionnaire with that model, or None if it is no longer kept."""
        if version not in self._loaded:
            if not (packed := await self._models.fetch(self.name, version)):
                return None
            loaded = await asyncio.to_thread(Questionnaire.unpack, packed, self._local)
            self._loaded = dict([*self._loaded.items(), (version, loaded)][-VERSIONS_IN_MEMORY:])
        return self._loaded[version]

    async def refresh(self) -> None:
        """Pick up an edited folder, and whichever version has been published since."""
        await self._reread_folder()
        history = await self._models.history(self.name)
        self._unpublished = not history or (self._unpublished and await self._replaces(history))
        published = None if self._unpublished else await self.version(history[-1].version)
        self.current = published or self._local

    async def publish(self) -> None:
        """As `refresh`, and give the folder's model to all replicas if it is the newer one."""
        async with self._publishing:
            await self.refresh()
            if self._unpublished:
                await self._publish_local()

    async def keep(self) -> None:
        """Store the folder's model with its report, before the folder gets another."""
        await self.refresh()
        if self.current.version == self._local.version:
            await self._publish_local()

    async def _publish_local(self) -> None:
        packed = await asyncio.to_thread(packed_with_report, self.settings.path, self._local)
        await self._models.publish(self.name, self._local.version, packed, time.time())
        self._unpublished = False

    async def _replaces(self, history: list[Published]) -> bool:
        """An old folder must not undo a retraining or a rollback, nor a missing file a model."""
        if not self._local.policy.from_data:
            published = await self.version(history[-1].version)
            if published and published.policy.from_data:
                return False
        unseen = all(each.version != self._local.version for each in history)
        return unseen or (self._changed[MODEL_FILE] or self._changed[WORDING_FILE]) > history[-1].at

    async def _reread_folder(self) -> None:
        changed = _changed(self.settings.path)
        if changed == self._changed:
            return
        self._changed = changed
        try:
            self._local = await asyncio.to_thread(_load, self.settings.path)
        except UserError as error:
            log_failure(f"Reloading questionnaire {self.name}", error)
        else:
            self._loaded, self._unpublished = {self._local.version: self._local}, True


Catalogue = Mapping[str, QuestionnaireVersions]


async def open_catalogue(
    settings: Mapping[str, QuestionnaireSettings], models: Models
) -> Catalogue:
    catalogue = {
        name: QuestionnaireVersions(name, entry, models) for name, entry in settings.items()
    }
    for versions in catalogue.values():
        await versions.refresh()
    return catalogue


def _load(folder: Path, edited: bool = False) -> Questionnaire:
    """With the encoder of any text, so that a wrong one is refused before anyone is asked."""
    form = Questionnaire.load(folder, retraining=edited)
    form.embed([])
    return form


def _changed(folder: Path) -> dict[str, float]:
    paths = (folder / WORDING_FILE, folder / MODEL_FILE)
    return {path.name: path.stat().st_mtime if path.exists() else 0.0 for path in paths}
