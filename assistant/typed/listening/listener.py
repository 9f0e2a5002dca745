"""All that a message says about a questionnaire."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile
from types import MappingProxyType

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.answers import reader_of, with_options
from askfew.assistant.typed.intents import is_bare_verdict, read_reply
from askfew.assistant.typed.listening.claims import Claims
from askfew.assistant.typed.listening.clauses import clauses_of
from askfew.assistant.typed.listening.commands import CommandReader
from askfew.assistant.typed.listening.decisions import Scored, findings_among, reply_among
from askfew.assistant.typed.listening.meaning import meaning_of
from askfew.assistant.typed.listening.scoring import candidates_in, load_scorer
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.readings import (
    Accepted,
    Commanded,
    Denied,
    FoundAnswer,
    Proposed,
    Reading,
    Shortlist,
    Skipped,
    Unclear,
    Understood,
)
from askfew.assistant.typed.replies import MAX_LENGTH, read_command, read_yes_no
from askfew.assistant.typed.sentence import PAUSE, Reader, Tokens
from askfew.policies.questionnaire.design import Value
from askfew.policies.routing.encoders import Encoder
from askfew.surveys.question import Question

LONG_LIST = 12
"""Among more options than this, a guess from part of a name comes with its rivals."""
MOST_RECENT = 6
"""How many recent answers a few words are tried against."""

Answers = Mapping[str, Value]
_NONE: Answers = MappingProxyType({})


class Listener:
    """Reads messages for one questionnaire. It keeps nothing about any conversation.

    Making one and `read` call the encoder, so they belong off the event loop.
    """

    def __init__(
        self,
        questions: Iterable[Question],
        encoder: Encoder | None,
        words: Words = ENGLISH,
        groups: Iterable[Sequence[str]] = (),
    ) -> None:
        self._questions = {question.name: question for question in questions}
        self._words, self._reader = words, Reader(words)
        meaning = meaning_of(encoder)
        self._commands = CommandReader(self._reader, meaning)
        self.claims = Claims(list(self._questions.values()), self._reader, meaning)
        self.groups = [[self._questions[n] for n in g if n in self._questions] for g in groups]
        self.scorer = load_scorer(by_meaning=bool(meaning))

    def read_exactly(
        self, text: str, asking: str, *, recent: Answers = _NONE, ticked: Tokens = ()
    ) -> Understood | None:
        """What `read` returns for a bare answer or command, and else None. Needs no encoder."""
        question = self._questions[asking]
        options = option_set(question.options, self._words.language)
        reply = read_reply(text, question, self._words, ticked)
        if options.named(text) is not None:
            return Understood(reply)
        tokens = self._reader.tokenise(text[:MAX_LENGTH])
        if len(text) > MAX_LENGTH or (recent and self._reader.has(tokens, "corrections")):
            return None
        own = with_options(reader_of(question, self._words), options)
        goes_on = own.foreign(tuple(dropwhile(PAUSE.__ne__, tokens)))  # "yes, and it is hot"
        if (
            isinstance(reply, Commanded | Skipped)
            or read_command(text, self._words)
            or (isinstance(reply, Accepted) and not goes_on)
        ):
            return Understood(reply)
        if reply == Unclear() and (command := self._commands.by_name(tokens)):
            # "I'm done" may answer "Are you done with the course?".
            echoes = command.command == "finish" and not own.foreign(tokens)
            return Understood(replace(command, sure=False) if echoes else command)
        return None

    def read(
        self, text: str, asking: str | None = None, *, recent: Answers = _NONE, ticked: Tokens = ()
    ) -> Understood:
        """Read an opening, or a reply to the question `asking`, some options of which are `ticked`.

        `recent` holds the answers that were just given or shown, the latest last. The message may
        correct those in a few words.
        """
        question = None if asking is None else self._questions[asking]
        if question and (
            exact := self.read_exactly(text, question.name, recent=recent, ticked=ticked)
        ):
            return exact
        if recent and len(text) <= MAX_LENGTH and (fix := self._correction(text, question, recent)):
            return fix
        scored = self._score(text, question)
        reply = self._reply(text, question, scored, ticked) if question else Unclear()
        if question and not isinstance(reply, Accepted):
            command = self._commands.by_meaning(text[:MAX_LENGTH])
            if command and read_reply(text, question, self._words, ticked) == Unclear():
                return Understood(command)
        findings = findings_among(scored, question, answered=reply != Unclear())
        return Understood(reply, tuple(f for f in findings if recent.get(f.question) != f.value))

    def _score(self, text: str, asking: Question | None) -> list[Scored]:
        clauses = clauses_of(text, self._reader)
        if asking and sum(len(clause.tokens) for clause in clauses) > 1:
            # In the middle of a run a question is a digression, though "wifi?" only hesitates.
            asides = {"questions", "requests"} if "?" in text else {"questions"}
            clauses = [clause for clause in clauses if clause.marks.isdisjoint(asides)]
        candidates = candidates_in(clauses, self.claims, self.groups, asking)
        if asking and not any(map(str.isalpha, text)):
            # Bare figures are for the exact reading, unless they are like "170/100".
            candidates = [each for each in candidates if not each.features]
        return list(map(Scored, candidates, self.scorer.chances(candidates)))

    def _reply(
        self, text: str, question: Question, scored: list[Scored], ticked: Tokens = ()
    ) -> Reading | Shortlist:
        """The exact reading if there is one, and else the one by meaning."""
        meant = reply_among(scored, question)
        match read_reply(text, question, self._words, ticked), meant:
            case Proposed(str(value)), Shortlist(values) if len(question.options) > LONG_LIST:
                return Shortlist(tuple(dict.fromkeys((value, *values)))[: len(values)])
            case Proposed(value), Accepted(same) if question.kind == "yesno" and value == same:
                tokens = self._reader.tokenise(text)
                hedged = self._reader.has(
                    tokens, "probably", "probably_not", "hedges", "exclusions"
                )
                return Proposed(value) if hedged or "?" in text else meant
            case (Accepted() | Proposed() | Skipped()) as exact, _:
                return exact
            case _, Accepted(tuple(typed)) | Proposed(tuple(typed)):  # It may have missed some.
                both = {*ticked, *typed}
                return Proposed(tuple(o.value for o in question.options if o.value in both))
        return meant

    def _reply_to(self, text: str, question: Question) -> Reading:
        reply = self._reply(text, question, self._score(text, question))
        return Proposed(reply.values[0]) if isinstance(reply, Shortlist) else reply

    def _correction(self, text: str, asking: Question | None, recent: Answers) -> Understood | None:
        """Read "no, it's the screen" and "oops, I meant 10" as replies to the recent questions."""
        segments = self._reader.segment(
            self._reader.tokenise(text), "corrections", "no", "politeness"
        )
        outright = any(name == "corrections" for name, _ in segments)
        objects = is_bare_verdict(text, self._words) and read_yes_no(text, self._words) is False
        if objects and (not outright or segments[-1][0] == "corrections"):
            answers = asking and not outright and self._reply_to(text, asking) != Unclear()
            return None if answers else Understood(Denied())
        # What leads up to the new answer. The "no" of "no fever" and of "I meant no" belongs to it.
        start = 0
        for place, (name, span) in enumerate(segments[:-1]):
            if not name and span != (PAUSE,):
                break
            start = start if name == "no" else place + 1
        if not start:
            return None
        tokens = tuple(token for _, span in segments[start:] for token in span)
        rest = " ".join(tokens) + "?" * ("?" in text)
        if asking and not outright and isinstance(self._reply_to(rest, asking), Accepted):
            return None
        stated = findings_among(self._score(rest, None), None, answered=False)
        stated = [each for each in stated if each.sure and recent.get(each.question) != each.value]
        if any(each.question in recent for each in stated):
            return Understood(findings=tuple(stated))
        changes = self._changes(rest, recent)
        sure = [change for change in changes if change.sure]
        if len(sure) == 1:
            return Understood(findings=(sure[0],))
        # "No, it has stayed dry" answers the open question, whatever else it hints at.
        if changes and not stated and (outright or sure or not (asking and asking.kind == "yesno")):
            return Understood(findings=(replace((sure or changes)[-1], sure=False),))
        return Understood(Denied()) if self._disputes(tokens, recent) else None

    def _changes(self, text: str, recent: Answers) -> list[FoundAnswer]:
        names = [name for name in recent if name in self._questions][-MOST_RECENT:]
        readings = ((name, self._reply_to(text, self._questions[name])) for name in names)
        return [
            FoundAnswer(name, reading.value, isinstance(reading, Accepted))
            for name, reading in readings
            if isinstance(reading, Accepted | Proposed) and reading.value != recent[name]
        ]

    def _disputes(self, tokens: Tokens, recent: Answers) -> bool:
        """Whether it is like "not the battery", after the option "Power or battery"."""
        rest = [span[0] for name, span in self._reader.segment(tokens, "negations") if not name]
        return len(rest) < len(tokens) and any(
            read_reply(" ".join(rest), question, self._words) == Accepted(value)
            for name, value in recent.items()
            if (question := self._questions.get(name)) and question.kind == "choice"
        )
