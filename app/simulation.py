"""A labelled query file, played against the configured skills' bids by several routers."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass

from askfew.app.simulation_report import CONFIDENT, NEAREST, SimulationResult
from askfew.assistant.config.settings import RouterSettings, Settings
from askfew.assistant.opening import routes
from askfew.assistant.operations.labelled_table import LabelledTable, routed_titles
from askfew.policies.routing.encoders import Encoder, load_encoder
from askfew.policies.routing.router import Router
from askfew.policies.routing.simulation import (
    Audience,
    CachingEncoder,
    LabelledQuery,
    highest_confidence,
    nearest_example,
    play,
)
from askfew.skills.skill_set import SkillSet
from askfew.store.events import Configured
from askfew.surveys.charts import percent
from askfew.surveys.spelling import fold

CONCURRENT_BIDS = 4


@dataclass(frozen=True)
class Simulation:
    configured: Configured
    encoder: Encoder
    queries: list[LabelledQuery]
    notes: list[str]


async def collect(settings: Settings, table: LabelledTable) -> Simulation:
    """Read the queries, and ask every skill for its bid on each."""
    async with SkillSet.open(settings.skills) as skills:
        rows = table.rows(routed_titles(settings, skills), entries={})
        labels = [(row.text, frozenset(each.skill for each in row.targets)) for row in rows]
        configured = routes(settings, skills)
        assert configured
        loaded = load_encoder(settings.router.encoder)
        await skills.use_encoder(loaded)
        encoder = CachingEncoder(loaded)
        embed, limit = Router({}, encoder).embed, asyncio.Semaphore(CONCURRENT_BIDS)
        queries = {text: embed(text) for text, _ in labels}
        bids, failures = {}, Counter[str]()

        async def ask(text: str) -> None:
            async with limit:
                heard = await skills.bids(queries[text])
            bids[text] = heard.bids
            failures.update(heard.failed)

        await asyncio.gather(*map(ask, queries))
    notes = [
        f"The skill {name} failed to bid on {count:,} queries. See `askfew check`."
        for name, count in failures.items()
    ]
    examples = {fold(t) for i in configured.skills.values() for texts in i.values() for t in texts}
    if known := sum(fold(text) in examples for text, _ in labels):
        notes.append(f"Queries that are also examples, and flatter the results: {known:,}.")
    labelled = [LabelledQuery(queries[text], bids[text], right) for text, right in labels]
    return Simulation(configured, encoder, labelled, [*table.notes, *notes])


def compare(
    simulation: Simulation, settings: RouterSettings, audience: Audience, seed: int
) -> SimulationResult:
    """Play the queries in one random order to the configured router and to the baselines."""
    queries = random.Random(seed).sample(simulation.queries, len(simulation.queries))
    skills, picks = simulation.configured.skills, simulation.configured.picks
    choices: dict[str, list[str | None]] = {}
    notes = list(simulation.notes)
    for algorithm in dict.fromkeys([settings.algorithm, "ilinucb-plus", "ilinucb"]):
        router = Router(
            skills, simulation.encoder, algorithm, settings.abstain_below, seed, picks=picks
        )
        decisions = [played.decision for played in play(router, queries, audience, seed)]
        choices[algorithm] = [decision.skill for decision in decisions]
        if menus := sum(bool(decision.menu) for decision in decisions):
            share = percent(round(menus / len(queries), 3))
            notes.append(f"{algorithm} showed a menu in {share} of turns. Its first skill counts.")
    rules = {NEAREST: nearest_example(skills, simulation.encoder), CONFIDENT: highest_confidence}
    choices |= {name: [*map(rule, queries)] for name, rule in rules.items()}
    setting = (
        f"{len(queries):,} queries, {len(skills)} skills. Simulated users rate "
        f"{percent(audience.rated)} of answers. {percent(audience.linked)} of "
        f"answers have a link, and {percent(audience.noise)} of dwell times are random."
    )
    if unserved := sum(not query.right for query in queries):
        notes.append(
            f"Queries with no right skill: {unserved:,}. The two fixed rules never abstain."
        )
    return SimulationResult(queries, choices, settings.shadow, setting, notes)
