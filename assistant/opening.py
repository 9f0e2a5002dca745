"""The parts of an assistant that commands also open by themselves."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from askfew.assistant.config.settings import Settings
from askfew.assistant.learner import Learner
from askfew.policies.routing.encoders import load_encoder
from askfew.skills.panel import Panel
from askfew.store.events import Configured
from askfew.store.store import Store


def open_store(settings: Settings) -> AbstractAsyncContextManager[Store]:
    url = os.environ.get("ASKFEW_REDIS_URL")
    return Store.open(url, settings.data_folder, settings.namespace, settings.retention)


@asynccontextmanager
async def open_learner(settings: Settings, store: Store) -> AsyncIterator[Learner]:
    encoder = await asyncio.to_thread(load_encoder, settings.router.encoder)
    learner = Learner(settings.router, encoder, store)
    try:
        yield learner
    finally:
        learner.close()


def routes(settings: Settings, panel: Panel) -> Configured | None:
    """What the router should choose among: the skills, and the questionnaires with examples."""
    skills = panel.examples | {
        name: {name: list(settings.questionnaires[name].examples)}
        for name in settings.routed_questionnaires
    }
    return Configured(skills=skills, encoder=settings.router.encoder) if skills else None
