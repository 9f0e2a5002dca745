"""The benchmark's problems: the paper's three toys, and public tables read from a folder."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score, roc_auc_score

from askfew.policies.questionnaire.model.metrics import Metric

TOY_TRAINING_ROWS = 4_000
TOY_TEST_ROWS = 50_000
REVERSED_ITEMS = ("A1", "C4", "C5", "E1", "E2", "O2", "O5")


@dataclass(frozen=True)
class Split:
    train: pd.DataFrame
    train_target: np.ndarray
    test: pd.DataFrame
    test_target: np.ndarray


@dataclass(frozen=True)
class Problem:
    """split: from the data folder and a seed. seeds: how many are averaged.

    linear: whether the baselines predict with a linear model rather than a random forest.
    """

    metric: Metric
    budget: int
    split: Callable[[Path, int], Split]
    seeds: int = 10
    linear: bool = False
    known: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    stop: float | None = None

    @property
    def numeric(self) -> bool:
        return self.metric in ("RMSE", "error removed")


def measure(metric: Metric, model: Any, answers: Any, target: np.ndarray) -> float:
    if metric == "AUC":
        return float(roc_auc_score(target, model.predict_proba(answers)[:, 1]))
    if metric == "RMSE":
        return float(np.sqrt(np.mean((model.predict(answers) - target) ** 2)))
    if metric == "error removed":
        return float(r2_score(target, model.predict(answers)))
    return float(np.mean(model.predict(answers) == target))


def frame(answers: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(answers, columns=[f"X{at + 1}" for at in range(answers.shape[1])])


def toy1(_: Path, seed: int) -> Split:
    """Scored on each of its 256 inputs once."""

    def label(answers: np.ndarray) -> np.ndarray:
        x1, x2, x3, x4, x5, x6, x7, x8 = answers.T == 1
        events = [
            ~x1 & ~x2 & ~x8,
            ~x6 & x2 & x3,
            x8 & x1 & x3,
            ~x4 & ~x5 & ~x6,
            x3 & x4 & x2,
            x4 & x8 & x1,
            ~x3 & ~x5 & ~x7,
        ]
        return np.asarray(~np.any(events, axis=0), int)

    train = np.random.default_rng(seed).integers(2, size=(TOY_TRAINING_ROWS, 8))
    test = np.array(list(product((0, 1), repeat=8)))
    return Split(frame(train), label(train), frame(test), label(test))


def toy2(_: Path, seed: int) -> Split:
    rng, rows = np.random.default_rng(seed), TOY_TRAINING_ROWS + TOY_TEST_ROWS
    bits, x6 = rng.integers(2, size=(rows, 5)), rng.random(rows)
    x1, x2, x3, x4, x5 = bits.T == 1
    first = (~x1 & (~x2 | (x6 > 0.7))) | (~x4 & ~x5 & (x6 > 0.4)) | (~x1 & ~x3 & (x6 > 0.8))
    second = (x1 & (x3 | (x6 > 0.7))) | (x3 & x5 & (x6 > 0.6))
    target = (first & ~second) + 2 * second + 0.2 * rng.normal(size=rows)
    return _cut(frame(np.column_stack([bits, x6])), target, TOY_TRAINING_ROWS)


def toy3(_: Path, seed: int) -> Split:
    rng, rows = np.random.default_rng(seed), TOY_TRAINING_ROWS + TOY_TEST_ROWS
    x = rng.normal(size=(rows, 8))
    signal = np.where(x[:, 0] < 0, x[:, 1] + x[:, 2], x[:, 3] + x[:, 4])
    return _cut(frame(x), signal + np.sqrt(2) * rng.normal(size=rows), TOY_TRAINING_ROWS)


def table(
    name: str, prepare: Callable[[pd.DataFrame], pd.DataFrame] = lambda rows: rows
) -> Callable[[Path, int], Split]:
    """Two thirds of the shuffled rows train. The target is the last column."""

    def split(data: Path, seed: int) -> Split:
        rows = prepare(pd.read_csv(data / f"{name}.csv", keep_default_na=False, na_values=[""]))
        rows = rows.iloc[np.random.default_rng(seed).permutation(len(rows))]
        return _cut(rows.iloc[:, :-1], rows.iloc[:, -1].to_numpy(), 2 * len(rows) // 3)

    return split


def traits(data: Path, seed: int) -> Split:
    """Five scores, each the mean of five items, from the people who answered all 25."""
    items = pd.read_csv(data / "bfi.csv").iloc[:, :25].dropna()
    items = items.iloc[np.random.default_rng(seed).permutation(len(items))]
    keyed = items.assign(**{name: 7 - items[name] for name in REVERSED_ITEMS})
    return _cut(items, keyed.to_numpy().reshape(-1, 5, 5).mean(axis=2), 2 * len(items) // 3)


def symcat(data: Path, _: int) -> Split:
    """It comes divided into 24,000 and 6,000 rows."""
    train, test = (pd.read_csv(data / f"symcat_{part}.zip") for part in ("train", "test"))
    rows = pd.concat([train, test], ignore_index=True)
    return _cut(rows.iloc[:, :-1], rows.iloc[:, -1].to_numpy(), len(train))


def _log_price(rows: pd.DataFrame) -> pd.DataFrame:
    """The paper's scale: ten times the z-score of the log price."""
    price: Any = np.log(rows["SalePrice"])
    return rows.assign(SalePrice=10 * (price - price.mean()) / price.std())


def _cut(answers: pd.DataFrame, target: np.ndarray, at: int) -> Split:
    return Split(answers.iloc[:at], target[:at], answers.iloc[at:], target[at:])


PROBLEMS = {
    "toy1": Problem("AUC", 3, toy1, seeds=3),
    "toy2": Problem("RMSE", 3, toy2, seeds=3),
    "toy3": Problem("RMSE", 3, toy3, seeds=3),
    "boston": Problem("RMSE", 3, table("boston"), linear=True),
    "ames": Problem("RMSE", 3, table("ames", lambda rows: _log_price(rows.dropna())), linear=True),
    "framingham": Problem(
        "AUC", 3, table("framingham"), linear=True, known=("male",), groups=(("sysBP", "diaBP"),)
    ),
    "spam": Problem("AUC", 5, table("spam")),
    "splice": Problem("accuracy", 5, table("splice")),
    "soybean": Problem("accuracy", 5, table("soybean")),
    "soybean_full": Problem("accuracy", 5, table("soybean_full"), seeds=3),
    "ames_full": Problem("RMSE", 5, table("ames_full", _log_price), seeds=3),
    "bfi": Problem("AUC", 5, table("bfi"), seeds=3),
    "traits": Problem("error removed", 10, traits, seeds=3, linear=True),
    "symcat5": Problem("accuracy", 5, symcat, seeds=1, known=("complaint",)),
    "symcat10": Problem("accuracy", 10, symcat, seeds=1, known=("complaint",)),
    "symcat_stop": Problem("accuracy", 20, symcat, seeds=1, known=("complaint",), stop=0.8),
}
