"""What people get from help pages, with no feedback: python -m benchmarks.skills.docs DATA [PART]

The parts are `search`, `assistant` and `scale`.
"""

import asyncio
import csv
import json
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import numpy as np
import yaml

from askfew.app.demo.setup import FILES
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import Settings, load_settings
from askfew.assistant.messages import Message
from askfew.policies.routing.encoders import load_encoder
from askfew.policies.routing.router import Router
from askfew.skills.config import DocsConfig
from askfew.skills.kinds.docs import DocsSkill
from askfew.skills.values import Request

BASE_URL = "https://help.example.com/"
KB = {"kind": "docs", "path": "pages", "base_url": BASE_URL}


@dataclass(frozen=True)
class Question:
    text: str
    page: str | None
    section: str = ""


Pages = Mapping[str, str]


def government(data: Path) -> tuple[Pages, list[Question]]:
    pages = {f.stem: f.read_text("utf-8") for f in sorted((data / "articles/pages").iterdir())}
    with (data / "articles/questions.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return pages, [
        Question(r["text"], r["article"].removesuffix(".md"), r["section"]) for r in rows
    ]


def bike_hire() -> tuple[Pages, list[Question]]:
    centre = yaml.safe_load(Path(__file__).with_name("bike_hire.yml").read_text("utf-8"))
    pages = centre["pages"]
    questions = [Question(text, name) for name in pages for text in pages[name]["questions"]]
    questions += [Question(text, None) for text in centre["uncovered"]]
    return {name: page["text"] for name, page in pages.items()}, questions


