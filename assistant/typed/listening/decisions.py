"""From scored candidates to one reading for each question."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from askfew.assistant.typed.listening.evidence import CandidateAnswer
from askfew.assistant.typed.readings import FoundAnswer, Reading, Shortlist, Unclear, reading_of
from askfew.policies.questionnaire.design import Value
from askfew.surveys.question import Question

SURE, LIKELY = 0.85, 0.35
"""The chances from which an answer is stored, and from which it is worth confirming."""
SURE_VERBATIM = 0.7
"""For a statement that repeats a yes/no question's words. People resent being asked it again."""
SURE_REPLY, LIKELY_REPLY = 0.9, 0.27
"""At the open question, a guess costs only a yes, and is better than not understanding."""
POSSIBLE = 0.01
"""The chance from which an option is worth a place on a shortlist."""
SHORTLIST = 4


class Scored(NamedTuple):
    candidate: CandidateAnswer
    chance: float

    @property
    def sure(self) -> bool:
        features = self.candidate.features
        unasked = SURE_VERBATIM if features.get("named_yesno") else SURE
        least = SURE_REPLY if features.get("asked") else unasked
        return self.chance >= least and self.candidate.may_be_sure


def findings_among(
    scored: list[Scored], asking: Question | None, *, answered: bool
) -> list[FoundAnswer]:
    """The answers to all questions but the open one, in the order in which they were said."""
    replies = _ranked(each for each in scored if each.candidate.question is asking)
    spent = replies[0].candidate.clause if answered and replies else None
    by_question: dict[str, list[Scored]] = {}
    for each in _one_use_each(scored):
        # Words that answer the open question are not also a hint at another.
        if each.candidate.question is not asking and (each.sure or each.candidate.clause != spent):
            by_question.setdefault(each.candidate.question.name, []).append(each)
    answers = ((name, _answer(_ranked(own), LIKELY)) for name, own in by_question.items())
    return [FoundAnswer(name, *answer) for name, answer in answers if answer]


def reply_among(scored: list[Scored], asking: Question) -> Reading | Shortlist:
    ranked = _ranked(each for each in scored if each.candidate.question is asking)
    answer = _answer(ranked, LIKELY_REPLY)
    if asking.kind == "choice" and answer and not answer[1]:
        values = [str(each.candidate.value) for each in ranked if each.chance >= POSSIBLE]
        if len(values) > 1:
            return Shortlist(tuple(values[:SHORTLIST]))
    return reading_of(answer[0], sure=answer[1]) if answer else Unclear()


def _one_use_each(scored: list[Scored]) -> Iterator[Scored]:
    """A number goes to the question that it fits best, less surely if another fits too."""
    for each in scored:
        own = each.candidate
        rival = max(
            (
                other.chance
                for other in (scored if own.place is not None else ())
                if other is not each
                and other.candidate.place == own.place
                and other.candidate.clause is own.clause
            ),
            default=0,
        )
        if rival <= each.chance:
            odds = each.chance * (1 - rival)
            yield Scored(
                own,
                odds / max(odds + rival * (1 - each.chance), 1e-12) if rival > 0.5 else each.chance,
            )


def _ranked(scored: Iterable[Scored]) -> list[Scored]:
    """The best evidence for each value, the likeliest first."""
    best: dict[Value, Scored] = {}
    for each in sorted(scored, key=lambda each: (not each.sure, -each.chance)):
        best.setdefault(each.candidate.value, each)
    return list(best.values())


def _answer(ranked: list[Scored], least: float) -> tuple[Value, bool] | None:
    """One question's value, and whether it is sure. Two likely values make each other doubtful."""
    likely = [each for each in ranked if each.chance >= least]
    if not likely:
        return None
    best, question = likely[0], likely[0].candidate.question
    if question.kind == "multi":
        likely = [each for each in likely if each.chance >= (0.5 if best.sure else LIKELY)] or [
            best
        ]
        ticked = {each.candidate.value for each in likely}
        values = tuple(option.value for option in question.options if option.value in ticked)
        return values, all(each.sure for each in likely)
    return best.candidate.value, best.sure and all(each.chance < 0.6 for each in likely[1:])
