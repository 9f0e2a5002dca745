"""This replica's copy of the router, kept in step with the stream."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from askfew.assistant.config.settings import RouterSettings
from askfew.assistant.replica.router_state import RouterState
from askfew.inputs.errors import UserError
from askfew.policies.routing.encoders import Encoder
from askfew.policies.routing.router import Router
from askfew.store.events import Configured, Event
from askfew.store.store import Store
from askfew.store.stream import START, Gap, Position

SNAPSHOT_EVENTS = 1000
SNAPSHOT_SECONDS = 600
CLAIM_SECONDS = 10
EVENTS_PER_STEP = 20

T = TypeVar("T")
Events = Sequence[tuple[Position, Event]]


class RouterReplica:
    """One worker thread does all that touches the router, so the event loop never waits on it."""

    def __init__(self, settings: RouterSettings, encoder: Encoder, store: Store) -> None:
        self.position = START
        self._settings, self.encoder, self._store = settings, encoder, store
        self._state = RouterState(settings, encoder, None)
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="askfew-router")
        self._own: Configured | None = None
        self._announced = False
        self._following = asyncio.Lock()
        self._note_saved(START)

    @property
    def configured(self) -> Configured | None:
        return self._state.configured

    def close(self) -> None:
        self._worker.shutdown()

    async def consult(self, question: Callable[[Router], T]) -> T:
        """Call a function that reads the router and does not change it."""
        return await self._work(lambda: question(self._state.router))

    async def follow(self) -> None:
        """Apply every event so far, from the newest snapshot if the stream has a gap."""
        async with self._following:
            while True:
                try:
                    events = await self._store.stream.read(self.position)
                except Gap:
                    await self._reload()
                    continue
                if not events:
                    return
                for start in range(0, len(events), EVENTS_PER_STEP):
                    await self._work(self._advance, events[start : start + EVENTS_PER_STEP])

    async def start(self, own: Configured | None) -> None:
        """Load what has been learned, to route among our `own` skills. This tells no replica."""
        self._own = own
        await self._reload()
        if own and not self.configured:
            await self._store.stream.append(own)  # Feedback counts only for skills that were named.

    async def configure(self, own: Configured) -> None:
        """Take up new examples of our own skills."""
        if own != self._own:
            self._own = own
            await self._work(self._state.adopt, own)
            if self._announced:
                await self.announce()

    async def announce(self) -> None:
        """Make our skills the shared ones. Replicas that are up keep their own beside them."""
        self._announced = True
        await self.follow()
        if self._own and self._own != self.configured:
            await self._store.stream.append(self._own)
            await self.follow()

    async def save_if_due(self) -> None:
        """It stays due until some replica has saved, since the one that tries may die."""
        waited = time.monotonic() - self._saved_at > SNAPSHOT_SECONDS
        if self._unsaved < SNAPSHOT_EVENTS and not (self._unsaved and waited):
            return
        if (newest := await self._store.snapshots.newest()) != self._saved:
            self._note_saved(newest)
        elif await self._store.claim("snapshot", CLAIM_SECONDS):
            await self.save()

    async def save(self, *, trim_all: bool = False) -> bool:
        position, snapshot = await self._work(lambda: (self.position, self._state.snapshot()))
        saved = await self._store.snapshots.save(position, snapshot, trim_all=trim_all)
        if saved:
            self._note_saved(position)
            await self._store.snapshots.prune()
        return saved

    async def revised(self, position: Position, event: Event) -> bytes:
        """An earlier snapshot with one more event applied to it."""
        state = await self._open(position)
        await self._work(state.apply, event)
        return await self._work(state.snapshot)

    async def checked(self, position: Position) -> bytes:
        """An earlier snapshot as it is. Raises UserError if no replica could open it."""
        state = await self._open(position)
        return await self._store.snapshots.load(position) if position > START else state.snapshot()

    def _note_saved(self, position: Position, unsaved: int = 0) -> None:
        self._saved, self._saved_at, self._unsaved = position, time.monotonic(), unsaved

    async def _reload(self) -> None:
        """Catch up on a copy, so that no turn meets a router that has yet to hear of its skills."""
        newest = position = await self._store.snapshots.newest()
        state, unsaved = await self._open(newest), 0
        state.own = own = self._own
        try:
            while events := await self._store.stream.read(position):
                await asyncio.to_thread(_apply, state, events)
                position, unsaved = events[-1][0], unsaved + len(events)
        except Gap:  # Trimmed again in the meantime.
            await self._reload()
            return
        if own:
            await asyncio.to_thread(state.adopt, own)
        await self._work(self._swap, state, position)
        self._note_saved(newest, unsaved)
        if self._announced and own and own != self.configured:
            await self._store.stream.append(own)  # A rollback or a restore took our event.

    def _swap(self, state: RouterState, position: Position) -> None:
        self._state, self.position = state, position

    async def _open(self, position: Position) -> RouterState:
        try:
            snapshot = await self._store.snapshots.load(position) if position > START else None
            return await asyncio.to_thread(RouterState, self._settings, self.encoder, snapshot)
        except ValueError as error:
            raise UserError(
                f"Cannot open the router's snapshot {position}: {str(error).rstrip('.')}. It is "
                "left as it is. `askfew rollback` lists the earlier ones and goes back to one."
            ) from None

    def _advance(self, events: Events) -> None:
        for event in events:
            _apply(self._state, [event])
            self.position = event[0]
            self._unsaved += 1

    async def _work(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, function, *arguments)


def _apply(state: RouterState, events: Events) -> None:
    for position, event in events:
        try:
            state.apply(event)
        except ValueError:
            raise UserError(
                f"Cannot apply the router's event {position}: it is damaged, or a newer askfew "
                "wrote it. Upgrade askfew, or leave it behind with `askfew rollback`."
            ) from None
