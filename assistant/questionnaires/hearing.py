"""What typed text does to a run: as its opening, as a reply, or as second thoughts at its end."""

import re
from dataclasses import dataclass, replace

from askfew.assistant.config.words import Words
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.clicking import click
from askfew.assistant.questionnaires.hearing_fields import amend_field, hear_at_field
from askfew.assistant.questionnaires.interview import Heard, Interview
from askfew.assistant.questionnaires.listeners import Listeners
from askfew.assistant.questionnaires.openings import embed_opening
from askfew.assistant.typed import shapes
from askfew.assistant.typed.fields import LONGEST_TEXT
from askfew.assistant.typed.intents import is_bare_verdict, read_confirmation
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.readings import (
    Accepted,
    Commanded,
    Denied,
    FoundAnswer,
    Proposed,
    Shortlist,
    Skipped,
    Unclear,
    Understood,
    reading_of,
)
from askfew.assistant.typed.replies import read_command
from askfew.policies.questionnaire.design import Answers

FEW_OPTIONS = 8
"""Among so few, a menu of the likeliest would be little shorter than the question."""

_ADDRESS = re.compile(r"[\w.+%-]{1,64}@[\w.-]+\w")
_PASSAGE = re.compile(r".{1,400}(?:$|[.!?]\s|\n)|.+?(?:$|[.!?]\s|\n)", re.DOTALL)
"""Whole sentences, and few enough that a listener reads them all."""


