"""Estimates from a log beside the truth: python -m benchmarks.routing.evaluation DATA"""

import argparse
import random
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from threadpoolctl import threadpool_limits

from askfew.policies.routing import evaluation
from askfew.policies.routing.evaluation import RatedDecision, evaluate
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import Audience, play
from benchmarks.routing.errors import Run, Scenario

TURNS = 5000
DRAWS = 50
RESPONSE = 0.5
"""The share of people who give stars when asked."""
POLICIES = (evaluation.served, evaluation.highest_confidence, evaluation.learner)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    threadpool_limits(1)
    run = Run(parser.parse_args().data / "routing", Scenario(turns=TURNS), seed=0)
    queries, rng = run.queries(), random.Random(0)
    router = Router(run.world.skills, run.encoder, random_state=0, shadow=True)
    audience = Audience(rated=RESPONSE, prompted=True)
    complete = [
        RatedDecision(turn.decision, turn.right) for turn in play(router, queries, audience)
    ]
    logs = [
        [
            turn
            if rng.random() < RESPONSE * turn.decision.ask_probability
            else replace(turn, rating=None)
            for turn in complete
        ]
        for _ in range(DRAWS)
    ]
    print(
        "| policy | truth | mean interval | covers | untried | found better |\n" + "|---" * 6 + "|"
    )
    for policy in POLICIES:
        pairs = zip(complete, queries, strict=True)
        truth = fmean(sum(policy(turn).get(name, 0) for name in q.right) for turn, q in pairs)
        found = [evaluate(log, policy) for log in logs]
        print(
            f"| {policy.__name__} | {truth:.3f} "
            f"| {fmean(e.low for e in found):.3f} to {fmean(e.high for e in found):.3f} "
            f"| {sum(e.low <= truth <= e.high for e in found)} of {DRAWS} | {found[0].untried:.0%} "
            f"| {sum(e.gain_low > 0 for e in found)} of {DRAWS} |"
        )


if __name__ == "__main__":
    main()
