"""How the reports write figures, and the tables that the terminal and the page share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill

from askfew.policies.questionnaire.model.metrics import Metric, Score, proportion
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.surveys.units import in_digits

KINDS = {"number": "number", "yesno": "yes/no", "choice": "choice", "multi": "multi-select"}
TOO_FEW = "too few to tell"
_TERMINAL_WIDTH = 100


@dataclass(frozen=True)
class Figure:
    """A value as it is written, with its interval or another detail in small print."""

    text: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


@dataclass(frozen=True)
class FigureTable:
    """note: how to read the table. The terminal does without it."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Figure]]
    note: str = ""

    def __str__(self) -> str:
        lines = [self.headings, *([str(figure) for figure in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(map(str.ljust, line, widths)) for line in lines)
        return "\n".join(
            [f"{self.title}:", *(f"  {line}".rstrip() for line in padded if line.strip())]
        )


def paragraph(text: str) -> str:
    return fill(text, _TERMINAL_WIDTH, break_long_words=False, break_on_hyphens=False)


def share(value: float) -> str:
    """A whole percentage that says none or all only if it is so."""
    if 0 < value < 0.01:
        return f"{value:.1%}" if value >= 0.001 else "<0.1%"
    return ">99%" if 0.99 < value < 1 else f"{value:.0%}"


def metric_name(metric: Metric) -> str:
    return metric[0].upper() + metric[1:]


def written(evidence: Evidence, value: float) -> str:
    """A score. All the errors of one outcome get the same decimals."""
    if evidence.metric == "RMSE":
        size = max(evidence.served[-1].value, evidence.blind.value / 100) or 1
        return in_digits(value, max(0, 2 - math.floor(math.log10(size))))
    return f"{value:.3f}" if evidence.metric == "AUC" else f"{value:z.1%}"


def score_figure(evidence: Evidence, score: Score) -> Figure:
    value, low, high = (written(evidence, end) for end in (score.value, score.low, score.high))
    return Figure(value, f"{low} to {high}")


def share_figure(value: float, rows: int) -> Figure:
    """A share of so many rows, with its 95% interval."""
    bounds = proportion(value, rows)
    return Figure(share(value), f"{share(bounds.low).removesuffix('%')} to {share(bounds.high)}")


def count_figure(count: int, among: int) -> Figure:
    """A count, with the share that it makes and that share's interval."""
    if not among:
        return Figure("0")
    rate = share_figure(count / among, among)
    return Figure(f"{count:,} = {rate.text}", rate.detail)
