"""The paper's online toy (section 4.1): six batches of 1,792 runs, three questions of eight.

python -m benchmarks.questionnaires.online [--explorers blend,softmax] [--seeds 1,2,3]
"""

import argparse
from collections.abc import Iterator
from typing import get_args

import numpy as np

from askfew.policies.questionnaire.design import Column, Design, Value
from askfew.policies.questionnaire.model.explorers import Explorer
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.retrain import LabelledRun, retrain

BATCHES, BATCH_RUNS, TEST_ROWS = 6, 1_792, 50_000
DESIGN = Design(tuple(Column(f"X{at}", "number") for at in range(1, 9)), "number", budget=3)


def people(count: int, rng: np.random.Generator) -> tuple[dict[str, np.ndarray], np.ndarray]:
    x = dict(zip(DESIGN.by_name, rng.normal(size=(8, count)), strict=True))
    signal = np.where(x["X3"] < 0, x["X1"] + x["X2"], x["X4"] + x["X5"])
    return x, signal + np.sqrt(0.4) * rng.normal(size=count)


def batch(policy: Policy, explorer: Explorer, rng: np.random.Generator) -> Iterator[LabelledRun]:
    table, outcomes = people(BATCH_RUNS, rng)
    for row, outcome in enumerate(outcomes.tolist()):
        answers: dict[str, Value] = {}
        chances = []
        while (drawn := policy.explore(answers, explorer, rng))[0]:
            answers |= {name: float(table[name][row]) for name in drawn[0]}
            chances.append(drawn[1])
        yield LabelledRun(answers, chances, outcome)


def learning_curve(explorer: Explorer, seed: int) -> list[float]:
    """The served policy's RMSE after each batch. The first batch is the random run-in."""
    rng = np.random.default_rng(seed)
    test, truth = people(TEST_ROWS, rng)
    policy, errors = Policy.untrained(DESIGN), []
    records: list[LabelledRun] = []
    for _ in range(BATCHES):
        records += batch(policy, explorer, rng)
        policy = retrain(policy, records, seed=seed).policy or policy
        predictions = policy.replay(test).predictions if policy.trained else 0
        errors.append(float(np.sqrt(np.mean((predictions - truth) ** 2))))
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--explorers", default=",".join(get_args(Explorer)))
    parser.add_argument("--seeds", default="1,2,3")
    arguments = parser.parse_args()
    print("| explorer |", " | ".join(f"batch {at + 1}" for at in range(BATCHES)), "|")
    print("|---" * (BATCHES + 1) + "|")
    for explorer in arguments.explorers.split(","):
        curves = [learning_curve(explorer, int(seed)) for seed in arguments.seeds.split(",")]
        cells = " | ".join(f"{error:.3f}" for error in np.mean(curves, axis=0))
        print(f"| {explorer} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
