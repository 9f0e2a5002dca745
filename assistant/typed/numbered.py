"""Options picked by a number: their own, one in their range, or their place in the list."""

import math
import re

from askfew.assistant.typed.numerals import NUMBER, numbers_in
from askfew.assistant.typed.options import Menu, Span
from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Unclear, reading_of
from askfew.assistant.typed.sentence import Reader, Tokens
from askfew.assistant.typed.units import unit_named

_POSITION = re.compile(
    r"(?:(?:option|number|choice|nr|#) (\d{1,4})|(\d{1,4})(?:st|nd|rd|th)|last)"
    r"(?: 1| option| choice)?"
)
# Filler that makes a number an amount and not a place, as in "3 times" and "I have 2".
_OF_AMOUNTS = {"times", "have", "has", "had", "got", "about", "around", "roughly", "ish", "total"}


def by_number(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """An option's own number wins over a place."""
    numbers, shape = numbers_in(reader.content(tokens), reader.words.language)
    units = [token for token in shape if token != NUMBER]
    if len(numbers) != 1 or len(units) > 1 or reader.negates(tokens):
        return None
    number = numbers[0][0]
    holders = {
        value: span
        for value, span in menu.spans.items()
        if span.low <= number <= span.high and all(_measures(u, span, reader) for u in units)
    }
    # The "one" of "that one" is no place.
    pronoun = tokens[-2:] in (("that", "1"), ("this", "1"), ("the", "1"))
    placed = None if units or pronoun or _OF_AMOUNTS.intersection(tokens) else menu.at(number)
    exact = [value for value, span in holders.items() if span.low == span.high]
    if len(exact) == 1 and (len(menu.spans) > 1 or placed in (None, exact[0])):
        return Accepted(exact[0])
    if placed is not None:
        return _place_or_range(placed, number, holders, menu)
    if not holders:
        return None
    # A bare 9 among days and weeks may be either.
    mixed = len({unit_named(t) for span in menu.spans.values() for t in span.rest} - {None}) > 1
    value, span = next(iter(holders.items()))
    # Under 25,000, both 30 and 30.000 may mean thirty thousand.
    thousands = 0 < 100 * number < span.high < math.inf
    thousands |= not all(span.low <= other <= span.high for other in numbers[0] if other > number)
    sure = len(holders) == 1 and (bool(units) or not mixed) and not thousands
    return reading_of(value, sure=sure)


def by_position(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """Read "option 2", "the second one" and "the last"."""
    content = reader.content(tokens)
    match = _POSITION.fullmatch(" ".join(content))
    if not match or any(content[0] in label for label in menu.labels.values()):
        return None
    value = menu.at(float(match[1] or match[2] or len(menu.values)))
    return Unclear() if value is None else Accepted(value)


def _place_or_range(placed: str, number: float, holders: dict[str, Span], menu: Menu) -> Reading:
    """Settle a small number, which is a place in the list and may be an amount too."""
    if placed in holders:
        return Accepted(placed)
    bare = sum(not span.rest for span in menu.spans.values()) > 1
    if not holders:
        # Among 2, 4 and 8, a 3 is as likely to be a number that is not offered.
        return reading_of(placed, sure=not bare)
    value, span = next(iter(holders.items()))
    if span.high == math.inf:
        return reading_of(value, sure=bare and number == span.low)  # 0, 1, 2, "3 or more"
    # The wider the range, the less likely that so small an amount is meant.
    return reading_of(placed, sure=span.high >= 100) if span.high > 12 else Proposed(value)


def _measures(name: str, span: Span, reader: Reader) -> bool:
    """Whether a typed unit is the label's or, if that has none, the question's."""
    units = {unit_named(token) for token in reader.content(span.rest)} - {None}
    fitting = units or {unit_named(token) for token in reader.asked} - {None}
    return (name in span.rest and span.low == span.high) or unit_named(name) in fitting
