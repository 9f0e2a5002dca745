"""The parts of an assistant that commands also open by themselves."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

from askfew.assistant.config.settings import RouterSettings, Settings
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.policies.routing.encoders import load_encoder
from askfew.skills.skill_set import SkillSet
from askfew.store.events import Configured
from askfew.store.store import Store


def open_store(settings: Settings) -> AbstractAsyncContextManager[Store]:
    url = os.environ.get("ASKFEW_REDIS_URL")
    return Store.open(url, settings.data_folder, settings.namespace, settings.retention)


@asynccontextmanager
async def open_replica(settings: Settings, store: Store) -> AsyncIterator[RouterReplica]:
    encoder = await asyncio.to_thread(load_encoder, settings.router.encoder)
    replica = RouterReplica(settings.router, encoder, store)
    try:
        yield replica
    finally:
        replica.close()


@asynccontextmanager
async def open_served_replica(settings: Settings, store: Store) -> AsyncIterator[RouterReplica]:
    """The router as the servers have it. Our config may be a draft, with another algorithm."""
    async with open_replica(settings, store) as replica:
        await replica.start(None)
        router = _as_served(settings.router, replica.configured)
        if router == settings.router:
            yield replica
            return
    async with open_replica(settings.model_copy(update={"router": router}), store) as replica:
        await replica.start(None)
        yield replica


def _as_served(router: RouterSettings, served: Configured | None) -> RouterSettings:
    if not served:
        return router
    # A path that this machine lacks is a server's own path to the same encoder.
    is_elsewhere = Path(served.encoder).is_absolute() and not Path(served.encoder).exists()
    encoder = router.encoder if is_elsewhere else served.encoder
    algorithm = served.algorithm or router.algorithm
    return router.model_copy(update={"encoder": encoder, "algorithm": algorithm})


def routes(settings: Settings, skills: SkillSet) -> Configured | None:
    """What the router should choose among: the skills, and the questionnaires with examples."""
    examples = skills.examples | {
        name: {name: list(settings.questionnaires[name].examples)}
        for name in settings.routed_questionnaires
    }
    encoder, algorithm = settings.router.encoder, settings.router.algorithm
    picks = tuple(skills.entries)
    return (
        Configured(skills=examples, picks=picks, encoder=encoder, algorithm=algorithm)
        if examples
        else None
    )
