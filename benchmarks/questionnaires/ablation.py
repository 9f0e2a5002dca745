"""What each part of the learner is worth: each contender alone, then the plan less one part.

python -m benchmarks.questionnaires.ablation DATA [--problems toy3,spam] [--seeds 3]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.frames import infer_column, read_cells
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.contenders import Contenders
from askfew.policies.questionnaire.training.fitting import one_thread
from askfew.policies.questionnaire.training.outcomes import fit_target
from askfew.policies.questionnaire.training.training_set import TrainingSet, read_codes
from benchmarks.questionnaires.problems import PROBLEMS, Problem, Split

CONTENDERS = {
    "planned": "the backward pass",
    "guided": "the base policy, with the network predicting",
    "base": "the base policy alone",
    "bayes": "naive Bayes",
    "fixed": "the fixed form",
    "tree": "the tree",
}
REMOVALS = {
    "without the ridge: the forest alone teaches": {"RIDGE_WEIGHT": 0.0},
    "without mixed rows": {"POOL_ROWS": 0},
    "without steps": {"MOST_STEPS": 0},
    "starting from the form alone": {"GUIDES": ("form",)},
    "in one pass": {"PASSES": tuning.PASSES[:1]},
    "with no look-ahead": {"HORIZON": 1},
}


def scores(problem: Problem, split: Split, seed: int) -> Iterator[tuple[str, float]]:
    columns = tuple(infer_column(name, split.train[name]) for name in split.train)
    task = "number" if problem.numeric else "classes"
    design = Design(columns, task, problem.budget, problem.known, problem.groups)
    target = fit_target(design, split.train_target)[0]
    train, test = (
        TrainingSet(
            design,
            target,
            read_codes(
                design, {c.name: read_cells(c, rows[c.name]) for c in columns}, truth == truth
            ),
            target.truth(truth),
        )
        for rows, truth in ((split.train, split.train_target), (split.test, split.test_target))
    )

    def score(fitted: Contenders, name: str) -> float:
        strategy, encoded = getattr(fitted, name), fitted.encoding.encode(test.codes)
        asked = QuestionSelector(fitted.encoding, target, strategy).run(encoded).asked
        return target.score(strategy.outputs(encoded, asked), test.truth).value

    fitted = Contenders(train, 1.0, tuning.PASSES, np.random.default_rng(seed))
    for name, title in CONTENDERS.items():
        yield title, score(fitted, name)
    for title, settings in REMOVALS.items():
        with patch.multiple(tuning, **settings):
            fitted = Contenders(train, 1.0, tuning.PASSES, np.random.default_rng(seed))
            yield f"the backward pass {title}", score(fitted, "planned")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--problems", default="toy3,boston,spam,splice,soybean")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    names, found = arguments.problems.split(","), defaultdict(lambda: defaultdict(list))
    with one_thread():
        for name in names:
            for seed in range(1, arguments.seeds + 1):
                problem = PROBLEMS[name]
                for title, score in scores(problem, problem.split(arguments.data, seed), seed):
                    found[title][name].append(score)
    print("| |", " | ".join(names), "|\n|---" + "|--:" * len(names) + "|")
    for title, row in found.items():
        print(f"| {title} |", " | ".join(f"{np.mean(row[name]):.3f}" for name in names), "|")


if __name__ == "__main__":
    main()
