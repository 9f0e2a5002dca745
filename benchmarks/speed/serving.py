"""The server by itself: starting, routing among many skills, and a crowd of conversations.

python -m benchmarks.speed.serving DATA
"""

import asyncio
import csv
import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import Any

import aiohttp
import uvloop

from askfew.app.demo.setup import sample_queries
from benchmarks.speed.conversing import (
    PHRASES,
    START,
    Send,
    demo_folder,
    new_senders,
    reply_to,
    rest_channel,
)
from benchmarks.speed.measure import Contender, Figures, compare, memory_mb, table
from tests.support.action_servers import ASKFEW, askfew_serve

STARTS = 7
CONVERSATIONS, SECONDS, ROUTED_SHARE = 200, 30, 0.2
INTENTS_PER_SKILL, EXAMPLES = 3, 5


def starting(folder: Path) -> str:
    """The median of several starts, with the encoder already downloaded."""
    helps, serves = [], []
    for _ in range(STARTS):
        began = time.perf_counter()
        subprocess.run([ASKFEW, "--help"], check=True, capture_output=True)
        helps.append(time.perf_counter() - began)
        command = [str(ASKFEW), "serve", "--port", "0", "--private-port", "0"]
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server:
            if not (server.stdout and server.stdout.readline()):
                raise RuntimeError("The server did not start.")
            serves.append(time.perf_counter() - began)
            memory = memory_mb([server.pid])
            server.terminate()
    return (
        f"askfew --help: {statistics.median(helps):.2f} s. "
        f"askfew serve ready: {statistics.median(serves):.2f} s and {memory:.0f} MB with its Redis."
    )


def write_skills(folder: Path, data: Path, count: int) -> list[str]:
    """FAQ skills made of CLINC150's intents. Returns queries that are not among their examples."""
    texts = defaultdict(list)
    with (data / "routing" / "clinc150.csv").open() as file:
        for row in csv.DictReader(file):
            texts[row["intent"]].append(row["text"])
    names = sorted(texts.keys() - {"oos"})[: count * INTENTS_PER_SKILL]
    folder.mkdir()
    for skill in range(count):
        own = {n: {"examples": texts[n][:EXAMPLES], "answer": n} for n in names[skill::count]}
        (folder / f"{skill}.yml").write_text(json.dumps({"intents": own}))
    skills = {f"skill{skill}": {"kind": "faq", "path": f"{skill}.yml"} for skill in range(count)}
    limits = {"address_conversations": 10**7, "address_requests": 10**7}
    (folder / "askfew.yml").write_text(json.dumps({"skills": skills, "limits": limits}))
    queries = [text for name in names for text in texts[name][EXAMPLES:]]
    random.Random(0).shuffle(queries)
    return queries


def asker(send: Send, queries: list[str]) -> Iterator[None]:
    for sender, query in zip(new_senders("asker"), cycle(queries)):
        if send(sender, query)[0]["text"] == PHRASES.sorry:
            raise RuntimeError("A routed turn failed.")
        yield


def routing(folder: Path, data: Path) -> list[Figures]:
    with ExitStack() as stack:
        contenders = []
        for count in (9, 50):
            queries = write_skills(folder / str(count), data, count)
            server = stack.enter_context(askfew_serve(folder / str(count)))
            turns = asker(rest_channel(str(server.public)), queries)
            name = f"a routed turn through REST, {count} skills"
            contenders.append(Contender(name, turns.__next__, [server.pid]))
        return compare(contenders, 2000)


async def crowd(url: str) -> str:
    """Each conversation sends a turn a second. Those that route also rate, so the router learns."""
    queries = [text for name, own in sample_queries().items() if name != "triage" for text in own]
    latencies: dict[bool, list[float]] = {False: [], True: []}

    async def converse(session: aiohttp.ClientSession, number: int) -> None:
        chance, routed = random.Random(number), number < CONVERSATIONS * ROUTED_SHARE
        first, text = time.perf_counter() + chance.random(), START

        async def send(text: str) -> Any:
            body = {"sender": f"crowd-{number}", "message": text}
            async with session.post(f"{url}/webhooks/rest/webhook", json=body) as response:
                return await response.json()

        for second in range(SECONDS):
            await asyncio.sleep(first + second - time.perf_counter())
            began = time.perf_counter()
            messages = await send(chance.choice(queries) if routed else text)
            latencies[routed].append(1000 * (time.perf_counter() - began))
            buttons = messages[-1].get("buttons")
            if not routed:
                text = reply_to(messages, chance) or START
            elif buttons and buttons[-1]["payload"].startswith("/rate"):
                await send(buttons[-1]["payload"])

    async with aiohttp.ClientSession(raise_for_status=True) as session:
        await asyncio.gather(*(converse(session, number) for number in range(CONVERSATIONS)))
    lines = [f"| {CONVERSATIONS} conversations | p50 ms | p99 ms |", "|---|--:|--:|"]
    for routed, name in ((False, "a questionnaire turn"), (True, "a routed turn")):
        percentiles = statistics.quantiles(latencies[routed], n=100)
        lines.append(f"| {name} | {percentiles[49]:.1f} | {percentiles[98]:.1f} |")
    return "\n".join(lines)


def main(data: Path) -> None:
    with demo_folder() as folder:
        print(starting(folder), end="\n\n", flush=True)
        print(table(routing(folder, data)), end="\n\n", flush=True)
        with askfew_serve(folder) as server:
            print(uvloop.run(crowd(str(server.public))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
