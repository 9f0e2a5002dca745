"""The candidate that asks what the live model asks, and only corrects its prediction."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Corrected
from askfew.policies.questionnaire.model.targets import split
from askfew.policies.questionnaire.online.carrying import carried_strategy
from askfew.policies.questionnaire.online.judging import LEAST_GAIN, folds
from askfew.policies.questionnaire.online.networks import (
    STEPS,
    encoding_for,
    known_loss,
)
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.online.sampling import leads, learnable
from askfew.policies.questionnaire.training.fitting import Examples, fit

WIDTH = 32
RATE = 0.02
DECAY = 0.1
STATES = 4
"""Of each run, so that predictions from its first few answers are corrected too."""

MOST_STATES = 40_000
LEAD_OF_ONE = 1.5
"""In standard errors, for one of several outcomes to be corrected."""


@dataclass(frozen=True)
class Correction:
    """losses: each run's, from all its answers, under a network that has not learned from it."""

    model: QuestionnaireModel
    losses: Floats


def correct(live: QuestionnaireModel, runs: Runs, rng: np.random.Generator) -> Correction:
    """The mean of one network for each fold. An earlier correction is replaced, not added to.

    Of several outcomes, one that the runs do not show to gain stays as it is. If that is with an
    earlier correction, the new one goes on top.
    """
    target, encoding, text, served = runs.target, encoding_for(runs), live.text, live.target
    widths = [part.outputs for (part,) in split(target)]
    taught = np.repeat(learnable(target, runs.truth) if len(widths) > 1 else [True], widths)
    swaps = np.empty((0, len(encoding.bank)), bool), np.empty(0, int)
    if isinstance(live.strategy, Corrected) and not live.strategy.network.biases[-1][~taught].any():
        swaps = live.strategy.sets, live.strategy.instead
        live = QuestionnaireModel(live.design, live.features, live.target, live.strategy.carried)
    carried = carried_strategy(live, runs.design, target)
    texts = text.weighed(runs.texts, len(runs)) if text else None
    encoded = encoding.encode(runs.codes.copy(), texts)
    rows = np.resize(rng.permutation(len(runs)), min(STATES * len(runs), MOST_STATES))
    before, inputs = Corrected.inputs(carried, encoded[rows], runs.states(rows, 0.7, rng))
    outputs, whole = Corrected.inputs(carried, encoded, runs.asked)
    networks, uncorrected = [], outputs.copy()
    for fold in folds(runs, np.arange(len(runs))):
        inside = np.flatnonzero(~np.isin(rows, fold))
        examples = _examples(inputs, inside, np.hstack([before, runs.truth[rows]]))
        networks.append(_fitted(examples, runs[fold], outputs[fold], whole[fold], rng))
        outputs[fold] += networks[-1](whole[fold])
    if len(widths) > 1:
        found = leads(served, outputs, uncorrected, runs.truth, np.ones(len(runs)), runs.reported)
        taught &= np.repeat(np.array(found) > LEAD_OF_ONE, widths)
    strategy = Corrected(carried, _only(_mean(networks), taught), *swaps)
    outputs = np.where(taught, outputs, uncorrected)
    calibrated = target.calibrated(outputs, np.where(taught, runs.truth, np.nan))
    model = QuestionnaireModel(runs.design, encoding.features, calibrated, strategy, text=text)
    return Correction(model, target.losses(outputs, runs.truth))


def _examples(inputs: Floats, rows: Ints, targets: Floats) -> Examples:
    """With the inputs standing for the features of one question, which is always asked."""
    asked = np.ones((len(inputs), 1), bool)
    owner = np.zeros(inputs.shape[1], int)
    encoded = EncodedRows(inputs, inputs.astype(np.float32), owner, ~asked, ~asked)
    return Examples(encoded, rows, asked[rows], targets[rows].astype(np.float32))


def _fitted(
    examples: Examples, aside: Runs, before: Floats, inputs: Floats, rng: np.random.Generator
) -> Network:
    """It starts by changing nothing, and stays so unless the runs set aside gain."""
    target = aside.target

    def loss(change: Tensor, both: Tensor) -> Tensor:
        return known_loss(change + both[:, : target.outputs], both[:, target.outputs :], target)

    def score(network: Network) -> float:
        return float(target.losses(before + network(inputs), aside.truth).mean())

    network = Network.initial([inputs.shape[1], WIDTH, target.outputs], rng).scaled(0)
    tried = [(score(network), network)]
    for steps in (STEPS[0] // 4, *STEPS[:-2]):
        network = fit(network, examples, loss, steps, rng, RATE, DECAY)
        tried.append((score(network), network))
        if len(tried) > 3 and tried[-1][0] > tried[-2][0] - LEAST_GAIN:
            break
    return min(tried, key=lambda attempt: attempt[0])[1]


def _only(network: Network, outputs: Mask) -> Network:
    """With the other outputs at zero."""
    (first, last), (hidden, final) = network.weights, network.biases
    return Network((first, last * outputs), (hidden, final * outputs))


def _mean(networks: list[Network]) -> Network:
    """Networks of one hidden layer, side by side."""
    first, last = zip(*(network.weights for network in networks), strict=True)
    hidden, final = zip(*(network.biases for network in networks), strict=True)
    joined = Network(
        (np.hstack(first), np.vstack(last)), (np.hstack(hidden), np.sum(final, axis=0))
    )
    return joined.scaled(1 / len(networks))
