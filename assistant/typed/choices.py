"""Answers that pick one option, or several."""

from dataclasses import replace
from itertools import groupby

from rapidfuzz.distance import OSA

from askfew.assistant.typed.numbered import by_number, by_position
from askfew.assistant.typed.options import OptionSet
from askfew.assistant.typed.readings import (
    Accepted,
    Proposed,
    Reading,
    Unclear,
    reading_of,
)
from askfew.assistant.typed.replies import read_agreement
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens, stem, unpaused


def read_choice(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading:
    if (value := options.names.get(unpaused(tokens))) is not None:
        return Accepted(value)
    for read in (by_number, by_position, _by_agreement, _by_part, _by_spelling):
        if (reading := read(tokens, options, reader)) is not None:
            return reading
    return Unclear()


def read_choices(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading:
    """A reading whose value holds the ticked options, in the question's order."""
    nothing = meaning(options, reader, "none")
    if (value := options.names.get(unpaused(tokens))) is not None:
        return Accepted((value,))
    if reader.only(tokens, ("none",)):
        implied = nothing or stands_alone(options, reader, perhaps=True)
        return reading_of(tuple(implied[:1]), sure=implied == nothing)
    if reader.only(tokens, ("all",)):
        every = [value for value in options.values if value not in stands_alone(options, reader)]
        return Accepted(tuple(meaning(options, reader, "all")[:1] or every))
    readings = [read_choice(part, options, reader) for part in _parts(tokens, options, reader)]
    ticked = {reading.value for reading in readings if isinstance(reading, Accepted | Proposed)}
    if not ticked or Unclear() in readings:
        return Unclear()
    sure = all(isinstance(reading, Accepted) for reading in readings)
    sure &= len(ticked) == 1 or ticked.isdisjoint(nothing)
    return reading_of(tuple(value for value in options.values if value in ticked), sure=sure)


def meaning(options: OptionSet, reader: Reader, name: str) -> list[str]:
    """The options whose labels are phrases of one list of words, such as "Don't know"."""
    return [value for value, label in options.labels.items() if reader.only(label, (name,))]


def stands_alone(options: OptionSet, reader: Reader, *, perhaps: bool = False) -> list[str]:
    """The options that rule out all others, such as "None of these" and "Don't know".

    With `perhaps`, the one option that may: "No pets" does, but "No sound" does not.
    """
    if perhaps:
        denials = [value for value, label in options.labels.items() if _denies(label, reader)]
        return denials if len(denials) == 1 else []
    none = reader.tokenise("".join(reader.words.none[:1]))
    return [
        value
        for value, label in options.labels.items()
        if label[:1] == none
        or reader.only(label, ("none", "unknown"))
        or (reader.only(label, ("skip",)) and len(label) > 1)  # "Pass" may be a mark.
    ]


def _denies(label: Tokens, reader: Reader) -> bool:
    segments = reader.segment(label, "negations")
    rest = tuple(token for name, span in segments if not name for token in span)
    negated = rest != label
    general = reader.has(label, "no") or "any" in label or not reader.foreign(rest)
    return reader.has(label, "none") or (negated and general)


def _parts(tokens: Tokens, options: OptionSet, reader: Reader) -> list[Tokens]:
    """Cut at commas and joiners outside the options' names, and between names or numbers."""
    parts: list[Tokens] = [()]
    filled = False
    for named, group in groupby(options.phrasebook.segment(tokens), lambda s: s[0] is not None):
        spans = [span for _, span in group]
        pieces = [(None, s) for s in spans] if named else reader.segment(sum(spans, ()), "joiners")
        for joiner, span in pieces:
            cuts, fills = joiner or span in ((PAUSE,), ("/",)), named or span[0].isdecimal()
            counted = named and len(parts[-1]) > 0 and parts[-1][-1].isdecimal()  # "2 cats"
            if cuts or (fills and filled and not (counted and parts[-1] not in options.names)):
                parts.append(())
                filled = False
            if not cuts:
                parts[-1] += span
                filled = filled or fills
    return [part for part in parts if reader.content(part) or part in options.names]


def _by_agreement(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """Take "yep" for an option Yes, and "nothing" for an option None."""
    if reader.only(tokens, ("none",)) and len(nothing := meaning(options, reader, "none")) == 1:
        return Accepted(nothing[0])
    names = {"yes": reader.words.yes[:1], "no": reader.words.no[:1]}
    sides = {side: options.named("".join(name)) for side, name in names.items()}
    mentioned = {value for value, _ in options.phrasebook.segment(tokens)} - {None}
    if None in sides.values() or not mentioned <= set(sides.values()):
        return None
    reading = read_agreement(tokens, reader)
    if isinstance(reading, Accepted | Proposed):
        return replace(reading, value=sides[str(reading.value)])
    return reading if mentioned else None


def _by_part(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """An option's name, or words that only its name holds, inside a short sentence."""
    said = set(map(stem, reader.content(tokens)))
    if not said and tokens[-1:] in options.names:  # "It's A", where the name is filler too.
        return Accepted(options.names[tokens[-1:]])
    shared = {
        value: said.intersection(map(stem, label))
        for value, label in options.labels.items()
        if not said.isdisjoint(map(stem, label)) and reader.negates(label) == reader.negates(tokens)
    }
    most = max(map(len, shared.values()), default=0)
    holders = [value for value, words in shared.items() if len(words) == most]
    # "I'm satisfied" holds all of one name, and only a part of "Very satisfied".
    holders = [v for v in holders if len(reader.content(options.labels[v])) == most] or holders
    if not most or len(holders) != 1:
        return None
    [value] = holders
    label, stray = options.labels[value], said - shared[value]
    telling = any(word.isalpha() for word in shared[value] - set(map(stem, reader.asked)))
    if stray and (
        len(stray) > 1 or not telling or reader.negates(tokens) or reader.requests(tokens)
    ):
        return None
    alternatives = [tuple(words) for cut, words in groupby(label, "or".__eq__) if not cut]
    whole = reader.content(tokens) in (reader.content(label), *map(reader.content, alternatives))
    return reading_of(value, sure=whole and not stray)


def _by_spelling(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """A slip of a letter or two, or a name cut short.

    The first letter must match: "unable" is no slip for "able".
    """
    said = "".join(reader.content(tokens))
    slips = {
        value: OSA.distance(said, name)
        for value, label in options.labels.items()
        if any(token[:1] == said[:1] for token in label)
        and (name := "".join(reader.content(label)))[:1] == said[:1]
        and name.isalpha()
        and reader.negates(label) == reader.negates(tokens)
    }
    fewest = min(slips.values(), default=0)
    nearest = [value for value, count in slips.items() if count == fewest]
    if len(said) < 3 or fewest > (2 if len(said) > 6 else 1):
        nearest = [value for value in slips if "".join(options.labels[value]).startswith(said)]
    return Proposed(nearest[0]) if len(nearest) == 1 else None
