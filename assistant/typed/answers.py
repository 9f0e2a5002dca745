"""A typed text, or a value known beforehand, as the answer to a question."""

import re
from functools import lru_cache

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.choices import meaning, read_choice, read_choices, stands_alone
from askfew.assistant.typed.numbers import LARGEST, in_range, read_number
from askfew.assistant.typed.numerals import values_of
from askfew.assistant.typed.options import OptionSet, option_set
from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Skipped, Unclear, doubted
from askfew.assistant.typed.replies import MAX_LENGTH, read_agreement
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens, tokenise, unpaused
from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Question
from askfew.surveys.spelling import as_words, yes_or_no


def read_answer(text: str, question: Question, words: Words = ENGLISH) -> Reading:
    options = option_set(question.options, words.language)
    if (value := options.named(text)) is not None:
        return Accepted((value,) if question.kind == "multi" else value)
    if len(text) > MAX_LENGTH:
        return Unclear()
    reader = reader_of(question, words)
    tokens = reader.tokenise(text)
    if unpaused(tokens) not in options.names and (skipped := _read_skip(tokens, options, reader)):
        if isinstance(skipped, Accepted) and question.kind == "multi":
            return Accepted((str(skipped.value),))
        return skipped
    reading = _read(text, tokens, question, options, reader)
    if reading == Unclear() and question.kind != "yesno" and _corrects(tokens, reader):
        corrected = re.split("[,.;:!]", text, maxsplit=1)[-1]
        reading = doubted(_read(corrected, tokens[2:], question, options, reader))
    if unpaused(tokens) not in options.names and reader.has(tokens, "hedges"):
        reading = doubted(reading)
    if "?" in text:
        # "25?" hesitates, while "2 flights?" and "is 2 enough?" ask something else.
        asks = isinstance(reading, Proposed) or reader.requests(tokens)
        return Unclear() if asks and len(unpaused(tokens)) > 1 else doubted(reading)
    return reading


def read_prefilled(value: object, question: Question, words: Words = ENGLISH) -> Value:
    """The answer that a slot or a metadata value gives beyond doubt, or None."""
    options = option_set(question.options, words.language)
    if question.kind == "multi":
        whole = isinstance(value, str) and options.named(value) is None
        items = str(value).split(";") if whole else value
        listed = items if isinstance(items, list | tuple) else [items]
        ticked = {_prefilled_option(item, question, options) for item in listed}
        alone = len(ticked) > 1 and ticked & {*stands_alone(options, reader_of(question, words))}
        return None if None in ticked or alone else tuple(v for v in options.values if v in ticked)
    if question.kind != "number":
        return _prefilled_option(value, question, options)
    if isinstance(value, str):
        meanings = values_of(value.strip(), words.language)
        value = meanings[0] if len(meanings) == 1 or (meanings and "," not in value) else None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= LARGEST:
        return None
    fits = in_range(value, question) and (float(value).is_integer() or not question.whole)
    return float(value) if fits else None


def _prefilled_option(value: object, question: Question, options: OptionSet) -> str | None:
    if not isinstance(value, str | int | float):
        return None
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    found = options.named(text)
    if text in options.values:
        # Where the codes 1 to 5 are labelled 0 to 4, a 2 may be either.
        return text if found in (None, text) else None
    if found is None and (question.kind == "yesno" or isinstance(value, bool)):
        return options.named(yes_or_no(text) or "")
    return found


@lru_cache(maxsize=1024)
def reader_of(question: Question, words: Words) -> Reader:
    asked = f"{question.text} ; {as_words(question.name)} {question.unit or ''}"
    tokens = tokenise(asked, words.language)
    implied = ("age", "in", "years") if {"age", "old"}.intersection(tokens) else ()
    return Reader(words, tokens + implied)


def with_options(reader: Reader, options: OptionSet) -> Reader:
    """A reader for which the options' words are the question's own too."""
    return Reader(reader.words, sum(options.labels.values(), reader.asked))


def _read(
    text: str, tokens: Tokens, question: Question, options: OptionSet, reader: Reader
) -> Reading:
    match question.kind:
        case "number":
            return read_number(text, question, reader)
        case "choice":
            return read_choice(tokens, options, reader)
        case "multi":
            # "1,3" lists two options, and "1-3" three.
            if not options.ranges:
                text = re.sub(r"\b([1-9]\d?) ?- ?([1-9]\d?)\b", _count_through, text)
            listed = re.sub(r"(?<=\d),(?=\d{1,2}\b)", ", ", text)
            return read_choices(reader.tokenise(listed), options, reader)
        case "yesno":
            if reader.content(tokens) == ("0",):
                return Accepted("no")
            if (reading := read_agreement(tokens, reader)) != Unclear():
                return reading
            picked = read_choice(tokens, options, reader)
            return picked if isinstance(picked, Accepted) or len(tokens) == 1 else Unclear()


def _count_through(match: re.Match[str]) -> str:
    return ", ".join(map(str, range(int(match[1]), int(match[2]) + 1))) or match[0]


def _read_skip(tokens: Tokens, options: OptionSet, reader: Reader) -> Reading | None:
    """ "No idea" picks an option such as "Don't know", and skips where there is none."""
    around = ("politeness", "pronouns", "filler")
    if reader.only(tokens, ("unknown",), around):
        offered = meaning(options, reader, "unknown")
        return Accepted(offered[0]) if len(offered) == 1 else Skipped()
    # "I did pass" answers "Did you pass?", and "next" may be the option "Next week".
    if reader.only(tokens, ("skip",), ("unknown", *around)):
        return None if with_options(reader, options).repeats(tokens, "skip") else Skipped()
    return None


def _corrects(tokens: Tokens, reader: Reader) -> bool:
    """Whether the text begins as "no, 26" does."""
    return tokens[1:2] == (PAUSE,) and reader.only(tokens[:1], ("yes", "no")) is not None
