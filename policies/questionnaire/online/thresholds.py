"""Sets a model's threshold for its sensitivity, on the questions that it would ask."""

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.several import SingleTarget, known
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.targets import split, with_parts
from askfew.policies.questionnaire.online.replaying import replay
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.sampling import cases_needed


def lacks_threshold(model: QuestionnaireModel) -> bool:
    parts = (part for (part,) in split(model.target) if isinstance(part, Classes))
    return any(part.sensitivity is not None and part.threshold is None for part in parts)


def with_threshold(model: QuestionnaireModel, runs: Runs) -> QuestionnaireModel:
    """Low enough to catch these runs' cases too, if they are enough to tell."""
    if model.design.sensitivity is None or not len(runs):
        return model
    target = model.target
    for _ in range(1 if model.design.stop is None else 2):  # Stopping reads the threshold.
        policy = Policy(model)
        replayed = replay(policy, runs, policy)
        # A run that ended sooner than the model would counts too, or the lowest risks would not.
        rows = (replayed.finished > 0) | (replayed.asked == runs.asked).all(axis=1)
        parts = [
            _lowered(*each) for each in split(target, replayed.outputs[rows], runs.truth[rows])
        ]
        lowered = with_parts(target, parts)
        model = structs.replace(model, target=lowered)
    return model


def _lowered(part: SingleTarget, outputs: np.ndarray, truth: np.ndarray) -> SingleTarget:
    if not isinstance(part, Classes) or part.sensitivity is None:
        return part
    outputs, truth = outputs[known(truth)], truth[known(truth)]
    if (truth @ part.cases).sum() < cases_needed(part.sensitivity):
        return part
    threshold = part.threshold_for(part.sensitivity, outputs * part.temperature, truth)
    return structs.replace(part, threshold=min(threshold, part.threshold or 1))
