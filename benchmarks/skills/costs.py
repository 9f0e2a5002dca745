"""What many skills, large files and failing skills cost: python -m benchmarks.skills.costs"""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer

from askfew.app.demo.setup import FILES, sample_queries
from askfew.policies.routing.decision import Query
from askfew.skills.config import FaqConfig, HttpConfig, SkillConfig
from askfew.skills.skill_set import SkillSet

QUERIES = [text for texts in sample_queries().values() for text in texts]


async def time_faqs(label: str, paths: list[Path]) -> None:
    started = time.process_time()
    async with SkillSet.open(
        {str(n): FaqConfig(path=path) for n, path in enumerate(paths)}
    ) as skill_set:
        opened = time.process_time()
        for text in QUERIES:
            await skill_set.bids(Query(text, b"", ""))
        per_turn = (time.process_time() - opened) / len(QUERIES)
    print(f"{label}: {opened - started:.2f} s to load, {per_turn * 1e3:.2f} ms for all bids (CPU)")


def write_faq(path: Path, intents: int) -> Path:
    rng, words = random.Random(0), " ".join(QUERIES).split()
    entries = {
        f"q{n}": {"examples": [" ".join(rng.sample(words, 7)) for _ in range(10)], "answer": "Yes."}
        for n in range(intents)
    }
    path.write_text(yaml.safe_dump({"intents": entries}))
    return path


async def time_failures() -> None:
    hung = asyncio.Event()

    async def bid(request: web.Request) -> web.Response:
        if hung.is_set() and request.match_info["name"] == "hung":
            await asyncio.Event().wait()
        return web.json_response({"intent": "main", "confidence": 0.5})

    async with AsyncExitStack() as stack:
        servers, configs = {}, dict[str, SkillConfig]()
        for name in ("one", "two", "hung", "dead"):
            app = web.Application()
            app.router.add_post("/{name}/bid", bid)
            servers[name] = await stack.enter_async_context(TestServer(app))
            configs[name] = HttpConfig(url=str(servers[name].make_url(f"/{name}")))
        skill_set = await stack.enter_async_context(SkillSet.open(configs))
        well = await _milliseconds(skill_set)
        hung.set()
        await servers["dead"].close()
        first, second, *later = await _milliseconds(skill_set)
    print(f"four http skills, all well: {median(well):.2f} ms a turn (wall, median)")
    print(f"one hung and one dead: {first:.0f} and {second:.0f} ms, then {median(later):.2f} ms")


async def _milliseconds(skill_set: SkillSet) -> list[float]:
    times = []
    for text in QUERIES:
        started = time.perf_counter()
        await skill_set.bids(Query(text, b"", ""))
        times.append((time.perf_counter() - started) * 1e3)
    return times


async def main() -> None:
    demo = sorted((FILES / "skills").glob("*.yml"))
    await time_faqs("9 files", demo)
    await time_faqs("50 files", (demo * 6)[:50])
    with TemporaryDirectory() as folder:
        for intents in (100, 1000):
            path = write_faq(Path(folder, "faq.yml"), intents)
            await time_faqs(f"one file of {intents * 10:,} examples", [path])
    await time_failures()


if __name__ == "__main__":
    asyncio.run(main())
