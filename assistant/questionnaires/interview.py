"""One run of a questionnaire during one turn."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from askfew.assistant.config.settings import Settings
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.closing import close_run
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.answers import reader_of
from askfew.assistant.typed.choices import stands_alone
from askfew.assistant.typed.intents import read_confirmation, read_reply
from askfew.assistant.typed.options import option_set
from askfew.assistant.typed.readings import Accepted, Commanded, Denied, Proposed, Skipped
from askfew.policies.questionnaire.design import Value
from askfew.policies.questionnaire.model.explorers import DEFAULT_EXPLORER
from askfew.policies.questionnaire.model.policy import Policy
from askfew.store.records import Answered, Run
from askfew.store.tallies import Tallies
from askfew.surveys.questionnaire import Question, Questionnaire

Heard = Literal["taken", "missed", "restart", "cancel"]
"""What became of a message. Dropping the run is left to the caller."""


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

    def ask(self, lead: str | None = None) -> None:
        """Put the open question, which makes it the one that typed text answers."""
        self.turn.conversation.active_run, self.turn.conversation.active_skill = (
            self.run.questionnaire,
            None,
        )
        self.run.proposal = None
        phrases = self.settings.phrases
        self.turn.replies.append(presenting.question_reply(self.run, self.form, phrases, lead))

    def ask_again(self) -> None:
        """Repeat whatever was last asked, changing nothing."""
        if self.run.proposal is None:
            self.ask()
        else:
            self._propose(self.run.proposal)

    def ask_with_hint(self) -> None:
        if self.run.proposal is None:
            self.ask(getattr(self.settings.phrases, f"hint_{self.question.kind}"))
        else:
            self._propose(self.run.proposal, lead=self.settings.phrases.hint_yesno)

    def click(self, choice: str) -> Heard:
        """Take a button of the open question."""
        run, question = self.run, self.question
        values = {presenting.tag(option.value): option.value for option in question.options}
        if (numbers := self.turn.message.ticked) is not None:
            return self._pick(set(numbers))
        if choice in values and question.kind == "multi":
            run.ticked = tuple(v for v in values.values() if v in (*run.ticked, values[choice]))
            self.ask()
        elif choice in values:
            self._answer(values[choice])
        elif choice == presenting.DONE and question.kind == "multi":
            self._take(run.proposal or run.ticked, sure=run.proposal is None)
        elif run.proposal is not None and choice == presenting.confirm_choice(run):
            self._answer(run.proposal)
        elif choice == presenting.REJECT:
            self._reject()
        else:
            return self._obey(choice)
        return "taken"

    def hear(self, text: str) -> Heard:
        """Take typed text: an answer, a command, or a reply to a proposal."""
        run, words, phrases = self.run, self.settings.words, self.settings.phrases
        match (
            read_reply(text, self.question, words, run.ticked)
            if run.proposal is None
            else read_confirmation(text, run.proposal, self.question, words, run.ticked)
        ):
            case Accepted(value) if value == run.proposal:
                self._answer(value)
            case Proposed(value) if value == run.proposal:
                self._propose(value, lead=phrases.hint_yesno)
            case (Accepted(value) | Proposed(value)) as reading:
                self._take(value, sure=isinstance(reading, Accepted))
            case Skipped():
                self._answer(None)
            case Denied():
                self._reject()
            case Commanded(command, sure=True):
                return self._obey(command)
            case Commanded(command):
                run.proposal = None
                self.turn.ask_to_confirm(presenting.command_reply(command, run, self.form, phrases))
            case _:
                return "missed"
        return "taken"

    def advance(self, lead: str | None = None) -> None:
        """Choose the next question, or finish."""
        run, policy = self.run, self.form.policy
        answers = {answer.question: answer.value for answer in run.answers}
        free = tuple(answer.question for answer in run.answers if answer.prefilled)
        if online := self.settings.questionnaires[run.questionnaire].online:
            explorer = DEFAULT_EXPLORER if online is True else online
            columns, run.chance = policy.explore(answers, explorer, self.random, free=free)
        else:
            columns, run.chance = _next_question(policy, tuple(answers.items()), free), 1.0
        if columns:
            run.asking, run.ticked = columns[0], ()
            self.tallies.add("asked", run.questionnaire, run.asking)
            self.ask(lead)
        else:
            self.tallies.add("finished", run.questionnaire)
            close_run(self.turn, run, self.form, self.settings)

    def _obey(self, command: str) -> Heard:
        match command:
            case "skip":
                self._answer(None)
            case "back":
                self._back()
            case "resume":
                self.ask()
            case "restart" | "cancel":
                return command
            case _:
                return "missed"
        return "taken"

    def _take(self, value: Value, *, sure: bool) -> None:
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
            self._answer(value)
        else:
            self._propose(value, left_out=left_out)

    def _propose(self, value: Value, lead: str | None = None, left_out: Value = None) -> None:
        run, phrases = self.run, self.settings.phrases
        self.turn.conversation.active_run, self.turn.conversation.active_skill = (
            run.questionnaire,
            None,
        )
        run.proposal = value
        self.turn.replies.append(presenting.proposal_reply(run, self.form, phrases, lead, left_out))

    def _reject(self) -> None:
        """Ticks stay, unless they are the very thing that the person said no to."""
        if self.run.proposal == self.run.ticked:
            self.run.ticked = ()
        self.ask()

    def _pick(self, numbers: set[int]) -> Heard:
        options, many = self.question.options, self.question.kind == "multi"
        picked = [option.value for n, option in enumerate(options, 1) if n in numbers]
        if len(picked) != len(numbers) or (len(picked) != 1 and not many):
            return "missed"
        every = tuple(o.value for o in options if o.value in (*self.run.ticked, *picked))
        self._take(every if many else picked[0], sure=True)
        return "taken"

    def _answer(self, value: Value) -> None:
        run = self.run
        run.answers.append(Answered(run.asking, value, run.chance))
        self.tallies.add("answered", run.questionnaire, run.asking)
        self.advance()

    def _back(self) -> None:
        run, tallies = self.run, self.tallies
        if run.answers and not run.answers[-1].prefilled:
            last = run.answers.pop()
            tallies.add("taken_back", run.questionnaire, run.asking)
            tallies.add("asked", run.questionnaire, last.question)
            run.asking, run.chance, run.ticked = last.question, last.chance, ()
        self.ask()


@lru_cache(10_000)
def _next_question(
    policy: Policy, answers: tuple[tuple[str, Value], ...], free: tuple[str, ...]
) -> tuple[str, ...]:
    """Most people's first few answers have been given before."""
    return policy.next_question(dict(answers), free)
