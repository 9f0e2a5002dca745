"""Compares a retrained policy with the current one, on runs that neither has learned from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.metrics import Z95
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.encoded_runs import EncodedRuns, path_chances
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.training.significance import lead

FEWEST_MATCHES = 30
WEIGHT_CAP = 20


@dataclass(frozen=True)
class Comparison:
    """current, candidate: each one's error on `runs` held-out runs. Lower is better.

    promoted: the candidate is no worse. On fewer than 30 runs it has to be clearly better.
    own_questions: whether enough runs held the answers that each policy asks for to judge its
        choice of questions too. If not, both predicted from the answers on record.
    """

    promoted: bool
    metric: str
    current: float
    candidate: float
    runs: int
    own_questions: bool


def compare(current: Policy, candidate: Policy, runs: Sequence[LabelledRun]) -> Comparison:
    """A policy with no training is scored as the candidate is before any answer."""
    rivals = [policy for policy in (current, candidate) if policy.trained]
    matched = [_own_loss(policy, runs) for policy in rivals]
    losses = [loss for loss in matched if loss is not None]
    own_questions = current.trained and len(losses) == len(rivals)
    recorded = [_recorded_losses(policy, runs) for policy in rivals]
    if not current.trained:
        recorded.insert(
            0, _recorded_losses(candidate, [LabelledRun({}, (), run.target) for run in runs])
        )
    if not own_questions:
        losses = [float(each.mean()) for each in recorded]
    # A trained policy is not given up for a win that one lucky run could explain.
    convincing = not current.trained or len(runs) >= FEWEST_MATCHES or lead(*recorded[::-1]) > Z95
    target = candidate.model.target
    before, after = map(target.error, losses)
    return Comparison(
        convincing and after <= before, target.error_name, before, after, len(runs), own_questions
    )


def _recorded_losses(policy: Policy, runs: Sequence[LabelledRun]) -> Floats:
    read = EncodedRuns.read(policy.encoding, runs)
    outputs = policy.model.strategy.outputs(policy.encoding.encode(read.codes), read.asked)
    return _losses(policy, outputs, runs)


def _own_loss(policy: Policy, runs: Sequence[LabelledRun]) -> float | None:
    """The loss on the runs that hold all it asks for, weighted by how rarely they were logged."""
    read = EncodedRuns.read(policy.encoding, runs)
    encoded = policy.encoding.encode(read.codes)
    asked = policy.selector.run(encoded).asked
    matches = (read.asked | ~asked).all(axis=1)
    weights = 1 / path_chances(runs)[matches]
    weights = weights.clip(max=WEIGHT_CAP * weights.min(initial=np.inf))
    if not matches.any() or weights.sum() ** 2 / (weights**2).sum() < FEWEST_MATCHES:
        return None
    losses = _losses(policy, policy.model.strategy.outputs(encoded, asked), runs)
    return float(np.average(losses[matches], weights=weights))


def _losses(policy: Policy, outputs: Floats, runs: Sequence[LabelledRun]) -> Floats:
    target = policy.model.target
    return target.losses(outputs, target.truth([run.target for run in runs]))
