"""Answers that pick one option, or several."""

import re
from itertools import groupby

from rapidfuzz.distance import OSA

from askfew.assistant.typed.numerals import values_of
from askfew.assistant.typed.options import Menu
from askfew.assistant.typed.readings import (
    Accepted,
    Proposed,
    Reading,
    Unclear,
    reading_of,
)
from askfew.assistant.typed.replies import read_agreement
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens, unpaused
from askfew.assistant.typed.units import unit_named

MAX_STRAY_WORDS = 2

_POSITION = re.compile(
    r"(?:(?:option|number|choice|nr|no|#) (\d{1,4})|(\d{1,4})(?:st|nd|rd|th)|last)"
    r"(?: 1| option| choice)?"
)


def read_choice(tokens: Tokens, menu: Menu, reader: Reader) -> Reading:
    if (value := menu.names.get(unpaused(tokens))) is not None:
        return Accepted(value)
    for read in (_by_number, _by_position, _by_agreement, _by_mention, _by_part, _by_spelling):
        if (reading := read(tokens, menu, reader)) is not None:
            return reading
    return Unclear()


def read_choices(tokens: Tokens, menu: Menu, reader: Reader) -> Reading:
    """A reading whose value holds the ticked options, in the question's order."""
    nothing = meaning(menu, reader, "none")
    if (value := menu.names.get(unpaused(tokens))) is not None:
        return Accepted((value,))
    if reader.only(tokens, ("none",)):
        return Accepted(tuple(nothing[:1]))
    if reader.only(tokens, ("all",)):
        unticked = nothing + meaning(menu, reader, "unknown") + meaning(menu, reader, "skip")
        every = [value for value in menu.values if value not in unticked]
        return Accepted(tuple(meaning(menu, reader, "all")[:1] or every))
    readings = [read_choice(part, menu, reader) for part in _parts(tokens, menu, reader)]
    ticked = {reading.value for reading in readings if isinstance(reading, Accepted | Proposed)}
    if not ticked or Unclear() in readings or (len(ticked) > 1 and ticked.intersection(nothing)):
        return Unclear()
    sure = all(isinstance(reading, Accepted) for reading in readings)
    return reading_of(tuple(value for value in menu.values if value in ticked), sure=sure)


def meaning(menu: Menu, reader: Reader, name: str) -> list[str]:
    """The options whose labels are phrases of one list of words, such as "Don't know"."""
    return [value for value, label in menu.labels.items() if reader.only(label, (name,))]


def _parts(tokens: Tokens, menu: Menu, reader: Reader) -> list[Tokens]:
    """Cut at commas and joiners outside the options' names, and between names or numbers."""
    parts: list[Tokens] = [()]
    filled = False
    for named, group in groupby(menu.phrasebook.segment(tokens), lambda s: s[0] is not None):
        spans = [span for _, span in group]
        pieces = [(None, s) for s in spans] if named else reader.segment(sum(spans, ()), "joiners")
        for joiner, span in pieces:
            cuts, fills = joiner or span in ((PAUSE,), ("/",)), named or span[0].isdecimal()
            if cuts or (fills and filled):
                parts.append(())
                filled = False
            if not cuts:
                parts[-1] += span
                filled = filled or fills
    return [part for part in parts if reader.content(part) or part in menu.names]


