"""Where one feedback stream tops out: `python -m benchmarks.stream`.

Feedback on the demo's skills takes the real path through a private Redis: outboxes, the stream,
a replica's router and a snapshot. Each stage is timed by the CPU that it uses.
"""

import asyncio
import random
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

import uvloop
from threadpoolctl import threadpool_limits

from askfew.app.demo.setup import FILES, sample_queries
from askfew.assistant.config.settings import Settings, load_settings
from askfew.assistant.opening import open_replica, routes
from askfew.assistant.replica.router_replica import SNAPSHOT_EVENTS, RouterReplica
from askfew.policies.routing.router import Router
from askfew.skills.skill_set import SkillSet
from askfew.store.events import Feedback
from askfew.store.keys import SHARDS, Address
from askfew.store.store import Store

FILLING, MEASURED, SINGLY = 5000, 3000, 500
OPENINGS = ("", "hi, ", "please: ", "quick question, ", "hello! ", "sorry, ")


@dataclass
class Meter:
    store: Store
    rows: list[str] = field(default_factory=list)

    @asynccontextmanager
    async def stage(self, name: str, events: int) -> AsyncIterator[None]:
        redis_before, ours_before = await self._redis_seconds(), time.process_time()
        yield
        ours = (time.process_time() - ours_before) / events
        redis = (await self._redis_seconds() - redis_before) / events
        self.rows.append(f"| {name} | {ours * 1e6:.0f} | {redis * 1e6:.0f} |")

    async def _redis_seconds(self) -> float:
        report = await self.store.database.call("INFO", "cpu")
        return float(report["used_cpu_user"] + report["used_cpu_sys"])


def ratings(router: Router, count: int) -> list[Feedback]:
    """Truthful ratings of routed queries, each from another person."""
    asked = [
        (skill, router.route(opening + text))
        for opening in OPENINGS
        for skill, texts in sample_queries().items()
        for text in texts
    ]
    chance = random.Random(0)
    chance.shuffle(asked)
    return [
        Feedback(
            decision=decision.to_bytes(),
            person=chance.randbytes(16).hex(),
            at=time.time(),
            rating=float(decision.skill == skill),
        )
        for skill, decision in islice(cycle(asked), count)
    ]


async def fill_outboxes(store: Store, events: list[Feedback]) -> None:
    for shard in range(SHARDS):
        async with store.conversations.transaction(
            Address(f"{shard:02x}", "benchmark")
        ) as transaction:
            for event in events[shard::SHARDS]:
                transaction.emit(event)
            await transaction.commit()


async def relay_all(store: Store) -> None:
    await asyncio.gather(*map(store.stream.relay, range(SHARDS)))


async def measure(settings: Settings, store: Store, replica: RouterReplica) -> None:
    meter = Meter(store)
    events = await replica.consult(lambda router: ratings(router, FILLING + MEASURED + SINGLY))
    await fill_outboxes(store, events[:FILLING])
    await relay_all(store)
    await replica.follow()

    await fill_outboxes(store, events[FILLING:-SINGLY])
    async with meter.stage("relay, in batches", MEASURED):
        await relay_all(store)
    async with meter.stage("read and apply, on each replica", MEASURED):
        await replica.follow()
    async with meter.stage("commit and relay, one at a time", SINGLY):
        for event in events[-SINGLY:]:
            async with store.conversations.transaction(
                Address(event.person, "benchmark")
            ) as transaction:
                transaction.emit(event)
                await transaction.commit()
            await store.stream.relay(transaction.address.shard)
    await replica.follow()
    async with meter.stage(f"snapshot, once in {SNAPSHOT_EVENTS:,} events", SNAPSHOT_EVENTS):
        await replica.save()

    async with open_replica(settings, store) as newcomer:
        started = time.process_time()
        await newcomer.start(None)
        loading = time.process_time() - started
    size = len(await store.snapshots.load(replica.position))
    print("| CPU µs an event | replica | Redis |", "|---|--:|--:|", *meter.rows, sep="\n")
    print(f"\nThe snapshot has {size / 1e6:.1f} MB. A new replica loads it in {loading:.2f} s.")


async def main() -> None:
    settings = load_settings(FILES / "askfew.yml")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        async with (
            Store.open(None, Path(folder), settings.namespace, settings.retention) as store,
            SkillSet.open(settings.skills) as skills,
            open_replica(settings, store) as replica,
        ):
            await replica.start(routes(settings, skills))
            await measure(settings, store, replica)


if __name__ == "__main__":
    uvloop.run(main())
