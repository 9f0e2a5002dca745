"""Fills in what a run was not asked from runs with a like outcome."""

from dataclasses import replace

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.targets import means_of
from askfew.policies.questionnaire.online.runs import Runs

DONOR_WINDOW = 0.1


def from_the_same_class(runs: Runs, rng: np.random.Generator) -> Runs:
    """Sound only if answers are independent within a class."""
    codes, turns, labels = runs.codes.copy(), runs.turns.copy(), runs.truth.argmax(axis=1)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        for question, asked in enumerate(runs.asked[rows].T):
            if asked.any():
                slots = np.flatnonzero(runs.encoding.slot_owner == question)
                donors = rng.choice(rows[asked], (~asked).sum())
                codes[np.ix_(rows[~asked], slots)] = runs.codes[np.ix_(donors, slots)]
                turns[rows[~asked], question] = 0
    return replace(runs, codes=codes, turns=turns, chances=np.ones_like(runs.chances))


def from_neighbours(runs: Runs, rng: np.random.Generator) -> Floats:
    """The codes, complete. They are only plausible answers for the planner to try."""
    classes = isinstance(runs.target, Classes)
    means = np.nan_to_num(means_of(runs.target, runs.truth))
    labels = means.argmax(axis=1) if classes else means[:, 0]
    codes, places = runs.codes.copy(), np.empty(len(runs))
    places[np.lexsort((rng.random(len(runs)), labels))] = np.arange(len(runs))
    if not classes:
        places += rng.normal(0, DONOR_WINDOW * len(runs), len(runs))
    for question, asked in enumerate(runs.asked.T):
        donors, takers = np.flatnonzero(asked), np.flatnonzero(~asked)
        if len(donors):
            donors = donors[np.argsort(places[donors])]
            near = np.searchsorted(places[donors], places[takers])
            near += rng.integers(-2, 2, len(takers))
            slots = np.flatnonzero(runs.encoding.slot_owner == question)
            given = donors[near.clip(0, len(donors) - 1)]
            codes[np.ix_(takers, slots)] = runs.codes[np.ix_(given, slots)]
    return codes
