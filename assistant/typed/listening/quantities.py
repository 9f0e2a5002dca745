"""The numbers in a clause, and what speaks for each answering a certain question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from askfew.assistant.typed.listening import stance
from askfew.assistant.typed.listening.comparison import ClauseMatch
from askfew.assistant.typed.listening.evidence import CandidateAnswer, Features
from askfew.assistant.typed.listening.scales import Scale, spelled_out
from askfew.assistant.typed.numbers import BOUNDS, amounts_in, in_range, total
from askfew.assistant.typed.sentence import Tokens, stem
from askfew.surveys.question import Question
from askfew.surveys.units import Unit, unit_named

MOST_NUMBERS, MOST_SCALES = 4, 20
"""How many of a clause's numbers are tried against how many of the questions most like it."""

_PAIR = re.compile(r"(?<![\d/] )\b(\d{1,9}) (?:/|over) (\d{1,9})\b(?![.,]| /)")
_CURRENCIES = {"$", "£", "€", "usd", "gbp", "eur", "dollars", "pounds", "euros"}
_RATES = {"daily": "day", "annual": "year", "annually": "year"}


@dataclass(frozen=True, slots=True)
class _Mention:
    """A number as one question would take it."""

    values: list[float]
    unit: Unit | None
    before: Tokens
    after: Tokens
    labelled: bool
    """What follows it is the question's own unit, or the top of its scale."""

    @property
    def is_age(self) -> bool:
        return "old" in self.after[:1] or "age" in (*self.before[-2:], *self.after[:2])


def numbers_of(
    comparison: ClauseMatch, groups: Sequence[Sequence[Question]]
) -> Iterator[CandidateAnswer]:
    if pairs := list(_pairs(comparison, groups)):
        yield from pairs
        return
    clause, scales, asking = comparison.clause, comparison.claims.scales, comparison.asking
    tokens = spelled_out(clause.tokens)
    if not any(character.isdigit() for token in tokens for character in token):
        return
    rows = sorted(scales, key=lambda r: (scales[r].question is not asking, -comparison.strength[r]))
    fitting = [
        (row, mention)
        for row in rows[:MOST_SCALES]
        for mention in _mentions(tokens, scales[row])
        if scales[row].answer(mention.values)[0] is not None
        and not _is_ruled_out(mention, comparison, row)
    ]
    takers = Counter(len(mention.before) for _, mention in fitting)
    replies = {len(mention.before) for row, mention in fitting if scales[row].question is asking}
    for row, mention in fitting:
        scale, place = scales[row], len(mention.before)
        if place in replies and not (
            scale.question is asking or mention.unit or comparison.matched(row)
        ):
            continue
        value, exact = scale.answer(mention.values)
        doubts = stance.doubts(comparison, row)
        features = _evidence(mention, comparison, row) | doubts
        features["asked"] = scale.question is asking
        features["only_fit"] = takers[place] == 1 and bool(mention.unit)
        sure = exact and not (clause.denies or any(doubts.values()))
        yield CandidateAnswer(scale.question, value, clause, features, sure, place)


def _pairs(
    comparison: ClauseMatch, groups: Sequence[Sequence[Question]]
) -> Iterator[CandidateAnswer]:
    """Two questions that are asked together take "170/100" in their order."""
    clause, places = comparison.clause, comparison.claims.places
    if not (match := _PAIR.search(clause.text)):
        return
    values = list(map(float, match.groups()))
    fitting = [
        group
        for group in groups
        if [question.kind for question in group] == ["number", "number"]
        and all(map(in_range, values, group))
    ]
    for group in [group for group in fitting if comparison.asking in group] or fitting:
        for question, value in zip(group, values, strict=True):
            doubted = clause.denies or any(
                stance.doubts(comparison, places[question.name]).values()
            )
            # Unasked, and with no range to rule it out, "12/10" may as well be a date.
            only_fit = len(fitting) == 1 and question.low is not None
            sure = not doubted and (only_fit or comparison.asking in group)
            yield CandidateAnswer(question, value, clause, {}, sure)


