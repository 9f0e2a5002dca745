"""The parts of an assistant that commands also open by themselves."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from askfew.assistant.config.settings import RouterSettings, Settings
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


@asynccontextmanager
async def open_served_learner(settings: Settings, store: Store) -> AsyncIterator[Learner]:
    """The router as the servers have it. Our config may be a draft, with another algorithm."""
    async with open_learner(settings, store) as learner:
        await learner.start(None)
        router = _as_served(settings.router, learner.configured)
        if router == settings.router:
            yield learner
            return
    async with open_learner(settings.model_copy(update={"router": router}), store) as learner:
        await learner.start(None)
        yield learner


def _as_served(router: RouterSettings, served: Configured | None) -> RouterSettings:
    if not served:
        return router
    # A path that this machine lacks is a server's own path to the same encoder.
    is_elsewhere = Path(served.encoder).is_absolute() and not Path(served.encoder).exists()
    encoder = router.encoder if is_elsewhere else served.encoder
    algorithm = served.algorithm or router.algorithm
    return router.model_copy(update={"encoder": encoder, "algorithm": algorithm})


def routes(settings: Settings, panel: Panel) -> Configured | None:
    """What the router should choose among: the skills, and the questionnaires with examples."""
    skills = panel.examples | {
        name: {name: list(settings.questionnaires[name].examples)}
        for name in settings.routed_questionnaires
    }
    encoder, algorithm = settings.router.encoder, settings.router.algorithm
    return Configured(skills=skills, encoder=encoder, algorithm=algorithm) if skills else None
