"""The paper's Warfarin experiment: python -m benchmarks.routing.warfarin DATA"""

import argparse
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from askfew.policies.routing.encoders import Vector
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import Audience, LabelledQuery, play

ALGORITHMS = ("d-linucb", "id-linucb", "ilinucb", "ilinucb-sum")
RATED = (0.001, 0.01, 0.05)
NOISE = (0.2, 0.5, 0.9)
DOSES = ("low", "medium", "high")
NUMBERS = ["Height (cm)", "Weight (kg)"]
CATEGORIES = [
    "Gender",
    "Race",
    "Age",
    "Diabetes",
    "Aspirin",
    "Amiodarone (Cordarone)",
    "Carbamazepine (Tegretol)",
    "Phenytoin (Dilantin)",
    "Current Smoker",
    "CYP2C9 consensus",
    "VKORC1 -1639 consensus",
    "VKORC1 1173 consensus",
]


class Patients:
    """An encoder whose "text" is a patient's row number."""

    name = "warfarin"

    def __init__(self, table: pd.DataFrame) -> None:
        numbers = ((table[NUMBERS] - table[NUMBERS].mean()) / table[NUMBERS].std()).fillna(0)
        categories = pd.get_dummies(table[CATEGORIES].astype("category"))
        self._rows = np.column_stack([np.ones(len(table)), numbers, categories]).astype(np.float32)
        self.dimension = self._rows.shape[1]

    def encode(self, text: str) -> Vector:
        row: Vector = self._rows[int(text)]
        return row

    def spread(self, vector: Vector) -> Vector:
        return vector


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    threadpool_limits(1)
    table = pd.read_csv(arguments.data / "routing" / "warfarin.csv")
    encoder = Patients(table)
    embed = Router({}, encoder).embed
    patients = [
        LabelledQuery(embed(str(row)), {}, frozenset([DOSES[dose]]))
        for row, dose in enumerate(table["dose_class"])
    ]

    def error(algorithm: str, audience: Audience, seed: int) -> float:
        router = Router({dose: {} for dose in DOSES}, encoder, algorithm, random_state=seed)
        order = [patients[row] for row in np.random.default_rng(seed).permutation(len(patients))]
        return 100 * fmean(not turn.right for turn in play(router, order, audience, seed))

    commonest = table["dose_class"].value_counts(normalize=True).max()
    print(f"Always the commonest dose: {100 * (1 - commonest):.1f}% wrong\n")
    print(f"| rated | noise | {' | '.join(ALGORITHMS)} |\n{'|--:' * (2 + len(ALGORITHMS))}|")
    for rated, noise in product(RATED, NOISE):
        audience, seeds = Audience(rated=rated, noise=noise), range(arguments.seeds)
        errors = (fmean(error(name, audience, seed) for seed in seeds) for name in ALGORITHMS)
        print(f"| {rated:.1%} | {noise} | {' | '.join(f'{e:.1f}' for e in errors)} |", flush=True)


if __name__ == "__main__":
    main()
