"""The console's charts, and how it writes numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from askfew.app.console.history import Counts, History, quantile
from askfew.surveys import charts
from askfew.surveys.charts import Series

WIDTH, HEIGHT = 310, 185
UNKNOWN = "\N{EN DASH}"
Z = 1.96


def count(value: float) -> str:
    return f"{value:,.0f}"


def percent(value: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if value is None:
        return UNKNOWN
    return "<1%" if 0 < value < 0.01 else ">99%" if 0.99 < value < 1 else f"{value:.0%}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return UNKNOWN
    if seconds < 0.001:
        return "<1 ms"
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2g} s"


def ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if (whole := int(seconds // length)) > 0:
            return f"{whole} {unit}{'s' * (whole > 1)} ago"
    return "just now"


def wilson(successes: Any, trials: Any) -> tuple[Any, Any]:
    """The 95% interval of a share, for numbers or for arrays."""
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * np.sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return centre - margin, centre + margin


def counts_chart(history: History, lines: Mapping[str, Counts], noun: str) -> Markup | None:
    if not any(counts.any() for counts in lines.values()):
        return None
    shown = _shown(sum(lines.values(), np.zeros(history.length)))
    series = [_series(history, shown, name, counts) for name, counts in lines.items()]
    top = max(max(line.y) for line in series)
    return _chart(history, series, f"{noun} per {history.span.per}", (0, max(top, 2)))


def ratings_chart(history: History, *skill: str) -> Markup | None:
    satisfied, rated = history.good_ratings(*skill), history.ratings(*skill)
    if not rated.any():
        return None
    shown, trials = _shown(rated), np.where(rated > 0, rated, np.nan)
    low, high = wilson(satisfied, trials)
    line = _series(history, shown, "Good ratings", satisfied / trials, low, high)
    bottom = np.floor(np.nanmin(low[shown]) * 10) / 10
    label = "Good ratings, with a 95% interval"
    return _chart(history, [line], label, (max(bottom, 0), 1), charts.percent)


def latency_chart(history: History, *tally: str) -> Markup | None:
    durations = history.durations(*tally)
    if not durations.any():
        return None
    shown, series = _shown(durations.sum(axis=1)), []
    for name, level in (("Median", 0.5), ("95th percentile", 0.95)):
        seconds = np.array([quantile(buckets, level) for buckets in durations], dtype=float)
        series.append(_series(history, shown, name, 1000 * seconds))
    return _chart(history, series, "Milliseconds", (0, float(np.nanmax(series[-1].y))))


def sparkline(counts: Counts) -> Markup:
    shown = counts[_shown(counts)] if counts.any() else counts
    across, down = np.linspace(1, 79, len(shown)), 21 - 20 * shown / max(shown.max(), 1)
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(across, down, strict=True))
    return Markup(
        '<svg class="spark" viewBox="0 0 80 22" aria-hidden="true"><polyline points="{}"/></svg>'
    ).format(points)


def _shown(activity: Counts) -> slice:
    """From the first activity. The running period would look like a slump, so where there is
    enough else to show, it is left out."""
    first = int(np.flatnonzero(activity)[0])
    if np.count_nonzero(activity[:-1]) >= 2:
        return slice(first, -1)
    return slice(min(first, len(activity) - 3), None)


def _series(history: History, shown: slice, name: str, *values: Counts) -> Series:
    span = history.span
    x = np.arange(1 - history.length, 1) * span.period / span.unit_seconds
    return Series(name, *(column[shown].tolist() for column in (x, *values)))


def _chart(
    history: History,
    series: Sequence[Series],
    label: str,
    y_range: tuple[float, float],
    y_format: charts.TickFormat = charts.plain,
) -> Markup:
    return charts.line_chart(
        series,
        x_label=f"{history.span.unit} ago",
        y_label=label,
        x_format=lambda x: f"{-x:g}" if x else "now",
        y_format=y_format,
        x_range=(series[0].x[0], series[0].x[-1]),
        y_range=y_range,
        width=WIDTH,
        height=HEIGHT,
    )
