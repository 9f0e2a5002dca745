"""Routing errors beside the peers': python -m benchmarks.routing.errors DATA [SCENARIO]..."""

import argparse
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from statistics import fmean

from threadpoolctl import threadpool_limits

from askfew.policies.routing.encoders import load_encoder
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import (
    Audience,
    CachingEncoder,
    LabelledQuery,
    Player,
    highest_confidence,
    play,
)
from benchmarks.routing import peers, worlds
from benchmarks.routing.worlds import World

SEEDS = (0, 1, 2)
GLOVE = "glove.6B.50d.subset.txt"


@dataclass(frozen=True)
class Scenario:
    world: Callable[[Path, int], World] = worlds.clinc
    examples: bool = True
    glove: bool = False
    audience: Audience = field(default_factory=Audience)
    turns: int = 3000
    scored_from: int = 0
    abstain_below: float = 0.0


SCENARIOS = {
    "glove-cold": Scenario(examples=False, glove=True, turns=10_000),
    "cold": Scenario(examples=False, turns=10_000),
    "warm": Scenario(turns=10_000),
    "verbose": Scenario(audience=Audience(verbose="travel"), turns=10_000),
    "swap": Scenario(worlds.swapped, turns=10_000, scored_from=8000),
    "banking": Scenario(worlds.banking),
    "banking-cold": Scenario(worlds.banking, examples=False),
    "unequal": Scenario(worlds.unequal),
    "three": Scenario(worlds.three_skills),
    "fifty": Scenario(worlds.fifty_skills),
    "bbai": Scenario(worlds.bbai),
    "bbai-cold": Scenario(worlds.bbai, examples=False),
    "plain": Scenario(),
    "fickle": Scenario(audience=Audience(rated=0.2, stars=True, fickle=0.3)),
    "late": Scenario(audience=Audience(delay=200)),
    "unhappy": Scenario(audience=Audience(unhappy=5)),
    "repeated": Scenario(worlds.repeated),
    "few-links": Scenario(audience=Audience(linked=0.3, clicks=True)),
    "contrarian": Scenario(audience=Audience(contrarian=0.1)),
    "no-confidence": Scenario(worlds.no_confidence),
    "newcomer": Scenario(worlds.newcomer),
    "out-of-scope": Scenario(worlds.out_of_scope, abstain_below=0.25),
    "office": Scenario(examples=False, audience=Audience(network="office")),
}
DISLIKING = Audience(rated=1, linked=0, stars=True, disliked=0.2)
for prefix, build in (("", worlds.clinc), ("banking-", worlds.banking)):
    for suffix, audience in {
        "untaught": Audience(rated=0, linked=0),
        "disliked": DISLIKING,
        "disliked-by-all": replace(DISLIKING, agreed=True),
    }.items():
        SCENARIOS[prefix + suffix] = Scenario(build, audience=audience, abstain_below=0.25)
CONTENDERS = ("ilinucb-plus", "vowpal-wabbit", "semantic-router", "highest-confidence")


@cache
def encoder_of(data: Path, glove: bool) -> CachingEncoder:
    return CachingEncoder(load_encoder(data / GLOVE if glove else "minilm"))


@lru_cache(maxsize=len(SEEDS))
def world_of(build: Callable[[Path, int], World], data: Path, seed: int) -> World:
    return build(data, seed)


@dataclass(frozen=True)
class Run:
    data: Path
    scenario: Scenario
    seed: int

    @property
    def encoder(self) -> CachingEncoder:
        return encoder_of(self.data, self.scenario.glove)

    @property
    def world(self) -> World:
        world = world_of(self.scenario.world, self.data, self.seed)
        return world if self.scenario.examples else world.without_examples()

    def queries(self) -> list[LabelledQuery]:
        embed, turns = Router({}, self.encoder).embed, self.world.turns[: self.scenario.turns]
        return [LabelledQuery(embed(turn.text), turn.bids, turn.right) for turn in turns]

    def of_player(self, player: Player) -> float:
        played = play(player, self.queries(), self.scenario.audience, self.seed)
        return _percent_wrong([turn.right for turn in played][self.scenario.scored_from :])

    def of_rule(self, rule: Callable[[LabelledQuery], str | None]) -> float:
        queries = self.queries()[self.scenario.scored_from :]
        return _percent_wrong(query.is_served_by(rule(query)) for query in queries)

    def of_ours(self, algorithm: str) -> float:
        threshold = self.scenario.abstain_below
        return self.of_player(
            Router(self.world.skills, self.encoder, algorithm, threshold, self.seed)
        )

    def of_vowpal_wabbit(self, tuning: peers.Tuning) -> float:
        return self.of_player(
            peers.VowpalWabbit(self.world.skills, self.encoder, tuning, self.seed)
        )

    def of_semantic_router(self) -> float:
        choose = peers.semantic_router(self.world.skills, self.encoder.encode)
        return self.of_rule(lambda labelled: choose(labelled.query.text))


def measure(contender: str, runs: list[Run]) -> list[float]:
    """Return the percent of turns that went wrong, for each seed."""
    match contender:
        case "highest-confidence":
            return [run.of_rule(highest_confidence) for run in runs]
        case "semantic-router":
            return [run.of_semantic_router() for run in runs if run.scenario.examples]
        case "vowpal-wabbit":  # It gets the best of its tunings for each scenario. We get one.
            first = {tuning: runs[0].of_vowpal_wabbit(tuning) for tuning in peers.TUNINGS}
            best = min(first, key=first.__getitem__)
            return [first[best], *(run.of_vowpal_wabbit(best) for run in runs[1:])]
    return [run.of_ours(contender) for run in runs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS, help=" ".join(SCENARIOS))
    parser.add_argument("--contenders", nargs="+", default=CONTENDERS, help="or any algorithm")
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    arguments = parser.parse_args()
    os.environ["SEMANTIC_ROUTER_LOG_LEVEL"] = "ERROR"
    threadpool_limits(1)
    print(f"| % wrong (range over seeds) | {' | '.join(arguments.contenders)} |")
    for name in arguments.scenarios:
        runs = [Run(arguments.data / "routing", SCENARIOS[name], seed) for seed in arguments.seeds]
        results = [measure(contender, runs) for contender in arguments.contenders]
        cells = [f"{fmean(r):.2f} ({min(r):.1f} to {max(r):.1f})" if r else "" for r in results]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _percent_wrong(right: Iterable[bool]) -> float:
    return 100 * (1 - fmean(right))


if __name__ == "__main__":
    main()
