"""Which columns of small whole numbers are rating scales, and which are counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from askfew.surveys.spelling import as_words, fold
from askfew.surveys.tables.headers import Heading
from askfew.surveys.tables.missing_codes import is_usual_code
from askfew.surveys.tables.sheet import SheetField

SHORT_SCALE = 7
_LOWEST, _HIGHEST = -5, 10
_RARE = 0.02
_HOW_MANY = re.compile(
    r"how (many|old)|(number|no\.?|#) of|^(n|num|nb|total) |\b(count|total|sum)$"
    r"|anzahl|wie ?viele|combien|nombre d|cu[aá]nt[oa]s|n[uú]mero de"
)
_RATING = re.compile(
    r"\b(rate|rating|stars|scale|likert|nps|satisf\w+|agree\w*|recommend|quality|severity|level"
    r"|group|band|category|class|code|type|how (often|likely|well|happy|easy|important))\b"
)
_COUNTED = re.compile(
    r"\b(age|child(ren)?|kids|people|persons|(bed|bath)?rooms|bed(room)?|bath(room)?"
    r"|(household|family|team|party) size"
    r"|(year|month|week|day|hour|minute|time|car|pet|visit|sibling|dependent)s|quantity|qty)\b"
)
_PLURAL = re.compile(r"(?<!specie)(?<!diabete)(?<=\w\w[^sui])s( (per|a|last|in) .*)?$")
_STATED = re.compile(r"(?<![\w.-])([01])\b(?: ?- ?| to |\W[^\d]{1,40}\b)([3-9]|10)\b(?![.,]\d)")


@dataclass(frozen=True)
class _Item:
    """rows: how many people gave each value, in rising order, less any codes such as 99."""

    field: SheetField
    rows: dict[int, int]
    has_codes: bool

    @property
    def span(self) -> range:
        return range(min(self.rows), max(self.rows) + 1)

    def share(self, value: int) -> float:
        return self.rows.get(value, 0) / sum(self.rows.values())

    def fits(self, scale: range) -> bool:
        """Whether the ends of the scale that nobody chose lie beyond answers that few did."""
        ends = (self.span[0], scale[0]), (self.span[-1], scale[-1])
        return all(own in scale and (own == end or self.share(own) < 0.15) for own, end in ends)


def find_scales(numeric: Mapping[int, SheetField]) -> dict[SheetField, range]:
    """The points of each scale, among fields of numbers that are keyed by their place."""
    items = {place: item for place, field in numeric.items() if (item := _item(field))}
    scales = {}
    for stem, battery in _batteries(items):
        spans = Counter(item.span for item in battery if len(item.span) > 2)
        shared = [span for span, count in spans.items() if count >= (2 if stem else 3)]
        shared = sorted(filter(_is_scale, shared), key=len, reverse=True)
        for item in battery:
            # 0 and 1 are no and yes, unless the name ties them to a scale, as "phq9" does.
            fitting = filter(item.fits, shared if len(item.span) > 2 or len(stem) > 1 else [])
            own = item.span if spans[item.span] > 2 and item.span in shared else None
            if scale := _stated(item) or own or next(fitting, None) or _alone(item):
                scales[item.field] = scale
    return scales


def is_count(heading: Heading) -> bool:
    """Whether the name says so. A sentence may mention children without counting them."""
    words = _words(heading)
    counted = len(words.split()) <= 4 and _COUNTED.search(words) and not _RATING.search(words)
    return bool(counted or _HOW_MANY.search(words))


def _words(heading: Heading) -> str:
    return fold(as_words(heading.text or heading.name)).rstrip("?:")


def _item(field: SheetField) -> _Item | None:
    if len(field.cells.distinct) > 50 or is_count(field.heading):
        return None
    values = field.numbers.values
    known = ~np.isnan(values)
    if (values[known] % 1).any():
        return None
    rows: Counter[int] = Counter()
    for value, count in zip(values[known], field.cells.counts[known].tolist(), strict=True):
        rows[int(value)] += count
    codes = {v for v in rows if not _LOWEST <= v <= _HIGHEST and is_usual_code(v)}
    high = rows.keys() - codes - set(range(_LOWEST, 7))
    if high <= {7, 8, 9} and not rows.keys() & {min(high, default=0) - n for n in (1, 2)}:
        codes |= high  # Well past the end of a short scale, they are "refused" and "don't know".
    points = {value: rows[value] for value in sorted(rows.keys() - codes)}
    if len(points) < 2 or min(points) < _LOWEST or max(points) > _HIGHEST:
        return None
    return _Item(field, points, any(code > 0 for code in codes))


def _batteries(items: Mapping[int, _Item]) -> Iterator[tuple[str, list[_Item]]]:
    """Items that share a grid or a numbered name, with that stem, or else stand side by side."""
    stems = {}
    for place, item in items.items():
        heading = item.field.heading
        numbered = re.match(r"(\D{1,20}?)[ _.-]?\d", heading.name)
        stems[place] = heading.parent or (numbered[1] if numbered else "")
    batteries: defaultdict[tuple[str, int], list[_Item]] = defaultdict(list)
    start = 0
    for place, item in items.items():
        start = start if place - 1 in items else place
        batteries[stems[place], 0 if stems[place] else start].append(item)
    return ((stem, battery) for (stem, _), battery in batteries.items())


def _is_scale(span: range) -> bool:
    return span[0] in (0, 1, -span[-1])


def _stated(item: _Item) -> range | None:
    """The scale that the header gives, as in "Pain (0-10)" or "1 = poor, 5 = good"."""
    ends = _STATED.search(_words(item.field.heading))
    scale = range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)
    return scale if all(value in scale for value in item.rows) else None


def _alone(item: _Item) -> range | None:
    """A scale has an end that people use, where a count tails off."""
    words, low, high = _words(item.field.heading), item.span[0], item.span[-1]
    from_zero = high == _HIGHEST and low > 1  # Better a spare button than a missing one.
    scale = range(min(low, 0 if from_zero else 1), high + 1)
    if len(item.rows) < 3 or not _is_scale(scale):
        return None
    if _RATING.search(words) and len(item.rows) > len(scale) / 2:
        return scale
    tails_off = item.share(high) < _RARE and item.share(high - 1) < 0.1
    usual = high == _HIGHEST or (len(scale) <= SHORT_SCALE and not tails_off)
    filled = len(item.rows) > 0.6 * len(scale) and item.fits(scale)
    plural = len(words.split()) <= 4 and _PLURAL.search(words)
    return scale if usual and filled and not (plural or item.has_codes) else None
