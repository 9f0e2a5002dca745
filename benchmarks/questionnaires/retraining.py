"""What exploring costs, and what retraining makes of synthetic worlds that change or do not.

python -m benchmarks.questionnaires.retraining
"""

from functools import partial

import numpy as np

from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.online.retrain import retrain
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contenders
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.train import train
from askfew.policies.questionnaire.training.training_set import TrainingSet, read_codes
from tests.support.worlds import HELP_DESK, SCALE, accuracy, live_runs, moods, rmse, tickets

RUNS, TEST_ROWS, TEST_SEED, SEEDS = 400, 20_000, 99, (1, 2, 3)
CHANGES = {
    "classes trade places": lambda a, b, c, d: (2 * a + b + 1) % 4,
    "one class takes over": lambda a, b, c, d: 0 * a,
    "the answers combine anew": lambda a, b, c, d: 3 * (a ^ b),
    "an unasked question decides": lambda a, b, c, d: 2 * a + d,
}


def exploring_costs() -> None:
    for name, design, people in [("scale", SCALE, moods), ("help desk", HELP_DESK, tickets)]:
        rng, (table, outcomes) = np.random.default_rng(0), people(2_000, 0)
        target, truth, present = fit_target(design, outcomes)
        rows = TrainingSet(design, target, read_codes(design, table, present), truth)
        fitted = Contenders(rows, 1.0, tuning.PASSES, rng)
        table, outcomes = people(TEST_ROWS, TEST_SEED)
        for kind in ("planned", "base", "fixed", "tree"):
            strategy = getattr(fitted, kind)
            policy = Policy(QuestionnaireModel(design, fitted.encoding.features, target, strategy))
            encoded = policy.encoding.encode(policy.encoding.codebook.read(table, TEST_ROWS))
            selectors = [policy.selector, *(policy.exploring(e, rng) for e in ("blend", "softmax"))]
            runs = [selector.run(encoded).asked for selector in selectors]
            truth = target.truth(outcomes)
            scores = [target.score(strategy.outputs(encoded, asked), truth).value for asked in runs]
            strayed = (runs[0] != runs[1]).any(axis=1).mean()
            print(f"| {name} | {kind} |", *(f"{s:.3f} |" for s in scores), f"{strayed:.0%} |")


def retrainings() -> None:
    desk, scale = train(HELP_DESK, *tickets(2_000, 0)), train(SCALE, *moods(1_000, 0))
    worlds = [(n, desk, partial(tickets, phone=change), accuracy) for n, change in CHANGES.items()]
    for name, live, people, score in [*worlds, ("the scale, unchanged", scale, moods, rmse)]:
        test, cells = people(TEST_ROWS, TEST_SEED), []
        for explorer in (None, "blend"):
            runs = (live_runs(live, *people(RUNS, seed), explorer, seed) for seed in SEEDS)
            after = [score(retrain(live, each, effort=0.3).policy or live, *test) for each in runs]
            cells.append(f"{min(after):.3f} to {max(after):.3f} |")
        print(f"| {name} | {score(live, *test):.3f} |", *cells, flush=True)


if __name__ == "__main__":
    with one_thread():
        exploring_costs()
    retrainings()
