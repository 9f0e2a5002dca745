"""Synthetic people to question, in worlds that can change."""

from functools import cache

import numpy as np

from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.online.records import LabelledRun

AREAS = {"desk": 8, "network": 8, "phone": 4}
YES_NO = ("yes", "no")
HELP_DESK = Design(
    (
        Column("area", "choice", tuple(AREAS)),
        *(Column(f"{area}{at}", "choice", YES_NO) for area in AREAS for at in range(4)),
    ),
    "classes",
    budget=4,
)
ITEMS = tuple(f"item{at}" for at in range(20))
SCALE = Design(tuple(Column(name, "number") for name in ITEMS), "number", budget=4)
HAZARDS = {"dizzy": 1.6, "stick": 1.2, "eyes": 0.7, "alone": 0.3, "rugs": 0, "pet": 0}
FALLS = Design(
    (Column("age", "number"), *(Column(name, "choice", YES_NO) for name in HAZARDS)),
    "classes",
    budget=4,
    positive="yes",
)
BLIGHTS = Design(
    tuple(Column(f"sign{at}", "choice", YES_NO) for at in range(14)), "classes", budget=6
)


def tickets(rows, seed, phone=lambda a, b, c, d: 2 * a + b):
    """20 classes in three branches. `phone` gives the class in the smallest, from its answers."""
    rng = np.random.default_rng(seed)
    area = rng.choice(list(AREAS), rows, p=[0.375, 0.375, 0.25])
    bits = {name: rng.integers(2, size=(4, rows)) for name in AREAS}
    table = {"area": area.tolist()}
    for name, own in bits.items():
        table |= {f"{name}{at}": np.where(own[at], "yes", "no").tolist() for at in range(4)}
    kinds = {name: np.array([4, 2, 1, 0]) @ own for name, own in bits.items()}
    kinds["phone"] = phone(*bits["phone"])
    return table, [f"{name}-{kinds[name][row]}" for row, name in enumerate(area.tolist())]


def moods(rows, seed):
    """Twenty items from 0 to 3 that share one trait, and their total."""
    rng, loadings = np.random.default_rng(seed), np.linspace(0.4, 0.85, len(ITEMS))
    hidden = rng.normal(size=(rows, 1)) * loadings
    hidden += rng.normal(size=hidden.shape) * np.sqrt(1 - loadings**2)
    items = np.digitize(hidden, [0.1, 0.8, 1.5]).astype(float)
    return dict(zip(ITEMS, items.T, strict=True)), items.sum(axis=1).tolist()


def residents(rows, seed, base=-4.8):
    """Who will fall: about one in twenty-five."""
    rng = np.random.default_rng(seed)
    age, has = rng.integers(60, 95, rows), rng.random((len(HAZARDS), rows)) < 0.25
    odds = np.exp(base + 0.06 * (age - 75) + [*HAZARDS.values()] @ has)
    table = dict(zip(HAZARDS, np.where(has, "yes", "no").tolist(), strict=True))
    falls = np.where(rng.random(rows) < odds / (1 + odds), "yes", "no")
    return table | {"age": age.astype(float)}, falls.tolist()


def plants(rows, seed):
    """20 blights, each with a few likely signs."""
    chances = np.where(np.random.default_rng(9).random((14, 20)) < 0.3, 0.85, 0.06)
    rng = np.random.default_rng(seed)
    blights = rng.integers(20, size=rows)
    signs = np.where(rng.random((14, rows)) < chances[:, blights], "yes", "no").tolist()
    return dict(zip(BLIGHTS.by_name, signs, strict=True)), [f"blight-{at}" for at in blights]


def live_runs(policy, table, outcomes, explorer=None, seed=0):
    """Each row questioned as a chat would. Runs with a later seed finish later."""
    rng, records = np.random.default_rng(seed), []
    next_question = cache(lambda *given: policy.next_question(dict(given)))
    for row, outcome in enumerate(outcomes):
        answers, chances = {}, []
        while True:
            if explorer:
                columns, chance = policy.explore(answers, explorer, rng)
            else:
                columns, chance = next_question(*answers.items()), 1.0
            if not columns:
                break
            answers[columns[0]] = table[columns[0]][row]
            chances.append(chance)
        records.append(LabelledRun(answers, chances, outcome, f"{seed}-{row}", at=seed * 1e6 + row))
    return records


def accuracy(policy, table, outcomes):
    return float(np.mean(policy.replay(table).predictions == np.array(outcomes)))


def rmse(policy, table, outcomes):
    return float(np.sqrt(np.mean((policy.replay(table).predictions - np.array(outcomes)) ** 2)))
