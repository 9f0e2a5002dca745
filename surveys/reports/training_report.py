"""report.html: the evidence for a questionnaire, in one file that needs nothing else."""

from collections.abc import Sequence

from markupsafe import Markup

from askfew.policies.questionnaire.model.metrics import Score, proportion
from askfew.surveys import charts
from askfew.surveys.charts import Series
from askfew.surveys.reports.page import render_page
from askfew.surveys.reports.summary import CONTENDERS, TrainingSummary

_AXES = {"accuracy": "Accuracy", "AUC": "AUC", "RMSE": "RMSE (lower is better)"}


def render_report(summary: TrainingSummary) -> str:
    return render_page(
        "training.html",
        summary=summary,
        evidence=summary.evidence,
        questionnaire=summary.questionnaire,
        design=summary.questionnaire.policy.design,
        score_chart=_score_chart(summary),
        calibration_chart=_calibration_chart(summary),
        contenders=CONTENDERS,
    )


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
