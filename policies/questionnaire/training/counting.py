"""Fits the latent classes by counting and EM. A gap, or a question not asked, is ignored."""

import numpy as np
from sklearn.cluster import KMeans

from askfew.policies.questionnaire.model.arrays import Floats, Ints, softmax
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.levels import Levels
from askfew.policies.questionnaire.model.targets import Target, means_of
from askfew.policies.questionnaire.training import tuning

MOST_CELLS = 40_000_000
"""Of rows by levels. A larger table is sampled."""


def fit_levels(encoding: Encoding, codes: Floats) -> Levels:
    """Numbers are cut at their quantiles."""
    book = encoding.codebook
    cuts, sizes = np.full((book.width, tuning.BINS - 1), np.inf), np.full(book.width, 2)
    binned = np.zeros(book.width, bool)
    for column, at in zip(book.columns, book.starts, strict=True):
        if column.kind == "number":
            found = _quantiles(codes[np.isfinite(codes[:, at]), at])
            cuts[at, : len(found)], sizes[at], binned[at] = found, len(found) + 1, True
        elif column.kind == "choice":
            sizes[at] = max(len(column.options), 1)
    return Levels(np.append(0, sizes.cumsum()), encoding.slot_owner, cuts, binned)


def fit_latent_classes(
    levels: Levels,
    target: Target,
    codes: Floats,
    truth: Floats,
    rng: np.random.Generator,
    most_classes: int,
) -> LatentClasses:
    """With at most so many classes to a stratum, in each of several fits that are averaged."""
    rows = rng.permutation(len(codes))[: MOST_CELLS // len(levels)]
    given, (strata, means) = levels.given(codes[rows]), _strata(target, truth[rows], rng)
    room = tuning.MOST_COUNTS // (len(means) * len(levels) * tuning.RESTARTS)
    populous = np.bincount(strata).max() // tuning.ROWS_PER_CLASS
    classes = int(min(most_classes, room, populous))
    shape = (tuning.RESTARTS, classes) if classes > 1 else (1, 1)
    prior = tuning.PRIOR_COUNT * levels.shares(given.sum(axis=0) + 0.5)
    fits = [_stratum(levels, given[strata == at], prior, shape, rng) for at in range(len(means))]
    sizes, counts = map(np.stack, zip(*fits, strict=True))
    accuracy = isinstance(target, Classes) and target.outputs > 2 and not target.cases.any()
    implied = _implied(levels, given, strata, counts.sum(axis=1))
    return LatentClasses(target, levels, sizes, counts, means, implied, tuning.DECIDING * accuracy)


def _quantiles(numbers: Floats) -> Floats:
    values = np.unique(numbers)
    if len(values) > tuning.BINS:
        # Counts and amounts are often mostly at their floor, which then takes only one bin.
        floor = max(float(np.mean(numbers == values[0])), 1 / tuning.BINS)
        marks = np.linspace(floor, 1, tuning.BINS)
        values = np.unique(np.quantile(numbers, marks, method="lower"))
    return values[:-1]


def _strata(target: Target, truth: Floats, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Each row's stratum and each stratum's mean truth: classes, or clusters of like outcomes."""
    if isinstance(target, Classes):
        return truth.argmax(axis=1), np.eye(target.outputs, dtype=np.float32)
    usual = np.nan_to_num(np.nanmean(truth, axis=0))
    truth = np.where(np.isnan(truth), usual, truth)
    places = means_of(target, truth)
    wanted = np.clip(len(truth) // tuning.ROWS_PER_STRATUM, 2, tuning.MOST_STRATA)
    count = min(wanted, len(np.unique(places.round(3), axis=0)))
    found = KMeans(count, n_init=1, random_state=rng.integers(2**31)).fit_predict(places)
    strata = np.unique(found, return_inverse=True)[1]
    return strata, np.stack([truth[strata == at].mean(axis=0) for at in range(strata.max() + 1)])


def _stratum(
    levels: Levels, given: Floats, prior: Floats, shape: tuple[int, int], rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """One stratum's sizes and counts. `shape` is the fits, and the most classes in each."""
    fits, classes = shape
    used = np.arange(classes) < max(len(given) // tuning.ROWS_PER_CLASS, 1)
    whole = levels.shares(given.sum(axis=0) + prior)
    prior = prior if classes == 1 else tuning.PRIOR_COUNT * whole + prior / used.sum()
    scores = np.where(used, rng.normal(size=(len(given), fits, classes)), -np.inf)
    for _ in range(tuning.EM_ROUNDS if used.sum() > 1 else 1):
        shares = softmax(scores.astype(np.float32)).reshape(len(given), fits * classes)
        sizes = shares.sum(axis=0) + np.tile(used, fits) * 0.5 / used.sum()
        counts = shares.T @ given + prior
        scores = given @ np.log(levels.shares(counts)).T + np.log(sizes + 1e-30)
        scores = np.where(used, scores.reshape(len(given), fits, classes), -np.inf)
    return (sizes / fits).astype(np.float32), (counts / fits).astype(np.float32)


def _implied(levels: Levels, given: Floats, strata: Ints, counts: Floats) -> Ints:
    """The pairs of levels where everyone with the first has the second, against the odds."""
    together = given.T @ given
    answered = levels.spread(levels.by_slot(together))
    by_stratum = np.stack([given[strata == at].sum(axis=0) for at in range(len(counts))], axis=1)
    odds = (
        by_stratum @ np.log(levels.shares(counts)) * answered / given.sum(axis=0).clip(1)[:, None]
    )
    certain = (together == answered) & (odds < np.log(tuning.IMPLIED_CHANCE))
    slots = np.arange(len(levels.owner)).repeat(np.diff(levels.starts))
    return np.argwhere(certain & (levels.owner[slots, None] != levels.owner[slots]))