def _mentions(tokens: Tokens, scale: Scale) -> Iterator[_Mention]:
    amounts = amounts_in(tokens, scale.unit, scale.reader)[:MOST_NUMBERS]
    top = f"{scale.question.high or 0:g}"
    while amounts:
        both = total(amounts[:2], tokens, scale.unit) if scale.unit and amounts[1:] else []
        first = amounts.pop(0)
        after = tokens[(amounts.pop(0) if both else first).end :]
        unit_is_asked = not scale.reader.foreign(tokens[first.end - 1 : first.end])
        labelled = bool(first.unit) and (unit_is_asked or first.unit == scale.unit)
        if after[:3] == ("out", "of", top) or after[:2] == ("/", top):
            amounts, after, labelled = amounts[1:], (), True
        if scale.unit:
            values = both or total([first], tokens, scale.unit)
        else:
            values = first.values if labelled or not first.unit else []
        yield _Mention(values, first.unit, tokens[: first.start], after, labelled)


def _evidence(mention: _Mention, comparison: ClauseMatch, row: int) -> Features:
    clause, scales = comparison.clause, comparison.claims.scales
    scale, before, after = scales[row], mention.before, mention.after
    likeness = dict(zip(clause.content, comparison.matches[:, row], strict=True))
    noun = next((word for word in after[:1] if word in likeness and word != "old"), "")
    counted = max(likeness.get(noun, 0), mention.labelled and not scale.unit)
    is_time = bool(mention.unit and mention.unit.dimension == "time") and not mention.is_age
    lasted = is_time and not {"for", "ago", "since"}.isdisjoint((*before[-2:], *after[:1]))
    priced = not _CURRENCIES.isdisjoint((*before[-1:], *after[:1]))
    wants_money = not _CURRENCIES.isdisjoint(scale.reader.asked)
    return {
        "number": True,
        "cover": comparison.cover[row],
        "cosine": comparison.cosine[row],
        "outdone": comparison.strength[list(scales)].max() - comparison.strength[row],
        "nearby": max(
            (likeness.get(w, 0) for w in (*before[-4:], *after[:3]) if not unit_named(w)), default=0
        ),
        "counted": counted,
        "money": priced and wants_money,
        "other_money": priced and not wants_money,
        "counts_else": bool(noun and not mention.unit) * (1 - counted),
        "unit": bool(mention.unit),
        "own_unit": mention.labelled,
        "time": is_time,
        "lasted": lasted and not {"long", "ago", "for", "since"}.isdisjoint(scale.reader.asked),
        "age": mention.is_age and scale.is_age,
        "not_age": mention.is_age != scale.is_age and bool(clause.content),
        "alone": scale.is_age and not clause.content,
    }


def _is_ruled_out(mention: _Mention, comparison: ClauseMatch, row: int) -> bool:
    """Whether it is a bound, one of a row, of another size or rate, or another's age."""
    scale, before, after = comparison.claims.scales[row], mention.before, mention.after
    asked = {stem(_RATES.get(token, token.removesuffix("ly"))) for token in scale.reader.asked}
    rates = [
        name for lead, name in pairwise(after[:4]) if lead in ("a", "an", "per", "each", "every")
    ]
    bounds = BOUNDS.intersection((*before[-1:], *after[: len(after) < 3])).difference(
        scale.reader.asked
    )
    beside = [token for token in (*before[-1:], *after[:1]) if token[0].isdigit()]
    in_a_row = bool(beside) and not (
        mention.unit and any(map(unit_named, after[1:2] or before[-1:]))
    )
    return (
        bool(bounds)
        or scale.reader.negates(before)
        or in_a_row
        or (mention.unit not in (None, scale.unit) and 0 < abs(mention.values[0]) < 0.1)
        or any(unit_named(name) and stem(name) not in asked for name in rates)
        or (mention.is_age and scale.is_age and _is_other_age(mention, comparison, row))
    )


def _is_other_age(mention: _Mention, comparison: ClauseMatch, row: int) -> bool:
    """Whether "How old are you?" meets "my car is 20 years old", or the other way round."""
    claims, clause = comparison.claims, comparison.clause
    asked = claims.all[row].wording
    owned = not {"my", "our", "it", "its", "the", "have", "got", "own"}.isdisjoint(mention.before)
    owned &= "age" not in mention.before
    bare = {*asked.content} <= {"age", "old", "years"} and "it" not in asked.tokens
    if asked.subject == "speaker" or bare:
        return owned and not claims.about_others
    return clause.subject == "speaker" and not owned and bool({"im", "am"} & {*mention.before})
