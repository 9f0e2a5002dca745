"""What typed text does at a field to collect, and to the fields that are filled."""

from collections.abc import Sequence

from askfew.assistant.messages import NOT_TYPED
from askfew.assistant.questionnaires.collecting import own_fields
from askfew.assistant.questionnaires.interview import Heard, Interview
from askfew.assistant.typed.dates import named_among
from askfew.assistant.typed.fields import (
    corrected_contact,
    is_attempt,
    own_contact,
    read_field,
    read_field_command,
)
from askfew.assistant.typed.intents import is_bare_verdict
from askfew.assistant.typed.readings import FoundAnswer
from askfew.assistant.typed.replies import is_none, read_yes_no
from askfew.assistant.typed.shapes import opens_a_correction
from askfew.store.records import Answered


def hear_at_field(interview: Interview, text: str, news: Sequence[FoundAnswer]) -> Heard:
    """`news` is what the text says of questions. It is left to the caller if the text misses."""
    run, field, words = interview.run, interview.field, interview.settings.words
    if command := read_field_command(text, words):
        if command.sure:
            return interview.obey(command.command)
        interview.confirm(command.command, text if field and field.kind == "text" else None)
        return "taken"
    if not field:
        return interview.obey("resume")
    if interview.turn.message.hand_back and text.startswith(NOT_TYPED):
        return "missed"
    verdict = read_yes_no(text, words) if is_bare_verdict(text, words) else None
    if run.shortlist and verdict is False:
        return interview.reject()
    meant = run.shortlist if verdict else named_among(text, run.shortlist)
    found = read_field(text, field, words, interview.today)
    if len(meant) == 1:
        interview.answer(meant[0], news)
    elif found.sure is not None:
        if field.kind == "text" and opens_a_correction(text, words):
            _replace_field(interview, _new_contacts(interview, text, corrects=True))
        interview.answer(found.sure, news)
    elif news:
        _replace_field(interview, _new_contacts(interview, text, corrects=False))
        return "missed"
    elif found.values:
        interview.offer(tuple(v if isinstance(v, str) else f"{v:.15g}" for v in found.values))
    elif is_attempt(text, field):
        interview.ask_with_hint()
    elif verdict is False or is_none(text, words):
        interview.answer(None)
    else:
        return amend_field(interview, text, corrects=False)
    return "taken"


def amend_field(interview: Interview, text: str, *, corrects: bool) -> Heard:
    """Take a new address or number or, from a text that `corrects`, a new last field."""
    run, form, words = interview.run, interview.form, interview.settings.words
    new = _new_contacts(interview, text, corrects=corrects)
    asked = [each.question for each in run.collected if not each.prefilled]
    last = form.fields.get(asked[-1]) if asked else None
    if corrects and last and last.kind != "text" and not any(new.values()):
        new[last.name] = read_field(text, last, words, interview.today).sure
    if not _replace_field(interview, new):
        return "missed"
    interview.advance()
    return "taken"


def _new_contacts(
    interview: Interview, text: str, *, corrects: bool
) -> dict[str, float | str | None]:
    return {
        field.name: corrected_contact(text, field, interview.settings.words)
        or (own_contact(text, field) if corrects else None)
        for field in own_fields(interview.form)
    }


def _replace_field(interview: Interview, new: dict[str, float | str | None]) -> bool:
    """Keep and show the first of these that has a value. False if none has."""
    if not (name := next((name for name, value in new.items() if value is not None), None)):
        return False
    run = interview.run
    others = [each for each in run.collected if each.question != name]
    run.collected = [*others, Answered(name, new[name], heard=True)]
    interview.show_fields([name])
    return True
