"""When two texts are the same name or answer, and how a column's name reads as words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

_YES = """yes y true t 1 1.0 1,0 checked ja j oui si sí sì sim da tak ano evet wahr vrai verdadero
    是 はい да"""
_NO = """no n false f 0 0.0 0,0 unchecked nein non nee nej nei ne não nie hayır falsch faux falso
    否 いいえ нет"""  # noqa: RUF001 (Turkish)
_YES_OR_NO = dict.fromkeys(_YES.split(), "yes") | dict.fromkeys(_NO.split(), "no")
_INVISIBLE = dict.fromkeys([*range(9), *range(14, 28), 0x7F, 0xAD, 0x200B, 0x2060, 0xFEFF])
_PLAIN_FORMS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---")
_PLAIN_FORMS |= {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # full-width ASCII
_WHOLE = re.compile(r"'?([+-]?\d{1,15}([.,]0{1,2}|[.,]0{4,})?|\d([.,]\d+)?e\+\d\d?)")
_MARKUP = re.compile(r"</?(b|i|u|p|br|em|div|span|strong)\b[^<>]*>|&nbsp;")
_WORD_BREAK = re.compile(r"_+|(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])[-.](?=[^\W\d])")
_QUESTION_MARKS = {"ARABIC": "\u061f", "THAANA": "\u061f", "GREEK": ";", "ETHIOPIC": "\u1367"}
_QUESTION_MARKS |= dict.fromkeys(["CJK", "HIRAGANA", "KATAKANA"], "\uff1f")
_PUNCTUATED = re.compile(
    # A question mark of any script, or a sentence that ends within the text.
    r"[?\u037e\u055e\u061f\u1367\u203d\u2047-\u2049\u2e2e\ufe16\ufe56\uff1f]|\. |\u3002"
    # A stop, colon or exclamation mark at its end, before any quote, star or mark of direction.
    r"|[.:!\u0589\u06d4\u0964\u104b\u1362\u17d4\u2026\uff01\uff0e\uff1a]"
    r"[\s*\"'\u00bb\u201d\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]*$"
)


def tidy(text: str) -> str:
    """The text without stray spaces, line breaks and invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def fold(text: str) -> str:
    """A key that is equal for texts that differ only in case, spaces or style of quote."""
    return plain_forms(tidy(text)).casefold()


def plain_forms(text: str) -> str:
    """With ASCII in place of typographic quotes, dashes and full-width characters."""
    return text if text.isascii() else text.translate(_PLAIN_FORMS)


def without_markup(text: str) -> str:
    """Without the formatting that survey editors leave in wording and options."""
    return tidy(_MARKUP.sub(" ", text)) or text


def yes_or_no(text: str) -> str | None:
    """Which of "yes" and "no" a table means by this text, if either."""
    return _YES_OR_NO.get(fold(text).removesuffix("."))


def are_yes_and_no(texts: Collection[str]) -> bool:
    """Whether the texts are just yes and no, however spelled. T, F and N are three things."""
    letters = [yes_or_no(text) for text in texts if len(text) == 1 and text.isalpha()]
    return set(map(yes_or_no, texts)) == {"yes", "no"} and len(set(letters)) == len(letters)


def key_of(text: str) -> str:
    """Equal for spellings of one option: "Red" and "red.", or "2", "02" and "2.0"."""
    key = fold(without_markup(text))
    key = key.removesuffix(".") if key[-2:-1].isalpha() else key
    return f"{float(whole[1].replace(',', '.')):z.15g}" if (whole := _WHOLE.fullmatch(key)) else key


def by_key(labels: Mapping[str, str | None]) -> dict[str, str]:
    """Each option under the keys of its label and, with priority, of its value."""
    keys = {key_of(label): value for value, label in labels.items() if label}
    return keys | {key_of(value): value for value in labels}


def match(text: str, options: Mapping[str, str]) -> str | None:
    """The option that a cell names. Yes and no match in any of their spellings."""
    if (option := options.get(key_of(text))) is not None:
        return option
    if (side := yes_or_no(text)) and all(map(yes_or_no, options.values())):
        return next((option for option in options.values() if yes_or_no(option) == side), None)
    return None


def as_words(name: str) -> str:
    """`cigsPerDay` as "Cigs per day". Text that has spaces already is only capitalised."""
    if " " not in name:
        words = _WORD_BREAK.sub(" ", name).split()
        name = " ".join(word.lower() if word.istitle() else word for word in words) or name
    return name[:1].upper() + name[1:]


def as_question(name: str) -> str:
    """The name in words, with its script's question mark unless it has punctuation of its own."""
    words = as_words(name)
    letters = [unicodedata.name(char, "") for char in words if char.isalpha()]
    scripts = Counter(letter.partition(" ")[0] for letter in letters)
    mark = _QUESTION_MARKS.get(max(scripts, key=scripts.__getitem__, default=""), "?")
    return words if _PUNCTUATED.search(words) or mark in words else words + mark


def suggest(name: str, names: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest of `names`. Failing that, `otherwise` or the first few."""
    by_key = {fold(other): other for other in names}
    near = [key for key in by_key if fold(name) in key] or get_close_matches(fold(name), by_key, 1)
    if near:
        return f"Did you mean {' or '.join(quoted(by_key[key], 200) for key in near[:3])}?"
    listed = ", ".join(quoted(other) for other in list(by_key.values())[:12])
    return otherwise or f"Choose from: {listed}{', ...' if len(by_key) > 12 else '.'}"


def quoted(text: str, limit: int = 60) -> str:
    """The text in quotes for a message, cut short if it is long."""
    return repr(shortened(text, limit))


def shortened(text: str, limit: int) -> str:
    """Cut in the middle, since the rows of a grid differ only at their ends."""
    if len(text) <= limit:
        return text
    half = (limit - 3) // 2
    return f"{text[:half].rsplit(' ', 1)[0]} … {text[-half:].split(' ', 1)[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
