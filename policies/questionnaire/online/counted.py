"""The candidate that is naive Bayes, counted from the runs alone. It needs the fewest of them."""

from dataclasses import replace

import numpy as np

from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.online.judging import folds
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.training.counting import fit_latent_classes, fit_levels


def count(runs: Runs, rng: np.random.Generator) -> QuestionnaireModel:
    """Calibrated on each fold's answers, as the other folds' counts read them."""
    levels, everyone = fit_levels(runs.encoding, runs.codes), np.arange(len(runs))

    def fitted(some: Runs) -> LatentClasses:
        return fit_latent_classes(levels, runs.target, some.codes, some.truth, rng, 1)

    encoded, outputs = runs.encoding.encode(runs.codes.copy()), np.empty_like(runs.truth)
    for fold in folds(runs, everyone):
        others = fitted(runs[np.setdiff1d(everyone, fold)])
        outputs[fold] = others.outputs(encoded[fold], runs.asked[fold])
    calibrated = runs.target.calibrated(outputs, runs.truth)
    return QuestionnaireModel(runs.design, runs.encoding.features, calibrated, fitted(runs))


def as_asked(runs: Runs) -> Runs:
    """With every answer on record taken as given, whatever a model would ask."""
    return replace(runs, turns=np.where(runs.asked, -1, runs.turns))
