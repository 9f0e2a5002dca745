"""Sets of FAQ skills, and streams of queries with the entry that answers each."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from askfew.policies.routing.decision import Bid, Target
from askfew.policies.routing.skill_index import Skills
from benchmarks.routing import worlds

DEMO = Path(__file__).parents[2] / "app" / "demo"
UNCOVERED = 0.1
Queries = Mapping[Target, Sequence[str]]


@dataclass(frozen=True)
class Question:
    text: str
    right: Target | None
    """With no entry, any answer of that skill will do."""
    bids: Mapping[str, Bid] = field(default_factory=dict)

    def is_answered_by(self, target: Target | None) -> bool:
        return target is not None and self.right in (target, Target(target.skill))


@dataclass(frozen=True)
class Faqs:
    skills: Skills
    picks: Collection[str]
    questions: Sequence[Question]


def clinc(data: Path, seed: int, examples: int = 5) -> Faqs:
    """CLINC150's ten domains, and its own out-of-scope queries."""
    queries, strays = _clinc(data)
    return _faqs(queries, strays, examples, 6000, seed)


def single(data: Path, seed: int) -> Faqs:
    """The same, with one example for each entry."""
    return clinc(data, seed, examples=1)


def banking(data: Path, seed: int) -> Faqs:
    """Banking77 as one file. Half of what it does not cover is seven intents that were left out."""
    rng, (by_intent, _) = random.Random(seed), worlds.read(data / "banking77.csv")
    intents = rng.sample(sorted(by_intent), len(by_intent))
    near = rng.sample([text for intent in intents[:7] for text in by_intent[intent]], 300)
    queries = {Target("bank", intent): by_intent[intent] for intent in intents[7:]}
    return _faqs(queries, near + rng.sample(_clinc(data)[1], 300), 5, 6000, seed)


def starter(data: Path, seed: int) -> Faqs:
    """Two of CLINC150's intents with three examples each. Other intents are uncovered."""
    rng, (queries, _) = random.Random(seed), _clinc(data)
    own = {Target("faq", t.entry): queries.pop(t) for t in rng.sample(list(queries), 2)}
    return _faqs(own, [rng.choice(texts) for texts in queries.values()], 3, 300, seed)


def thousands(data: Path, seed: int) -> Faqs:
    """CLINC150 beside 5,000 entries that nobody asks for, each with a query of Banking77."""
    by_intent, _ = worlds.read(data / "banking77.csv")
    texts = random.Random(seed).sample([text for each in by_intent.values() for text in each], 5000)
    queries, strays = _clinc(data)
    queries = {t: each for t, each in queries.items() if t.skill not in ("banking", "credit_cards")}
    faqs = _faqs(queries, strays, 5, 6000, seed)
    skills = {**faqs.skills, "archive": {str(n): [text] for n, text in enumerate(texts)}}
    return replace(faqs, skills=skills, picks=list(skills))


def mixed(data: Path, seed: int) -> Faqs:
    """CLINC150 with every other domain as a bot that bids, and answers for itself."""
    world, (queries, _) = worlds.out_of_scope(data, seed), _clinc(data)
    picks = sorted(world.skills)[seed % 2 :: 2]
    right = {
        text: target if target.skill in picks else Target(target.skill)
        for target, texts in queries.items()
        for text in texts
    }
    questions = [
        Question(
            turn.text, right.get(turn.text), {n: b for n, b in turn.bids.items() if n not in picks}
        )
        for turn in world.turns[:6000]
    ]
    return Faqs(world.skills, picks, questions)


def demo(_data: Path, seed: int) -> Faqs:
    """The demo's nine files with its sample queries, which name only their skill."""
    skills = demo_skills()
    samples = yaml.safe_load((DEMO / "queries.yml").read_text())["queries"]
    questions = [Question(text, Target(name)) for name in skills for text in samples[name]]
    lines = Path(__file__).with_name("uncovered.txt").read_text().splitlines()[1:]
    questions += [Question(line, None) for line in lines]
    return Faqs(skills, list(skills), random.Random(seed).sample(questions, len(questions)))


def demo_skills() -> Skills:
    files = sorted((DEMO / "files" / "skills").glob("*.yml"))
    intents = {file.stem: yaml.safe_load(file.read_text())["intents"] for file in files}
    return {name: {i: e["examples"] for i, e in own.items()} for name, own in intents.items()}


def _clinc(data: Path) -> tuple[dict[Target, Sequence[str]], list[str]]:
    queries, domains = worlds.read(data / "clinc150.csv")
    return {Target(d, i): queries[i] for d in domains for i in domains[d]}, queries["oos"]


def _faqs(queries: Queries, strays: Sequence[str], examples: int, turns: int, seed: int) -> Faqs:
    rng = random.Random(seed)
    skills: dict[str, dict[str, list[str]]] = {}
    covered = []
    for target, texts in queries.items():
        shuffled = rng.sample(texts, len(texts))
        skills.setdefault(target.skill, {})[target.entry or ""] = shuffled[:examples]
        covered += [Question(text, target) for text in shuffled[examples:]]
    questions = [Question(text, None) for text in rng.sample(strays, int(UNCOVERED * turns))]
    questions += rng.sample(covered, turns - len(questions))
    return Faqs(skills, list(skills), rng.sample(questions, turns))
