"""How long the console's pages take after many turns, and how long they hold other work up.

python -m benchmarks.speed.console FOLDER [--turns 100000]

FOLDER gets a demo. Its turns are kept, so `askfew demo --folder FOLDER` shows the same pages.
"""

import argparse
import asyncio
import gc
import itertools
import random
import time
from pathlib import Path
from statistics import median

import aiohttp
import uvloop

from askfew.app.console.history import SPANS, History
from askfew.app.demo import traffic
from askfew.app.demo.setup import prepare
from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import load_settings
from askfew.assistant.payloads import payload

PATHS = (
    "/console?span=1h",
    "/console?span=30d",
    "/console/skill?name=payroll&span=1h",
    "/console/questionnaire?name=triage&span=1h",
    "/console/review",
    "/console/explain",
    "/metrics",
)
AT_ONCE, REPEATS = 20, 9


async def fill(assistant: Assistant, turns: int) -> None:
    """Send the demo's visitors, most of them to the triage, until that many turns are counted."""
    rng, numbers, span = random.Random(0), itertools.count(), SPANS["30d"]
    wishes, start = traffic.wishes(rng), payload("start_questionnaire", name=traffic.TRIAGE)

    async def visit(number: int) -> None:
        wish = (traffic.TRIAGE, start) if number % 5 else next(wishes)
        await traffic.Visitor(assistant, f"simulated:{number % 5000}", rng, pace=0).visit(*wish)

    async def counted() -> float:
        periods = await assistant.store.tallies.read(
            span.period, span.start(time.time()), time.time()
        )
        return History(span, periods).total("turn_seconds")

    while await counted() < turns:
        for _ in range(10):
            await asyncio.gather(*map(visit, itertools.islice(numbers, AT_ONCE)))
        await assistant.maintenance.learn()


async def load(http: aiohttp.ClientSession, path: str) -> tuple[float, float, float]:
    """Milliseconds: in all, of CPU, and the most CPU that one pass of the event loop took."""

    async def fetch() -> None:
        form = {"query": "how much can a hotel room cost"} if path.endswith("explain") else None
        async with http.request("POST" if form else "GET", path, data=form) as response:
            await response.read()

    started, cpu, stall = time.perf_counter(), time.process_time(), 0.0
    fetching = asyncio.create_task(fetch())
    while not fetching.done():
        before = time.thread_time()
        await asyncio.wait([fetching], timeout=0.001)
        stall = max(stall, time.thread_time() - before)
    await fetching
    return 1e3 * (time.perf_counter() - started), 1e3 * (time.process_time() - cpu), 1e3 * stall


async def measure(config: Path, turns: int) -> None:
    async with Assistant.open(load_settings(config)) as assistant:
        await fill(assistant, turns)
        archive = assistant.store.archive
        logs = (archive.decisions(), archive.runs())
        decisions, runs = [sum([1 async for _ in log]) for log in logs]
        print(f"{decisions:,} decisions, {runs:,} runs, {len(await archive.doubts()):,} doubts\n")
        gc.freeze()  # As `askfew serve` does.
        async with (
            serving(assistant, Listening(port=0, private_port=0)) as server,
            aiohttp.ClientSession(server.private, raise_for_status=True) as http,
        ):
            print("| page | first, ms | median, ms | median CPU, ms | longest hold-up, ms |")
            print("|---|--:|--:|--:|--:|")
            for path in PATHS:
                walls, cpus, stalls = zip(
                    *[await load(http, path) for _ in range(REPEATS)], strict=True
                )
                cells = (walls[0], median(walls), median(cpus), max(stalls))
                print(f"| `{path}` |", " | ".join(f"{cell:.0f}" for cell in cells), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--turns", type=int, default=100_000)
    arguments = parser.parse_args()
    uvloop.run(measure(prepare(arguments.folder), arguments.turns))
