"""How an assistant is doing, for health checks, metrics and the console. It changes nothing."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from askfew.assistant.replica.background import Background
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.policies.routing.learner import SkillHealth
from askfew.policies.routing.router import Router
from askfew.store.connection import StoreDown
from askfew.store.store import Backlog, Store
from askfew.store.tallies import Period, Tally

HEALTH_SECONDS = 1


@dataclass(frozen=True)
class Monitor:
    _store: Store
    _router: RouterReplica | None
    _background: Background

    async def problem(self) -> str | None:
        """Why this replica cannot take turns, if it cannot."""
        try:
            await asyncio.wait_for(self._store.ping(), HEALTH_SECONDS)
        except (StoreDown, TimeoutError):
            return "Redis is unavailable"
        if any(job.vital for job in self._background.failing):
            return "Redis does not take writes"
        return None

    @property
    def failing_jobs(self) -> list[str]:
        return [job.name for job in self._background.failing]

    @property
    def totals(self) -> Mapping[Tally, float]:
        """All that this process has counted."""
        return self._store.tallies.totals

    async def counts(self, period: Period, start: float) -> dict[int, dict[Tally, float]]:
        """What all replicas have counted since `start`, by the start of each period."""
        return await self._store.tallies.read(period, start, time.time())

    async def backlog(self) -> Backlog:
        return await self._store.backlog()

    async def skill_health(self) -> dict[str, SkillHealth]:
        return await self._router.consult(Router.health) if self._router else {}

    async def open_breakers(self) -> Counter[str]:
        """For each skill, how many replicas have stopped calling it."""
        return await self._store.tallies.open_breakers(time.time())
