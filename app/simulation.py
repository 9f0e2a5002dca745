"""A labelled query file, played against the configured skills' bids by several routers."""

import asyncio
import random
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
from jinja2 import Environment, StrictUndefined

from askfew.assistant.config.settings import RouterSettings, Settings
from askfew.assistant.opening import routes
from askfew.inputs.errors import UserError
from askfew.inputs.overwriting import not_ours, start_of
from askfew.policies.routing.encoders import Encoder, load_encoder
from askfew.policies.routing.learner import Array, Skills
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
from askfew.surveys import charts
from askfew.surveys.spelling import fold, quoted, suggest
from askfew.surveys.tables.sheet import Sheet, read_sheet
from askfew.surveys.tables.source import TableFormat

MAX_QUERIES = 100_000
CONCURRENT_BIDS = 4
NO_SKILL = "(none)"
_PAGE_MARK = b"""'unsafe-inline'">\n<title>Routing simulation</title>"""


@dataclass(frozen=True)
class Simulation:
    skills: Skills
    encoder: Encoder
    queries: list[LabelledQuery]
    notes: list[str]


@dataclass(frozen=True)
class SimulationResult:
    errors: Mapping[str, Array]
    """For each contender, the configured router first, whether each turn went wrong."""
    confusions: list[tuple[tuple[str, str], int]]
    """The configured router's commonest mistakes: the right skill, its choice, and a count."""
    setting: str
    notes: list[str]

    def rows(self) -> list[tuple[str, str, str]]:
        return [
            (name, f"{wrong.mean():.1%}", f"{wrong[len(wrong) * 4 // 5 :].mean():.1%}")
            for name, wrong in self.errors.items()
        ]

    def __str__(self) -> str:
        rows = [("Wrong skill", "all turns", "last fifth"), *self.rows()]
        table = [f"{name:<30}{overall:>10}{late:>12}" for name, overall, late in rows]
        return "\n".join([self.setting, *self.notes, "", *table])


async def collect(settings: Settings, path: Path, encoding: str | None) -> Simulation:
    """Read the queries, and ask every skill for its bid on each."""
    sheet = read_sheet(path, ("text", "skill"), TableFormat(encoding))
    async with SkillSet.open(settings.skills) as skills:
        if not (configured := routes(settings, skills)):
            raise UserError("The config has nothing to route to. Add skills to it.")
        labels = _labels(sheet, configured.skills)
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
    return Simulation(configured.skills, encoder, labelled, [*sheet.notes, *notes])


def compare(
    simulation: Simulation, settings: RouterSettings, audience: Audience, seed: int
) -> SimulationResult:
    """Play the queries in one random order to the configured router and to the baselines."""
    queries = random.Random(seed).sample(simulation.queries, len(simulation.queries))
    errors, confusions = {}, Counter[tuple[str, str]]()
    for algorithm in dict.fromkeys([settings.algorithm, "ilinucb-plus", "ilinucb"]):
        router = Router(
            simulation.skills, simulation.encoder, algorithm, settings.abstain_below, seed
        )
        choices = [played.decision.skill for played in play(router, queries, audience, seed)]
        wrong = [not query.is_served_by(c) for query, c in zip(queries, choices, strict=True)]
        is_configured = algorithm == settings.algorithm
        errors[f"{algorithm} (yours)" if is_configured else algorithm] = np.array(wrong)
        for query, chosen, is_wrong in zip(queries, choices, wrong, strict=True):
            if is_wrong and is_configured:
                confusions[" or ".join(sorted(query.right)) or NO_SKILL, chosen or NO_SKILL] += 1
    rules = {
        "nearest example": nearest_example(simulation.skills, simulation.encoder),
        "highest confidence": highest_confidence,
    }
    for name, rule in rules.items():
        errors[name] = np.array([not query.is_served_by(rule(query)) for query in queries])
    setting = (
        f"{len(queries):,} queries, {len(simulation.skills)} skills. Simulated users rate "
        f"{charts.percent(audience.rated)} of answers. {charts.percent(audience.linked)} of "
        f"answers have a link, and {charts.percent(audience.noise)} of dwell times are random."
    )
    notes = list(simulation.notes)
    if unserved := sum(not query.right for query in queries):
        notes.append(
            f"Queries with no right skill: {unserved:,}. The two fixed rules never abstain."
        )
    return SimulationResult(errors, confusions.most_common(10), setting, notes)


def check_target(out: Path) -> None:
    """Refuse, before any work, a page that cannot or should not be written."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out is {out}. Name a new file that ends in .html.")
    if not out.parent.is_dir():
        raise UserError(f"The folder {out.parent} does not exist. Create it, or change --out.")
    if (start := start_of(out)) and _PAGE_MARK not in start:
        raise not_ours(out, "simulate")


def write_page(result: SimulationResult, out: Path) -> None:
    series = []
    for name, wrong in result.errors.items():
        turns = np.unique(np.linspace(len(wrong) / 20, len(wrong), 96).round().clip(1).astype(int))
        so_far = np.cumsum(wrong)[turns - 1] / turns
        series.append(
            charts.Series(name, turns.tolist(), so_far.tolist(), dashed="ucb" not in name)
        )
    chart = charts.line_chart(
        series,
        x_label="Turns",
        y_label="Wrong skill, so far",
        y_format=charts.percent,
        y_range=(0, max(0.01, *(max(line.y) for line in series))),
    )
    template = (files("askfew.app") / "simulation.html").read_text("utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    try:
        out.write_text(page.render(result=result, chart=chart, style=charts.STYLE), "utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}. Change --out.") from None


def _labels(sheet: Sheet, skills: Collection[str]) -> list[tuple[str, frozenset[str]]]:
    """Return each query with the skills that are right for it."""
    path = sheet.source.path
    if not 0 < len(sheet) <= MAX_QUERIES:
        raise UserError(f"{path} has {len(sheet):,} queries. Give from 1 to {MAX_QUERIES:,}.")
    fields = [sheet.require_one(name) for name in ("text", "skill")]
    texts, cells = (field.cells.each_row(field.labelled_texts) for field in fields)
    names = {fold(name): name for name in skills} | {name: name for name in skills}
    labels = []
    for row, (text, cell) in enumerate(zip(texts, cells, strict=True)):
        right = set()
        for label in filter(None, map(str.strip, cell.split(";"))):
            if not (name := names.get(label) or names.get(fold(label))):
                hint = suggest(label, skills, "Leave the cell empty where no skill is right.")
                problem = f"the config has no skill {quoted(label)}. {hint}"
                raise sheet.source.error(sheet.line(row), problem)
            right.add(name)
        labels.append((text, frozenset(right)))
    return labels
