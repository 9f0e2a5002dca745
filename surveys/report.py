"""report.html: the evidence for a questionnaire, in one file that needs nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from askfew.policies.questionnaire.model.metrics import Score, proportion
from askfew.policies.questionnaire.training.evidence import QuestionPath
from askfew.surveys import charts
from askfew.surveys.charts import Series
from askfew.surveys.spelling import counted, shortened
from askfew.surveys.summary import CONTENDERS, KINDS, TrainingSummary

_SMALLEST_BRANCH = 0.03
_AXES = {"accuracy": "Accuracy", "AUC": "AUC", "RMSE": "RMSE (lower is better)"}


@dataclass(frozen=True)
class Branch:
    """A question on the way, the share of all people who reach it, and what follows."""

    columns: tuple[str, ...]
    share: float
    branches: list["Branch"]


def render_report(summary: TrainingSummary) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = environment.from_string((files("askfew.surveys") / "report.html").read_text("utf-8"))
    evidence = summary.evidence
    asked: defaultdict[str, float] = defaultdict(float)
    for path in evidence.routes:
        for name in (name for question in path.questions for name in question):
            asked[name] += path.share
    return template.render(
        summary=summary,
        evidence=evidence,
        questionnaire=summary.questionnaire,
        questions=summary.questionnaire.questions,
        design=summary.questionnaire.policy.design,
        branches=branches(evidence.routes),
        asked=dict(sorted(asked.items(), key=lambda item: -item[1])),
        score_chart=_score_chart(summary),
        calibration_chart=_calibration_chart(summary),
        chart_style=charts.STYLE,
        contenders=CONTENDERS,
        kinds=KINDS,
        depth_of=_depth,
        counted=counted,
        shortened=shortened,
        plain=charts.plain,
    )


def branches(paths: Sequence[QuestionPath], depth: int = 0) -> list[Branch]:
    """The paths as a tree. Rare branches are pooled in one that has no columns."""
    by_question: defaultdict[tuple[str, ...], list[QuestionPath]] = defaultdict(list)
    for path in paths:
        if len(path.questions) > depth:
            by_question[path.questions[depth]].append(path)
    shares = {key: sum(path.share for path in group) for key, group in by_question.items()}
    tree = [
        Branch(key, shares[key], branches(by_question[key], depth + 1))
        for key in sorted(shares, key=lambda key: -shares[key])
        if shares[key] >= _SMALLEST_BRANCH
    ]
    rare = sum(share for share in shares.values() if share < _SMALLEST_BRANCH)
    return [*tree, Branch((), rare, [])] if rare else tree


def _depth(tree: Sequence[Branch]) -> int:
    return max((1 + _depth(branch.branches) for branch in tree), default=0)


def _score_chart(summary: TrainingSummary) -> Markup:
    evidence = summary.evidence

    def line(name: str, scores: Sequence[Score]) -> Series:
        value, low, high = zip(
            *((s.value, s.low, s.high) for s in scores[: summary.budget + 1]), strict=True
        )
        return Series(name, range(len(value)), value, low, high)

    lines = [
        line(name, evidence.curves[kind])
        for kind, name in CONTENDERS.items()
        if kind in evidence.curves
    ]
    ceiling = Series(
        "All answers", [0, summary.budget], [evidence.all_answers.value] * 2, dashed=True
    )
    return charts.line_chart(
        [*lines, ceiling],
        x_label="Questions asked",
        y_label=_AXES[evidence.metric],
        y_format=charts.percent if evidence.metric == "accuracy" else charts.plain,
        mark=(evidence.recommended_budget, "recommended"),
        width=900,
        height=360,
    )


def _calibration_chart(summary: TrainingSummary) -> Markup:
    points = sorted(summary.evidence.calibration, key=lambda point: point.stated)
    x_label, y_label = summary.questionnaire.outcome_kind.calibration_axes
    bounds = [proportion(point.observed, point.rows) for point in points]
    observed = Series(
        "Observed",
        [point.stated for point in points],
        [point.observed for point in points],
        [bound.low for bound in bounds],
        [bound.high for bound in bounds],
    )
    start = int(min(observed.x, default=0) * 10) / 10
    return charts.line_chart(
        [observed, Series("Perfect", [start, 1], [start, 1], dashed=True)],
        x_label=x_label,
        y_label=y_label,
        x_format=charts.percent,
        y_format=charts.percent,
        width=480,
        height=320,
    )
