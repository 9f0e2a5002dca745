"""report.html after training: the evidence for a questionnaire, with its charts."""

from functools import partial

from markupsafe import Markup

from askfew.policies.questionnaire.model.metrics import proportion
from askfew.surveys import charts
from askfew.surveys.charts import Series
from askfew.surveys.reports.figures import Figure, FigureTable, metric_name, score_figure
from askfew.surveys.reports.outcome_findings import OutcomeFindings
from askfew.surveys.reports.page import render_page
from askfew.surveys.reports.summary import CONTENDERS, TrainingSummary


def render_report(summary: TrainingSummary) -> str:
    evidence = summary.evidence
    return render_page(
        "training.html",
        summary=summary,
        said=summary.conclusions,
        evidence=evidence,
        questionnaire=summary.questionnaire,
        figure=partial(score_figure, evidence),
        score_chart=partial(_score_chart, summary),
        curves=_curves(summary),
        calibration_chart=_calibration_chart,
    )


def _curves(summary: TrainingSummary) -> FigureTable:
    evidence, curves = summary.evidence, summary.evidence.curves
    rows = [
        [Figure(str(paid)), *(score_figure(evidence, curve[paid]) for curve in curves.values())]
        for paid in range(summary.conclusions.budget + 1)
    ]
    return FigureTable(
        "The chart's figures", ["Questions", *map(CONTENDERS.__getitem__, curves)], rows
    )


def _score_chart(summary: TrainingSummary, width: int, height: int) -> Markup:
    evidence, said = summary.evidence, summary.conclusions
    lines = []
    for kind, curve in evidence.curves.items():
        if kind == "bayes" and curve == evidence.curves["adaptive"]:
            continue
        value, low, high = zip(
            *((s.value, s.low, s.high) for s in curve[: said.budget + 1]), strict=True
        )
        band = (low, high) if kind == evidence.winner else (None, None)
        lines.append(Series(CONTENDERS[kind], range(len(value)), value, *band))
    everything = [evidence.all_answers.value] * 2
    return charts.line_chart(
        [*lines, Series("All answers", [0, said.budget], everything, dashed=True)],
        x_label="Questions asked",
        y_label=metric_name(evidence.metric) + " (lower is better)" * (evidence.metric == "RMSE"),
        y_format=charts.plain if evidence.metric in ("AUC", "RMSE") else charts.percent,
        mark=(evidence.recommended_budget, "recommended") if said.reliable else None,
        width=width,
        height=height,
    )


def _calibration_chart(outcome: OutcomeFindings) -> Markup:
    points = sorted(outcome.evidence.calibration, key=lambda point: point.stated)
    bounds = [proportion(point.observed, point.rows) for point in points]
    stated = [point.stated for point in points]
    observed = Series(
        "Observed",
        stated,
        [bound.value for bound in bounds],
        [bound.low for bound in bounds],
        [bound.high for bound in bounds],
    )
    ends = [max(stated[0] - 0.02, 0), min(stated[-1] + 0.02, 1)]
    return charts.line_chart(
        [observed, Series("Perfect", ends, ends, dashed=True)],
        x_label=outcome.calibration.headings[0],
        y_label=outcome.calibration.headings[1],
        x_format=charts.percent,
        y_format=charts.percent,
        width=380,
        height=290,
    )
