"""A questionnaire's questions as replies."""

import zlib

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


def tag(value: Value) -> str:
    """A short stand-in for a name or a value, safe in any channel's payload."""
    return f"{zlib.crc32(repr(value).encode()):08x}"


def question_token(run: Run) -> str:
    return f"{run.id}.{tag(run.asking)}"


def confirm_choice(run: Run) -> str:
    return f"yes{tag(run.proposal)}"


def question_reply(run: Run, form: Questionnaire, phrases: Phrases, lead: str | None) -> Reply:
    """The open question, after an optional leading paragraph."""
    question = form.questions[run.asking]
    unit = f" ({question.unit})" if question.unit and question.unit not in question.text else ""
    lines = [question.text + unit, question.hint]
    buttons = [
        Button(_label(option, question, phrases), _answer(run, tag(option.value)))
        for option in question.options
    ]
    if question.kind == "multi":
        lines.append(phrases.pick_many.format(done=phrases.done))
        if run.ticked:
            lines.append(phrases.picked.format(options=spoken(run.ticked, question, phrases)))
        buttons.append(Button(phrases.done, _answer(run, DONE), "control"))
    buttons.append(Button(phrases.skip, _answer(run, SKIP), "control"))
    if any(not answer.prefilled for answer in run.answers):
        buttons.append(Button(phrases.back, _answer(run, BACK), "control"))
    text = "\n\n".join(filter(None, [lead, "\n".join(filter(None, lines))]))
    prompt = Prompt(question.kind, *_progress(run, form), question.unit, question.low)
    return Reply(text, tuple(buttons), prompt=prompt)


def proposal_reply(
    run: Run, form: Questionnaire, phrases: Phrases, lead: str | None, left_out: Value
) -> Reply:
    """Asks about the proposal, which may lack options that do not go with the others."""
    question, value = form.questions[run.asking], run.proposal
    unusual = isinstance(value, float | int) and not in_range(value, question)
    phrase = phrases.confirm_range if unusual else phrases.confirm_guess
    text = (phrases.confirm_alone if left_out else phrase).format(
        answer=spoken(value, question, phrases), option=spoken(left_out, question, phrases)
    )
    text = "\n\n".join(filter(None, [lead, text]))
    return _confirmation(text, confirm_choice(run), run, form, phrases)


def command_reply(command: Command, run: Run, form: Questionnaire, phrases: Phrases) -> Reply:
    """Asks whether a command was meant. Its Yes is the button of that command."""
    return _confirmation(getattr(phrases, f"confirm_{command}"), command, run, form, phrases)


def unavailable_reply(run: Run, phrases: Phrases, way_out: Command) -> Reply:
    """The buttons are controls, so that a retyped answer such as 2 picks neither."""
    resume = payload("start_questionnaire", name=run.questionnaire)
    buttons = (
        Button(phrases.resume, resume, "control"),
        Button(getattr(phrases, way_out), _answer(run, way_out), "control"),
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
    if unit in CURRENCY_SIGNS and number >= 0:
        return f"{unit}{number:.10g}"
    first, space, rest = unit.partition(" ")
    if abs(number) == 1 and (one := singular(first)):
        unit = one + space + rest
    elif abs(number) == 1 and first.isalpha() and len(first) > 3:
        unit = ""
    return f"{number:.10g} {unit}".strip().replace(" %", "%")


def _confirmation(text: str, choice: str, run: Run, form: Questionnaire, phrases: Phrases) -> Reply:
    buttons = Button(phrases.yes, _answer(run, choice)), Button(phrases.no, _answer(run, REJECT))
    return Reply(text, buttons, prompt=Prompt("yesno", *_progress(run, form)))


def _answer(run: Run, choice: str) -> str:
    return payload("answer", token=f"{question_token(run)}.{choice}")


def _progress(run: Run, form: Questionnaire) -> tuple[int, int]:
    """This step's number, and the most steps that the run can take. Skips are refunded."""
    design = form.policy.design
    prefilled = {answer.question for answer in run.answers if answer.prefilled}
    step = 1 + sum(not answer.prefilled and answer.value is not None for answer in run.answers)
    unbudgeted = len({*design.known} - prefilled) + sum(len(group) - 1 for group in design.groups)
    return step, max(step, min(design.budget + unbudgeted, len(design.columns) - len(prefilled)))
