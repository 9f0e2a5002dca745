"""Naive Bayes that asks for the most information, written apart from askfew's own."""

import numpy as np
import pandas as pd
from scipy.special import entr, softmax
from sklearn.metrics import roc_auc_score

from benchmarks.questionnaires.problems import Problem, Split

BINS = 6


def naive_bayes(problem: Problem, split: Split) -> dict[str, float]:
    """A gap is one more answer. Numbers are cut at their quantiles."""
    classes, truth = np.unique(split.train_target, return_inverse=True)
    names, rows, end = list(split.train), np.arange(len(split.test)), len(split.train)
    answers = [_levels(split.train[name], split.test[name]) for name in names]
    chances = []
    for levels in answers:
        counts = np.zeros((len(classes), levels.max() + 1))
        np.add.at(counts, (truth, levels[:end]), 1)
        counts += (counts.sum(axis=0) + 0.5) / end
        chances.append(counts / counts.sum(axis=1, keepdims=True))
    logs = np.tile(np.log(np.bincount(truth)), (len(rows), 1))
    asked = np.zeros((len(rows), len(names)), bool)
    together = np.array(
        [[a == b or any({a, b} <= {*g} for g in problem.groups) for b in names] for a in names]
    )

    def hear(new: np.ndarray) -> None:
        for at, column in enumerate(new.T):
            logs[column] += np.log(chances[at][:, answers[at][end:][column]]).T
        asked[new] = True

    hear(np.tile(np.isin(names, problem.known), (len(rows), 1)))
    questions = 0.0
    for _ in range(problem.budget):
        odds = softmax(logs, axis=1)
        going = odds.max(axis=1) < (problem.stop or 2)
        gains = np.array([entr(odds @ c).sum(axis=1) - odds @ entr(c).sum(axis=1) for c in chances])
        hear(together[np.where(asked, -1, gains.T).argmax(axis=1)] & going[:, None])
        questions += going.mean()
    if problem.metric == "AUC":
        score = roc_auc_score(split.test_target, logs[:, 1] - logs[:, 0])
    else:
        score = np.mean(classes[logs.argmax(axis=1)] == split.test_target)
    return {"naive Bayes": float(score), "its questions": questions}


def _levels(train: pd.Series, test: pd.Series) -> np.ndarray:
    cells = pd.concat([train, test])
    if pd.api.types.is_numeric_dtype(cells) and train.nunique() > BINS:
        cuts = np.unique(train.quantile(np.arange(1, BINS) / BINS))
        cells = pd.cut(cells, [-np.inf, *cuts, np.inf])
    return np.asarray(pd.factorize(cells, use_na_sentinel=False)[0])
