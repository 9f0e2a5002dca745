"""How a question takes a number: as it is, or by the option whose range holds it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from askfew.assistant.config.words import Words
from askfew.assistant.typed.answers import reader_of
from askfew.assistant.typed.numbers import judge, unit_of
from askfew.assistant.typed.numerals import as_cardinals, numeral_tokens
from askfew.assistant.typed.options import NumberRange, option_set
from askfew.assistant.typed.readings import Accepted, Proposed
from askfew.assistant.typed.sentence import Reader, Tokens
from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Question
from askfew.surveys.units import Unit, unit_named

_AGE = re.compile(
    r"""(\b(?:im|i\ am|hes|shes|he\ is|she\ is|aged?|age\ is|turned)\ (?:about\ |now\ )?\d{1,3})
        (?=$|\ (?:now|with|male|female|man|woman|in|from)\b)
    | (^\d\d)\ [mf]$
    | (\d)\ (?:yo|y\ o)\b""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Scale:
    question: Question
    reader: Reader
    unit: Unit | None
    ranges: tuple[tuple[str, NumberRange], ...] = ()

    @property
    def is_age(self) -> bool:
        return "age" in self.reader.asked

    def answer(self, values: list[float]) -> tuple[Value, bool]:
        """The answer for a numeral's meanings, if any, and whether it is beyond doubt."""
        if self.ranges:
            holders = [v for v, r in self.ranges if values and r.low <= values[0] <= r.high]
            return next(iter(holders), None), len(holders) == 1
        match judge(values, self.question, sure=True):
            case Accepted(value):
                return value, True
            case Proposed(value, "guess"):
                return value, False
        return None, False


@lru_cache(maxsize=1024)
def scale_for(question: Question, words: Words) -> Scale | None:
    reader = reader_of(question, words)
    unit = unit_of(question, reader)
    if question.kind != "choice":
        return Scale(question, reader, unit) if question.kind == "number" else None
    options = tuple(
        replace(option, label=" ".join(spelled_out(numeral_tokens(option.label, words.language))))
        for option in question.options
    )
    ranges = []
    for value, bounds in option_set(options, words.language).ranges.items():
        units = [own for name in bounds.rest if name != "in" and (own := unit_named(name, unit))]
        unit = unit or next(iter(units), None)
        if unit and {own.dimension for own in units} == {unit.dimension}:
            # Not by `convert`, whose rounding would close the open end of "under 1 day".
            low, high = units[0].size / unit.size, units[-1].size / unit.size
            bounds = replace(bounds, low=bounds.low * low, high=bounds.high * high)
        ranges.append((value, bounds))
    return Scale(question, reader, unit, tuple(ranges)) if len(ranges) > 1 else None


def spelled_out(tokens: Tokens) -> Tokens:
    """With "a week" as "1 week" unless it is a rate, and "I'm 54" as "I'm 54 years old"."""
    spelled = list(as_cardinals(tokens))
    for place, name in enumerate(tokens[1:]):
        is_rate = any(token[0].isdigit() for token in tokens[max(place - 3, 0) : place])
        if tokens[place] in ("a", "an") and len(name) > 2 and unit_named(name) and not is_rate:
            spelled[place] = "1"
    return tuple(_AGE.sub(r"\1\2\3 years old", " ".join(spelled)).split())
