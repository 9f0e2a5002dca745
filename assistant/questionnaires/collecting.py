"""The fields that a ticket needs: which are known already, and how the next is asked."""

from collections.abc import Mapping
from datetime import date

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.words import Words
from askfew.assistant.messages import Button, Prompt, Reply
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.metadata import read_metadata
from askfew.assistant.typed.dates import spoken_date
from askfew.assistant.typed.fields import LONGEST_TEXT, own_contact, read_given
from askfew.store.records import Answered, Run
from askfew.surveys.question import TicketField
from askfew.surveys.questionnaire import Questionnaire


def prefilled_fields(
    given: Mapping[str, object], form: Questionnaire, words: Words, today: date
) -> list[Answered]:
    """Those that the caller gives by name, or under `user`, whose contacts are only a default."""
    contacts = {field.name for field in own_fields(form) if field.name == field.kind}
    user = {key: value for key, value in _user(given).items() if key not in contacts}
    sources, found = (given, user), []
    for name, field in form.fields.items():
        values = (read_given(source.get(name), field, words, today) for source in sources)
        if (value := next((each for each in values if each is not None), None)) is not None:
            found.append(Answered(name, value, prefilled=True))
    return found


def fill_up_to_next(
    run: Run, form: Questionnaire, words: Words, today: date, ending: str | None
) -> tuple[str, list[str]]:
    """The next field to ask, if any, and those before it that a known contact has filled.

    `ending` is the message on which the run ends early. No field is next then, so all are tried.
    """
    done, filled = {each.question for each in run.collected}, list[str]()
    own = own_fields(form)
    for name, field in form.fields.items():
        if name in done:
            continue
        value: float | str | None = None
        if field in own:
            user = _user(read_metadata(run.metadata))
            said = own_contact(ending or "", field) or own_contact(run.opening, field)
            value = said or read_given(user.get(field.kind), field, words, today)
        if value is not None:
            run.collected.append(Answered(name, value, heard=True))
            filled.append(name)
        elif ending is None:
            return name, filled
    return "", filled


def own_fields(form: Questionnaire) -> list[TicketField]:
    """Those for the person's own address and number: each is named so, or the only one."""
    own = []
    for kind in ("email", "phone"):
        fields = [field for field in form.fields.values() if field.kind == kind]
        named = [field for field in fields if field.name == kind] or fields
        if len(named) == 1:
            own += named
    return own


def field_reply(run: Run, form: Questionnaire, phrases: Phrases, lead: str | None) -> Reply:
    """The open field or, if a text could mean several things, a choice among `run.shortlist`."""
    field, steps = form.fields[run.asking], presenting.progress(run, form)
    controls = presenting.controls(run, phrases)
    if not run.shortlist:
        text = "\n".join(filter(None, [field.text, field.hint]))
        return Reply(presenting.led(lead, text), controls, prompt=Prompt(field.kind, *steps))
    titles = list(map(spoken_date, run.shortlist))
    text, titles = (
        (phrases.which_one, [*titles, phrases.none_of_these])
        if len(titles) > 1
        else (phrases.confirm_guess.format(answer=titles[0]), [phrases.yes, phrases.no])
    )
    entries = zip(titles, presenting.menu_choices(run), strict=True)
    buttons = tuple(Button(title, presenting.answer_payload(run, c)) for title, c in entries)
    return Reply(presenting.led(lead, text), buttons, prompt=Prompt("choice", *steps))


def noted_fields(names: list[str], run: Run, form: Questionnaire, phrases: Phrases) -> str:
    values = {each.question: each.value for each in run.collected}
    return "\n".join(
        phrases.noted_field.format(question=form.fields[name].text, answer=_spoken(values[name]))
        for name in names
    )


def field_hint(field: TicketField, phrases: Phrases) -> str:
    if field.kind == "text":
        return phrases.hint_text.format(limit=LONGEST_TEXT)
    return f"{getattr(phrases, f'hint_{field.kind}')} {phrases.way_out}"


def _spoken(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else spoken_date(str(value))


def _user(metadata: Mapping[str, object]) -> Mapping[str, object]:
    user = metadata.get("user")
    return user if isinstance(user, Mapping) else {}
