"""What people get through the REST channel: python -m benchmarks.answers DATA

Each person sends one query. At a menu they click the right button, or else "None of these". A
quarter give stars when asked. Of the others, 20% thank us for a right answer and 30% object to a
wrong one, in model-written words that are not among askfew's samples.
"""

import argparse
import csv
import json
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiohttp
import uvloop
from threadpoolctl import threadpool_limits

from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import load_settings

EXAMPLES, PEOPLE, UNCOVERED_SHARE = 5, 6000, 0.1
THANKS = (
    "ah, that's really useful", "lovely, cheers", "thanks, that's what I was after",
    "yes, that covers it, thank you", "good stuff, thanks", "that's a big help",
)  # fmt: skip
OBJECTIONS = (
    "that isn't what I was asking", "no, you've misunderstood", "hmm, that's not the right answer",
    "this doesn't help me at all", "I wasn't asking about that", "sorry, wrong thing",
)  # fmt: skip

Messages = list[dict[str, Any]]


@dataclass(frozen=True)
class Visit:
    covered: bool
    menu: bool
    wrong: bool
    solved: bool


def read_clinc(
    data: Path, _rng: random.Random
) -> tuple[dict[str, dict[str, list[str]]], list[str]]:
    """Each domain's queries by intent, and the queries that are out of scope."""
    domains: defaultdict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with (data / "clinc150.csv").open() as file:
        for row in csv.DictReader(file):
            domains[row["domain"]][row["intent"]].append(row["text"])
    return domains, domains.pop("oos")["oos"]


def read_banking(
    data: Path, rng: random.Random
) -> tuple[dict[str, dict[str, list[str]]], list[str]]:
    """Seventy intents dealt to seven files. The other seven are uncovered, and much like them."""
    intents: defaultdict[str, list[str]] = defaultdict(list)
    with (data / "banking77.csv").open() as file:
        for row in csv.DictReader(file):
            intents[row["intent"]].append(row["text"].strip())
    names = rng.sample(sorted(intents), len(intents))
    files = {f"bank{n}": {name: intents[name] for name in names[:70][n::7]} for n in range(7)}
    return files, [text for name in names[70:] for text in intents[name]]


def write_assistant(
    folder: Path, files: dict[str, dict[str, list[str]]], rng: random.Random
) -> list[tuple[str, str]]:
    """Write FAQs whose titles and answers name their entries, and return the other queries."""
    queries = []
    for skill, intents in files.items():
        entries = {}
        for name, texts in intents.items():
            rng.shuffle(texts)
            entries[name] = {"title": name, "examples": texts[:EXAMPLES], "answer": f"={name}"}
            queries += [(text, name) for text in texts[EXAMPLES:]]
        (folder / f"{skill}.yml").write_text(json.dumps({"intents": entries}))
    config = {
        "skills": {skill: {"kind": "faq", "path": f"{skill}.yml"} for skill in files},
        "router": {"seed": 0},
        "limits": {"address_requests": 10**7, "address_conversations": 10**7},
    }
    (folder / "askfew.yml").write_text(json.dumps(config))
    return queries


async def visit(
    say: Callable[[str], Awaitable[Messages]],
    text: str,
    right: str | None,
    disliked: float,
    rng: random.Random,
) -> Visit:
    """Only the first answer is counted, whatever an objection brings."""

    async def past_menu(messages: Messages) -> Messages:
        buttons = {b["title"]: b["payload"] for b in messages[0].get("buttons", ())}
        if "None of these" not in buttons:
            return messages
        return await say(buttons.get(right, buttons["None of these"]))

    first = await say(text)
    messages = await past_menu(first)
    answer = messages[0]["text"][1:] if messages[0]["text"].startswith("=") else None
    if answer:
        pleased = answer == right and rng.random() >= disliked
        if (stars := messages[-1].get("buttons")) and rng.random() < 0.25:
            await past_menu(await say(stars[-1 if pleased else 0]["payload"]))
        elif rng.random() < (0.2 if pleased else 0.3):
            await past_menu(await say(rng.choice(THANKS if pleased else OBJECTIONS)))
    wrong, solved = answer not in (None, right), answer is not None and answer == right
    return Visit(right is not None, bool(first[0].get("buttons")), wrong, solved)


async def play(data: Path, name: str, disliked: float, seed: int) -> list[Visit]:
    rng, visits = random.Random(seed), []
    files, uncovered = {"clinc": read_clinc, "banking": read_banking}[name](data, rng)
    with TemporaryDirectory() as folder:
        covered = write_assistant(Path(folder), files, rng)
        count = round(PEOPLE * UNCOVERED_SHARE)
        queries = [
            *rng.sample(covered, PEOPLE - count),
            *((t, None) for t in rng.sample(uncovered, count)),
        ]
        rng.shuffle(queries)
        async with (
            Assistant.open(load_settings(Path(folder))) as assistant,
            serving(assistant, Listening(port=0, private_port=0)) as server,
            aiohttp.ClientSession(server.public, raise_for_status=True) as http,
        ):
            for sender, (text, right) in enumerate(queries):

                async def say(message: str, sender: int = sender) -> Messages:
                    body = {"sender": str(sender), "message": message}
                    return await (await http.post("/webhooks/rest/webhook", json=body)).json()

                visits.append(await visit(say, text, right, disliked, rng))
    return visits


def row(label: str, visits: list[Visit]) -> str:
    covered = [each for each in visits if each.covered]
    uncovered = [each for each in visits if not each.covered]
    shares = (
        sum(each.wrong for each in visits) / len(visits),
        sum(each.solved for each in covered) / len(covered),
        sum(each.menu for each in visits) / len(visits),
        sum(each.wrong for each in uncovered) / len(uncovered),
    )
    return f"| {label} | {' | '.join(f'{100 * share:.1f}' for share in shares)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", choices=("clinc", "banking"), default="clinc")
    parser.add_argument("--disliked", type=float, default=0, help="of the right answers")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    given = parser.parse_args()
    with threadpool_limits(1):
        runs = [
            uvloop.run(play(given.data / "routing", given.set, given.disliked, s))
            for s in given.seeds
        ]
    print("| | wrong % | solved % | menus % | uncovered but answered % |\n|---|--:|--:|--:|--:|")
    print(row("first 1,000", [each for run in runs for each in run[:1000]]))
    print(row("last 2,000", [each for run in runs for each in run[-2000:]]))


if __name__ == "__main__":
    main()
