"""One run of a questionnaire during one turn: the moves that a click or a text can make."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np

from askfew.assistant.config.settings import Settings
from askfew.assistant.questionnaires import collecting, presenting
from askfew.assistant.questionnaires.answer_sheet import AnswerSheet
from askfew.assistant.questionnaires.choosing import choose, decisive_guess
from askfew.assistant.questionnaires.closing import close_run
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.answers import reader_of
from askfew.assistant.typed.choices import stands_alone
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.readings import Command, FoundAnswer
from askfew.policies.questionnaire.design import Value
from askfew.store.records import Answered, Run
from askfew.store.tallies import Tallies
from askfew.surveys.question import TicketField
from askfew.surveys.questionnaire import Question, Questionnaire

Heard = Literal["taken", "missed", "restart", "cancel"]
"""What became of a message. Dropping the run is left to the caller."""
MOST_TO_CHANGE = 8


@dataclass(slots=True)
class Interview:
    settings: Settings
    tallies: Tallies
    random: np.random.Generator
    turn: TurnContext
    run: Run
    form: Questionnaire

    @property
    def question(self) -> Question:
        return self.form.questions[self.run.asking]

    @property
    def field(self) -> TicketField | None:
        return self.form.fields.get(self.run.asking)

    @property
    def is_past_questions(self) -> bool:
        """Whether a field is open, or something that an edit of the file has since removed."""
        return bool(self.run.asking) and self.run.asking not in self.form.questions

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.turn.now)

    @property
    def sheet(self) -> AnswerSheet:
        return AnswerSheet(self.run, self.form.policy.design, self.form.red_flags)

    def ask(self, lead: str | None = None) -> None:
        """Put the open question, which makes it the one that typed text answers."""
        if self.is_past_questions and not self.field:
            return self.advance()
        self._take_the_floor()
        present = collecting.field_reply if self.field else presenting.question_reply
        return self.turn.replies.append(present(self.run, self.form, self.settings.phrases, lead))

    def ask_again(self, lead: str | None = None) -> None:
        """Repeat whatever was last asked, changing nothing."""
        run = self.run
        if self.is_past_questions and not (run.changeable or (self.field and run.shortlist)):
            self.ask(lead)
        elif run.shortlist or run.changeable:
            self.offer(run.shortlist, run.changeable, lead)
        elif not run.asking:
            self.change(list(self.sheet.own))
        elif run.proposal is not None:
            self.propose(run.proposal, lead)
        else:
            self.ask(lead)

    def ask_with_hint(self) -> None:
        run, phrases = self.run, self.settings.phrases
        if self.field and not (run.shortlist or run.changeable):
            self.ask(collecting.field_hint(self.field, phrases))
        else:
            self.ask_again(presenting.hint(run, self.form, phrases))

    def propose(self, value: Value, lead: str | None = None, left_out: Value = None) -> None:
        self._take_the_floor()
        run, phrases = self.run, self.settings.phrases
        run.proposal = value
        self.turn.replies.append(presenting.proposal_reply(run, self.form, phrases, lead, left_out))

    def offer(
        self, options: tuple[str, ...] = (), answers: tuple[str, ...] = (), lead: str | None = None
    ) -> None:
        """Show a menu: a few of the open question's options, or the answers to change one of."""
        self._take_the_floor()
        run, phrases = self.run, self.settings.phrases
        run.shortlist, run.changeable = options, answers
        present = collecting.field_reply if self.field and options else presenting.menu_reply
        reply = present(run, self.form, phrases, lead)
        if options and self.field and self.field.kind == "number":
            self.turn.replies.append(reply)  # A typed 2 is the number, and not the second button.
        else:
            self.turn.ask_to_pick(reply)

    def confirm(self, command: Command, literally: str | None = None) -> None:
        """`literally` is the text, where it may also be meant as the answer."""
        self._take_the_floor()
        self.run.proposal, phrases = literally, self.settings.phrases
        self.turn.ask_to_confirm(presenting.command_reply(command, self.run, self.form, phrases))

    def note(self, findings: Sequence[FoundAnswer], reply: Answered | None = None) -> bool:
        """Keep what a message said, and show what was not asked for. False if that is nothing."""
        if noted := self.sheet.record(findings, reply):
            self.turn.say(presenting.noted(noted, self.run, self.form, self.settings.phrases))
        return bool(noted)

    def show_fields(self, names: list[str]) -> None:
        if names:
            self.run.unchanged = False
            self.turn.say(
                collecting.noted_fields(names, self.run, self.form, self.settings.phrases)
            )

    def answer(self, value: Value, findings: Sequence[FoundAnswer] = ()) -> None:
        run = self.run
        self.tallies.add("answered", run.questionnaire, run.asking)
        if self.field:
            is_number = self.field.kind == "number" and value is not None
            stored = float(str(value)) if is_number else value
            run.collected.append(Answered(run.asking, stored))
            self.note(findings)
        else:
            self.note(findings, Answered(run.asking, value, run.chance, heard=run.unbudgeted))
        run.asking = ""
        self.advance()

    def take(self, value: Value, findings: Sequence[FoundAnswer] = (), *, sure: bool) -> None:
        """Store a value or propose it. "None" together with other options is never sure."""
        left_out: tuple[str, ...] = ()
        if isinstance(value, tuple) and len(value) > 1:
            words = self.settings.words
            options = option_set(self.question.options, words.language)
            reader = reader_of(self.question, words)
            alone = stands_alone(options, reader)
            kept = tuple(each for each in value if each not in alone) or value[:1]
            if left_out := tuple(each for each in value if each not in kept):
                value = self.run.ticked = kept
            sure &= not left_out and {*value}.isdisjoint(
                stands_alone(options, reader, perhaps=True)
            )
        if sure:
            self.answer(value, findings)
        elif self.is_overtaken_by(findings):
            self.advance()
        else:
            self.propose(value, left_out=left_out)

    def is_overtaken_by(self, findings: Sequence[FoundAnswer]) -> bool:
        """Note them, and say if they make the open question pointless or may raise a red flag."""
        run, flags, noted = self.run, self.form.red_flags, self.note(findings)
        guesses = {name: value for name, value in run.guesses.items() if name != run.asking}
        flagged = self.sheet.raised() or flags.raised(guesses)
        return bool(flagged) or (noted and run.asking in self.sheet.ruled_out())

    def reject(self) -> Heard:
        """Take a no to a proposal or a menu."""
        run = self.run
        guessed = run.guesses.pop(run.asking, None) is not None
        if run.unchanged and (guessed or run.changeable):
            return "cancel"
        if guessed or not run.asking:
            self.advance()
            return "taken"
        if run.proposal == run.ticked:  # Ticks stay, unless they are what was said no to.
            run.ticked = ()
        self.ask(self.settings.phrases.other_words if run.shortlist else None)
        return "taken"

    def advance(self, lead: str | None = None) -> None:
        """Choose the next question, or finish."""
        run, flags = self.run, self.form.red_flags
        if self.sheet.raised():
            self._fill_known(ending=True)
            return self._finish()
        if suspected := flags.raised(run.guesses):
            return self.check(suspected.question, lead)
        answers = self.sheet.values
        if doubted := next((name for name in run.guesses if name in answers), None):
            return self.check(doubted, lead)
        online = self.settings.questionnaires[run.questionnaire].online
        columns, chance = (
            ((), 1.0) if run.enough else choose(self.sheet, self.form, online, self.random)
        )
        if not columns:
            if not (name := self._fill_known(ending=run.enough)):
                return self._finish()
            self._open(name)
            return self.ask(lead)
        if decisive := decisive_guess(self.sheet, self.form):
            return self.check(decisive, lead)
        if columns[0] in run.guesses and self.form.questions[columns[0]].kind != "yesno":
            return self.check(columns[0], lead)
        run.guesses.pop(columns[0], None)
        self._open(columns[0], chance)
        return self.ask(lead)

    def check(self, name: str, lead: str | None = None) -> None:
        """Have a doubtful reading confirmed, at no cost to the budget."""
        self._open(name, unbudgeted=True)
        if self.question.kind == "yesno":  # A no to "You said no. Is that right?" is ambiguous.
            del self.run.guesses[name]
            self.ask(lead)
        else:
            self.propose(self.run.guesses[name], lead)

    def change(self, names: Sequence[str]) -> None:
        """Ask one of these questions again. Its answer stands until there is another."""
        if len(names) == 1:
            self._open(names[0], unbudgeted=True)
            self.ask()
        elif names:
            self.offer(answers=tuple(names[-MOST_TO_CHANGE:]))
        else:
            self.advance()

    def obey(self, command: str) -> Heard:
        run = self.run
        match command:
            case "skip" if run.asking and not run.changeable:
                self.answer(None)
            case "skip" | "back" if run.changeable:
                return self.reject()
            case "back":
                self.back()
            case "resume":
                self.ask() if run.asking else self.advance()
            case "help":
                self.ask_again(self.settings.phrases.help)
            case "finish":
                run.enough, run.guesses = True, {}
                self.advance()
            case "restart" | "cancel":
                return command
            case _:
                return "missed"
        return "taken"

    def back(self) -> None:
        """Undo the last step, be that an answer, finishing early or asking to change an answer."""
        run, own = self.run, self.sheet.own
        filled = [each for each in run.collected if not each.prefilled]
        if flag := self.sheet.raised():
            self.turn.conversation.runs.pop(flag.wording.start or "", None)
            self._ask_anew(self.sheet.take_back(flag.question))
        elif filled and run.asking not in self.form.questions and not run.enough:
            run.collected.remove(filled[-1])
            run.unchanged = False
            self._ask_anew(filled[-1])
        elif run.enough or run.asking in self.sheet.values or not (own or run.asking):
            run.enough = False
            run.guesses.pop(run.asking, None)
            self.advance()
        elif own:
            self._ask_anew(self.sheet.take_back(next(reversed(own))))
        else:
            self.ask()

    def _ask_anew(self, taken_back: Answered) -> None:
        self._open(taken_back.question, taken_back.chance, unbudgeted=not taken_back.asked)
        self.ask()

    def _fill_known(self, *, ending: bool) -> str:
        """Returns the field to ask next, if any."""
        words, last = self.settings.words, self.turn.message.text if ending else None
        name, filled = collecting.fill_up_to_next(self.run, self.form, words, self.today, last)
        self.show_fields(filled)
        return name

    def _finish(self) -> None:
        self._open("")
        if not self.run.results:
            self.tallies.add("finished", self.run.questionnaire)
        close_run(self.turn, self.run, self.form, self.settings)
        self.run.results += 1

    def _open(self, name: str, chance: float = 1.0, *, unbudgeted: bool = False) -> None:
        """Make this the open question. The one that was is then withdrawn, not abandoned."""
        run = self.run
        if name != run.asking:
            if run.asking:
                self.tallies.add("taken_back", run.questionnaire, run.asking)
            if name:
                self.tallies.add("asked", run.questionnaire, name)
            run.asking, run.ticked = name, ()
        run.chance, run.unbudgeted = chance, unbudgeted
        run.proposal, run.shortlist, run.changeable = None, (), ()

    def _take_the_floor(self) -> None:
        run, conversation = self.run, self.turn.conversation
        conversation.active_run, conversation.active_skill = run.questionnaire, None
        run.proposal, run.shortlist, run.changeable = None, (), ()
