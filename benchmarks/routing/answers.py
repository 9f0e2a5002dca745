"""What people get from FAQ skills: python -m benchmarks.routing.answers DATA [SCENARIO]..."""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from askfew.policies.routing.decision import Decision, Target
from askfew.policies.routing.learner import Array
from askfew.policies.routing.router import Router
from benchmarks.routing import faqs, peers
from benchmarks.routing.errors import SEEDS, encoder_of
from benchmarks.routing.faqs import Faqs, Question

ABSTAIN_BELOW = 0.25
EARLY, LATE = slice(1000), slice(-2000, None)
FITTING = slice(1000, 2000)
"""The questions whose true answers semantic-router is given."""


@dataclass(frozen=True)
class People:
    """Each sends one query, and clicks the right button of any menu or else "None of these"."""

    rate: float = 0.25
    """The share who give stars when asked."""
    thank: float = 0.2
    complain: float = 0.3
    """Of the others, the shares who say thanks for a right answer and object to a wrong one."""
    dislike: float = 0.0
    """The share of right answers that are treated as wrong."""
    agreed: bool = False
    """Whether those are always the answers of the same entries."""
    heard: bool = True
    """Whether the router is told anything."""


@dataclass(frozen=True)
class FaqScenario:
    build: Callable[[Path, int], Faqs] = faqs.clinc
    people: People = People()
    draws: int = 1
    """Of a small world, for each seed."""


SCENARIOS = {
    "clinc": FaqScenario(),
    "disliked": FaqScenario(people=People(dislike=0.2)),
    "disliked-by-all": FaqScenario(people=People(dislike=0.2, agreed=True)),
    "complaints-only": FaqScenario(people=People(rate=0, thank=0, dislike=0.2)),
    "untaught": FaqScenario(people=People(heard=False)),
    "banking": FaqScenario(faqs.banking),
    "banking-disliked": FaqScenario(faqs.banking, People(dislike=0.2)),
    "banking-untaught": FaqScenario(faqs.banking, People(heard=False)),
    "single": FaqScenario(faqs.single),
    "thousands": FaqScenario(faqs.thousands),
    "mixed": FaqScenario(faqs.mixed),
    "starter": FaqScenario(faqs.starter, draws=8),
    "demo": FaqScenario(faqs.demo),
}


def visit(
    router: Router, question: Question, people: People, sender: str, rng: random.Random
) -> tuple[bool, bool, bool]:
    """Return whether a query got a wrong answer, the right one within a click, and a menu first."""
    asked, rates, speaks, dislikes = (rng.random() for _ in range(4))
    decision = first = router.route(question.text, question.bids)

    def pick(decision: Decision, shown: Sequence[Target]) -> Target | None:
        chosen = next(filter(question.is_answered_by, shown), None)
        if people.heard:
            router.learn_choice(decision, shown, chosen, sender=sender)
        return chosen

    if (target := pick(first, first.menu) if first.menu else first.target) is None:
        return False, False, bool(first.menu)
    if first.menu:
        decision = first.for_target(target)
    right = question.is_answered_by(target)
    mood = random.Random(str(target)).random() if people.agreed else dislikes
    is_content = right and mood >= people.dislike
    is_rated = not first.menu and asked < decision.ask_probability and rates < people.rate
    if people.heard and (is_rated or speaks < (people.thank if is_content else people.complain)):
        if is_rated:
            router.learn(decision, float(is_content), sender=sender)
        else:
            router.learn(decision, remark="thanks" if is_content else "objection", sender=sender)
        if not is_content:
            pick(decision, decision.alternatives[:3])
    return not right, right, bool(first.menu)


def play(router: Router, world: Faqs, people: People, seed: int) -> Iterator[tuple[bool, ...]]:
    rng = random.Random(seed)
    for number, question in enumerate(world.questions):
        yield *visit(router, question, people, str(number), rng), question.right is not None


@cache
def world_of(build: Callable[[Path, int], Faqs], data: Path, seed: int) -> Faqs:
    return build(data, seed)


def outcomes(contender: str, data: Path, scenario: FaqScenario, seeds: Sequence[int]) -> Array:
    """Return (runs, turns, wrong or solved or menu or covered)."""
    encoder, runs = encoder_of(data, False), []
    for seed in (scenario.draws * each + n for each in seeds for n in range(scenario.draws)):
        world = world_of(scenario.build, data, seed)
        if contender == "semantic-router":
            choose = peers.semantic_router_for_entries(
                world, world.questions[FITTING], encoder.encode
            )
            answers = [(question, choose(question.text)) for question in world.questions]
            rights = [(q, answer, q.is_answered_by(answer)) for q, answer in answers]
            runs.append(
                [(bool(a) and not right, right, 0, bool(q.right)) for q, a, right in rights]
            )
        else:
            router = Router(
                world.skills, encoder, contender, ABSTAIN_BELOW, seed, picks=world.picks
            )
            runs.append(list(play(router, world, scenario.people, seed)))
    return np.array(runs, float)


def percentages(turns: Array) -> str:
    wrong, solved, menus, covered = turns.mean(axis=(0, 1))
    return f"{100 * wrong:.1f} / {100 * solved / covered:.1f} / {100 * menus:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS, help=" ".join(SCENARIOS))
    parser.add_argument("--contender", default="ilinucb-plus", help="or semantic-router")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    arguments = parser.parse_args()
    threadpool_limits(1)
    print("| % wrong / solved / menus | first 1,000 | last 2,000 |")
    for name in arguments.scenarios:
        data = arguments.data / "routing"
        turns = outcomes(arguments.contender, data, SCENARIOS[name], arguments.seeds)
        print(
            f"| {name} | {percentages(turns[:, EARLY])} | {percentages(turns[:, LATE])} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
