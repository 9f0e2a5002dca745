"""Answers to a question that wants a number."""

import math
from dataclasses import dataclass
from itertools import pairwise

from askfew.assistant.typed.numerals import as_cardinals, numeral_tokens, scale_of, values_of
from askfew.assistant.typed.readings import Proposed, Reading, Unclear, reading_of
from askfew.assistant.typed.sentence import Reader, Tokens, normalise, split
from askfew.surveys.question import Question
from askfew.surveys.units import Unit, unit_named

MAX_STRAY_WORDS = 2
LARGEST = 1e15

BOUNDS = set(
    split("under over above below less more fewer least most than between or up before after")
) | set("<>≤≥±+-/")
_YEAR = unit_named("year")


@dataclass(frozen=True, slots=True)
class Amount:
    values: list[float]
    unit: Unit | None
    start: int
    end: int


def read_number(text: str, question: Question, reader: Reader) -> Reading:
    tokens = numeral_tokens(text, reader.words.language)
    if reader.only(tokens, ("none",)):
        return judge([0.0], question, sure=True)
    if _denies(tokens, reader):
        return Proposed(0.0) if in_range(0.0, question) else Unclear()
    unit = unit_of(question, reader)
    tokens = _without_ending(_with_article_as_one(as_cardinals(tokens), unit), question, unit)
    amounts = amounts_in(tokens, unit, reader)
    if not amounts:
        return Unclear()
    before, after = tokens[: amounts[0].start], tokens[amounts[-1].end :]
    stray = reader.foreign(before) + reader.foreign(after)
    if (
        reader.negates(before + after)
        or BOUNDS.intersection(reader.content(before + after))
        or len(stray) > MAX_STRAY_WORDS
        or (stray and (reader.requests(tokens) or "?" in text or reader.foreign(before[:1])))
        or any(unit_named(token) for token in stray)  # "20 a week", asked for a day
    ):
        return Unclear()
    written = amounts[0].unit
    if unit == _YEAR and written == unit_named("sec"):
        return Unclear()  # "in my 40s"
    if unit is None and len(amounts) == 1:
        # With no unit to convert to, "150 lb" may or may not be what the table holds.
        known = written in (None, _YEAR) or not reader.foreign(tokens[amounts[0].end - 1 :][:1])
        return judge(amounts[0].values, question, sure=known and not stray)
    values = total(amounts, tokens, unit) if unit else []
    return judge(values, question, sure=not stray and not _may_have_two_parts(amounts[0]))


def _may_have_two_parts(amount: Amount) -> bool:
    """Whether this may be 5 ft 10 written as "5.10 ft", or 1 h 30 as "1.30 h"."""
    part, fraction = amount.unit and amount.unit.part, amount.values[0] % 1
    return bool(fraction % 0.25 if part in ("min", "lb") else part == "inch" and fraction)


def in_range(value: float, question: Question) -> bool:
    low = -math.inf if question.low is None else question.low
    return low <= value <= (math.inf if question.high is None else question.high)


def _denies(tokens: Tokens, reader: Reader) -> bool:
    """Whether the text is like "never", "no children" or "I don't have any"."""
    segments = reader.segment(tokens, "no", "negations")
    rest = tuple(token for name, span in segments if not name for token in span)
    in_words = any(name and span[0].isalpha() for name, span in segments)  # 👎 is no number.
    return in_words and not reader.foreign(rest) and not reader.requests(tokens)


def judge(values: list[float], question: Question, *, sure: bool) -> Reading:
    """Choose among a numeral's meanings. The less usual one is never taken in silence."""
    if not values or abs(values[0]) > LARGEST:
        return Unclear()
    inside = [value for value in values if in_range(value, question)]
    fitting = [value for value in inside if value.is_integer() or not question.whole]
    if fitting:
        return reading_of(fitting[0], sure=sure and fitting == values[:1])
    value = (inside or values)[0]
    value = float(math.floor(value + 0.5)) if question.whole else value
    return Proposed(value, "guess" if in_range(value, question) else "range")


def unit_of(question: Question, reader: Reader) -> Unit | None:
    """The question's unit, or else the one that its wording asks for."""
    if question.unit:
        names = reader.content(split(normalise(question.unit))) or (question.unit,)
        return unit_named(names[0]) if len(names) == 1 else None
    for lead, name in pairwise(reader.asked):
        if lead in ("many", "in", ",") and name != "in" and (unit := unit_named(name)):
            return unit
    return None


def _with_article_as_one(tokens: Tokens, unit: Unit | None) -> Tokens:
    if any(character.isdigit() for token in tokens for character in token):
        return tokens
    following = [*tokens[1:], ""]
    return tuple(
        "1" if token in ("a", "an") and unit and unit_named(name) else token
        for token, name in zip(tokens, following, strict=False)
    )


def _without_ending(tokens: Tokens, question: Question, unit: Unit | None) -> Tokens:
    """Drop the top of the scale, as in "7 out of 10", or a unit that we cannot convert."""
    top = f"{question.high or 0:g}"
    endings: list[Tokens] = [("out", "of", top), ("/", top)] if question.high else []
    if question.unit and not unit:
        endings.append(split(normalise(question.unit)))
    for ending in endings:
        if ending and tokens[-len(ending) :] == ending:
            return tokens[: -len(ending)]
    return tokens


def amounts_in(tokens: Tokens, like: Unit | None, reader: Reader) -> list[Amount]:
    """Each number, with its factor and its unit."""
    amounts: list[Amount] = []
    padded = (*tokens, "", "", "")
    for index, token in enumerate(tokens):
        values = values_of(token, reader.words.language)
        if not values or (amounts and index < amounts[-1].end):
            continue
        start, end = index, index + 1
        if (scale := scale_of(padded[end])) and padded[end] not in reader.asked:
            values, end = [round(value * scale, 6) for value in values], end + 1
        end += padded[end] in ("°", "degrees") and unit_named(padded[end + 1]) is not None
        unit = unit_named(padded[end], like)
        if padded[end] == "in" and (padded[end + 1] or not like or like.dimension != "length"):
            unit = None  # A preposition, as in "3 in total".
        if unit:
            end += 1
        elif index and tokens[index - 1] in "$€£":
            unit, start = unit_named(tokens[index - 1]), index - 1
        amounts.append(Amount(values, unit, start, end))
    return amounts


def total(amounts: list[Amount], tokens: Tokens, unit: Unit) -> list[float]:
    """One measure, or two that add up as "5 ft 10" does, in the question's unit."""
    first, large = amounts[0], amounts[0].unit or unit
    if large.dimension != unit.dimension or len(amounts) > 2:
        return []
    values = [large.convert(value, unit) for value in first.values]
    if len(amounts) == 1:
        return values
    second = amounts[1]
    small = second.unit or unit_named(large.part or "")
    if (
        first.unit is None
        or small is None
        or small.dimension != unit.dimension
        or small.zero != large.zero
        or tokens[first.end : second.start] not in ((), ("and",), (",",))
        or not 0 <= second.values[0] * small.size < large.size
        or small.size >= large.size
        or values[0] < 0
    ):
        return []
    return [float(f"{values[0] + small.convert(second.values[0], unit):.6g}")]
