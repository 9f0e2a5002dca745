"""Algorithm 3, line 6: the candidate whose predictor and policy are learned anew from the runs."""

from functools import partial

import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import Form
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.online.borrowing import from_neighbours
from askfew.policies.questionnaire.online.networks import (
    STEPS,
    encoding_for,
    known_loss,
)
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.fitting import DECAY, Examples, fit
from askfew.policies.questionnaire.training.planning import Planner
from askfew.policies.questionnaire.training.pool import Pool
from askfew.policies.questionnaire.training.steps import find_steps
from askfew.policies.questionnaire.training.teacher import fit_teacher
from askfew.policies.questionnaire.training.training_set import effort_for

ONE_IN = 5
PATIENCE = 1.04
MOST_EXAMPLES = 40_000
PASSES = (6_000, 12_000)


def plan(runs: Runs, effort: float, rng: np.random.Generator) -> QuestionnaireModel:
    """The planner tries borrowed answers too, but the predictor learns only from real ones."""
    encoding, target = _with_steps(encoding_for(runs), runs, rng), runs.target
    unknown, equal = np.full_like(runs.truth, np.nan), np.ones(len(encoding.bank))
    pool = Pool(encoding.encode(from_neighbours(runs, rng)), unknown, np.ones(len(runs)))
    planner = Planner(encoding, target, pool, equal, effort_for(len(runs), effort), rng)
    predictor, calibrated = _predictor(planner, runs)
    first = planner.plan([Form(equal, runs.design.budget, predictor)], predictor, PASSES[0])
    strategy = planner.plan([first], predictor, PASSES[1])
    return QuestionnaireModel(runs.design, encoding.features, calibrated, strategy)


def _with_steps(encoding: Encoding, runs: Runs, rng: np.random.Generator) -> Encoding:
    """With a step wherever a forest, fitted to the answers on record, finds one in a number."""
    if all(column.kind != "number" for column in runs.design.columns):
        return encoding
    encoded = encoding.encode(runs.codes.copy())
    features = encoded.revealed(runs.asked)
    splits = fit_teacher(runs.target, features, encoding.plain, runs.truth, 0.3, rng).splits
    return Encoding(runs.design, [*encoding.features, *find_steps(encoding, features, splits)])


def _predictor(planner: Planner, runs: Runs) -> tuple[Network, Target]:
    """Trained for as long as some runs set aside gain from it, and calibrated on those."""
    rows = planner.rng.permutation(len(runs))
    aside, rest = np.split(rows, [len(rows) // ONE_IN])
    target, truth = runs.target, runs.truth[aside]
    inputs = planner.pool.encoded[aside].revealed(runs.asked[aside])
    tried: list[tuple[float, int, Network, Floats]] = []
    network = planner.network(tuning.PREDICTOR_WIDTH, target.outputs)
    for steps in STEPS:
        network = _fitted(planner, network, runs, rest, steps, 0.012, whole=0.5)
        outputs = network(inputs)
        tried.append((float(target.losses(outputs, truth).mean()), steps, network, outputs))
        if tried[-1][0] > PATIENCE * min(attempt[0] for attempt in tried):
            break
    _, steps, network, outputs = min(tried, key=lambda attempt: attempt[0])
    final = _fitted(planner, network, runs, rows, steps, 0.005, whole=0.8)
    return final, target.calibrated(outputs, truth)


def _fitted(
    planner: Planner,
    network: Network,
    runs: Runs,
    among: Ints,
    steps: int,
    rate: float,
    whole: float,
) -> Network:
    rng, count = planner.rng, min(planner.amount(steps * 128, 2_000), MOST_EXAMPLES)
    rows = np.resize(rng.permutation(among), count)
    examples = Examples(planner.pool.encoded, rows, runs.states(rows, whole, rng), runs.truth[rows])
    decay = float(np.clip(2_000 / len(among), DECAY, 2))
    loss = partial(known_loss, target=runs.target)
    return fit(network, examples, loss, planner.amount(steps, 40), rng, rate, decay)
