"""A typed text, or a value known beforehand, as the content of a field to collect."""

import re
from dataclasses import dataclass
from datetime import date

from askfew.assistant.config.words import Words
from askfew.assistant.typed.answers import read_answer, read_prefilled
from askfew.assistant.typed.contacts import contacts_in
from askfew.assistant.typed.dates import dates_in
from askfew.assistant.typed.intents import DROPPING, is_outright
from askfew.assistant.typed.numerals import numbers_in, numeral_tokens
from askfew.assistant.typed.readings import Accepted, Commanded
from askfew.assistant.typed.replies import MAX_LENGTH, read_command
from askfew.assistant.typed.sentence import Reader
from askfew.surveys.question import Question, TicketField

LONGEST_TEXT = 2000
MOST_CANDIDATES = 4

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_COMMANDS = {
    "unknown": Commanded("skip"),
    "help": Commanded("help"),
    "finish": Commanded("finish", sure=False),
    "leave": Commanded("cancel", sure=False),
}
_CONTACT_WORDS = {"e", "email", "mail", "address", "phone", "mobile", "number", "instead", "no"}


@dataclass(frozen=True, slots=True)
class FieldValues:
    """What a text may mean. A date is written as in ISO 8601."""

    values: tuple[float | str, ...] = ()
    doubtful: bool = False

    @property
    def sure(self) -> float | str | None:
        return self.values[0] if len(self.values) == 1 and not self.doubtful else None


def read_field(text: str, field: TicketField, words: Words, today: date) -> FieldValues:
    if field.kind == "text":
        text = _CONTROLS.sub("", text).strip()
        return FieldValues((text,) if 0 < len(text) <= LONGEST_TEXT else ())
    if len(text) > MAX_LENGTH:
        return FieldValues()
    reader = Reader(words)
    if field.kind == "email" or field.kind == "phone":
        found = FieldValues(tuple(each.value for each in contacts_in(text, field.kind)))
    elif "?" in text and reader.requests(reader.tokenise(text)):
        return FieldValues()  # "Can I book a desk for tomorrow?" is for a skill.
    elif field.kind == "date":
        days, plain = dates_in(text, today, field.text)
        found = FieldValues(tuple(day.isoformat() for day in days), not plain or "?" in text)
    else:
        found = _read_number(text, field, words)
    return found if len(found.values) <= MOST_CANDIDATES else FieldValues()


def read_field_command(text: str, words: Words) -> Commanded | None:
    """The command that a whole text is. "Restart" may also answer "What have you tried?"."""
    if len(text) > MAX_LENGTH:
        return None
    if command := read_command(text, words):
        return Commanded(command, command not in DROPPING or is_outright(text, command, words))
    reader = Reader(words)
    name = reader.only(reader.tokenise(text), tuple(_COMMANDS), ("politeness", "filler"))
    return _COMMANDS[name] if name else None


def is_attempt(text: str, field: TicketField) -> bool:
    """Whether it looks like a mistyped address or number, which no skill should see."""
    if field.kind == "phone":
        return sum(map(str.isdecimal, text)) > 4
    return field.kind == "text" or (field.kind == "email" and "@" in text)


def read_given(value: object, field: TicketField, words: Words, today: date) -> float | str | None:
    """What a slot or a metadata value gives beyond doubt, or None."""
    if field.kind == "number":
        number = read_prefilled(value, _as_question(field), words)
        return number if isinstance(number, float) else None
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    return read_field(str(value), field, words, today).sure


def own_contact(text: str, field: TicketField) -> str | None:
    """The one address or number that a message gives as its sender's."""
    if field.kind != "email" and field.kind != "phone":
        return None
    own = [each.value for each in contacts_in(text, field.kind) if each.is_own]
    return own[0] if len(own) == 1 else None


def corrected_contact(text: str, field: TicketField, words: Words) -> str | None:
    """The address or number in a message that says nothing else, but perhaps "oops"."""
    if (field.kind != "email" and field.kind != "phone") or len(text) > MAX_LENGTH:
        return None
    if len(found := contacts_in(text, field.kind)) != 1:
        return None
    reader, [contact] = Reader(words), found
    before = reader.tokenise(contact.before)
    bare = _CONTACT_WORDS.issuperset(reader.content(before + reader.tokenise(contact.after)))
    return contact.value if bare or reader.has(before, "corrections") else None


def _read_number(text: str, field: TicketField, words: Words) -> FieldValues:
    match read_answer(text, _as_question(field), words):
        case Accepted(float(number)):
            return FieldValues((number,))
    numbers, _ = numbers_in(numeral_tokens(text, words.language), words.language)
    return FieldValues(tuple(dict.fromkeys(v for each in numbers for v in each)), doubtful=True)


def _as_question(field: TicketField) -> Question:
    return Question(field.name, field.text, "number")
