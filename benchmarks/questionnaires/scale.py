"""Time and memory on a large synthetic table, and the speed of serving its policy.

python -m benchmarks.questionnaires.scale [--rows 100000] [--questions 100] [--budget 5]
"""

import argparse
import resource
import time

import numpy as np

from askfew.policies.questionnaire.design import Column, ColumnValues, Design
from askfew.policies.questionnaire.training.train import train_with_evidence

OPTIONS = ("a", "b", "c", "d")
CALLS = 2_000


def survey(
    rows: int, questions: int
) -> tuple[tuple[Column, ...], dict[str, ColumnValues], ColumnValues]:
    """Half numbers with 2% gaps, half choices. One choice decides which numbers tell the class."""
    rng, half = np.random.default_rng(1), questions // 2
    numbers, choices = rng.normal(size=(half, rows)), rng.integers(4, size=(half, rows))
    telling = np.take_along_axis(numbers, 3 * choices[0] + np.arange(3)[:, None], axis=0)
    classes = (3 * telling + rng.gumbel(size=telling.shape)).argmax(axis=0)
    numbers[rng.random(numbers.shape) < 0.02] = np.nan
    table: dict[str, ColumnValues] = {f"n{at}": cells for at, cells in enumerate(numbers)}
    table |= {f"c{at}": np.array(OPTIONS, object)[cells] for at, cells in enumerate(choices)}
    columns = tuple(
        Column(name, "number") if name[0] == "n" else Column(name, "choice", OPTIONS)
        for name in table
    )
    return columns, table, np.array(OPTIONS)[classes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=100)
    parser.add_argument("--budget", type=int, default=5)
    arguments = parser.parse_args()
    columns, table, target = survey(arguments.rows, arguments.questions)
    marks = [time.process_time()]
    policy, evidence = train_with_evidence(
        Design(columns, "classes", arguments.budget), table, target
    )
    marks.append(time.process_time())
    policy.replay(table)
    marks.append(time.process_time())
    for _ in range(CALLS):
        policy.next_question({"c0": "a", "n0": 0.5})
    training, replay, asking = np.diff([*marks, time.process_time()])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"training {training:.0f} s; peak {peak:.2f} GB; replay {replay:.2f} s;", end=" ")
    print(f"next question {asking / CALLS * 1e6:.0f} us")
    scores = {kind: curve[-1] for kind, curve in evidence.curves.items()}
    for name, score in [*scores.items(), ("all answers", evidence.all_answers)]:
        print(f"held-out accuracy, {name}: {score.value:.3f}")


if __name__ == "__main__":
    main()
