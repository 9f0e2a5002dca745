"""Sets of skills, and streams of labelled queries, built from public data."""

import csv
import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from askfew.policies.routing.decision import Bid
from askfew.policies.routing.learner import Skills

TURNS = 10_000
TRAINING = 20
"""Queries of each intent on which a skill's classifier is trained."""
EXAMPLES = 5
"""Those of them that the router is given."""


@dataclass(frozen=True)
class Turn:
    text: str
    bids: Mapping[str, Bid]
    right: frozenset[str]


@dataclass(frozen=True)
class World:
    skills: Skills
    turns: Sequence[Turn]

    def without_examples(self) -> "World":
        skills: Skills = {s: {intent: [] for intent in self.skills[s]} for s in self.skills}
        return replace(self, skills=skills)


def clinc(data: Path, seed: int) -> World:
    """CLINC150's ten domains as ten skills."""
    queries, domains = read(data / "clinc150.csv")
    return _world(queries, domains, seed)


def three_skills(data: Path, seed: int) -> World:
    """Three of the domains that are most alike."""
    queries, domains = read(data / "clinc150.csv")
    return _world(queries, {d: domains[d] for d in ("banking", "credit_cards", "work")}, seed)


def fifty_skills(data: Path, seed: int) -> World:
    """Each domain cut into five skills of three intents."""
    queries, domains = read(data / "clinc150.csv")
    skills = {f"{d}_{part}": domains[d][part::5] for d in domains for part in range(5)}
    return _world(queries, skills, seed)


def unequal(data: Path, seed: int) -> World:
    """Eight skills of 2 to 75 intents. The smallest have one example, and two never bid."""
    queries, domains = read(data / "clinc150.csv")
    intents = [intent for domain in domains.values() for intent in domain]
    parts = np.split(np.roll(intents, 7 * seed), np.cumsum([2, 2, 3, 4, 9, 20, 35]))
    world = _world(queries, {f"size{n}": part.tolist() for n, part in enumerate(parts)}, seed)
    skills = dict(world.skills)
    for name in ("size0", "size2"):
        skills[name] = {intent: texts[:1] for intent, texts in list(skills[name].items())[:1]}
    return _with_bids(
        World(skills, world.turns), lambda n, b: None if n in ("size1", "size4") else b
    )


def banking(data: Path, seed: int) -> World:
    """Banking77's close intents dealt at random to seven skills, each sharing two with another."""
    queries, _ = read(data / "banking77.csv")
    intents = np.random.default_rng(seed).permutation(sorted(queries)).tolist()
    return _world(queries, {f"bank{n}": (2 * intents)[11 * n :][:13] for n in range(7)}, seed)


def bbai(data: Path, seed: int) -> World:
    """Nineteen real assistants, which give a reply but no intent or confidence."""
    rng = np.random.default_rng(seed)
    tests = [json.loads(line) for line in (data / "bbai_test.jsonl").read_text().splitlines()]
    examples: dict[str, list[str]] = {name: [] for name in tests[0]["responses"]}
    for line in (data / "bbai_train_labels.jsonl").read_text().splitlines():
        labelled = json.loads(line)
        for name in examples.keys() & labelled["gold"]:
            examples[name].append(labelled["text"])
    turns = [
        Turn(test["text"], {n: Bid(preview=text) for n, text in test["responses"].items()}, right)
        for test in tests
        if (right := frozenset(examples.keys() & test["gold"]))
    ]
    skills = {name: {"any": texts} for name, texts in examples.items()}
    return World(skills, [turns[index] for index in rng.permutation(len(turns))])


def swapped(data: Path, seed: int) -> World:
    """Half way through, two skills trade domains, with their classifiers."""
    world = clinc(data, seed)
    one, other = np.random.default_rng(seed).choice(sorted(world.skills), 2, replace=False).tolist()
    name = {skill: skill for skill in world.skills} | {one: other, other: one}
    late = [
        Turn(t.text, {s: t.bids[name[s]] for s in t.bids}, frozenset(name[s] for s in t.right))
        for t in world.turns[TURNS // 2 :]
    ]
    return replace(world, turns=[*world.turns[: TURNS // 2], *late])


def repeated(data: Path, seed: int) -> World:
    """The queries are drawn by Zipf's law, so a few come again and again."""
    world = clinc(data, seed)
    frequency = 1 / np.arange(10, TURNS + 10)
    draws = np.random.default_rng(seed).choice(TURNS, TURNS, p=frequency / frequency.sum())
    return replace(world, turns=[world.turns[index] for index in draws])


def no_confidence(data: Path, seed: int) -> World:
    return _with_bids(clinc(data, seed), lambda _, bid: Bid(bid.intent))


def newcomer(data: Path, seed: int) -> World:
    """One skill among the ten has no examples."""
    world = clinc(data, seed)
    return replace(world, skills={**world.skills, sorted(world.skills)[seed % 10]: {}})


def out_of_scope(data: Path, seed: int) -> World:
    """A tenth of the queries belong to no skill."""
    queries, domains = read(data / "clinc150.csv")
    return _world(queries, domains, seed, strays=queries["oos"][: TURNS // 10])


def read(path: Path) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Return the distinct queries of each intent, and the intents of each domain."""
    queries, domains = defaultdict(list), defaultdict(set)
    with path.open(newline="", encoding="utf-8") as file:
        for row in {row["text"]: row for row in csv.DictReader(file)}.values():
            queries[row["intent"]].append(row["text"])
            domains[row.get("domain", "")].add(row["intent"])
    return queries, {name: sorted(domains[name]) for name in sorted(domains) if name != "oos"}


def _world(
    queries: Mapping[str, list[str]],
    intents: Mapping[str, Sequence[str]],
    seed: int,
    strays: Sequence[str] = (),
) -> World:
    """Train each skill on its own intents alone, so that it is overconfident on the others."""
    rng = np.random.default_rng(seed)
    owners = {i: frozenset(s for s in intents if i in intents[s]) for i in sorted(queries)}
    shuffled = {i: rng.permutation(queries[i]).tolist() for i in owners if owners[i]}
    stream = [(text, owners[i]) for i, texts in shuffled.items() for text in texts[TRAINING:]]
    stream = [stream[index] for index in rng.permutation(len(stream))[: TURNS - len(strays)]]
    stream += [(text, frozenset()) for text in strays]
    stream = [stream[index] for index in rng.permutation(len(stream))]

    texts, bids = [text for text, _ in stream], {}
    strengths = rng.permutation(np.geomspace(10, 1000, len(intents)))
    for (skill, own), strength in zip(intents.items(), strengths, strict=True):
        model = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            LogisticRegression(C=strength, max_iter=1000),
        ).fit([text for i in own for text in shuffled[i][:TRAINING]], np.repeat(own, TRAINING))
        chances = model.predict_proba(texts)
        claims = model.classes_[chances.argmax(axis=1)].tolist()
        bids[skill] = list(map(Bid, claims, chances.max(axis=1).tolist()))
    return World(
        {skill: {i: shuffled[i][:EXAMPLES] for i in own} for skill, own in intents.items()},
        [
            Turn(text, {s: bids[s][n] for s in bids}, right)
            for n, (text, right) in enumerate(stream)
        ],
    )


def _with_bids(world: World, change: Callable[[str, Bid], Bid | None]) -> World:
    turns = [
        replace(turn, bids={n: new for n, bid in turn.bids.items() if (new := change(n, bid))})
        for turn in world.turns
    ]
    return replace(world, turns=turns)
