"""Finds the point from which the same answers have meant other outcomes."""

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.metrics import Z95
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.corrected import correct
from askfew.policies.questionnaire.online.edits import labels_of
from askfew.policies.questionnaire.online.replaying import replay
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.training.significance import lead

FEWEST_RUNS = 30
CLEAR_RISE = 4.0
"""In standard errors: high, since every point is tried."""

LEAST_RISE = 0.1
"""As a share of the loss with no answers."""


def outdated(live: Policy, runs: Runs, seen: Mask, rng: np.random.Generator) -> int:
    """How many runs came before the live model got clearly worse on its own questions.

    Runs that an earlier model asked may lack those, and are then read on the answers they hold.
    That, or having `seen` them, can mislead. So such runs go only if a model of the later runs
    alone beats the live one, or one of all the runs.
    """
    replayed = replay(live, runs, live)
    whole = replayed.finished > 0
    held = live.model.strategy.outputs(runs.encoded(live), runs.asked)
    losses = runs.target.losses(np.where(whole[:, None], replayed.outputs, held), runs.truth)
    before = change_point(losses[whole])
    first = int(np.flatnonzero(whole)[before]) if before else change_point(losses)
    if not first or (before and not seen[:first].any()):
        return first
    blank = Policy.untrained(runs.design, labels_of(runs.target)).model
    blank = structs.replace(blank, target=runs.target)
    without, own = correct(blank, runs[np.arange(first, len(runs))], rng).losses, whole[first:]
    if own.sum() >= FEWEST_RUNS and lead(without[own], losses[first:][own]) > Z95:
        return first
    return first if lead(without, correct(blank, runs, rng).losses[first:]) > Z95 else 0


def change_point(losses: Floats) -> int:
    """How many of these losses, oldest first, came before a clear and lasting rise. Or 0."""
    before = np.arange(FEWEST_RUNS, len(losses) - FEWEST_RUNS + 1)
    if not len(before):
        return 0
    sums, after = np.cumsum(losses)[before - 1], len(losses) - before
    rises = (losses.sum() - sums) / after - sums / before
    leads = rises / (losses.std() * np.sqrt(1 / before + 1 / after) + 1e-9)
    at = leads.argmax()
    return int(before[at]) if leads[at] > CLEAR_RISE and rises[at] > LEAST_RISE else 0
