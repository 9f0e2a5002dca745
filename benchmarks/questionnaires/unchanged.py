"""Whether retraining harms a model whose world has not changed, on few runs or untypical ones.

python -m benchmarks.questionnaires.unchanged [--seeds 10]
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from askfew.policies.questionnaire.model.metrics import auc
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.retrain import LabelledRun, retrain
from askfew.policies.questionnaire.training.train import train
from tests.support.worlds import (
    BLIGHTS,
    FALLS,
    SCALE,
    accuracy,
    live_runs,
    moods,
    plants,
    residents,
    rmse,
)

SIZES, TEST_ROWS, TEST_SEED, EFFORT = (20, 40, 100, 400), 20_000, 99_999, 0.1
WORLDS = {
    "rare outcome": (FALLS, residents, 2_500),
    "the same, sensitivity 0.85": (replace(FALLS, sensitivity=0.85), residents, 2_500),
    "20 classes": (BLIGHTS, plants, 1_000),
    "a number": (SCALE, moods, 600),
}


def scores(policy: Policy, table: Any, outcomes: Any) -> dict[str, float]:
    if not policy.classes:
        return {"RMSE": rmse(policy, table, outcomes)}
    found = {"accuracy": accuracy(policy, table, outcomes)}
    if policy.design.positive:
        replayed, cases = policy.replay(table), np.array(outcomes) == policy.design.positive
        assert replayed.probabilities is not None
        found["AUC"] = auc(replayed.probabilities[:, 1], cases.astype(float)).value
        found["sensitivity"] = float(np.mean(replayed.predictions[cases] == policy.design.positive))
    return found


def batches(live: Policy, people: Any, seed: int) -> Iterator[tuple[str, list[LabelledRun], float]]:
    """Which runs have an outcome, those runs, and their share of all. Odd seeds explore."""
    runs = live_runs(live, *people(1_500, seed), "blend" if seed % 2 else None, seed)
    for size in SIZES:
        yield "all", runs[:size], 1.0
    if live.classes:
        some = live.classes[len(live.classes) // 2 :]
        for name, kept in {
            "half the classes": [run for run in runs if run.target in some],
            "half, and 1 in 20 others": [
                run for at, run in enumerate(runs) if run.target in some or at % 20 == 0
            ],
            "wrong predictions": [r for r in runs if live.outcome(r.answers).value != r.target],
        }.items():
            yield name, kept[:200], len(kept) / len(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(1, parser.parse_args().seeds + 1)
    for world, (design, people, rows) in WORLDS.items():
        live, test = train(design, *people(rows, 0), effort=EFFORT), people(TEST_ROWS, TEST_SEED)
        before, after = scores(live, *test), dict[str, list[dict[str, float]]]()
        for seed in seeds:
            for name, runs, reported in batches(live, people, seed):
                new = retrain(live, runs, reported=reported, seed=seed, effort=EFFORT).policy
                after.setdefault(name, []).append(scores(new, *test) if new else before)
        for name, found in after.items():
            promoted = sum(each is not before for each in found)
            worst = (
                f"{key} {value:.3f} to {(max if key == 'RMSE' else min)(f[key] for f in found):.3f}"
                for key, value in before.items()
            )
            print(
                f"| {world} | {name} | {promoted} of {len(found)} |", ", ".join(worst), flush=True
            )


if __name__ == "__main__":
    main()
