"""Yes, no, and the commands that steer a questionnaire."""

import re
from typing import cast

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.readings import (
    Accepted,
    Command,
    Proposed,
    Reading,
    Unclear,
    doubted,
    reading_of,
)
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens, unpaused
from askfew.surveys.question import Question

MAX_LENGTH = 500
"""Of a text that is read as an answer or a command, in characters."""

Segments = list[tuple[str | None, Tokens]]

_LISTS = ("unknown", "probably_not", "probably", "yes", "no", "echoes", "negations")
_COMMANDS = ("skip", "back", "restart", "cancel", "resume")
_TENSES = frozenset({"did", "was", "will"})
_SIDE = {"yes": "yes", "probably": "yes", "no": "no", "probably_not": "no"}


def read_command(
    text: str, words: Words = ENGLISH, question: Question | None = None
) -> Command | None:
    """The command that the whole text amounts to, unless it names an option of `question`."""
    if len(text) > MAX_LENGTH:
        return None
    reader = Reader(words)
    tokens = reader.tokenise(text)
    command = reader.only(tokens, _COMMANDS, ("politeness", "pronouns"))
    if command and question:
        said = {unpaused(tokens)} | {span for _, span in reader.segment(tokens, command)}
        if any(unpaused(reader.tokenise(option.label)) in said for option in question.options):
            return None
    return cast(Command | None, command)


def is_none(text: str, words: Words = ENGLISH) -> bool:
    """Whether the whole text is "neither", "none of those" or the like."""
    reader = Reader(words)
    return len(text) <= MAX_LENGTH and bool(reader.only(reader.tokenise(text), ("none",)))


def read_yes_no(text: str, words: Words = ENGLISH) -> bool | None:
    """True for a plain yes, False for a plain no, and None for anything else."""
    if len(text) > MAX_LENGTH:
        return None
    reader = Reader(words)
    tokens = reader.tokenise(text)
    reading = read_agreement(tokens, reader)
    if not isinstance(reading, Accepted) or "?" in text or reader.has(tokens, "hedges"):
        return None
    return reading.value == "yes"


def read_agreement(tokens: Tokens, reader: Reader) -> Reading:
    """A reading whose value is "yes" or "no"."""
    tokens = tuple(re.sub(r"(\D)\1{2,}", r"\1", token) for token in tokens)  # "nooo"
    segments = reader.segment(tokens, *_LISTS)
    names = [name for name, _ in segments]
    sides = {_SIDE[name] for name in names if name in _SIDE}
    asks = reader.requests(tokens) and reader.content(_unknown(segments))
    if len(sides) > 1 or "unknown" in names or asks:
        return Unclear()
    if not sides:
        return _read_echo(segments, reader)
    first = next(index for index, name in enumerate(names) if name in _SIDE)
    before = tuple(token for _, span in segments[:first] for token in span)
    if reader.negates(before) or reader.foreign(before):
        return Unclear()
    reading = _read_sequel(sides.pop(), segments[first][1], segments[first + 1 :], reader)
    return doubted(reading) if "probably" in names or "probably_not" in names else reading


def _read_sequel(side: str, word: Tokens, sequel: Segments, reader: Reader) -> Reading:
    """Weigh a yes or a no against the words that follow it."""
    names, rest = [name for name, _ in sequel], _unknown(sequel)
    foreign, negated = reader.foreign(rest), "negations" in names
    runs_on = bool(sequel) and sequel[0][1] != (PAUSE,)
    plain = not reader.has(word, "openers")
    if runs_on and ((side == "yes" and negated) or (foreign and not plain)):
        return Unclear()
    if runs_on and names[0] is None and reader.content(rest)[:1] == rest[:1]:
        # "no light" and "right click fails" only begin like an answer.
        return Unclear() if foreign else Proposed(side)
    # "no, it does" disputes the question more than it answers it.
    affirms = not (negated or foreign) and ("echoes" in names or bool(reader.content(rest)))
    contrary = reader.negates(rest) or (negated if side == "yes" else affirms)
    return reading_of(side, sure=not contrary and (not foreign or (plain and not runs_on)))


def _read_echo(segments: Segments, reader: Reader) -> Reading:
    """Read "it does", "I don't", "I smoke" and "I don't smoke"."""
    names, rest = [name for name, _ in segments if name], _unknown(segments)
    repeats = reader.content(rest)
    if reader.foreign(rest) or names.count("negations") > 1:
        return Unclear()
    if not names and not (repeats and repeats[0] != rest[0]):
        return Unclear()
    # "I will" does not say yes to "Have you restarted it?", nor "I did" to "Do you smoke?".
    tenses = _TENSES.intersection(token for _, span in segments for token in span)
    other_time = bool(reader.asked) and not tenses.issubset(reader.asked)
    sure = not repeats and not other_time and not reader.negates(reader.asked)
    return reading_of("no" if "negations" in names else "yes", sure=sure)


def _unknown(segments: Segments) -> Tokens:
    return tuple(token for name, span in segments if name is None for token in span)
