"""What kind of sentence a text is, whatever it is about."""

import re

from askfew.assistant.config.words import Words
from askfew.assistant.typed.intents import is_bare_verdict
from askfew.assistant.typed.numbered import is_place
from askfew.assistant.typed.replies import MAX_LENGTH, read_yes_no
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens


def is_plain_no(text: str, words: Words) -> bool:
    """A no and nothing else. "That's wrong" is none."""
    reader, tokens = _read(text, words)
    bare = is_bare_verdict(text, words) and not reader.has(tokens, "corrections")
    return bare and read_yes_no(text, words) is False


def opens_a_correction(text: str, words: Words) -> bool:
    """As "actually it's the screen" does, and "something is wrong with my screen" does not."""
    (reader, tokens), marks = _read(text, words), ("corrections", "afterthoughts")
    segments = reader.segment(tokens, *marks, "politeness", "filler")
    names = (name for name, span in segments if span != (PAUSE,))
    return next((name for name in names if name in (None, *marks)), None) is not None


def may_be_a_request(text: str, words: Words) -> bool:
    """A question, a wish, or what begins as an order does: "book me a hotel"."""
    reader, tokens = _read(text, words)
    asks = "?" in text or reader.requests(tokens)
    return asks or reader.orders(tokens) or reader.has(tokens, "wishes")


def is_places(text: str, words: Words) -> bool:
    """Whether it is one or more places in a list: "3", "the second", "1, 4-6"."""
    parts = text[:MAX_LENGTH].replace("-", ",").split(",")
    return all(is_place(tokens, reader) for reader, tokens in (_read(p, words) for p in parts))


def ends_more_than_a_list(text: str, words: Words) -> bool:
    """As "I'm done" does, where a bare "done" may only end a list of options."""
    reader, tokens = _read(text, words)
    return reader.only(tokens, ("finish",), ("politeness",)) is not None and not reader.only(
        tokens, ("done",), ("politeness",)
    )


def _read(text: str, words: Words) -> tuple[Reader, Tokens]:
    reader = Reader(words)
    return reader, reader.tokenise(text[:MAX_LENGTH])


def split_first_clause(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"[,.;!\n]", text, maxsplit=1)
    return first, "".join(rest).strip()
