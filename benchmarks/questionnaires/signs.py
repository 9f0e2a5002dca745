"""Starts from a sloppy synthetic expert's signs, and retrains as true outcomes arrive.

python -m benchmarks.questionnaires.signs DATA [--seeds 1,2,3,4,5]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec import structs

from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import Signs
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.online.retrain import retrain
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.signs import from_signs
from tests.support.worlds import accuracy, live_runs

RUNS = (0, 40, 120, 360)
MOST_SIGNS, MISSING, WRONG = 6, 0.3, 0.15
RIVAL_LISTED, RIVAL_UNLISTED = 4.0, 1.0


def intake(rng: np.random.Generator) -> pd.DataFrame:
    """Six outcomes and fourteen yes/no questions. Each outcome makes three of them likely."""
    chances = np.full((6, 14), 0.1)
    for row in chances:
        row[rng.choice(14, 3, replace=False)] = rng.uniform(0.65, 0.95, 3)
    kinds = rng.choice(6, 3_000, p=rng.dirichlet(np.full(6, 3)))
    answers = np.where(rng.random((len(kinds), 14)) < chances[kinds], "yes", "no")
    return pd.DataFrame(answers).add_prefix("q").assign(outcome=[f"kind{k}" for k in kinds])


def expert(design: Design, rows: pd.DataFrame, rng: np.random.Generator) -> Signs:
    """Each class's most distinctive usual answers, some forgotten and some replaced at random."""
    signs = {}
    for label, own in rows.groupby(rows.columns[-1]):
        usual = {name: own[name].mode()[0] for name in design.by_name}
        lifts = {n: (own[n] == a).mean() - (rows[n] == a).mean() for n, a in usual.items()}
        listed = {}
        for name in sorted(lifts, key=lambda name: -lifts[name])[:MOST_SIGNS]:
            if lifts[name] > 0.25 and rng.random() > MISSING:
                column = design.columns[rng.integers(len(design.columns))]
                mistake = column.name, str(rng.choice(column.options))
                name, answer = mistake if rng.random() < WRONG else (name, usual[name])
                listed[name] = Rule(name, (answer,))
        signs[str(label)] = tuple(listed.values())
    return signs


def plain_bayes(start: Policy, records: list[LabelledRun]) -> Policy:
    """One prior count for each answer, four for a listed one, and then the runs."""
    model, bayes = start.model, start.model.strategy
    assert isinstance(bayes, LatentClasses)
    pairs = [(column.name, option) for column in model.design.columns for option in column.options]
    listed = [{(r.column, *r.one_of) for r in model.signs[label]} for label in start.classes]
    prior = np.where(
        [[pair in own for pair in pairs] for own in listed], RIVAL_LISTED, RIVAL_UNLISTED
    )
    runs = Runs.read(model.design, model.target, records)
    counts = prior + runs.truth.T @ bayes.levels.given(runs.codes)
    sizes = runs.truth.sum(axis=0) + 1
    counted = structs.replace(bayes, counts=counts[:, None], sizes=sizes[:, None])
    return Policy(structs.replace(model, target=bayes.target, strategy=counted))


def curves(rows: pd.DataFrame, budget: int, seed: int) -> Iterator[list[float]]:
    """For each learner, its accuracy on other rows after each batch, and its first confidence."""
    rng = np.random.default_rng(seed)
    rows = rows.iloc[rng.permutation(len(rows))]
    *names, outcome = rows.columns
    columns = tuple(Column(n, "choice", tuple(sorted(set(rows[n]), reverse=True))) for n in names)
    design = Design(columns, "classes", budget)
    signs = expert(design, rows[: RUNS[-1]], rng)
    start = Policy(from_signs(design, sorted(signs), signs))

    def people(some: pd.DataFrame) -> tuple[dict[str, list[str]], list[str]]:
        return some[names].to_dict("list"), some[outcome].tolist()

    test = people(rows[RUNS[-1] :])
    for plain, explorer in [(False, None), (False, "blend"), (True, None)]:
        policy, records = plain_bayes(start, []) if plain else start, []
        scores = [policy.replay(test[0]).probabilities.max(axis=1).mean(), accuracy(policy, *test)]
        for batch, count in enumerate(RUNS[1:]):
            records += live_runs(policy, *people(rows[len(records) : count]), explorer, batch)
            if plain:
                policy = plain_bayes(start, records)
            else:
                policy = retrain(policy, records, seed=seed, effort=0.1).policy or policy
            scores.append(accuracy(policy, *test))
        yield scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with soybean.csv")
    parser.add_argument("--seeds", default="1,2,3,4,5")
    arguments = parser.parse_args()
    seeds = [int(seed) for seed in arguments.seeds.split(",")]
    soybean = pd.read_csv(arguments.data / "soybean.csv", dtype=str, keep_default_na=False)
    results = {
        "soybean": [list(curves(soybean, 5, seed)) for seed in seeds],
        "intake": [list(curves(intake(np.random.default_rng(s)), 4, s)) for s in seeds],
    }
    for name, scores in results.items():
        learners = ("askfew", "askfew, exploring", "plain naive Bayes")
        for learner, means in zip(learners, np.mean(scores, axis=0), strict=True):
            print(f"| {name} | {learner} |", " | ".join(f"{mean:.1%}" for mean in means), "|")


if __name__ == "__main__":
    main()
