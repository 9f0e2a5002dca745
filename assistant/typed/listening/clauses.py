"""A message as clauses, each with whom it is about and how it is meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, cast

from askfew.assistant.typed.numerals import numeral_tokens
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens

MOST_CHARACTERS, MOST_CLAUSES, MOST_WORDS = 1000, 24, 30
"""What lies beyond is not read. The last is of one clause."""

Subject = Literal["speaker", "others", "anyone"] | None

_SENTENCE = re.compile(r".+?(?:(?<!\.)[.;](?=\s|$)|[!?\n]+|$)")
_TIME_OF_DAY = re.compile(r"\b\d\d?:\d\d\b")
_MOODS = ("past", "suppositions", "wishes")
_OF_OBJECTS = ("with", "by", "from", "no")
_MARKS = ("absences", "negations", "faults", "fine")


@dataclass(frozen=True, slots=True)
class Clause:
    tokens: Tokens
    content: Tokens
    """Without function words, negations and numbers."""
    negated: Tokens = ()
    """The content that follows a negation."""
    marks: frozenset[str] = frozenset()
    """The lists of `words` that it draws on or inherits, such as "faults" and "past".

    "unsettled" means that it is unclear whether a negation nearby bears on it.
    """
    subject: Subject = None
    sentence: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.tokens)

    @property
    def denies(self) -> bool:
        return "negations" in self.marks


def clauses_of(text: str, reader: Reader) -> list[Clause]:
    sentences = _SENTENCE.findall(_TIME_OF_DAY.sub("time", text[:MOST_CHARACTERS]))
    if len(text) > MOST_CHARACTERS:
        sentences = sentences[:-1] or sentences  # The cut may have taken a negation away.
    clauses: list[Clause] = []
    for number, sentence in enumerate(sentences[: 2 * MOST_CLAUSES]):
        tokens = numeral_tokens(sentence, reader.words.language)
        parts = [clause_of(part, reader) for part in _parts(tokens, reader)]
        if parts and sentence.rstrip().endswith("?"):
            opens = any(part.marks & {"questions", "requests"} for part in parts)
            parts[-1] = parts[-1] if opens else _marked(parts[-1], "questions")
        subject = clauses[-1].subject if clauses else None
        clauses += (replace(each, sentence=number) for each in _linked(parts, subject, reader))
    return [clause for clause in clauses if clause.tokens][:MOST_CLAUSES]


def clause_of(tokens: Tokens, reader: Reader) -> Clause:
    """One clause, an option's name or a question, taken by itself."""
    content: list[str] = []
    marks, negations, scope = set(), 0, None
    for name, span in reader.segment(
        tokens, *_MARKS, "function_words", "breaks", "past", "exclusions"
    ):
        if name in ("absences", "negations", "exclusions"):
            negations += (span[0] != "nor") + (name == "exclusions")  # "Far from" is no plain no.
            scope = len(content) if scope is None else scope
        elif name not in ("function_words", "breaks"):
            content += (token for token in span if token.isalpha() and len(token) > 1)
        if name in _MARKS:
            marks.add(name)
    marks |= {
        name for name, _ in reader.segment(tokens, *_MOODS, "function_words") if name in _MOODS
    }
    if scope is not None:
        marks.add("negations")
    if negations > 1 or (negations and reader.has(tokens, "degrees")):
        marks.add("unsettled")
    leads = ("politeness", "yes", "no")
    opening = (name for name, _ in reader.segment(tokens, "questions", "requests", *leads))
    if first := next((name for name in opening if name not in leads), None):
        marks.add(first)
    if reader.orders(tokens):
        marks.add("orders")
    negated = () if scope is None else tuple(content[scope:])
    return Clause(tokens, tuple(content), negated, frozenset(marks), _subject(tokens, reader))


def _parts(tokens: Tokens, reader: Reader) -> Iterator[Tokens]:
    part: Tokens = ()
    for name, span in reader.segment(tokens, "breaks", "absences", "past", "exclusions"):
        cuts = name == "breaks" or span == (PAUSE,)
        if cuts or len(part) >= MOST_WORDS or (name == "absences" and _stands_alone(part, reader)):
            if part:
                yield part
            part = ()
        part += () if cuts and span not in (("who",), ("that",)) else span
    if part:
        yield part


def _stands_alone(tokens: Tokens, reader: Reader) -> bool:
    """Whether a "no" after these words begins a new clause, as in "a cough with no fever"."""
    clause = clause_of(tokens, reader)
    return bool(clause.content) and not clause.denies


def _subject(tokens: Tokens, reader: Reader) -> Subject:
    """Whoever is named last, unless as an object: "I think my wife smokes", "I live with her"."""
    segments = reader.segment(tokens, "speaker", "others", "anyone", "function_words", "absences")
    subject: Subject = None
    begun = False
    for place, (name, span) in enumerate(segments):
        owner = span[0].endswith("s") and reader.has((span[0][:-1],), "others")  # "my wife's"
        leads = {token for _, earlier in segments[max(place - 2, 0) : place] for token in earlier}
        is_object = (begun and place == len(segments) - 1) or not leads.isdisjoint(_OF_OBJECTS)
        # The "family" of "we want a family holiday" is nobody.
        is_object |= begun and "a" in leads and [n for n, _ in segments[place + 1 :][:1]] == [None]
        if name in ("speaker", "anyone"):
            subject = subject if is_object and name == "speaker" else cast(Subject, name)
        elif (name == "others" or owner) and not is_object:
            subject = "others"
        begun |= name != "function_words"
    return subject


def _linked(parts: list[Clause], subject: Subject, reader: Reader) -> list[Clause]:
    """Let a clause with no subject of its own go on from the one before."""
    linked: list[Clause] = []
    for index, clause in enumerate(parts):
        before = linked[-1] if linked else None
        restarts = clause.subject == "speaker" or clause.tokens[0] in ("my", "the", "now")
        if before and clause.tokens[0] == "who":
            clause = replace(clause, marks=clause.marks - {"questions", "requests"})
        if before and not restarts:
            clause = _marked(clause, *before.marks & {"past", "suppositions", "questions"})
        if before and clause.tokens[0] == "who" and reader.has(before.tokens, "others"):
            subject = "others"
        if clause.subject is None and not restarts and subject == "others":
            clause = replace(clause, subject="others")
        if before and before.negated and _is_item(clause, reader):
            # "No fever, cough or chills" denies all three. "No fever, cough" may deny one.
            listed = any({"or", "nor"} & {*later.tokens} for later in parts[index : index + 4])
            denied = _marked(replace(clause, negated=clause.content), "negations")
            clause = denied if listed else _marked(clause, "unsettled")
        if before and before.denies and clause.tokens[0] == "that":  # "It's not that I smoke"
            clause = _marked(clause, "unsettled")
        if before and _takes_back(clause, reader):
            linked[-1] = _marked(before, "suppositions")
        subject = clause.subject
        linked.append(clause)
    return linked


def _is_item(clause: Clause, reader: Reader) -> bool:
    rest = tuple(token for token in clause.tokens if token not in ("or", "any", "a"))
    return not clause.denies and not reader.has(rest, "function_words")


def _takes_back(clause: Clause, reader: Reader) -> bool:
    """Whether it is like "but it isn't", "not any more" or "but it went away"."""
    segments = reader.segment(clause.tokens, "past", "no", "negations", "function_words", "fine")
    names = {name for name, span in segments if span != ("1",)}  # "I don't have one"
    return None not in names and bool(names - {"function_words"})


def _marked(clause: Clause, *marks: str) -> Clause:
    return replace(clause, marks=clause.marks.union(marks))
