"""Yes, no, and the commands that steer a questionnaire."""

from typing import Literal, cast, get_args

from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Unclear, reading_of
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens, unpaused
from askfew.assistant.typed.words import ENGLISH, Words
from askfew.surveys.questionnaire import Question

Command = Literal["back", "restart", "cancel", "resume"]
Courtesy = Literal["hello", "thanks"]

MAX_LENGTH = 500
"""Of a text that is read as an answer or a command, in characters."""

_LISTS = ("unknown", "probably_not", "probably", "yes", "no", "echoes", "negations")
_SIDE = {"yes": "yes", "probably": "yes", "no": "no", "probably_not": "no"}


def read_command(
    text: str, words: Words = ENGLISH, question: Question | None = None
) -> Command | None:
    """The command that the whole text amounts to, unless it names an option of `question`."""
    if len(text) > MAX_LENGTH:
        return None
    reader = Reader(words)
    tokens = reader.tokenise(text)
    command = reader.only(tokens, get_args(Command), ("politeness",))
    if command and question:
        said = {unpaused(tokens)} | {span for _, span in reader.segment(tokens, command)}
        if any(unpaused(reader.tokenise(option.label)) in said for option in question.options):
            return None
    return cast(Command | None, command)


def read_courtesy(text: str, words: Words = ENGLISH) -> Courtesy | None:
    """Whether the whole text is only a greeting, or only thanks."""
    if len(text) > MAX_LENGTH:
        return None
    reader = Reader(words)
    return cast(Courtesy | None, reader.only(reader.tokenise(text), get_args(Courtesy), ("yes",)))


def read_yes_no(text: str, words: Words = ENGLISH) -> bool | None:
    """True for a plain yes, False for a plain no, and None for anything else."""
    if len(text) > MAX_LENGTH:
        return None
    reader = Reader(words)
    reading = read_agreement(reader.tokenise(text), reader)
    return reading.value == "yes" if isinstance(reading, Accepted) and "?" not in text else None


def read_agreement(tokens: Tokens, reader: Reader) -> Reading:
    """A reading whose value is "yes" or "no"."""
    segments = reader.segment(tokens, *_LISTS)
    names = [name for name, _ in segments if name]
    sides = {_SIDE[name] for name in names if name in _SIDE}
    rest = tuple(token for name, span in segments if name is None for token in span)
    foreign, negated = reader.foreign(rest), "negations" in names
    if len(sides) > 1 or "unknown" in names or (foreign and reader.requests(tokens)):
        return Unclear()
    if not sides:
        return _read_echo(names, rest, reader)
    side = sides.pop()
    first = next(index for index, (name, _) in enumerate(segments) if name in _SIDE)
    before = tuple(token for _, span in segments[:first] for token in span)
    if reader.negates(before) or reader.foreign(before):
        return Unclear()
    stands_alone = [span for _, span in segments[first + 1 : first + 2]] in ([], [(PAUSE,)])
    if foreign and not stands_alone and segments[first + 1][0] is None:
        # "no internet since Monday" and "right click fails" only begin like an answer.
        led_on = not reader.content(segments[first + 1][1])
        return Proposed(side) if led_on and not (side == "yes" and negated) else Unclear()
    if side == "yes" and negated and not stands_alone and not foreign:
        return Unclear()
    if side == "yes":
        contrary = negated or reader.negates(rest)
    else:  # "no, it does" and "no, I smoke" contradict the question, not answer it.
        repeats = len(foreign) < len(reader.content(rest))
        contrary = reader.negates(rest) or (
            not negated and not foreign and ("echoes" in names or (repeats and stands_alone))
        )
    hedged = "probably" in names or "probably_not" in names
    # "ok, the screen is black" may only acknowledge: a story needs one of the plainest words.
    plain = segments[first][1] in map(reader.tokenise, getattr(reader.words, side)[:7])
    return reading_of(side, sure=not contrary and not hedged and (plain or not foreign))


def _read_echo(names: list[str], rest: Tokens, reader: Reader) -> Reading:
    """Read "it does", "I don't" and "I don't smoke"."""
    if reader.foreign(rest) or not names or names.count("negations") > 1:
        return Unclear()
    sure = not reader.content(rest) and not reader.negates(reader.asked)
    return reading_of("no" if "negations" in names else "yes", sure=sure)
