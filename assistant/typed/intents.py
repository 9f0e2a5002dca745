"""What a text means during a questionnaire, where it may be an answer, a command or a verdict.

Where a text has two of these readings, neither is acted on before the person has been asked.
"""

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.answers import read_answer, reader_of, with_options
from askfew.assistant.typed.numbered import is_place
from askfew.assistant.typed.numerals import numbers_in
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.readings import (
    Accepted,
    Command,
    Commanded,
    Denied,
    Proposed,
    Reading,
    Skipped,
    Unclear,
    doubted,
    reading_of,
)
from askfew.assistant.typed.replies import MAX_LENGTH, read_command, read_yes_no
from askfew.assistant.typed.sentence import Reader, Tokens, unpaused
from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Option, Question

DROPPING = ("restart", "cancel")


def read_reply(
    text: str, question: Question, words: Words = ENGLISH, ticked: Tokens = ()
) -> Reading | Commanded:
    """A reply to the open question, of whose options some may be ticked already."""
    if question.kind == "multi":
        reading = _read_further(text, question, words, ticked)
    else:
        reading = read_answer(text, question, words)
    command = read_command(text, words, question)
    if isinstance(reading, Skipped) or command is None:
        return Proposed(ticked) if ticked and isinstance(reading, Skipped) else reading
    reader = with_options(reader_of(question, words), option_set(question.options, words.language))
    tokens = reader.tokenise(text)
    if not reader.repeats(tokens, command):
        return Commanded(command, command not in DROPPING or is_outright(text, command, words))
    # The question speaks of the same thing, as "Have you restarted it?" does.
    if isinstance(reading, Accepted | Proposed):
        return doubted(reading)
    elsewhere = command in DROPPING and "pronouns" in _lists_in(tokens, command, reader)
    return Unclear() if elsewhere else Commanded(command, sure=command == "resume")


def is_outright(text: str, command: Command, words: Words) -> bool:
    """Whether the text is a command's own name. "Can I cancel?" may be about anything."""
    reader = Reader(words)
    tokens, name = reader.tokenise(text), reader.tokenise(getattr(words, command)[0])
    if len(name) == 1:
        return tokens == name and "?" not in text
    said = [span for found, span in reader.segment(tokens, command) if found]
    return said == [name] and "pronouns" not in _lists_in(tokens, command, reader)


def read_confirmation(
    text: str, proposal: Value, question: Question, words: Words = ENGLISH, ticked: Tokens = ()
) -> Reading | Commanded | Denied:
    """A reply to "Did you mean ...?", whose options are a yes and a no, in that order.

    Proposes the same value again if the text may be a yes, and may be another answer.
    """
    match read_pick(text, (words.yes[0], words.no[0]), words):
        case Accepted("1"):
            return Denied()
        case Accepted() if not _one_is_an_answer(proposal, question, words):
            return Accepted(proposal)
        case Accepted() | Proposed():
            return Proposed(proposal)
    reading = read_reply(text, question, words, ticked)
    value = reading.value if isinstance(reading, Accepted | Proposed) else None
    if (agrees := read_yes_no(text, words)) is not None:
        return _weigh_verdict(text, agrees, value, proposal, question, words)
    if isinstance(reading, Commanded):
        return Denied() if reading.command == "back" else reading
    if value == ticked != proposal:
        return Proposed(proposal)  # "Done" neither takes the proposal nor drops it.
    options = option_set(question.options, words.language)
    if value in (None, proposal) or not options.values or options.named(text) is not None:
        return reading
    # The options' places are no longer shown.
    counts, _ = numbers_in(Reader(words).tokenise(text), words.language)
    return doubted(reading) if counts else reading


def is_bare_verdict(text: str, words: Words, *also: str) -> bool:
    """Whether the text holds nothing but a yes or a no, and phrases of the lists in `also`."""
    reader = Reader(words)
    around = (*also, "politeness", "filler")
    return reader.only(reader.tokenise(text), ("yes", "no", "echoes"), around) in ("yes", "no")


def read_pick(text: str, titles: tuple[str, ...], words: Words = ENGLISH) -> Reading:
    """A button picked by a number. The value is its index, as text."""
    reader = Reader(words)
    if len(text) > MAX_LENGTH or not is_place(reader.tokenise(text), reader):
        return Unclear()
    options = tuple(Option(str(index), title) for index, title in enumerate(titles))
    return read_answer(text, Question("", "", "choice", options), words)


def _weigh_verdict(
    text: str, agrees: bool, value: Value, proposal: Value, question: Question, words: Words
) -> Reading | Denied:
    """A yes or a no to the proposal, which may also read as the answer `value`."""
    reader, options = Reader(words), option_set(question.options, words.language)
    tokens = reader.tokenise(text)
    # "Never" and "Right" may be options, but the options Yes and No give way to the buttons.
    named = {option for option, _ in options.phrasebook.segment(tokens)}
    named -= {None, options.named(words.yes[0]), options.named(words.no[0])}
    if is_bare_verdict(text, words) and not named:
        return Accepted(proposal) if agrees else Denied()
    if value == proposal:
        return Accepted(proposal) if agrees or options.named(text) == proposal else Denied()
    if value is not None and question.kind != "yesno":
        return Proposed(value)
    if not agrees:
        return Denied()
    # "I did" says yes to "Did you mean 25?", but it may contradict "Did you mean No?".
    said = reader.segment(tokens, "echoes", "yes", "filler")
    echoes = all(name == "yes" or not reader.content(span) for name, span in said)
    return reading_of(proposal, sure=echoes and value is None and not named)


def _read_further(text: str, question: Question, words: Words, ticked: Tokens) -> Reading:
    """Options that come on top of the ticked ones, perhaps with a "done" after them."""
    reader, options = Reader(words), option_set(question.options, words.language)
    if len(text) <= MAX_LENGTH and unpaused(tokens := reader.tokenise(text)) not in options.names:
        if reader.only(tokens, ("done",), ("no", "politeness", "filler")):
            # Slack and Teams keep ticks to themselves until Done is pressed.
            return reading_of(ticked, sure=bool(ticked) and "?" not in text)
        *before, (last, _) = reader.segment(tokens, "done") or [(None, ())]
        if last and not any(name for name, _ in options.phrasebook.segment(tokens)[-1:]):
            listed = " ".join(token for _, span in before for token in span)
            text = listed + "?" * ("?" in text)
    reading = read_answer(text, question, words)
    if not ticked or not isinstance(reading, Accepted | Proposed):
        return reading
    typed = reading.value if isinstance(reading.value, tuple) else ()
    both = tuple(value for value in options.values if value in (*ticked, *typed))
    # "Only dogs" and "none" may take ticks back.
    unnamed = [
        span[0] for name, span in options.phrasebook.segment(reader.tokenise(text)) if not name
    ]
    adds = bool(typed) and not reader.has(tuple(unnamed), "filler")
    return reading_of(both, sure=isinstance(reading, Accepted) and (adds or both == typed))


def _one_is_an_answer(proposal: Value, question: Question, words: Words) -> bool:
    """Whether a typed 1 could be an answer in its own right, and another than the proposal."""
    if question.kind == "number":
        return proposal != 1 and read_answer("1", question, words) == Accepted(1.0)
    ranges = option_set(question.options, words.language).ranges
    return any(s.low == 1 and proposal not in (value, (value,)) for value, s in ranges.items())


def _lists_in(tokens: Tokens, command: Command, reader: Reader) -> set[str | None]:
    return {name for name, _ in reader.segment(tokens, command, "politeness", "pronouns")}