def _by_number(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """A number is an option's own, or inside its range, before it is a position."""
    number, *rest = reader.content(tokens) or ("",)
    values = values_of(number, reader.words.language)
    if not values or len(rest) > 1:
        return None
    unit = unit_named(rest[0]) if rest else None
    spans = menu.spans
    holders = [
        value
        for value, span in spans.items()
        if span.low <= values[0] <= span.high
        and (not rest or rest[0] in span.rest or (unit and _is_unit_of(rest[0], span.rest, reader)))
    ]
    exact = [value for value in holders if spans[value].low == spans[value].high]
    placed = None if rest or "1" in tokens[1:] else menu.at(values[0])
    if len(exact) == 1 and (len(spans) > 1 or placed in (None, exact[0])):
        return Accepted(exact[0])
    if holders:
        units = {unit_named(token) for span in spans.values() for token in span.rest} - {None}
        named = placed in (None, holders[0]) or number in menu.labels[holders[0]]
        agreed = named and len(holders) == len(values) == 1
        if len(units) > 1 and not rest:  # 3 of what, among days and weeks?
            return Proposed(holders[0]) if placed is None else Accepted(placed)
        return reading_of(holders[0], sure=agreed)
    if placed is None:
        return None
    # Among 2, 4 and 8, a 3 is as likely to be a number that is not offered.
    numeric = all(not span.rest for span in spans.values()) and len(spans) > 1
    return reading_of(placed, sure=not numeric and unpaused(tokens)[-1] in (number, "please"))


def _is_unit_of(name: str, label: Tokens, reader: Reader) -> bool:
    """Whether a typed unit is the label's or, if that has none, the question's."""
    units = {unit_named(token) for token in reader.content(label)} - {None}
    return unit_named(name) in (units or {unit_named(token) for token in reader.asked})


def _by_position(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    content = reader.content(tokens)
    match = _POSITION.fullmatch(" ".join(content))
    if not match or any(content[0] in label for label in menu.labels.values()):
        return None
    value = menu.at(float(match[1] or match[2] or len(menu.values)))
    return Unclear() if value is None else Accepted(value)


def _by_agreement(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """ "yep" for an option Yes, and "nothing" for an option None."""
    if reader.only(tokens, ("none",)) and len(nothing := meaning(menu, reader, "none")) == 1:
        return Accepted(nothing[0])
    sides = {side: meaning(menu, reader, side) for side in ("yes", "no")}
    mentioned = {value for value, _ in menu.phrasebook.segment(tokens)} - {None}
    if any(len(values) != 1 for values in sides.values()) or mentioned - {
        values[0] for values in sides.values()
    }:
        return None
    reading = read_agreement(tokens, reader)
    if not isinstance(reading, Accepted | Proposed):
        return reading if mentioned else None
    [value] = sides[str(reading.value)]
    # Beside "Yes, daily" or under the name "Always", a yes may mean something else.
    plain = len(menu.values) == 2 or menu.labels[value] == reader.tokenise(
        getattr(reader.words, str(reading.value))[0]
    )
    return reading_of(value, sure=plain and isinstance(reading, Accepted))


def _by_mention(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """One option's whole name inside a short sentence."""
    segments = menu.phrasebook.segment(tokens)
    # An option called "A" is not mentioned by every article.
    found = [
        index
        for index, (value, span) in enumerate(segments)
        if value is not None and (reader.content(span) or index == len(segments) - 1)
    ]
    values = {segments[index][0] for index in found}
    if len(values) != 1:
        return Unclear() if values else None
    rest = tuple(t for i, (_, span) in enumerate(segments) if i not in found for t in span)
    stray = tuple(token for token in reader.foreign(rest) if token not in ("1", "option"))
    # A sentence that opens with a strange word may be an order, as "book 2 flights" is.
    allowed = 1 if stray[:1] == tokens[:1] else MAX_STRAY_WORDS
    if reader.negates(rest) or len(stray) > allowed or (stray and reader.requests(tokens)):
        return Unclear()
    # The question's own words can be an option's: "How satisfied are you?", "very satisfied".
    rivals = [label for value, label in menu.labels.items() if value not in values]
    shared = any(token in label for token in reader.content(rest) for label in rivals)
    return reading_of(values.pop(), sure=not stray and not shared)


def _by_part(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """Words that only one option's name holds."""
    said = set(reader.content(tokens))
    holders = [
        value
        for value, label in menu.labels.items()
        if said and said <= set(label) and reader.negates(label) == reader.negates(tokens)
    ]
    if len(holders) != 1:
        return None
    missing = set(reader.foreign(menu.labels[holders[0]])) - said
    return reading_of(holders[0], sure=not missing and len(said) == len(reader.content(tokens)))


def _by_spelling(tokens: Tokens, menu: Menu, reader: Reader) -> Reading | None:
    """A slip of a letter or two. The first must match: "unable" is no slip for "able"."""
    said = "".join(reader.content(tokens))
    slips = {
        value: OSA.distance(said, name)
        for value, label in menu.labels.items()
        if (name := "".join(reader.content(label)))[:1] == said[:1]
        and name.isalpha()
        and reader.negates(label) == reader.negates(tokens)
    }
    fewest = min(slips.values(), default=0)
    nearest = [value for value, count in slips.items() if count == fewest]
    if len(nearest) != 1 or len(said) < 3 or fewest > (2 if len(said) > 6 else 1):
        return None
    return Proposed(nearest[0])