def unrelated(data: Path) -> list[Question]:
    with (data / "routing/clinc150.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file) if row["domain"] == "oos"]
    return [Question(text, None) for text in texts[-300:]]


def write(folder: Path, pages: Pages) -> DocsConfig:
    (folder / "pages").mkdir()
    for name, text in pages.items():
        (folder / "pages" / f"{name}.md").write_text(text, "utf-8")
    return DocsConfig.model_validate(KB, context={"folder": folder})


def configured(folder: Path, faqs: bool = False) -> Settings:
    files = sorted((FILES / "skills").glob("*.yml")) if faqs else []
    skills = {"kb": KB} | {file.stem: {"kind": "faq", "path": str(file)} for file in files}
    (folder / "askfew.yml").write_text(json.dumps({"skills": skills, "router": {"seed": 0}}))
    return load_settings(folder / "askfew.yml")


async def indexed(config: DocsConfig) -> DocsSkill:
    skill = DocsSkill(config)
    await skill.build_index(load_encoder("minilm"))
    return skill


def bm25(sections: Sequence[str], queries: Sequence[str]) -> np.ndarray:
    counts = [Counter(re.findall(r"\w+", text.lower())) for text in sections]
    lengths = np.array([each.total() for each in counts])
    scores = np.zeros((len(queries), len(sections)))
    for row, query in zip(scores, queries, strict=True):
        for word in set(re.findall(r"\w+", query.lower())):
            tf = np.array([each[word] for each in counts])
            idf = np.log((len(counts) + 1) / (np.count_nonzero(tf) + 0.5))
            row += idf * tf / (tf + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    return scores


def minilm(sections: Sequence[str], queries: Sequence[str]) -> np.ndarray:
    encode = load_encoder("minilm").encode
    return np.array([*map(encode, queries)]) @ np.array([*map(encode, sections)]).T


async def search(data: Path, folder: Path) -> None:
    """Each peer ranks the pages by their best section, which it reads after its page's title."""
    pages, questions = government(data)
    questions = questions[1::2]
    sections = [
        (name, f"{text.partition(chr(10))[0]} {section}".replace("#", ""))
        for name, text in pages.items()
        for section in re.split(r"(?m)^(?=#+ )", text)[1:]
    ]
    rankings = {}
    for peer in (bm25, minilm):
        scores = peer([text for _, text in sections], [q.text for q in questions])
        orders = np.argsort(-scores, axis=1)
        rankings[peer.__name__] = [[*dict.fromkeys(sections[n][0] for n in o)] for o in orders]
    skill, embed = await indexed(write(folder, pages)), Router({}).embed
    rankings["askfew"] = [[*(await skill.search(embed(q.text))).entries] for q in questions]
    print("search | right page first | among three")
    for name, ranked in rankings.items():
        pairs = list(zip(questions, ranked, strict=True))
        print(name, *(f"{mean(q.page in r[:n] for q, r in pairs):.1%}" for n in (1, 3)), sep=" | ")
    right = []
    for question in (q for q in questions if q.section):
        answer = await skill.answer(Request(question.text, "", intent=question.page))
        title, _, body = answer.text.replace("\\", "").partition("\n")
        right.append(title.endswith(f"{question.section}**") or f"**{question.section}**" in body)
    print(f"the labelled section, given the page: {mean(right):.1%} of {len(right)}")


async def outcomes(pages: Pages, questions: Sequence[Question], faqs: bool = False) -> Counter[str]:
    """Through the whole assistant. Nobody clicks or rates, so the router learns nothing."""
    seen = Counter[str]()
    with TemporaryDirectory() as name:
        titles = DocsSkill(write(folder := Path(name), pages)).entries
        async with Assistant.open(settings := configured(folder, faqs)) as assistant:
            for number, question in enumerate(questions):
                message = Message(f"rest:{number}", question.text, tracks_links=False)
                reply = (await assistant.handle(message)).replies[0]
                buttons = [button.title.removesuffix("…") for button in reply.buttons]
                menu = not reply.skill and settings.phrases.none_of_these in buttons
                title = titles.get(question.page or "", "")
                right = reply.link == f"{BASE_URL}{question.page}"
                offered = menu and any(title == b or (len(b) > 70 and b in title) for b in buttons)
                group = "covered" if title else "uncovered"
                seen[group] += 1
                seen[f"{group} wrong"] += bool(reply.skill) and not right
                seen[f"{group} menu"] += menu
                seen[f"{group} solved"] += right or offered
    return seen


async def of_subsets(
    pages: Pages, questions: Sequence[Question], size: int, draws: int
) -> Counter[str]:
    """The questions about the pages drawn, and as many of the others."""
    rng, seen = random.Random(0), Counter[str]()
    for _ in range(draws):
        drawn = {name: pages[name] for name in rng.sample(sorted(pages), size)}
        covered = [q for q in questions if q.page in drawn]
        others = rng.sample([q for q in questions if q.page not in drawn], len(covered))
        seen += await outcomes(drawn, covered + others)
    return seen


async def assistant(data: Path, _: Path) -> None:
    def report(name: str, seen: Counter[str]) -> None:
        cells = [name]
        for group, kinds in (("covered", "wrong solved menu"), ("uncovered", "wrong menu")):
            shares = (seen[f"{group} {kind}"] / (seen[group] or 1) for kind in kinds.split())
            cells += [str(seen[group]), *(f"{100 * share:.1f}" for share in shares)]
        print(" | ".join(cells), flush=True)

    (pages, questions), (bikes, asked) = government(data), bike_hire()
    held_out, foreign = questions[1::2], unrelated(data)
    print("pages | covered | wrong % | solved % | menus % | uncovered | answered % | menus %")
    report("150, all questions", await outcomes(pages, questions + foreign))
    report("150, held out", await outcomes(pages, held_out))
    report("150 beside nine FAQs", await outcomes(pages, held_out + foreign, faqs=True))
    report("20 of them", await of_subsets(pages, held_out, 20, draws=8))
    report("5 of them", await of_subsets(pages, held_out, 5, draws=20))
    report("bike hire, 20", await outcomes(bikes, asked))
    report("bike hire, 5", await of_subsets(bikes, asked, 5, draws=8))


async def scale(data: Path, folder: Path) -> None:
    """Larger folders repeat the 150 pages, each copy with one line of its own."""
    pages, questions = government(data)
    queries, originals = [*map(Router({}).embed, (q.text for q in questions))], [*pages.values()]
    print(
        "pages | CPU s, first start | CPU s, later start | median CPU ms, a search | a whole turn"
    )
    for size in (150, 5_000):
        (project := folder / str(size)).mkdir()
        copies = {str(n): f"{originals[n % 150]}\n## Copy\nNumber {n}." for n in range(size)}
        config, starts, searches = write(project, copies), [], []
        for _ in range(2):
            started = time.process_time()
            skill = await indexed(config)
            starts.append(f"{time.process_time() - started:.1f}")
        for query in queries:
            started = time.process_time()
            await skill.search(query)
            searches.append(time.process_time() - started)
        turns = []
        async with Assistant.open(configured(project)) as assistant:
            for number, query in enumerate(queries):
                started = time.process_time()
                await assistant.handle(Message(f"rest:{number}", query.text))
                turns.append(time.process_time() - started)
        medians = (f"{median(times) * 1e3:.2f}" for times in (searches, turns))
        print(size, *starts, *medians, sep=" | ", flush=True)


if __name__ == "__main__":
    for part in (search, assistant, scale):
        if part.__name__ in (sys.argv[2:] or [part.__name__]):
            with TemporaryDirectory() as scratch:
                asyncio.run(part(Path(sys.argv[1]), Path(scratch)))
