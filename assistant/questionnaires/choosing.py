"""Which question comes next: those of the red flags first, and then the policy's."""

from functools import lru_cache

import numpy as np

from askfew.assistant.questionnaires.answer_sheet import AnswerSheet
from askfew.assistant.questionnaires.openings import opening_of
from askfew.policies.questionnaire.design import Value
from askfew.policies.questionnaire.model.explorers import DEFAULT_EXPLORER, Explorer
from askfew.policies.questionnaire.model.policy import Policy
from askfew.surveys.questionnaire import Questionnaire


def choose(
    sheet: AnswerSheet, form: Questionnaire, online: bool | Explorer, random: np.random.Generator
) -> tuple[tuple[str, ...], float]:
    """The columns to ask, and the probability with which they were chosen."""
    answers, flags = sheet.values, form.red_flags
    barred = dict.fromkeys(sheet.ruled_out() if flags.screening else ())
    if name := flags.next_question(barred | answers):
        return (name,), 1.0
    free = (*(each.question for each in sheet.run.answers if not each.asked), *flags.screening)
    text = opening_of(sheet.run, form)
    if online:
        explorer = DEFAULT_EXPLORER if online is True else online
        return form.policy.explore(answers, explorer, random, free, text)
    if text:
        return form.policy.next_question(answers, free, text), 1.0
    return _next_question(form.policy, tuple(answers.items()), free), 1.0


def decisive_guess(sheet: AnswerSheet, form: Questionnaire) -> str | None:
    """A doubtful reading that would settle the outcome, and so is the best thing to ask about."""
    if form.policy.design.stop is None or not sheet.run.guesses:
        return None
    answers, text, forbidden = sheet.values, opening_of(sheet.run, form), sheet.ruled_out()
    for name, value in sheet.run.guesses.items():
        if name not in forbidden and form.policy.outcome(answers | {name: value}, text).sure:
            return name
    return None


@lru_cache(10_000)
def _next_question(
    policy: Policy, answers: tuple[tuple[str, Value], ...], free: tuple[str, ...]
) -> tuple[str, ...]:
    """Most people's first few answers have been given before."""
    return policy.next_question(dict(answers), free)
