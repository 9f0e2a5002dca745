"""Tasks that run beside the turns: jobs that repeat, and work that is done once."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from askfew.assistant.failures import log_failure

DRAIN_SECONDS = 5
MOST_AT_ONCE = 500


@dataclass(frozen=True)
class Job:
    name: str
    """As logs and metrics call it."""
    run: Callable[[], Awaitable[None]]
    pause: float = 1
    vital: bool = False
    """While it fails, this replica cannot take turns."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    """Cuts the pause short."""


class Background:
    def __init__(self) -> None:
        self.failing: set[Job] = set()
        """The jobs whose latest attempt failed."""
        self._loops: list[asyncio.Task[None]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def repeat(self, *jobs: Job) -> None:
        self._loops += [asyncio.create_task(self._repeat(job)) for job in jobs]

    def start(self, what: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def logged() -> None:
            try:
                await work
            except Exception as error:
                log_failure(what, error)

        task = asyncio.create_task(logged())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def wait_for_room(self) -> None:
        while len(self._tasks) > MOST_AT_ONCE:
            await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)

    async def close(self) -> None:
        """Give what has started a moment to finish, and stop the rest."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=DRAIN_SECONDS)
        for task in (tasks := [*self._loops, *self._tasks]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _repeat(self, job: Job) -> None:
        """A run of failures is logged once."""
        while True:
            job.wake.clear()
            try:
                await job.run()
                self.failing.discard(job)
            except Exception as error:
                if job not in self.failing:
                    log_failure(f"Background work ({job.name})", error)
                self.failing.add(job)
            with suppress(TimeoutError):
                async with asyncio.timeout(job.pause):
                    await job.wake.wait()
