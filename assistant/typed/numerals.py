"""Numbers as people write them, brought to one token each."""

import re

from askfew.assistant.typed.sentence import Tokens, normalise, spell_numbers, split

NUMBER = "<n>"
"""Stands for any number in the shape of a text."""

_NUMBER = r"\d+(?:[.,]\d+)*"
_SCALES = {"100": 100, "1000": 1000, "k": 1000, "grand": 1000, "dozen": 12}
_SCALES |= {"1000000": 10**6, "mn": 10**6, "1000000000": 10**9, "bn": 10**9}
TIMES = {"once": "1", "twice": "2", "thrice": "3"}
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)")
_FRACTIONS = {"1/2": ".5", "1/4": ".25", "3/4": ".75"}

# In order. Each takes an idiom to plain digits, or takes away digits that are none.
_IDIOMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\b(this|that|which|other|any|last|wrong|each|every) 1\b(?! \w)", r"\1 thing"),
        (r"(?<=\d) 2nd\b", " sec"),
        (r"\bonce\b", "1"),
        (r"\btwice\b", "2"),
        (r"\ba (dozen|grand)\b", r"1 \1"),
        (r"\by/o\b", "yo"),
        (r"(?<=\d) ?/ ?(?=[a-z]{3})", " per "),
        (r"\b(\d\d|[4-9])st\b", r"\1 stone"),
        (r"\b(usd|eur|gbp) ?(\d[\d.,]*k?)", r"\2 \1"),
        (rf"([$€£]{_NUMBER}) ?m\b", r"\1 mn"),
        (r"\b3 quarters of an?\b", "0.75"),
        (r"\b(?:a )?quarter of an?\b", "0.25"),
        (r"\bper cent\b", "%"),
        (r"\b(?:minus|negative) (?=\d)", "-"),
        (r"(?<=\d) point (?=\d)", "."),
        (r"\bpoint (?=\d)", "0."),
        (r"\ban? (\w+) and a half\b", r"1.5 \1"),
        (r"(?<![\d.,])(\d+)( [a-z]+)? and a half\b", r"\1.5\2"),
        (r"\b(?:a )?half(?: an?\b)?", "0.5"),
        (r"(?<![\d.,/])(?:(\d+) )?(1/2|1/4|3/4)(?![\d/])",
         lambda m: (m[1] or "0") + _FRACTIONS[m[2]]),
        (r"(?<![\d.,])\d{1,3}(?:[ ']\d{3})+(?!\d)", lambda m: re.sub("[ ']", "", m[0])),
        (rf"(\d) ?['\u2032] ?({_NUMBER})(?: ?(?:\"|''|\u2032\u2032))?", r"\1 ft \2 inch"),
        (r"(\d)(?:\"|''|\u2032\u2032)(?<!^\"\d\")(?<!^\"\d\d\")", r"\1 inch"),
        (r"^(\d)['\u2032]", r"\1 ft"),
        (r"^- ", "± "),  # A minus, or the bullet of a list.
        (r"-([$€£])", r"\1-"),
        (r"(?<![\w+])\+(?=\d)", ""),
    ]
]  # fmt: skip


def numeral_tokens(text: str, language: str) -> Tokens:
    # "2 hundred" must not turn into "2 100", which reads as one number with a space in it.
    text = re.sub(r"(?i)(?<![\d.,])(\d+) hundred\b", r"\g<1>00", text)
    spelled = spell_numbers(text, language)
    if spelled != text:  # Nor must "five one hundred".
        spelled = re.sub(r"(?<=\d) (?=\d{3}\b)", " ; ", spelled)
    text = normalise(spelled)
    for pattern, replacement in _IDIOMS:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return split(text)


def scale_of(token: str) -> int | None:
    """The factor of a token that follows a number, as in "25k" and "2 million"."""
    return _SCALES.get(token)


def has_ordinal(tokens: Tokens) -> bool:
    return any(map(_ORDINAL.fullmatch, tokens))


def as_cardinals(tokens: Tokens) -> Tokens:
    """ "8th grade" as "8 grade". The "second" of "a second" and "per second" stays."""
    return tuple(
        token if token == "2nd" and before in ("a", "per") else _ORDINAL.sub(r"\1", token)
        for before, token in zip(("", *tokens), tokens, strict=False)
    )


def numbers_in(tokens: Tokens, language: str) -> tuple[list[list[float]], Tokens]:
    """The meanings of each number, with any factor applied, and the tokens with NUMBER for each.

    "5th" and "twice" are numbers too, but not the "second" of "1 second" or "per second".
    """
    numbers: list[list[float]] = []
    shape: Tokens = ()
    for token in tokens:
        is_unit = token == "2nd" and shape[-1:] in ((NUMBER,), ("a",), ("per",))
        digits = token if is_unit else _ORDINAL.sub(r"\1", TIMES.get(token, token))
        if shape[-1:] == (NUMBER,) and token in ("k", "grand", "mn", "1000000"):
            numbers[-1] = [value * _SCALES[token] for value in numbers[-1]]
        elif values := values_of(digits, language):
            numbers.append(values)
            shape += (NUMBER,)
        else:
            shape += (token,)
    return numbers, shape


def values_of(token: str, language: str) -> list[float]:
    """What a token may mean as a number, the likelier first: "1,500" has two meanings."""
    if not re.fullmatch(rf"-?\.?{_NUMBER}", token) or len(token) > 20:
        return []
    values = []
    for point, group in (".,", ",.") if language == "en" else (",.", ".,"):
        grouped = rf"[1-9]\d{{0,2}}(?:[{group}]\d\d)*(?:[{group}]\d{{3}})+"
        if re.fullmatch(rf"-?(?:{grouped}|\d*)(?:[{point}]\d+)?", token):
            values.append(float(token.replace(group, "").replace(point, ".")) + 0.0)
    return list(dict.fromkeys(values))
