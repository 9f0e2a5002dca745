"""A questionnaire's questions as replies."""

import zlib
from collections.abc import Sequence

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.messages import Button, Prompt, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.typed.numbers import in_range
from askfew.assistant.typed.readings import Command
from askfew.policies.questionnaire.design import Value
from askfew.store.records import Run
from askfew.surveys.questionnaire import Option, Question, Questionnaire
from askfew.surveys.units import CURRENCY_SIGNS, singular

SKIP, BACK, DONE, REJECT = "skip", "back", "done", "no"
CHANGE, STOP, MENU = "change", "stop", "menu"
MOST_LISTED = 60
"""A question with more options shows none, and is answered by typing."""


def tag(value: Value) -> str:
    """A short stand-in for a name or a value, safe in any channel's payload."""
    return f"{zlib.crc32(repr(value).encode()):08x}"


def question_token(run: Run) -> str:
    return f"{run.id}.{tag(run.asking)}"


def confirm_choice(run: Run) -> str:
    return f"yes{tag(run.proposal)}"


def menu_choices(run: Run) -> list[str]:
    """One for each entry of the open menu, and one for none of them."""
    entries = run.shortlist or run.changeable
    return [f"{MENU}{tag(entries)}-{n}" for n in range(len(entries) + 1) if entries]


def lists_options(question: Question) -> bool:
    return len(question.options) <= MOST_LISTED


def question_reply(run: Run, form: Questionnaire, phrases: Phrases, lead: str | None) -> Reply:
    """The open question, after an optional leading paragraph."""
    question = form.questions[run.asking]
    unit = f" ({question.unit})" if question.unit and question.unit not in question.text else ""
    lines, listed = [question.text + unit, question.hint], lists_options(question)
    buttons = [
        Button(_label(option, question, phrases), answer_payload(run, tag(option.value)))
        for option in (question.options if listed else ())
    ]
    if not listed:
        lines[1] = question.hint or phrases.type_option.format(example=question.options[0].label)
    elif question.kind == "multi":
        lines.append(phrases.pick_many.format(done=phrases.done))
        if run.ticked:
            lines.append(phrases.picked.format(options=spoken(run.ticked, question, phrases)))
        buttons.append(Button(phrases.done, answer_payload(run, DONE), "control"))
    buttons += controls(run, phrases)
    text = led(lead, "\n".join(filter(None, lines)))
    kind = question.kind if listed else "text"
    prompt = Prompt(kind, *progress(run, form), question.unit, question.low)
    return Reply(text, tuple(buttons), prompt=prompt)


def controls(run: Run, phrases: Phrases) -> tuple[Button, ...]:
    skip = Button(phrases.skip, answer_payload(run, SKIP), "control")
    return skip, *ways_back(run, phrases), _stop(run, phrases)


def ways_back(run: Run, phrases: Phrases, *, flagged: bool = False) -> list[Button]:
    """Back for the last step, and Change for the answers that were heard."""
    asked, heard = any(a.asked for a in run.answers), bool(to_change(run))
    undoable = asked or run.enough or flagged or any(not f.prefilled for f in run.collected)
    back = [Button(phrases.back, answer_payload(run, BACK), "control")] * undoable
    if run.embedding and not undoable:  # The opening alone decided, and may have misled.
        back = [Button(phrases.restart, answer_payload(run, "restart"), "control")]
    return back + [Button(phrases.change, answer_payload(run, CHANGE), "control")] * heard


def to_change(run: Run) -> list[str]:
    return [each.question for each in run.answers if each.heard or each.question in run.noted]


def hint(run: Run, form: Questionnaire, phrases: Phrases) -> str:
    """What to say to a text that was not understood."""
    if run.proposal is not None:
        return phrases.hint_yesno
    if run.shortlist or run.changeable or run.asking not in form.questions:
        return phrases.hint_choice
    question = form.questions[run.asking]
    kind = question.kind if lists_options(question) else "unlisted"
    return f"{getattr(phrases, f'hint_{kind}')} {phrases.way_out}"


def noted(names: Sequence[str], run: Run, form: Questionnaire, phrases: Phrases) -> str:
    return phrases.noted.format(answers=" · ".join(_with_answers(names, run, form, phrases)))


def menu_reply(run: Run, form: Questionnaire, phrases: Phrases, lead: str | None) -> Reply:
    if run.shortlist:
        text, question = phrases.which_option, form.questions[run.asking]
        titles = [spoken(value, question, phrases) for value in run.shortlist]
    else:
        text, titles = phrases.which_answer, _with_answers(run.changeable, run, form, phrases)
    entries = zip([*titles, phrases.none_of_these], menu_choices(run), strict=True)
    buttons = (
        *(Button(title, answer_payload(run, c)) for title, c in entries),
        _stop(run, phrases),
    )
    return Reply(led(lead, text), buttons, prompt=Prompt("choice", *progress(run, form)))


