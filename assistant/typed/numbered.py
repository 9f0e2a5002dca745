"""Options picked by a number: their own, one in their range, or their place in the list."""

import math
import re
from collections.abc import Sequence

from askfew.assistant.typed.numerals import NUMBER, TIMES, has_ordinal, numbers_in
from askfew.assistant.typed.options import NumberRange, OptionSet, option_set
from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Unclear, reading_of
from askfew.assistant.typed.sentence import Reader, Tokens
from askfew.surveys.question import Option
from askfew.surveys.units import unit_named

_POSITION = re.compile(
    r"(?:(?:option|choice) (\d{1,4})|(\d{1,4})(?:st|nd|rd|th)(?= )|last)(?: 1| option| choice)?"
)
_NUMBER_SIGNS = ("number", "nr", "#")
# Words that make a number an amount and not a place, as in "3 times" and "I have 2".
_OF_AMOUNTS = {"times", "have", "has", "had", "got", "about", "around", "roughly", "ish", "total"}
_OF_AMOUNTS |= TIMES.keys()


def by_number(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """An option's own number wins over a place."""
    numbers, shape = numbers_in(reader.content(tokens), reader.words.language)
    units = [token for token in shape if token not in (NUMBER, *_NUMBER_SIGNS)]
    if len(numbers) != 1 or len(units) > 1 or reader.negates(tokens):
        return None
    number, ordinal = numbers[0][0], has_ordinal(tokens)
    # The "one" of "that one" is no place.
    pronoun = tokens[-2:] in (("that", "1"), ("this", "1"), ("the", "1"))
    placed = None if units or pronoun or _OF_AMOUNTS.intersection(tokens) else options.at(number)
    holders = {
        value: bounds
        for value, bounds in options.ranges.items()
        if bounds.low <= number <= bounds.high
        and all(_measures(unit, bounds, reader) for unit in units)
        and (not ordinal or bounds.ranked or bounds.low == bounds.high)
        and (not bounds.ranked or TIMES.keys().isdisjoint(tokens))
    }
    exact = [value for value, bounds in holders.items() if bounds.low == bounds.high]
    if len(exact) == 1:
        return reading_of(exact[0], sure=_outweighs(exact[0], placed, ordinal, options))
    if placed is not None and ordinal and not holders:
        return _pointed_at(placed, number, options, plainly=tokens == ("the", "1st"))
    if placed is not None:
        return _place_or_range(placed, number, holders, options)
    if not holders:
        return None
    value, bounds = next(iter(holders.items()))
    # Under 25,000, both 30 and 30.000 may mean thirty thousand.
    thousands = 0 < 100 * number < bounds.high < math.inf
    thousands |= not all(
        bounds.low <= other <= bounds.high for other in numbers[0] if other > number
    )
    sure = len(holders) == 1 and (bool(units) or not _mixes_units(options)) and not thousands
    return reading_of(value, sure=sure)


def by_position(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """Read "option 2", "the second one" and "the last"."""
    content = reader.content(tokens)
    match = _POSITION.fullmatch(" ".join(content))
    if not match or any(content[0] in label for label in options.labels.values() if not match[2]):
        return None
    place = float(match[1] or match[2] or len(options.values))
    if (value := options.at(place)) is None:
        return Unclear()
    return (
        _pointed_at(value, place, options, plainly=True) if any(match.groups()) else Accepted(value)
    )


def is_place(tokens: Tokens, reader: Reader) -> bool:
    """Whether the text has the form of a place in a list: "2", "second", "option 2"."""
    content = reader.content(tokens)
    shape = [t for t in numbers_in(content, reader.words.language)[1] if t not in _NUMBER_SIGNS]
    return shape == [NUMBER] or bool(_POSITION.fullmatch(" ".join(content)))


def as_list(titles: Sequence[str]) -> list[str]:
    """Options as lines of text. They are numbered unless a place is another option's own number."""
    options = option_set(tuple(Option(f"#{n}", title) for n, title in enumerate(titles)), "en")
    clash = any(
        bounds.low == bounds.high and options.at(float(bounds.low)) not in (None, value)
        for value, bounds in options.ranges.items()
    )
    return [f"- {title}" if clash else f"{n}. {title}" for n, title in enumerate(titles, 1)]


def _outweighs(own: str, placed: str | None, ordinal: bool, options: OptionSet) -> bool:
    """Whether an option's own number is surely meant, and not the option in that place."""
    bounds = options.ranges[own]
    if placed in (None, own):
        return True
    if ordinal:
        return bounds.ranked and placed in options.ranges
    # The options must form one scale, which "None, 1 car, 2 cars" and "Once, Twice" do not.
    scale = {options.values[0], placed} <= options.ranges.keys() and not _mixes_units(options)
    return scale and f"{bounds.low:g}" in options.labels[own]


def _pointed_at(placed: str, place: float, options: OptionSet, *, plainly: bool) -> Reading:
    """Settle "second" or "option 2", where no option need have that number."""
    bounds = options.ranges.get(placed)
    if bounds and bounds.low <= place <= bounds.high:
        return Accepted(placed)
    ranks = [other for other in options.ranges.values() if other.ranked]
    owned = any(other.low == other.high == place for other in options.ranges.values())
    doubt = _invites_numbers(placed, options) and (bool(ranks) or owned or not plainly)
    return reading_of(placed, sure=not doubt)


def _place_or_range(
    placed: str, number: float, holders: dict[str, NumberRange], options: OptionSet
) -> Reading:
    """Settle a small number, which is a place in the list and may be an amount too."""
    if placed in holders:
        return Accepted(placed)
    bare = sum(not bounds.rest for bounds in options.ranges.values()) > 1
    if not holders:
        return reading_of(placed, sure=not bare and not _invites_numbers(placed, options))
    value, bounds = next(iter(holders.items()))
    if bounds.high == math.inf:
        return reading_of(value, sure=bare and number == bounds.low)  # 0, 1, 2, "3 or more"
    # The wider the range, the less likely that so small an amount is meant.
    return reading_of(placed, sure=bounds.high >= 100) if bounds.high > 12 else Proposed(value)


def _invites_numbers(placed: str, options: OptionSet) -> bool:
    """Among Grade 5 to Grade 9, a 4 is as likely to be a grade that is not offered."""
    small = [value for value, bounds in options.ranges.items() if bounds.is_small]
    return placed in small or len(small) > 1


def _mixes_units(options: OptionSet) -> bool:
    """A bare 9 among days and weeks may be either."""
    return (
        len({unit_named(t) for bounds in options.ranges.values() for t in bounds.rest} - {None}) > 1
    )


def _measures(name: str, bounds: NumberRange, reader: Reader) -> bool:
    """Whether a typed unit is the label's or, if that has none, the question's."""
    units = {unit_named(token) for token in reader.content(bounds.rest)} - {None}
    fitting = units or {unit_named(token) for token in reader.asked} - {None}
    return (name in bounds.rest and bounds.low == bounds.high) or unit_named(name) in fitting
