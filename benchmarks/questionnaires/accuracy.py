"""The paper's Table 1 and more tables: askfew with its defaults, or the baselines.

python -m benchmarks.questionnaires.accuracy DATA [--problems toy1,spam] [--baselines]
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import askfew.policies.questionnaire.training.train  # noqa: F401  (so that no fit is timed with it)
from askfew.policies import AdaptiveClassifier, AdaptiveRegressor
from benchmarks.questionnaires.baselines import Baselines
from benchmarks.questionnaires.naive_bayes import naive_bayes
from benchmarks.questionnaires.problems import PROBLEMS, Problem, Split, measure

MOST_SEARCHED = 100
"""The search for the best subset of more questions takes too long."""


def adaptive(problem: Problem, split: Split, seed: int) -> dict[str, float]:
    """`stated` is the mean probability given to the likeliest class, or the intervals' level."""
    model = (AdaptiveRegressor if problem.numeric else AdaptiveClassifier)(
        problem.budget,
        known=problem.known,
        groups=problem.groups,
        stop=problem.stop,
        random_state=seed,
    )
    started = time.process_time()
    model.fit(split.train, split.train_target)
    seconds = time.process_time() - started
    if problem.numeric:
        low, high = np.moveaxis(model.predict_interval(split.test), -1, 0)
        stated, held = 0.9, (low <= split.test_target) & (split.test_target <= high)
    else:
        stated = model.predict_proba(split.test).max(axis=1).mean()
        held = model.predict(split.test) == split.test_target
    return {
        "askfew": measure(problem.metric, model, split.test, split.test_target),
        "its own estimate": model.evidence_.served[-1].value,
        "questions": np.mean([len(path) for path in model.asked(split.test)]),
        "stated": stated,
        "observed": held.mean(),
        "served adaptive": model.evidence_.winner == "adaptive",
        "CPU seconds": seconds,
    }


def baselines(problem: Problem, split: Split, _: int) -> dict[str, float]:
    if len(split.train.columns) > MOST_SEARCHED:
        return naive_bayes(problem, split)
    rivals = Baselines(problem, split)
    return {
        **({} if problem.numeric else naive_bayes(problem, split)),
        "best subset": rivals.best_subset(),
        "tree": rivals.tree(),
        "all answers": rivals.all_answers(),
    }


def report(
    name: str,
    data: Path,
    first_seed: int,
    seeds: int | None,
    run: Callable[[Problem, Split, int], dict[str, float]],
) -> None:
    """Prints each figure's mean and deviation over the seeds, and each seed's to stderr."""
    problem, results = PROBLEMS[name], []
    for seed in range(first_seed, first_seed + min(seeds or problem.seeds, problem.seeds)):
        results.append(run(problem, problem.split(data, seed), seed))
        print(name, seed, *(f"{figure:.4f}" for figure in results[-1].values()), file=sys.stderr)
    figures = {key: [result[key] for result in results] for key in results[0]}
    cells = (f"{key} {np.mean(each):.4f} ({np.std(each):.4f})" for key, each in figures.items())
    print(f"{name}, {problem.metric}, q={problem.budget}:", "; ".join(cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with boston.csv and the others")
    parser.add_argument("--problems", default=",".join(PROBLEMS))
    parser.add_argument("--baselines", action="store_true")
    parser.add_argument("--first-seed", type=int, default=1, help="tune on seeds from 101 only")
    parser.add_argument("--seeds", type=int, help="at most so many for each problem")
    arguments = parser.parse_args()
    run = baselines if arguments.baselines else adaptive
    with threadpool_limits(1):
        for name in arguments.problems.split(","):
            report(name, arguments.data, arguments.first_seed, arguments.seeds, run)


if __name__ == "__main__":
    main()
