"""A question's options, indexed by the ways in which people refer to them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from askfew.assistant.typed.numerals import NUMBER, has_ordinal, numbers_in, values_of
from askfew.assistant.typed.sentence import Phrasebook, Tokens, tokenise, unpaused
from askfew.surveys.question import Option
from askfew.surveys.spelling import fold

K = TypeVar("K")

_BELOW = re.compile(r"(under|below|less than|fewer than|younger than|<) \W*#")
_UP_TO = re.compile(r"(up to|at most|≤|< =) \W*#|#.* (or|and) (less|fewer|under|below|younger)")
_ABOVE = re.compile(r"(over|above|more than|greater than|older than|>) \W*#")
_FROM = re.compile(r"(at least|≥|> =) \W*#|# \+|#.* (or|and) (more|over|above|older|up)")
_BETWEEN = re.compile(r"# (-|to|and|or)? ?\W*#")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


@dataclass(frozen=True, slots=True)
class NumberRange:
    """The numbers that a label such as "8 GB", "18-29" or "Over 60" stands for."""

    low: float
    high: float
    rest: Tokens
    """The label's other words."""
    ranked: bool = False
    """The number is a rank, as in "Grade 5" and "1st floor", and no amount."""

    @property
    def is_small(self) -> bool:
        """Whether a place in a list may be taken for a number of this kind."""
        top = self.low if self.high == math.inf else self.high
        return top < 100 and (self.low <= 12 or self.low == self.high)


class OptionSet:
    def __init__(self, options: tuple[Option, ...], language: str) -> None:
        self.values = [option.value for option in options]
        self.labels = {o.value: unpaused(tokenise(o.label, language)) for o in options}
        # A coded value such as 2 is never shown, so a typed 2 cannot mean it.
        shown = [(o.label, o.value) for o in options]
        hidden = [(o.value, o.value) for o in options if not values_of(o.value, language)]
        self._texts = _unique(hidden) | _unique((fold(text), value) for text, value in hidden)
        self._texts |= _unique((fold(text), value) for text, value in shown) | _unique(shown)
        self.names = _names(hidden, language) | _names(shown, language)
        self.phrasebook = Phrasebook(self.names)
        stems = Counter(_stem(label) for label in self.labels.values())
        ranges = (
            (value, _range_of(label, language, in_series=stems[_stem(label)] > 1))
            for value, label in self.labels.items()
        )
        self.ranges = {value: bounds for value, bounds in ranges if bounds}

    def named(self, text: str) -> str | None:
        """The option that has exactly this name, apart from case and spaces."""
        return self._texts.get(text.strip(), self._texts.get(fold(text)))

    def at(self, position: float) -> str | None:
        inside = position.is_integer() and 1 <= position <= len(self.values)
        return self.values[int(position) - 1] if inside else None


@lru_cache(maxsize=1024)
def option_set(options: tuple[Option, ...], language: str) -> OptionSet:
    return OptionSet(options, language)


def _unique(pairs: Iterable[tuple[K, str]]) -> dict[K, str]:
    """Without the names that two options share."""
    owners: dict[K, set[str]] = {}
    for name, value in pairs:
        owners.setdefault(name, set()).add(value)
    return {name: values.pop() for name, values in owners.items() if name and len(values) == 1}


def _names(pairs: list[tuple[str, str]], language: str) -> dict[Tokens, str]:
    tokenised = [(tokenise(text, language), value) for text, value in pairs]
    return _unique((unpaused(name), value) for name, value in tokenised) | _unique(tokenised)


def _stem(label: Tokens) -> Tokens:
    """What the labels of a series share, such as the "Stage" of "Stage II"."""
    return tuple(token for token in label if token.isalpha() and token not in _ROMAN)


def _range_of(label: Tokens, language: str, *, in_series: bool) -> NumberRange | None:
    if in_series and label and label[-1] in _ROMAN:
        label = (*label[:-1], str(_ROMAN.index(label[-1]) + 1))
    meanings, tokens = numbers_in(label, language)
    numbers = [values[0] for values in meanings]
    rest = tuple(token for token in tokens if token != NUMBER)
    shape = " ".join(tokens).replace(NUMBER, "#")
    ranked = has_ordinal(label) or (in_series and shape[-1:] == "#" and shape[0].isalpha())
    if len(numbers) == 2 and _BETWEEN.search(shape):
        low, high = numbers
        shares_factor = label.count("k") == 1 and low * 1000 < high  # 30-50k
        return NumberRange(low * 1000 if shares_factor else low, high, rest, ranked)
    if len(numbers) != 1:
        return None
    [number] = numbers
    for pattern, low, high in (
        (_UP_TO, -math.inf, number),
        (_FROM, number, math.inf),
        (_BELOW, -math.inf, math.nextafter(number, -math.inf)),
        (_ABOVE, math.nextafter(number, math.inf), math.inf),
    ):
        if pattern.search(shape):
            return NumberRange(low, high, rest, has_ordinal(label))
    return NumberRange(number, number, rest, ranked)
