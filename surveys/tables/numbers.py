"""Numbers as spreadsheets write them: either decimal mark, thousands, currencies and units."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askfew.surveys.spelling import fold, plain_forms
from askfew.surveys.tables.cells import Cells, Mask, take, to_numpy

_MACHINE_GAP = (
    r"|nan|null|nat|<na>|\\n|\?|\.|-99+(\.0)?|#(n/a|nv|null!|div/0!|value!|ref!|num!|name\?)"
)
_GAP_IN_NUMBERS = re.compile(
    rf"{_MACHINE_GAP}|n[./]? ?[ad]\.?|k\. ?a\.|none|nil|-+|\.+|missing|unknown|unsure|not sure|dk"
    r"|(i )?(don'?t|do not) know|no (answer|response|data)|refused|declined|skipped|\(blank\)"
    r"|not (applicable|available|answered)|prefer not to (say|answer)"
    # REDCap's missing data codes, bare or after their label.
    r"|(?P<label>.+ \()?(unk|nask|asku|navu?|msk|ni|inv|np|qs|qi|trc|unc|der|[np]inf)(?(label)\))"
)
_GAP_IN_TEXT = re.compile(_MACHINE_GAP)
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CHF|CAD|AUD|INR|JPY|[SN][EO]K|DKK|PLN|kr\.?|Rs\.?)"
)
_MAGNITUDES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}
_DRESSED = re.compile(
    rf"(?P<minus>-)?\+?(?:(?P<currency>{_CURRENCY}) ?)?(?P<sign>-)?"
    r"(?P<digits>[.,]?[0-9][0-9.,' ]*?)(?P<exponent>[eE][+-]?[0-9]{1,3})?(?P<trailing>-)?"
    rf" ?(?P<unit>{_CURRENCY}|%|°?[^\W\d_]{{1,12}}(?:/[^\W\d_]{{1,5}})?[.²]?)?"
)
_DIGITS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])(\d\d\2)*\d{{3}}(\2\d{{3}})*)([{mark}]\d*)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}
_PLAIN = {m: rf"^-?(\d{{1,30}}([{m}]\d*)?|[{m}]\d+)([eE][+-]?\d\d?)?$" for m in ".,"}
# Below these, a bare number may be on another scale: 0.2 among 15%, or 900 among 28k.
_DOUBTFUL_BARE = {"%": 1, "k": math.inf}
_SAMPLE = 50


class AmbiguousNumber(Exception):
    """Some cells, such as 1.234, are one number with a decimal point and another with a comma."""

    def __init__(self, cells: Mask) -> None:
        self.cells = cells


@dataclass(frozen=True)
class Numbers:
    """A value for each distinct cell: NaN for a gap, and for text that is `unreadable`."""

    values: NDArray[np.float64]
    unreadable: Mask
    unit: str | None


class _ParsedNumber(NamedTuple):
    by_mark: dict[str, float]
    unit: str | None = None


def is_gap(text: str, among_numbers: bool = False) -> bool:
    """Whether a cell stands for no answer. "None" and "N/A" do so only among numbers."""
    return bool((_GAP_IN_NUMBERS if among_numbers else _GAP_IN_TEXT).fullmatch(fold(text)))


def _read(text: str) -> _ParsedNumber:
    """The value of a text under each decimal mark with which it is a number."""
    text = plain_forms(text).removeprefix("'")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    elif "(" in text[:3] and text.endswith(")"):  # An accountant's minus: (20) or $(20).
        text = text[:-1].replace("(", "-", 1)
    text = re.sub(r"(?<=\d)[.,]--?", "", text)  # 12,- is a price without cents.
    if len(text) > 60 or not (parts := _DRESSED.fullmatch(text)):
        return _ParsedNumber({})
    sign = "-" if parts["minus"] or parts["sign"] or parts["trailing"] else ""
    unit, factor = parts["currency"] or parts["unit"], 1.0
    if parts["currency"] and parts["unit"] and not re.fullmatch(_CURRENCY, parts["unit"]):
        if parts["unit"].lower() not in _MAGNITUDES:
            return _ParsedNumber({})
        factor = _MAGNITUDES[parts["unit"].lower()]
    by_mark = {}
    for mark, pattern in _DIGITS.items():
        if digits := pattern.fullmatch(parts["digits"]):
            whole = digits[1].replace(digits[2], "") if digits[2] else digits[1]
            value = float(f"{sign}0{whole}.{(digits[5] or '')[1:]}{parts['exponent'] or ''}")
            if math.isfinite(value * factor):
                by_mark[mark] = value * factor
    return _ParsedNumber(by_mark, unit)


def looks_numeric(text: str) -> bool:
    return bool(_read(text).by_mark)


def decimal_mark_of(texts: Iterable[str]) -> str | None:
    """The one decimal mark that these texts use, if they show it."""
    readings = (_read(text).by_mark for text in texts if "." in text or "," in text)
    marks = {mark for by_mark in readings if len(by_mark) == 1 for mark in by_mark}
    return marks.pop() if len(marks) == 1 else None


def _decimal_mark(cells: Cells, usual: Callable[[], str]) -> str:
    """The mark that the column shows, or else the file's `usual` one. "" if there is no telling."""
    marked = cells.matching("[.,]")
    if not marked.any():
        return "."
    telling = np.flatnonzero(marked & ~cells.matching(r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"))
    if mark := decimal_mark_of(cells.texts_at(telling[:_SAMPLE])):
        return mark
    return usual()


def read_numbers(cells: Cells, name: str, mark: str | None, usual: Callable[[], str]) -> Numbers:
    """Read each distinct cell as a number, with the decimal `mark` if the user gave one."""
    mark = mark or _decimal_mark(cells, usual)
    values = np.full(len(cells.distinct), np.nan)
    plain = cells.matching(_PLAIN[mark] if mark else r"^-?\d{1,30}$")
    digits = take(cells.distinct, np.flatnonzero(plain))
    digits = pc.replace_substring(digits, ",", ".") if mark == "," else digits
    values[plain] = to_numpy(pc.cast(digits, pa.float64()))

    rest = np.flatnonzero(~plain)
    unreadable, ambiguous = np.zeros_like(plain), np.zeros_like(plain)
    units: dict[int, str] = {}
    for place, text in zip(rest.tolist(), cells.texts_at(rest), strict=True):
        by_mark, unit = _read(text)
        if by_mark:
            values[place] = by_mark.get(mark, next(iter(by_mark.values())))
            ambiguous[place] = not mark and len(set(by_mark.values())) > 1
            if unit:
                units[place] = unit
        else:
            unreadable[place] = not is_gap(text, among_numbers=True)
    if ambiguous.any():
        raise AmbiguousNumber(ambiguous)
    unit = _common_unit(units, cells, name, int(cells.counts[~np.isnan(values)].sum()))
    unreadable[[place for place in units if _unit_key(units[place]) != _unit_key(unit)]] = True
    if ceiling := _DOUBTFUL_BARE.get(_unit_key(unit)):
        unreadable |= plain & (values > 0) & (values < ceiling)
    values[unreadable] = np.nan
    return Numbers(values, unreadable, unit)


def _common_unit(units: dict[int, str], cells: Cells, name: str, numbers: int) -> str | None:
    """The column's unit. A rare one, like the "k" of 5k among 5000s, changes the value."""
    rows: Counter[str] = Counter()
    for place, unit in units.items():
        rows[unit] += int(cells.counts[place])
    for unit, count in rows.most_common(1):
        named = re.search(rf"(?<![a-z]){re.escape(_unit_key(unit))}s?(?![a-z])", fold(name))
        if count > numbers / 2 or named or re.fullmatch(_CURRENCY, unit):
            return unit
    return None


def _unit_key(unit: str | None) -> str:
    key = fold(unit or "").rstrip(".")
    return key.removesuffix("s") if len(key) > 2 else key
