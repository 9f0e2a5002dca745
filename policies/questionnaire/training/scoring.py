"""Scores with their uncertainty, and paired comparisons, on held-out rows."""

import numpy as np
from scipy.stats import rankdata

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.targets import Quantity, Target
from askfew.policies.questionnaire.training.evidence import Metric, Score

Z95 = 1.96


def metric_for(target: Target, truth: Floats) -> Metric:
    if isinstance(target, Quantity):
        return "RMSE"
    return "AUC" if truth.shape[1] == 2 and truth.any(axis=0).all() else "accuracy"


def score(target: Target, points: Floats, truth: Floats) -> Score:
    if isinstance(target, Quantity):
        return _rmse((points - truth)[:, 0].astype(float) * target.scale)
    if metric_for(target, truth) == "AUC":
        return _auc(points[:, 1], truth[:, 1])
    return _share(float((points.argmax(axis=1) == truth.argmax(axis=1)).mean()), len(truth))


def lead(losses: Floats, rival: Floats) -> float:
    """By how many standard errors these losses are lower than the rival's on the same rows."""
    gains = rival - losses
    return float(gains.mean() / (gains.std() / np.sqrt(len(gains)) + 1e-4 * rival.mean() + 1e-9))


def _rmse(errors: Floats) -> Score:
    squares = errors**2
    # The interval is symmetric in the log of the mean square, which keeps it above zero.
    reach = Z95 * squares.std() / np.sqrt(len(squares)) / (squares.mean() or 1)
    return Score(*np.sqrt(squares.mean() * np.exp([0, -reach, reach])).tolist())


def _auc(scores: Floats, positive: Floats) -> Score:
    """With a Wilson interval on the sample size that Hanley and McNeil's variance implies."""
    ones, zeros = float(positive.sum()), float((1 - positive).sum())
    auc = float((rankdata(scores.round(6)) @ positive - ones * (ones + 1) / 2) / (ones * zeros))
    shared = (ones - 1) * (1 - auc) / (2 - auc) + (zeros - 1) * auc / (1 + auc)
    return _share(auc, ones * zeros / (1 + shared))


def _share(share: float, rows: float) -> Score:
    """With Wilson's interval."""
    pull = Z95**2 / rows
    middle = (share + pull / 2) / (1 + pull)
    reach = float(np.sqrt(pull * share * (1 - share) + pull**2 / 4)) / (1 + pull)
    return Score(share, min(share, max(middle - reach, 0)), max(share, min(middle + reach, 1)))
