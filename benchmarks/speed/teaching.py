"""Review, Labels and `askfew teach` when they are full, and how long turns take meanwhile.

python -m benchmarks.speed.teaching [--labels 20000]

The texts are synthetic: the start of one of the demo's queries, and the end of another.
"""

import argparse
import asyncio
import csv
import gc
import itertools
import json
import random
import sys
import time
from collections.abc import Awaitable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiohttp
import uvloop

from askfew.app.demo.traffic import sample_queries
from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import load_settings
from askfew.assistant.messages import Message
from askfew.policies.routing.router import Router
from askfew.store.records import Doubt

ENTRIES, DOUBTS, REPEATS = 2000, 4000, 5
PAGES = {
    "Review": ("review", None),
    "finding an entry": ("find", {"find": "pay", "from": "review"}),
    "Labels": ("labels", None),
    "searching labels": ("labels", {"search": "pay"}),
    "removing a label that is gone": ("labels", {"label": "0"}),
    "Explain": ("explain", {"query": "how much can a hotel room cost"}),
}


def wordings() -> Iterator[str]:
    rng = random.Random(0)
    queries = [text.split() for texts in sample_queries().values() for text in texts]
    for number in itertools.count():
        first, second = rng.sample(queries, 2)
        yield " ".join([*first[:-1], *second[-2:], str(number)])


def write_files(folder: Path, texts: Iterator[str], labels: int) -> None:
    entries = {f"e{n}": {"examples": [next(texts)], "answer": "Here."} for n in range(ENTRIES)}
    (folder / "faq.yml").write_text(json.dumps({"intents": entries}))
    (folder / "askfew.yml").write_text("skills: {faq: {kind: faq, path: faq.yml}}")
    with (folder / "labels.csv").open("w") as file:
        rows = [(next(texts), "faq", f"e{n % ENTRIES}") for n in range(labels)]
        csv.writer(file).writerows([("text", "skill", "intent"), *rows])


async def file_doubts(assistant: Assistant, router: Router, texts: Iterator[str]) -> None:
    for number in range(DOUBTS):
        query, address = router.embed(next(texts)), assistant.address(f"rest:{number}")
        async with assistant.store.conversations.transaction(address) as transaction:
            transaction.log(
                Doubt(
                    id=str(number), person=address.person, at=time.time(), text=query.text,
                    vector=query.vector, encoder=query.encoder,
                )
            )  # fmt: skip
            await transaction.commit()


async def beside(assistant: Assistant, work: Awaitable[object]) -> tuple[float, float]:
    """Milliseconds: of the work, and of the slowest of the turns that are taken meanwhile."""
    started, slowest, task = time.perf_counter(), 0.0, asyncio.ensure_future(work)
    while not task.done():
        before = time.perf_counter()
        await assistant.handle(Message(f"rest:{before}", "when do we get paid"))
        slowest = max(slowest, time.perf_counter() - before)
        await asyncio.wait([task], timeout=0.05)
    await task
    return 1e3 * (time.perf_counter() - started), 1e3 * slowest


async def measure(folder: Path, labels: int) -> None:
    write_files(folder, texts := wordings(), labels)
    async with (
        Assistant.open(load_settings(folder)) as assistant,
        serving(assistant, Listening(port=0, private_port=0)) as server,
        aiohttp.ClientSession(server.private, raise_for_status=True) as http,
    ):
        assert assistant.router
        await file_doubts(assistant, Router({}, assistant.router.encoder), texts)
        print(f"{len(await assistant.archive.doubts()):,} doubts\n")
        gc.freeze()  # As `askfew serve` does.

        async def teach() -> None:
            command = [Path(sys.executable).with_name("askfew"), "teach", "labels.csv"]
            await (await asyncio.create_subprocess_exec(*command, cwd=folder)).wait()
            await assistant.maintenance.learn()

        async def load(path: str, form: dict[str, str] | None) -> None:
            async with http.request(
                "POST" if form else "GET", f"/console/{path}", data=form
            ) as page:
                await page.read()

        timed = {"nothing": [await beside(assistant, asyncio.sleep(1)) for _ in range(REPEATS)]}
        timed["askfew teach"] = [await beside(assistant, teach())]
        for name, request in PAGES.items():
            timed[name] = [await beside(assistant, load(*request)) for _ in range(REPEATS)]
    print("| work | median, ms | slowest turn meanwhile, ms |\n|---|--:|--:|")
    for name, runs in timed.items():
        took, slowest = zip(*runs, strict=True)
        print(f"| {name} | {median(took):,.0f} | {max(slowest):,.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=int, default=20_000)
    with TemporaryDirectory() as temporary:
        uvloop.run(measure(Path(temporary), parser.parse_args().labels))
