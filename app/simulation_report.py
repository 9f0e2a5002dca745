"""What a simulation found: its verdict, its table for the terminal, and its page."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from textwrap import fill

import numpy as np
from jinja2 import Environment, StrictUndefined

from askfew.inputs.errors import UserError
from askfew.inputs.overwriting import not_ours, start_of
from askfew.policies.routing.learner import Array
from askfew.policies.routing.rulings import wording
from askfew.policies.routing.simulation import LabelledQuery
from askfew.surveys import charts

NEAREST, CONFIDENT = "nearest example", "highest confidence"
HEADINGS = ("Right", "Wrong skill", "Abstained", "Right, last fifth")
NO_SKILL = "(none)"
Z = 1.96
_PAGE_MARK = b"""'unsafe-inline'">\n<title>Routing simulation</title>"""


@dataclass(frozen=True)
class SimulationResult:
    queries: Sequence[LabelledQuery]
    choices: Mapping[str, Sequence[str | None]]
    """For each contender, the configured algorithm first, the skill that it chose in each turn."""
    shadow: bool
    setting: str
    notes: list[str]

    @property
    def algorithm(self) -> str:
        return next(iter(self.choices))

    def title(self, contender: str) -> str:
        """In shadow mode, the highest confidence is what people get."""
        if contender == (CONFIDENT if self.shadow else self.algorithm):
            return f"{contender} (yours)"
        return f"{contender} (in shadow)" if contender == self.algorithm else contender

    def right(self, contender: str) -> Array:
        turns = zip(self.queries, self.choices[contender], strict=True)
        return np.array([query.is_served_by(chosen) for query, chosen in turns])

    def rows(self) -> list[tuple[str, ...]]:
        """Abstaining is right where no skill is, and is counted apart where one was."""
        rows = []
        for name, choices in self.choices.items():
            right, silent = self.right(name), np.array([chosen is None for chosen in choices])
            columns = (right, ~right & ~silent, ~right & silent, right[len(right) * 4 // 5 :])
            rows.append((self.title(name), *(f"{column.mean():.1%}" for column in columns)))
        return rows

    def verdict(self) -> str:
        """The router against what is served in its place, or else against the better fixed rule."""
        rules = [CONFIDENT] if self.shadow else [CONFIDENT, NEAREST]
        rival = max(rules, key=lambda name: self.right(name).sum())
        gains = self.right(self.algorithm).astype(int) - self.right(rival)
        low, high = gain_interval(gains, [wording(each.query.text) for each in self.queries])
        router = "The router in shadow" if self.shadow else "Your router"
        rule = f"the {rival}, {'which answers now' if self.shadow else 'the better fixed rule'}"
        if low <= 0 <= high:
            finding = f"These queries show no difference between {router.lower()} and {rule}"
        else:
            finding = f"{router} does {'better' if low > 0 else 'worse'} than {rule}"
        return (
            f"{finding}: {100 * gains.mean():+z.1f} right turns in 100 "
            f"(95% interval {100 * low:+z.1f} to {100 * high:+z.1f})."
        )

    def confusions(self) -> list[tuple[tuple[str, str], int]]:
        """The configured algorithm's commonest mistakes: the right skill, its choice, a count."""
        return Counter(
            (" or ".join(sorted(query.right)) or NO_SKILL, chosen or NO_SKILL)
            for query, chosen in zip(self.queries, self.choices[self.algorithm], strict=True)
            if not query.is_served_by(chosen)
        ).most_common(10)

    def __str__(self) -> str:
        layout = "{:<30}{:>7}{:>13}{:>11}{:>19}"
        table = [layout.format(*row) for row in [("", *HEADINGS), *self.rows()]]
        return "\n".join(
            [fill(self.setting, 80), *self.notes, "", *table, "", fill(self.verdict(), 80)]
        )


def gain_interval(gains: Array, wordings: Sequence[str]) -> tuple[float, float]:
    """The 95% interval of the mean of paired gains, each -1, 0 or 1.

    Turns with one wording succeed or fail together, so they count as one cluster. One more won
    and one more lost, as in Bonett and Price's interval, keep a small sample from seeming sure.
    """
    _, cluster, sizes = np.unique(np.array(wordings, object), False, True, True)
    sums = np.append(np.bincount(cluster, gains), [sizes.mean(), -sizes.mean()])
    sizes = np.append(sizes, [sizes.mean()] * 2)
    mean = sums.sum() / sizes.sum()
    margin = Z * np.linalg.norm(sums - mean * sizes) / sizes.sum()
    return max(float(mean - margin), -1), min(float(mean + margin), 1)


def check_target(out: Path) -> None:
    """Refuse, before any work, a page that cannot or should not be written."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out is {out}. Name a new file that ends in .html.")
    if not out.parent.is_dir():
        raise UserError(f"The folder {out.parent} does not exist. Create it, or change --out.")
    if (start := start_of(out)) and _PAGE_MARK not in start:
        raise not_ours(out, "simulate")


def write_page(result: SimulationResult, out: Path) -> None:
    count, series = len(result.queries), []
    turns = np.unique(np.linspace(count / 20, count, 96).round().clip(1).astype(int))
    for name in result.choices:
        so_far = np.cumsum(~result.right(name))[turns - 1] / turns
        is_fixed = name in (NEAREST, CONFIDENT)
        series.append(
            charts.Series(result.title(name), turns.tolist(), so_far.tolist(), dashed=is_fixed)
        )
    chart = charts.line_chart(
        series,
        x_label="Turns",
        y_label="Wrong skill or abstained, so far",
        y_format=charts.percent,
        y_range=(0, max(0.01, *(max(line.y) for line in series))),
        width=400,  # Its text must still be legible on a phone.
        height=250,
    )
    template = (files("askfew.app") / "simulation.html").read_text("utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    html = page.render(result=result, headings=HEADINGS, chart=chart, style=charts.STYLE)
    try:
        out.write_text(html, "utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {out}: {error.strerror}. Change --out.") from None
