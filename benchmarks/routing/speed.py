"""Routing speed beside the peers': python -m benchmarks.routing.speed DATA"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from askfew.policies.routing.decision import Bid
from askfew.policies.routing.downloads import MINILM
from askfew.policies.routing.encoders import SentenceEncoder, load_encoder
from askfew.policies.routing.learner import vector_of
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import Audience, CachingEncoder, LabelledQuery, play
from benchmarks.routing import peers, worlds
from benchmarks.routing.errors import GLOVE
from benchmarks.routing.worlds import Turn, World
from benchmarks.speed.measure import Contender, compare, table

PAPER_FEATURES = (181, 9, 4, 7, 6, 27, 110, 297, 30)
"""Of each of the paper's nine skills. With GloVe's 50 they make 721."""


def aged(world: World, turns: int, encoder: CachingEncoder) -> Router:
    """Return a router that has played this many turns."""
    router = Router(world.skills, encoder, random_state=0)
    queries = (LabelledQuery(router.embed(t.text), t.bids, t.right) for t in cycle(world.turns))
    for _ in play(router, islice(queries, turns), Audience()):
        pass
    return Router.restore(router.snapshot(), random_state=0)  # With the encoder that has no cache.


def deciding(router: Router, turns: Iterator[Turn], learn: bool = False) -> Callable[[], None]:
    def work() -> None:
        turn = next(turns)
        query = router.embed(turn.text)
        decision = router.route(query, turn.bids, router.shortlist(query))
        if learn:
            router.learn(decision, engagement=float(decision.skill in turn.right))

    return work


def against_semantic_router(world: World, fresh: Router, old: Router) -> list[Contender]:
    files = replace(MINILM, files=("onnx/model.onnx", "tokenizer.json"), megabytes=91).fetch()
    float32 = peers.semantic_router(world.skills, SentenceEncoder(*files).encode)
    int8 = peers.semantic_router(world.skills, load_encoder("minilm").encode)
    texts = cycle(turn.text for turn in world.turns)
    return [
        Contender("askfew, fresh", deciding(fresh, cycle(world.turns))),
        Contender("askfew, memory full", deciding(old, cycle(world.turns))),
        Contender("semantic-router, float32 ONNX", lambda: float32(next(texts))),
        Contender("semantic-router, given our int8 encoder", lambda: int8(next(texts))),
    ]


def against_contextualbandits(world: World, data: Path) -> list[Contender]:
    from contextualbandits.online import LinUCB

    rng = np.random.default_rng(0)
    intents = {f"s{n}": [f"i{i}" for i in range(size - 1)] for n, size in enumerate(PAPER_FEATURES)}
    skills = {name: dict.fromkeys(own, ()) for name, own in intents.items()}
    router = Router(skills, data / GLOVE, "ilinucb", random_state=0)
    starts, turns = 50 + np.cumsum([0, *PAPER_FEATURES[:-1]]), []
    for turn in world.turns[:1000]:
        query, claims = router.embed(turn.text), rng.integers(1, PAPER_FEATURES)
        context = np.zeros((1, 721))
        context[0, :50], context[0, starts + claims] = vector_of(query), 1
        context[0, starts] = confidences = rng.random(len(starts))
        bids = map(Bid, [f"i{claim - 1}" for claim in claims], confidences.tolist())
        turns.append((query, dict(zip(skills, bids, strict=True)), context))
    peer = LinUCB(len(skills), fit_intercept=False, use_float=False, random_state=1, njobs=1)
    our_turns, their_turns, ticks = cycle(turns), cycle(turns), count()

    def ours() -> None:
        query, bids, _ = next(our_turns)
        reward = float(rng.integers(2))
        router.learn(router.route(query, bids), None if next(ticks) % 20 else reward, reward)

    def theirs() -> None:
        context = next(their_turns)[2]
        peer.partial_fit(context, peer.predict(context), rng.integers(2, size=1))

    return [Contender("askfew ilinucb", ours), Contender("contextualbandits LinUCB", theirs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds routing/")
    parser.add_argument("--turns", type=int, default=10_000, help="the age of the old router")
    arguments = parser.parse_args()
    os.environ["SEMANTIC_ROUTER_LOG_LEVEL"] = "ERROR"
    threadpool_limits(1)
    data, encoder = arguments.data / "routing", CachingEncoder(load_encoder("minilm"))
    ten, fifty = worlds.clinc(data, 0), worlds.fifty_skills(data, 0)
    fresh, old = aged(ten, 0, encoder), aged(ten, arguments.turns, encoder)
    print(f"Text to decision\n\n{table(compare(against_semantic_router(ten, fresh, old), 1500))}\n")
    paper = against_contextualbandits(ten, data)
    print(f"Decide and learn, 721 features, 9 skills\n\n{table(compare(paper, 2000))}\n")
    routers = {
        "10 skills, fresh": (fresh, ten),
        "50 skills, fresh": (aged(fifty, 0, encoder), fifty),
        f"10 skills, after {arguments.turns:,} turns": (old, ten),
    }
    growing = [Contender(n, deciding(r, cycle(w.turns), True)) for n, (r, w) in routers.items()]
    print(f"Embed, shortlist, decide and learn\n\n{table(compare(growing, 1000))}\n")
    print(f"The old router's snapshot: {len(old.snapshot()) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
