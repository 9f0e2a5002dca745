"""The units in which people give everyday measures."""

import re
from dataclasses import dataclass

CURRENCY_SIGNS = ("$", "£", "€", "¥")
"""The units that stand before their number."""


@dataclass(frozen=True, slots=True)
class Unit:
    dimension: str
    size: float
    zero: float = 0.0
    """What it reads at the zero of its dimension's scale."""
    part: str | None = None
    """The unit of a bare number that follows it, as in "5 ft 10"."""

    def convert(self, amount: float, to: "Unit") -> float:
        if self == to:
            return amount
        return float(f"{(amount - self.zero) * self.size / to.size + to.zero:.6g}")


_PLAIN_PLURAL = re.compile(r"^([A-Za-z][a-z]{2,}(?:[^aeiosu]|[^hiosxz]e))s$")
_DAY = 86_400
_NAMES = {
    Unit("length", 0.001): "mm millimetre millimeter",
    Unit("length", 0.01): "cm centimetre centimeter",
    Unit("length", 1, part="cm"): "m metre meter",
    Unit("length", 1000): "km kilometre kilometer",
    Unit("length", 0.0254): "inch inches in",
    Unit("length", 0.3048, part="inch"): "ft foot feet",
    Unit("length", 0.9144): "yd yard",
    Unit("length", 1609.344): "mi mile",
    Unit("mass", 1e-6): "mg milligram",
    Unit("mass", 0.001): "g gram gramme",
    Unit("mass", 1): "kg kilo kilogram",
    Unit("mass", 0.028349523125): "oz ounce",
    Unit("mass", 0.45359237, part="oz"): "lb pound",
    Unit("mass", 6.35029318, part="lb"): "st stone",
    Unit("time", 1): "sec second s",
    Unit("time", 60, part="sec"): "min minute m",
    Unit("time", 3600, part="min"): "h hr hour",
    Unit("time", _DAY): "d day",
    Unit("time", 7 * _DAY): "wk week",
    Unit("time", 365.25 / 12 * _DAY): "mo month",
    Unit("time", 365.25 * _DAY): "y yr yo year",
    Unit("volume", 0.001): "ml millilitre milliliter",
    Unit("volume", 1): "l litre liter",
    Unit("data", 0.001): "mb megabyte",
    Unit("data", 1): "gb gig gigabyte",
    Unit("data", 1000): "tb terabyte",
    Unit("temperature", 1): "c celsius centigrade",
    Unit("temperature", 5 / 9, zero=32): "f fahrenheit",
    Unit("share", 1): "% percent percentage pct",
    Unit("dollars", 1): "$ usd dollar buck",
    Unit("euros", 1): "€ eur euro",
    Unit("sterling", 1): "£ gbp pound quid",
}
_UNITS: dict[str, list[Unit]] = {}
for _unit, _names in _NAMES.items():
    for _name in _names.split():
        _UNITS.setdefault(_name, []).append(_unit)


def singular(name: str) -> str | None:
    """A known unit's name as it stands after the number one."""
    if not unit_named(name.lower()):
        return None
    irregular = {"feet": "foot", "inches": "inch"}.get(name.lower())
    return irregular or (name if name.lower() in _UNITS else name[:-1])


def in_digits(number: float, decimals: int = 0) -> str:
    """Rounded, and with thousands separators only from five digits on: 1875 may be a year."""
    rounded = round(number, decimals)
    return f"{rounded:z{',' * (abs(rounded) >= 10_000)}.{max(decimals, 0)}f}"


def with_unit(number: str, unit: str) -> str:
    """A written number with its unit: $5, 5%, 5 hours or 1 hour."""
    if unit in CURRENCY_SIGNS:
        return unit + number
    if number in ("1", "-1"):
        first, space, rest = unit.partition(" ")
        # Of a word that is no known unit, only a plain plural such as "visits" is safe to shorten.
        unit = (singular(first) or _PLAIN_PLURAL.sub(r"\1", first)) + space + rest
    return number + unit if unit == "%" else f"{number} {unit}".strip()


def unit_named(name: str, like: Unit | None = None) -> Unit | None:
    """The unit of this name. Where a name has two meanings, the one that converts to `like`."""
    units = _UNITS.get(name) or _UNITS.get(name.removesuffix("s") if len(name) > 2 else "", [])
    fitting = [unit for unit in units if like and unit.dimension == like.dimension]
    return next(iter(fitting or units), None)
