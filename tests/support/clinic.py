"""A synthetic clinic, in which the first answer decides which second question matters."""

import numpy as np

from askfew.policies.questionnaire.design import Column, Design

LEVELS = ("never", "sometimes", "often", "always")
COLUMNS = (
    Column("site", "choice", ("chest", "head")),
    Column("fever", "number"),
    Column("symptoms", "multi", ("cough", "nausea", "rash")),
    Column("tired", "choice", LEVELS, ordered=True),
    Column("age", "number"),
    Column("town", "choice", ("east", "north", "west")),
)


def design(task="classes", budget=2, **constraints):
    return Design(COLUMNS, task, budget, **constraints)


def patients(rows, seed=0):
    """The table, a diagnosis that two answers settle, and days ill with noise of 1 or 3."""
    rng = np.random.default_rng(seed)
    chest, fever = rng.random(rows) < 0.5, rng.normal(38, 1, rows)
    ticks = rng.random((rows, 3)) < 0.5
    table = {
        "site": np.where(chest, "chest", "head").tolist(),
        "fever": fever,
        "symptoms": [tuple(np.array(COLUMNS[2].options)[row].tolist()) for row in ticks],
        "tired": rng.choice(LEVELS, rows).tolist(),
        "age": rng.uniform(18, 90, rows),
        "town": rng.choice(COLUMNS[5].options, rows).tolist(),
    }
    diagnosis = np.where(
        chest, np.where(fever > 38, "flu", "strain"), np.where(ticks[:, 1], "migraine", "strain")
    )
    days = 30 + np.where(chest, 8 * (fever - 38), 12 * ticks[:, 1])
    return table, diagnosis.tolist(), days + rng.normal(0, np.where(chest, 1, 3))


def person(table, row):
    return {name: cells[row] for name, cells in table.items()}


def converse(policy, cells, answers=()):
    """The answers given in a live run, in order."""
    answers = dict(answers)
    free = set(answers)
    while columns := policy.next_question(answers, free):
        assert not answers.keys() & set(columns)
        answers |= {name: cells[name] for name in columns}
    return answers