def proposal_reply(
    run: Run, form: Questionnaire, phrases: Phrases, lead: str | None, left_out: Value
) -> Reply:
    """Asks about the proposal, which may lack options that do not go with the others."""
    question, value = form.questions[run.asking], run.proposal
    unusual = isinstance(value, float | int) and not in_range(value, question)
    phrase = phrases.confirm_range if unusual else phrases.confirm_guess
    if run.asking in run.guesses:  # It has not been asked.
        phrase = phrases.confirm_heard
    text = (phrases.confirm_alone if left_out else phrase).format(
        question=question.text,
        answer=spoken(value, question, phrases),
        option=spoken(left_out, question, phrases),
    )
    controls = (_stop(run, phrases),) if run.asking in run.guesses else ()
    return _confirmation(led(lead, text), confirm_choice(run), run, form, phrases, *controls)


def command_reply(command: Command, run: Run, form: Questionnaire, phrases: Phrases) -> Reply:
    """Asks whether a command was meant. Its Yes is the button of that command."""
    text, instead = getattr(phrases, f"confirm_{command}"), []
    if command == "cancel" and run.answers:
        instead = [Button(phrases.finish, answer_payload(run, "finish"), "control")]
    if run.proposal is not None:  # The same words may be meant as the text of a field.
        literally = answer_payload(run, confirm_choice(run))
        instead.insert(0, Button(phrases.use_as_answer, literally, "control"))
    return _confirmation(text, command, run, form, phrases, *instead)


def unavailable_reply(run: Run, phrases: Phrases, way_out: Command) -> Reply:
    """The buttons are controls, so that a retyped answer such as 2 picks neither."""
    resume = payload("start_questionnaire", name=run.questionnaire)
    buttons = (
        Button(phrases.resume, resume, "control"),
        Button(getattr(phrases, way_out), answer_payload(run, way_out), "control"),
    )
    return Reply(phrases.unavailable, buttons)


def spoken(value: Value, question: Question, phrases: Phrases) -> str:
    if isinstance(value, float | int):
        return _amount(value, question.unit or "")
    chosen = value if isinstance(value, tuple) else (value,)
    labels = [
        _label(option, question, phrases) for option in question.options if option.value in chosen
    ]
    return ", ".join(labels) or phrases.nothing_picked


def _label(option: Option, question: Question, phrases: Phrases) -> str:
    labels = {"yes": phrases.yes, "no": phrases.no} if question.kind == "yesno" else {}
    return labels.get(option.label.lower(), option.label)


def _amount(number: float, unit: str) -> str:
    """After the number one, a word whose singular we do not know is left out."""
    if 0.1 <= abs(number) < 10 and round(number, 4) != number:  # As 40 minutes are in hours.
        number = round(number, 2)
    if unit in CURRENCY_SIGNS and number >= 0:
        return f"{unit}{number:.10g}"
    first, space, rest = unit.partition(" ")
    if abs(number) == 1 and (one := singular(first)):
        unit = one + space + rest
    elif abs(number) == 1 and first.isalpha() and len(first) > 3:
        unit = ""
    return f"{number:.10g} {unit}".strip().replace(" %", "%")


def _with_answers(
    names: Sequence[str], run: Run, form: Questionnaire, phrases: Phrases
) -> list[str]:
    values = {answer.question: answer.value for answer in run.answers}
    return [
        phrases.noted_answer.format(question=q.text, answer=spoken(values[q.name], q, phrases))
        for q in map(form.questions.__getitem__, names)
    ]


def led(lead: str | None, text: str) -> str:
    return f"{lead}\n\n{text}" if lead else text


def _stop(run: Run, phrases: Phrases) -> Button:
    return Button(phrases.stop, answer_payload(run, STOP), "control")


def _confirmation(
    text: str, choice: str, run: Run, form: Questionnaire, phrases: Phrases, *controls: Button
) -> Reply:
    buttons = (
        Button(phrases.yes, answer_payload(run, choice)),
        Button(phrases.no, answer_payload(run, REJECT)),
    )
    return Reply(text, (*buttons, *controls), prompt=Prompt("yesno", *progress(run, form)))


def answer_payload(run: Run, choice: str) -> str:
    return payload("answer", token=f"{question_token(run)}.{choice}")


def progress(run: Run, form: Questionnaire) -> tuple[int, int]:
    """This step's number, and the most steps that the run can take. Skips are refunded."""
    design = form.policy.design
    free = {answer.question for answer in run.answers if not answer.asked}
    others = (answer for answer in run.answers if answer.question != run.asking)
    step = 1 + sum(answer.asked and answer.value is not None for answer in others)
    unbudgeted = len({*design.known} - free) + sum(len(group) - 1 for group in design.groups)
    unbudgeted += len(form.red_flags.screening.keys() - free)
    steps = min(design.budget + unbudgeted, len(form.questions) - len(free))
    left = len(form.fields.keys() - {each.question for each in run.collected})
    filled = sum(each.asked for each in run.collected)
    steps = step - 1 if run.asking in form.fields else max(step, steps)
    return step + filled, steps + filled + left
