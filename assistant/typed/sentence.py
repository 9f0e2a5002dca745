"""Typed text as a row of tokens in which phrases can be found."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from text_to_num import alpha2digit

from askfew.assistant.config.words import EMOJI, Words
from askfew.surveys.spelling import fold

Tokens = tuple[str, ...]
T = TypeVar("T")

PAUSE = ","
"""The token for any punctuation inside a sentence."""

_FRACTION = re.compile("[¼-¾⅐-⅞]")
# Accents, emoji modifiers, and marks of writing direction or of joining.
_DECORATION = re.compile(
    "\u200d[♀♂]|[\u0300-\u036f\ufe0e\ufe0f\u200c-\u200f\U0001f3fb-\U0001f3ff]|:skin-tone-\\d:"
)
_TOKEN = re.compile(
    r"""(?P<word>
        (?<!\d):[\w+-]+:(?!\d)  # An emoji's shortcode is one word, even if it is :100:.
      | \d+(?:st|nd|rd|th)\b
      | (?:(?<![\w.,%])-)? (?:(?<![\w.,])\.)? \d+(?:[.,]\d+)*
      | [^\W\d_]+(?:'[^\W\d_]+)*
    )
    | (?P<pause> [.,;:!?()\n¿¡…。、] | (?<=\D\s)-+(?=\s) | (?<=\s)-+(?=\s\D) )
    | (?P<symbol> (?<=\d)-(?=\d) | (?<=\d\s)-(?=\s\d) | (?<=\w)-(?!\w) | [^\w\s"'`*-] )""",
    re.VERBOSE,
)


def normalise(text: str) -> str:
    """Lower case, without accents, and with one form of each digit, quote and dash."""
    text = _FRACTION.sub(r" \g<0>", text.replace("\n", " ; ").replace("\u00b4", "'"))
    text = re.sub(r"(?<=\d)(?=[²³])", "^", text)
    text = _DECORATION.sub("", unicodedata.normalize("NFKD", text))
    return fold(text).replace("\u2212", "-").replace("\u2044", "/")


def spell_numbers(text: str, language: str) -> str:
    text = text.encode(errors="ignore").decode()  # The library refuses half a surrogate pair.
    return str(alpha2digit(text, language, threshold=0))


def tokenise(text: str, language: str) -> Tokens:
    """Words, numbers (also spelled ones), symbols and pauses. No pause leads, ends or repeats."""
    return split(normalise(spell_numbers(text, language)))


def split(normalised: str) -> Tokens:
    tokens: list[str] = []
    for match in _TOKEN.finditer(normalised):
        if not match["pause"]:
            tokens.append(match[0].replace("'", ""))
        elif tokens and tokens[-1] != PAUSE:
            tokens.append(PAUSE)
    return tuple(tokens[:-1] if tokens[-1:] == [PAUSE] else tokens)


def unpaused(tokens: Iterable[str]) -> Tokens:
    return tuple(token for token in tokens if token != PAUSE)


class Phrasebook(Generic[T]):
    """Finds known phrases among tokens, the longest first."""

    def __init__(self, meanings: Mapping[Tokens, T]) -> None:
        self._meanings = meanings
        self._lengths: dict[str, list[int]] = {}
        for phrase in sorted(filter(None, meanings), key=len, reverse=True):
            lengths = self._lengths.setdefault(phrase[0], [])
            if len(phrase) not in lengths:
                lengths.append(len(phrase))

    def segment(self, tokens: Tokens) -> list[tuple[T | None, Tokens]]:
        """All the tokens in order: phrases with their meanings, and the others singly."""
        segments, start = [], 0
        while start < len(tokens):
            spans = (tokens[start : start + n] for n in self._lengths.get(tokens[start], ()))
            span = next((span for span in spans if span in self._meanings), (tokens[start],))
            segments.append((self._meanings.get(span), span))
            start += len(span)
        return segments


@lru_cache(maxsize=64)
def phrasebook(words: Words, *lists: str) -> Phrasebook[str]:
    """Each phrase means the name of the first of these lists of `words` that holds it."""
    return Phrasebook(
        {
            tokenise(phrase, words.language): name
            for name in reversed(lists)
            for phrase in (*getattr(words, name), *EMOJI.get(name, ()))
        }
    )


@dataclass(frozen=True, slots=True)
class Reader:
    """Judges the words that stand around an answer to one question."""

    words: Words
    asked: Tokens = ()
    """The question's own words, which an answer may repeat."""

    def tokenise(self, text: str) -> Tokens:
        return tokenise(text, self.words.language)

    def segment(self, tokens: Tokens, *lists: str) -> list[tuple[str | None, Tokens]]:
        return phrasebook(self.words, *lists).segment(tokens)

    def only(self, tokens: Tokens, lists: Tokens, around: Tokens = ("filler",)) -> str | None:
        """The one of `lists` that the tokens amount to, apart from phrases of `around`."""
        found = {name for name, span in self.segment(tokens, *lists, *around) if span != (PAUSE,)}
        found -= set(around)
        return found.pop() if len(found) == 1 else None

    def has(self, tokens: Tokens, *lists: str) -> bool:
        return any(name for name, _ in self.segment(tokens, *lists))

    def negates(self, tokens: Tokens) -> bool:
        return self.has(tokens, "negations", "exclusions")

    def requests(self, tokens: Tokens) -> bool:
        """Whether some clause begins as a question or a request does."""
        begins = True
        leads = ("politeness", "pronouns", "yes", "no", "joiners")
        for name, span in self.segment(tokens, "requests", *leads):
            if name == "requests" and begins:
                return True
            begins = span in ((PAUSE,), ("but",), ("so",)) or (begins and name is not None)
        return False

    def orders(self, tokens: Tokens) -> bool:
        """Whether they begin as "book me a hotel" does."""
        segments = self.segment(unpaused(tokens), "politeness", "objects")
        match [each for each in segments if each[0] != "politeness"]:
            case [(None, verb), ("objects", _), *_]:
                return not (verb[0].endswith("ed") or self.has(verb, "function_words", "negations"))
        return False

    def content(self, tokens: Tokens) -> Tokens:
        """The tokens without filler, pauses and emoji."""
        rest = (span[0] for name, span in self.segment(tokens, "filler") if name is None)
        return unpaused(token for token in rest if not _is_emoji(token))

    def foreign(self, tokens: Tokens) -> Tokens:
        """The content that does not come from the question."""
        return tuple(token for token in self.content(tokens) if not self._was_asked(token))

    def repeats(self, tokens: Tokens, name: str) -> bool:
        """Whether the tokens hold a phrase of that list which the question uses too."""
        phrases = (span for found, span in self.segment(tokens, name) if found)
        return any(not self.foreign(span) for span in phrases if self.content(span))

    def _was_asked(self, token: str) -> bool:
        return token.isalpha() and stem(token) in map(stem, self.asked)


def _is_emoji(token: str) -> bool:
    return token[0] == ":" or unicodedata.category(token[0]) == "So"


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    bare = re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word)
    return re.sub(r"(?<=\w\w)([lpt])\1$", r"\1", bare)  # "stopped", "cancelled"
