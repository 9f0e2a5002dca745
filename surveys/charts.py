"""Line charts as inline SVG. They need no script, and follow light and dark mode.

Put `STYLE` in the page's style sheet once. All text is escaped.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from askfew.surveys.units import in_digits

STYLE = Markup("""
.chart { margin: 0; --c0: #3b5bdb; --c1: #d9600b; --c2: #0b8a68; --c3: #737b89; --c4: #a23ab5;
  --c5: #c92a4e; }
@media (prefers-color-scheme: dark) {
  .chart { --c0: #849cff; --c1: #ffa552; --c2: #43cfa4; --c3: #9aa3b2; --c4: #db8ceb;
    --c5: #ff8599; }
}
.chart svg { display: block; width: 100%; height: auto; overflow: visible; }
.chart text { fill: currentColor; font-size: 12px; font-variant-numeric: tabular-nums; }
.chart .tick { opacity: .7; }
.chart .grid { stroke: currentColor; opacity: .12; }
.chart .trace { fill: none; stroke: var(--c); stroke-width: 2.25; stroke-linejoin: round; }
.chart .dashed .trace, .chart .mark { stroke-dasharray: 5 4; stroke-width: 1.5; }
.chart .mark { stroke: currentColor; opacity: .4; }
.chart .band { fill: var(--c); opacity: .13; }
.chart .solid { fill: var(--c); }
.chart .legend { display: flex; flex-wrap: wrap; gap: .2em 1.3em; margin-bottom: .6em;
  font-size: .85em; }
.chart .legend i { display: inline-block; width: 1.3em; margin-right: .45em;
  vertical-align: middle; border-top: 3px solid var(--c); }
.chart .legend .dashed i { border-top: 2px dashed var(--c); }
""") + Markup("".join(f".chart .c{n} {{ --c: var(--c{n}); }}\n" for n in range(6)))

TickFormat = Callable[[float], str]


def plain(value: float) -> str:
    """A number with as few digits as tell it apart: 12,000 or 0.25."""
    return in_digits(value) if abs(value) >= 1000 else f"{value:z.4g}"


def percent(value: float) -> str:
    return f"{value * 100:z.3g}%"


@dataclass(frozen=True)
class Series:
    """A line through (x, y), with a band from `low` to `high` if given. NaN points are omitted."""

    name: str
    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] | None = None
    high: Sequence[float] | None = None
    dashed: bool = False

    def points(self) -> list[tuple[float, float, float, float]]:
        low = self.y if self.low is None else self.low
        high = self.y if self.high is None else self.high
        points = zip(self.x, self.y, low, high, strict=True)
        return [point for point in points if all(map(math.isfinite, point))]


@dataclass(frozen=True)
class _Axis:
    ticks: list[float]
    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: Sequence[float], start: float, end: float) -> "_Axis":
        low, high = min(values, default=0.0), max(values, default=1.0)
        if math.isclose(low, high):
            high = low + (abs(low) or 1)
        power = 10.0 ** math.floor(math.log10((high - low) / 6))
        step = next(power * m for m in (1, 2, 5, 10, 20) if (high - low) / (power * m) <= 7)
        if all(value == int(value) for value in values) and high - low > 1:
            step = max(step, 1)
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        return cls([n * step for n in range(first, last + 1)], low, high, start, end)

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)


def line_chart(
    series: Sequence[Series],
    *,
    x_label: str,
    y_label: str,
    x_format: TickFormat = plain,
    y_format: TickFormat = plain,
    x_range: tuple[float, float] | None = None,
    y_range: tuple[float, float] | None = None,
    mark: tuple[float, str] | None = None,
    width: int = 720,
    height: int = 320,
) -> Markup:
    """Lines with their bands and a legend. `mark` is a labelled vertical line at some x."""
    points = [point for line in series for point in line.points()]
    x = _Axis.over(x_range or [point[0] for point in points], 60, width - 14)
    y = _Axis.over(y_range or [v for point in points for v in point[1:]], height - 44, 28)
    parts = [_element("text", y_label, x=0, y=11, class_="tick")]
    for tick in y.ticks:
        parts.append(_element("line", x1=x.start, x2=x.end, y1=y(tick), y2=y(tick), class_="grid"))
        parts.append(_label(y_format(tick), x.start - 8, y(tick) + 4, "end"))
    parts += [_label(x_format(tick), x(tick), height - 25, "middle") for tick in x.ticks]
    parts.append(_label(x_label, (x.start + x.end) / 2, height - 4, "middle"))
    if mark:
        at = x(mark[0])
        parts.append(_element("line", x1=at, x2=at, y1=y.start, y2=y.end, class_="mark"))
        parts.append(_label(mark[1], at, y.end - 7, "end" if at > width * 0.85 else "middle"))
    styles = [f"c{n % 6}{' dashed' * line.dashed}" for n, line in enumerate(series)]
    styled = list(zip(series, styles, strict=True))
    parts += [
        _element("g", _trace(line, x, y, y_format), class_=style) for line, style in styled[::-1]
    ]
    keys = [_element("span", Markup("<i></i>") + line.name, class_=style) for line, style in styled]
    legend = _element("div", Markup().join(keys), class_="legend") if len(keys) > 1 else Markup()
    box, label = f"0 0 {width} {height}", f"{y_label} against {x_label}"
    svg = _element("svg", Markup().join(parts), viewBox=box, role="img", aria_label=label)
    return _element("figure", legend + svg, class_="chart")


def _trace(line: Series, x: _Axis, y: _Axis, y_format: TickFormat) -> Markup:
    points = line.points()
    outline = [(p[0], p[2]) for p in points] + [(p[0], p[3]) for p in reversed(points)]

    def path(corners: Sequence[Sequence[float]]) -> str:
        return " ".join(f"{x(corner[0])},{y(corner[1])}" for corner in corners)

    parts = (
        [_element("polygon", points=path(outline), class_="band")] if line.low is not None else []
    )
    parts.append(_element("polyline", points=path(points), class_="trace"))
    if len(points) <= 25 and not line.dashed:
        for at, value, *_ in points:
            tip = _element("title", f"{line.name}: {y_format(value)}")
            parts.append(_element("circle", tip, cx=x(at), cy=y(value), r=3.5, class_="solid"))
    return Markup().join(parts)


def _label(text: str, x: float, y: float, anchor: str) -> Markup:
    return _element("text", text, x=round(x, 1), y=round(y, 1), text_anchor=anchor, class_="tick")


def _element(tag: str, content: str = "", **attributes: object) -> Markup:
    written = Markup().join(
        Markup(' {}="{}"').format(name.rstrip("_").replace("_", "-"), value)
        for name, value in attributes.items()
    )
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, content)