@dataclass(frozen=True, slots=True)
class Hearing:
    interview: Interview
    listeners: Listeners

    async def opening(self, text: str) -> bool:
        """Keep what the message that led here says. False if it settles nothing."""
        await embed_opening(self.interview.run, self.interview.form, text)
        return bool(text) and self.interview.note((await self._read(text, None, {})).findings)

    async def reply(self, text: str, *, before_skills: bool) -> Heard:
        """Take text at the open question, or at a proposal or a menu that stands in its place."""
        interview, run = self.interview, self.interview.run
        if self._presses_change(text):
            return click(interview, presenting.CHANGE)
        if run.changeable or not run.asking:
            return await self._at_no_question(text)
        if interview.is_past_questions:
            return await self._at_field(text)
        read = self._read_at_question if run.proposal is None else self._read_at_proposal
        understood = await read(text)
        if not self._may_be_a_digression(text, understood):
            return self._act(understood)
        return "missed" if before_skills else self._act(_doubted(understood))

    async def second_thoughts(self, text: str) -> Heard:
        """Take text after the outcome, only if it says that it corrects something."""
        sheet, words = self.interview.sheet, self._words
        if self._presses_change(text):
            return click(self.interview, presenting.CHANGE)
        if read_command(text, words) == "back":
            return self.interview.obey("back")
        corrects = shapes.opens_a_correction(text, words) and not shapes.is_plain_no(text, words)
        heard = amend_field(self.interview, text, corrects=corrects)
        if heard != "missed" or not corrects:
            return heard
        understood = await self._read(text, None, sheet.recent)
        findings = (f for f in understood.findings if f.sure or f.question in sheet.own)
        return self._act(Understood(understood.reply, tuple(findings)))

    async def _at_field(self, text: str) -> Heard:
        """Whether or not a text fits the field, it may raise a red flag or correct an answer."""
        interview, sheet = self.interview, self.interview.sheet
        corrects = shapes.opens_a_correction(text, self._words)
        # The "sorry, 3 days ago" that a date or a number takes is not about an earlier answer.
        amends = corrects and interview.field and interview.field.kind not in ("date", "number")
        stated = await self._read_all(text) if amends or sheet.flags.flags else []
        news = sheet.news(
            each
            for each in stated
            if sheet.is_alarming(each) or (amends and (each.sure or each.question in sheet.own))
        )
        if (heard := hear_at_field(interview, text, news)) != "missed":
            return heard
        if corrects:
            news += (await self._read(text, None, sheet.recent)).findings
        return self._act(Understood(findings=tuple(news)))

    async def _read_all(self, text: str) -> list[FoundAnswer]:
        """What a field's text states, to its end. Addresses and bare figures say nothing."""
        passages = _PASSAGE.findall(_ADDRESS.sub("", text[:LONGEST_TEXT]))
        read = [await self._read(p, None, {}) for p in passages if any(map(str.isalpha, p))]
        found = (each for understood in read for each in understood.findings)
        alarming_last = sorted(found, key=self.interview.sheet.is_alarming)
        return list({each.question: each for each in alarming_last}.values())

    def _act(self, understood: Understood) -> Heard:
        interview, run = self.interview, self.interview.run
        reply = understood.reply
        for each in understood.findings:
            if each.question == run.asking:
                reply = reading_of(each.value, sure=each.sure)
        news = interview.sheet.news(f for f in understood.findings if f.question != run.asking)
        match reply:
            case Accepted(value) if value == run.proposal:
                interview.answer(value, news)
            case Proposed(value) if value == run.proposal and not news:
                interview.propose(value, lead=interview.settings.phrases.hint_yesno)
            case Accepted(value) | Proposed(value):
                if run.guesses.get(run.asking, value) != value:
                    del run.guesses[run.asking]
                interview.take(value, news, sure=isinstance(reply, Accepted))
            case Shortlist(values) if len(interview.question.options) <= FEW_OPTIONS:
                interview.take(values[0], news, sure=False)
            case Shortlist(values):
                interview.advance() if interview.is_overtaken_by(news) else interview.offer(values)
            case Skipped():
                interview.answer(None, news)
            case Denied() if run.proposal is not None:
                if not interview.is_overtaken_by(news):
                    return interview.reject()
                run.guesses.pop(run.asking, None)
                interview.advance()
            case Denied() if recent := [
                name for name in interview.sheet.recent if name != run.asking
            ]:
                interview.change(recent)
            case Commanded(command, sure=True):
                return interview.obey(command)
            case Commanded(command):
                interview.confirm(command)
            case _ if news:
                self._take_unasked(news)
            case _:
                return "missed"
        return "taken"

    def _take_unasked(self, findings: list[FoundAnswer]) -> None:
        """If all of them are doubtful, the same question again would show no sign of hearing."""
        interview = self.interview
        noted, forbidden = interview.note(findings), interview.sheet.ruled_out()
        doubtful = [f.question for f in findings if not f.sure and f.question not in forbidden]
        if doubtful and not noted and not interview.is_overtaken_by(()):
            interview.check(doubtful[0])
        else:
            interview.advance()

    async def _read_at_question(self, text: str) -> Understood:
        run, sheet, words = self.interview.run, self.interview.sheet, self._words
        if self._is_a_hidden_place(text):
            return Understood()
        understood = await self._read(text, run.asking, sheet.recent)
        match understood.reply:
            case Denied() if shapes.is_plain_no(text, words) and not sheet.shown:
                return Understood()  # It is no answer here, and there was no reading to dispute.
            case Proposed(()) if shapes.ends_more_than_a_list(text, words):
                return Understood(Commanded("finish"))
            case Shortlist():  # Words that fit several options settle no other question either.
                return _doubted(understood)
        return understood

    async def _read_at_proposal(self, text: str) -> Understood:
        interview, run, words = self.interview, self.interview.run, self.interview.settings.words
        verdict = read_confirmation(text, run.proposal, interview.question, words, run.ticked)
        if verdict == Unclear():
            return await self._read(text, run.asking, {run.asking: run.proposal})
        if len(text.split()) == 1 or is_bare_verdict(text, words):
            return Understood(verdict)
        return Understood(verdict, (await self._read(text, run.asking, {})).findings)

    async def _at_no_question(self, text: str) -> Heard:
        """At the menu of answers to change, the text may be a command or the correction itself."""
        sheet, own = self.interview.sheet, self.interview.sheet.own
        shown = {name: own[name].value for name in self.interview.run.changeable or own}
        if not shown:
            return "missed"
        asking = next(reversed(shown))
        understood = await self._read(text, asking, shown)
        match understood.reply:
            case Commanded() as command:
                return self._act(Understood(command))
            case Accepted(value) | Proposed(value):
                return self._act(Understood(findings=(FoundAnswer(asking, value, sure=False),)))
        findings = (f for f in understood.findings if f.question in own or sheet.is_alarming(f))
        return self._act(Understood(findings=tuple(findings)))

    async def _read(self, text: str, asking: str | None, recent: Answers) -> Understood:
        run, form = self.interview.run, self.interview.form
        understood = await self.listeners.read(
            run.questionnaire, form, text, asking, recent=recent, ticked=run.ticked
        )
        if not (findings := understood.findings):
            return understood
        if asking and not any(map(str.isalpha, text)):  # Bare figures are for what was asked.
            group = form.policy.design.question_of.get(asking, ())
            findings = tuple(each for each in findings if each.question in group)
        if not shapes.opens_a_correction(text, self._words):
            # A passing remark may not overrule an answer.
            given = {each.question for each in run.answers if each.asked and each.value is not None}
            findings = tuple(replace(f, sure=f.sure and f.question not in given) for f in findings)
        return replace(understood, findings=findings)

    def _presses_change(self, text: str) -> bool:
        """Whether it is the title of that button, which is shown, and of no option."""
        run, title = self.interview.run, self.interview.settings.phrases.change.casefold()
        if text.casefold() != title or not presenting.to_change(run):
            return False
        question = self.interview.form.questions.get(run.asking)
        return not question or all(each.label.casefold() != title for each in question.options)

    def _is_a_hidden_place(self, text: str) -> bool:
        """Whether it would pick an option by its place in a list that was not shown."""
        question, words = self.interview.question, self._words
        if presenting.lists_options(question) or not shapes.is_places(text, words):
            return False
        options = option_set(question.options, words.language)
        return options.named(text) is None and len(options.ranges) <= len(options.values) / 2

    def _may_be_a_digression(self, text: str, understood: Understood) -> bool:
        """Whether it only touches on other questions, as "book me a hotel" does on a place."""
        found, words = understood.findings, self._words
        if understood.reply != Unclear() or shapes.opens_a_correction(text, words):
            return False
        if any(map(self.interview.sheet.is_alarming, found)):
            return False
        return not any(each.sure for each in found) or shapes.may_be_a_request(text, words)

    @property
    def _words(self) -> Words:
        return self.interview.settings.words


def _doubted(understood: Understood) -> Understood:
    return replace(understood, findings=tuple(replace(f, sure=False) for f in understood.findings))
