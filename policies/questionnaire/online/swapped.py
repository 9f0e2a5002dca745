"""The candidate that asks as the live model does, but for a last question that runs improve on."""

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.arrays import Ints, Mask
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Corrected
from askfew.policies.questionnaire.online.corrected import Correction
from askfew.policies.questionnaire.online.replaying import next_questions
from askfew.policies.questionnaire.online.runs import Runs

FEWEST_RUNS = 8
LEAD = 2.5
NOT_REACHED = -2


def swap(correction: Correction, runs: Runs) -> QuestionnaireModel:
    """Among runs asked the same until the last question, another must have done better."""
    model, strategy = correction.model, correction.model.strategy
    assert isinstance(strategy, Corrected)
    asked, due = _before_the_last(Policy(model), runs)
    swaps = {
        tuple(s): int(q) for s, q in zip(strategy.sets.tolist(), strategy.instead, strict=True)
    }
    others = runs.asked & ~asked
    usual = np.where(due < 0, ~others.any(axis=1), others[np.arange(len(runs)), due])
    reached = np.flatnonzero(due > NOT_REACHED)
    sets, places, sizes = np.unique(asked[reached], axis=0, return_inverse=True, return_counts=True)
    for at in np.flatnonzero(sizes >= 2 * FEWEST_RUNS):
        rows = reached[places.ravel() == at]
        losses, held = correction.losses[rows], others[rows] & ~usual[rows, None]
        if (kept := usual[rows].sum()) >= FEWEST_RUNS:
            counts = held.sum(axis=0).clip(1)
            gains = losses[usual[rows]].mean() - losses @ held / counts
            leads = gains / (losses.std() * np.sqrt(1 / counts + 1 / kept) + 1e-9)
            if (leads := leads * (counts >= FEWEST_RUNS)).max() > LEAD:
                swaps[tuple(sets[at].tolist())] = int(leads.argmax())
    sets = np.array(list(swaps), bool).reshape(-1, asked.shape[1])
    swapped = Corrected(strategy.carried, strategy.network, sets, np.array([*swaps.values()], int))
    return structs.replace(model, strategy=swapped)


def _before_the_last(policy: Policy, runs: Runs) -> tuple[Mask, Ints]:
    """What the policy asks each run until its last question, and that, or -1 if it ends early."""
    encoded, recorded = runs.encoded(policy), runs.asked
    asked, paid = (runs.turns < 0) & ~encoded.ruled_out, np.zeros(len(runs), int)
    due, rows = np.full(len(runs), NOT_REACHED), np.arange(len(runs))
    while len(rows):
        wanted = next_questions(policy.selector, encoded[rows], asked[rows], paid[rows])
        there = (wanted < 0) | (paid[rows] >= runs.design.budget - 1)
        due[rows[there]] = wanted[there]
        going = ~there & recorded[rows, wanted]
        rows, wanted = rows[going], wanted[going]
        asked[rows, wanted] = True
        paid[rows] += ~encoded.gaps[rows, wanted]
    return asked, due
