"""What a questionnaire's buttons do."""

from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.interview import Heard, Interview

_LEAVING = (presenting.STOP, presenting.BACK, "cancel", "restart")


def click(interview: Interview, choice: str) -> Heard:
    """Take a button of the open question or, with none open, of the closing message."""
    run, numbers = interview.run, interview.turn.message.ticked
    if interview.is_past_questions and not interview.field and choice not in _LEAVING:
        return interview.obey("resume")
    if choice.startswith(presenting.MENU):
        return _pick_from_menu(interview, choice, numbers)
    if choice == presenting.CHANGE:
        interview.change(presenting.to_change(run))
    elif choice == presenting.STOP and (run.answers or run.opening) and not run.unchanged:
        interview.confirm("cancel")
    elif choice == presenting.STOP:
        return "cancel"
    elif choice == presenting.REJECT:
        return interview.reject()
    elif run.proposal is not None and choice == presenting.confirm_choice(run) and not numbers:
        interview.answer(run.proposal)
    elif not run.asking or interview.is_past_questions:
        return interview.obey(choice)
    elif numbers is not None:
        return _tick(interview, set(numbers))
    elif not _answer(interview, choice):
        return interview.obey(choice)
    return "taken"


def _answer(interview: Interview, choice: str) -> bool:
    run, question = interview.run, interview.question
    values = {presenting.tag(option.value): option.value for option in question.options}
    if choice in values and question.kind == "multi":
        run.ticked = tuple(v for v in values.values() if v in (*run.ticked, values[choice]))
        interview.ask()
    elif choice in values:
        interview.answer(values[choice])
    elif choice == presenting.DONE and question.kind == "multi":
        interview.take(run.proposal or run.ticked, sure=run.proposal is None)
    else:
        return False
    return True


def _tick(interview: Interview, numbers: set[int]) -> Heard:
    options, many = interview.question.options, interview.question.kind == "multi"
    picked = [option.value for n, option in enumerate(options, 1) if n in numbers]
    if len(picked) != len(numbers) or (len(picked) != 1 and not many):
        return "missed"
    every = tuple(o.value for o in options if o.value in (*interview.run.ticked, *picked))
    interview.take(every if many else picked[0], sure=True)
    return "taken"


def _pick_from_menu(interview: Interview, choice: str, numbers: tuple[int, ...] | None) -> Heard:
    """A channel that shows the menu as a list sends its first button, and the pick's number."""
    run = interview.run
    entries, choices = run.shortlist or run.changeable, presenting.menu_choices(run)
    if choice not in choices:
        return "missed"
    place = choices.index(choice) if numbers is None else sum(numbers) - 1
    if len(numbers or ()) > 1 or not 0 <= place <= len(entries):
        return "missed"
    if place == len(entries):
        return interview.reject()
    if run.shortlist:
        interview.answer(entries[place])
    else:
        interview.change([entries[place]])
    return "taken"
