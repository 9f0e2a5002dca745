"""What each part of the default learner buys: python -m benchmarks.routing.ablation DATA"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from askfew.policies.routing import tuning
from askfew.policies.routing.plus import raters
from askfew.policies.routing.plus.signals import Signals
from askfew.policies.routing.plus.weights import Weights
from askfew.policies.routing.router import Router
from benchmarks.routing import answers, errors

Change = Callable[[], AbstractContextManager[Any]]
INTENT = "similar queries of another intent"
FAQS, BOTS = ("clinc", "banking"), ("glove-cold", "banking-cold")


def without(*features: str) -> Change:
    return lambda: patch.dict(tuning.PRIORS, dict.fromkeys(features, (0, 0, 0, 1)))


def frozen(estimate: type) -> Change:
    return lambda: patch.object(estimate, "improved", lambda self, *_: self)


CHANGES: dict[str, tuple[Change, bool, bool]] = {  # Whether it bears on FAQs, and on bots.
    "nothing": (nullcontext, True, True),
    "similar queries": (without("similar queries", INTENT), True, True),
    "similar failures": (without("similar failures"), True, True),
    "typical query": (without("typical query"), True, False),
    "few examples": (without("few examples"), True, False),
    "topic": (without("topic"), True, True),
    "words": (without("words"), True, True),
    "the bid's intent": (without(INTENT), False, True),
    "confidence, certainty": (without("confidence", "certainty"), False, True),
    "unusual confidence": (without("unusual confidence"), False, True),
    "learning the weights": (frozen(Weights), True, True),
    "learning the signals": (frozen(Signals), False, True),
    "learning from picks": (lambda: patch.object(Router, "learn_choice"), True, False),
    "the need for agreement": (
        lambda: patch.object(raters, "backing", lambda *given: given[4] != 0), True, True,
    ),
}  # fmt: skip


def cells(data: Path, seed: int, on_faqs: bool, on_bots: bool) -> Iterator[str]:
    for name in FAQS:
        if on_faqs:
            turns = answers.outcomes("ilinucb-plus", data, answers.SCENARIOS[name], [seed])
        yield answers.percentages(turns[:, answers.LATE]) if on_faqs else ""
    for name in BOTS:
        run = errors.Run(data, replace(errors.SCENARIOS[name], turns=3000), seed)
        yield f"{run.of_ours('ilinucb-plus'):.1f}" if on_bots else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    threadpool_limits(1)
    print(f"| without | {' | '.join(FAQS)} | {' | '.join(BOTS)} |")
    for name, (change, *bears) in CHANGES.items():
        with change():
            row = " | ".join(cells(arguments.data / "routing", arguments.seed, *bears))
        print(f"| {name} | {row} |", flush=True)


if __name__ == "__main__":
    main()
