"""Taking a person through a questionnaire."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from msgspec import json

from askfew.assistant import presenting
from askfew.assistant.catalogue import Catalogue
from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, Result
from askfew.assistant.payloads import payload
from askfew.assistant.talk import Talk
from askfew.assistant.typed.answers import read_answer, read_prefilled
from askfew.assistant.typed.readings import Accepted, Proposed, Skipped
from askfew.assistant.typed.replies import read_command, read_yes_no
from askfew.policies.questionnaire.design import Value
from askfew.policies.questionnaire.explorers import DEFAULT_EXPLORER
from askfew.policies.questionnaire.policy import Policy
from askfew.store.records import Answered, Delivery, FinishedRun, Run
from askfew.store.tallies import Tallies
from askfew.surveys.questionnaire import Question, Questionnaire


class Interviewer:
    """Starts runs, and finds the one that a conversation has open."""

    def __init__(self, settings: Settings, catalogue: Catalogue, tallies: Tallies) -> None:
        self.settings, self.catalogue, self.tallies = settings, catalogue, tallies
        self.random = np.random.default_rng()

    def start_buttons(self) -> list[Button]:
        return [
            Button(shelf.current.title, payload("start_questionnaire", name=name))
            for name, shelf in self.catalogue.items()
        ]

    async def open_interview(self, talk: Talk) -> "Interview | None":
        interview = await self._resume(talk, talk.state.active) if talk.state.active else None
        if not interview:
            talk.state.active = None
        return interview

    async def start(self, talk: Talk, name: str | None) -> None:
        """Start a questionnaire or resume it. With no name, resume the latest."""
        phrases, state = self.settings.phrases, talk.state
        only = next(iter(self.catalogue)) if len(self.catalogue) == 1 else None
        name = name or next(reversed(state.runs), only)
        if name is None or name not in self.catalogue:
            sentence = phrases.unknown_questionnaire if name else phrases.nothing_to_resume
            talk.say(sentence, *self.start_buttons())
        elif talk.message.thread:
            talk.private_start = payload("start_questionnaire", name=name)
            talk.say(phrases.in_private)
        elif interview := await self._resume(talk, name):
            state.runs[name] = state.runs.pop(name)
            interview.ask()
        else:
            self.begin(talk, name, self._prefilled(talk, self.catalogue[name].current))

    def begin(self, talk: Talk, name: str, prefilled: list[Answered]) -> None:
        form = self.catalogue[name].current
        # The id starts as the person's hash does, which tells the shard that will keep it.
        run = Run(talk.person[:2] + secrets.token_hex(7), name, form.version, prefilled)
        talk.state.runs[name] = run
        self.tallies.add("started", name)
        Interview(self, talk, run, form).advance(form.intro)

    async def click(self, talk: Talk, token: str) -> None:
        """Take an answer button, which may also belong to a run that was set aside."""
        question, _, choice = token.rpartition(".")
        for name, run in talk.state.runs.items():
            if presenting.question_token(run) == question:
                interview = await self._resume(talk, name)
                talk.stale = not (interview and interview.click(choice))
                return
        talk.stale = True

    async def _resume(self, talk: Talk, name: str) -> "Interview | None":
        run, shelf = talk.state.runs.get(name), self.catalogue.get(name)
        if run and shelf and (form := await shelf.version(run.version)):
            return Interview(self, talk, run, form)
        talk.state.runs.pop(name, None)
        return None

    def _prefilled(self, talk: Talk, form: Questionnaire) -> list[Answered]:
        metadata = talk.message.metadata
        answers = metadata.get("answers")
        given = {**metadata, **(answers if isinstance(answers, Mapping) else {})}
        values = {
            name: read_prefilled(given[name], question, self.settings.words)
            for name, question in form.questions.items()
            if given.get(name) is not None
        }
        return [Answered(name, v, prefilled=True) for name, v in values.items() if v is not None]


@dataclass(slots=True)
class Interview:
    """One run during one turn."""

    host: Interviewer
    talk: Talk
    run: Run
    form: Questionnaire

    @property
    def question(self) -> Question:
        return self.form.questions[self.run.asking]

    def ask(self, lead: str | None = None) -> None:
        """Put the open question, which makes it the one that typed text answers."""
        self.talk.state.active, self.talk.state.hold = self.run.questionnaire, None
        self.run.proposal = None
        phrases = self.host.settings.phrases
        self.talk.replies.append(presenting.question_reply(self.run, self.form, phrases, lead))

    def ask_again(self) -> None:
        """Repeat whatever was last asked, changing nothing."""
        if self.run.proposal is None:
            self.ask()
        else:
            self._propose(self.host.settings.phrases.confirm_guess)

    def ask_with_hint(self) -> None:
        self.ask(getattr(self.host.settings.phrases, f"hint_{self.question.kind}"))

    def click(self, choice: str) -> bool:
        """Take a button of the open question. False if it is not one of them."""
        run, question = self.run, self.question
        values = {presenting.tag(option.value): option.value for option in question.options}
        if (numbers := self.talk.message.ticked) is not None:
            return self._pick(set(numbers))
        if choice in values and question.kind == "multi":
            run.ticked = tuple(v for v in values.values() if v in (*run.ticked, values[choice]))
            self.ask()
        elif choice in values:
            self._answer(values[choice])
        elif choice == presenting.DONE and question.kind == "multi":
            self._answer(run.ticked)
        elif choice == presenting.SKIP:
            self._answer(None)
        elif choice == presenting.BACK:
            self._back()
        elif run.proposal is not None and choice == presenting.confirm_choice(run):
            self._answer(run.proposal)
        elif run.proposal is not None and choice == presenting.REJECT:
            self.ask()
        else:
            return False
        return True

    def hear(self, text: str) -> bool:
        """Take typed text. False if it is neither an answer nor a command."""
        settings = self.host.settings
        if self.run.proposal is not None and (yes := read_yes_no(text, settings.words)) is not None:
            return self.click(presenting.confirm_choice(self.run) if yes else presenting.REJECT)
        if self._obey(text):
            return True
        match read_answer(text, self.question, settings.words):
            case Accepted(value):
                self._answer(value)
            case Skipped():
                self._answer(None)
            case Proposed(value, why):
                self.run.proposal, phrases = value, settings.phrases
                self._propose(phrases.confirm_range if why == "range" else phrases.confirm_guess)
            case _:
                return False
        return True

    def advance(self, lead: str | None = None) -> None:
        """Choose the next question, or finish."""
        run, policy = self.run, self.form.policy
        answers = {answer.question: answer.value for answer in run.answers}
        free = tuple(answer.question for answer in run.answers if answer.prefilled)
        if online := self.host.catalogue[run.questionnaire].settings.online:
            explorer = DEFAULT_EXPLORER if online is True else online
            columns, run.chance = policy.explore(answers, explorer, self.host.random, free=free)
        else:
            columns, run.chance = _next_question(policy, tuple(answers.items()), free), 1.0
        if columns:
            run.asking, run.ticked = columns[0], ()
            self.host.tallies.add("asked", run.questionnaire, run.asking)
            self.ask(lead)
        else:
            self._finish(answers)

    def _obey(self, text: str) -> bool:
        settings, run = self.host.settings, self.run
        if self.question.kind == "multi" and text.casefold() == settings.phrases.done.casefold():
            return self.click(presenting.DONE)
        match read_command(text, settings.words, self.question):
            case "back":
                self._back()
            case "resume":
                self.ask()
            case "restart":
                same_model = run.version == self.host.catalogue[run.questionnaire].current.version
                prefilled = [answer for answer in run.answers if answer.prefilled and same_model]
                self.host.begin(self.talk, run.questionnaire, prefilled)
            case "cancel":
                self._close()
                self.host.tallies.add("cancelled", run.questionnaire)
                self.talk.say(settings.phrases.cancelled)
            case _:
                return False
        return True

    def _propose(self, phrase: str) -> None:
        phrases = self.host.settings.phrases
        self.talk.replies.append(presenting.proposal_reply(self.run, self.form, phrases, phrase))

    def _pick(self, numbers: set[int]) -> bool:
        options, many = self.question.options, self.question.kind == "multi"
        values = tuple(option.value for n, option in enumerate(options, 1) if n in numbers)
        if len(values) != len(numbers) or (len(values) != 1 and not many):
            return False
        self._answer(values if many else values[0])
        return True

    def _answer(self, value: Value) -> None:
        run = self.run
        run.answers.append(Answered(run.asking, value, run.chance))
        self.host.tallies.add("answered", run.questionnaire, run.asking)
        self.advance()

    def _back(self) -> None:
        run, tallies = self.run, self.host.tallies
        if run.answers and not run.answers[-1].prefilled:
            last = run.answers.pop()
            tallies.add("taken_back", run.questionnaire, run.asking)
            tallies.add("asked", run.questionnaire, last.question)
            run.asking, run.chance, run.ticked = last.question, last.chance, ()
        self.ask()

    def _close(self) -> None:
        del self.talk.state.runs[self.run.questionnaire]
        self.talk.state.active = None

    def _finish(self, answers: Mapping[str, Value]) -> None:
        talk, run, name = self.talk, self.run, self.run.questionnaire
        phrases, then = self.host.settings.phrases, self.host.catalogue[name].settings.on_finish
        outcome = self.form.policy.outcome(answers)
        self._close()
        talk.say(presenting.closing_text(outcome, answers, self.form, phrases))
        plain = {key: list(v) if isinstance(v, tuple) else v for key, v in answers.items()}
        talk.result = Result(
            name, run.id, plain, outcome.value, outcome.sure,
            outcome.probability, outcome.interval, then.action,
        )  # fmt: skip
        talk.held.archive(
            FinishedRun(
                id=run.id, questionnaire=name, version=run.version, person=talk.person, at=talk.now,
                answers=run.answers, outcome=outcome.value, sure=outcome.sure,
                simulated=talk.simulated,
            )
        )  # fmt: skip
        self.host.tallies.add("finished", name)
        if then.webhook and not talk.simulated:
            body = json.encode({"sender": talk.message.sender, "result": talk.result})
            talk.held.owe(Delivery(run=run.id, questionnaire=name, body=body, at=talk.now))
        if other := self.host.catalogue.get(next(reversed(talk.state.runs), "")):
            resume = Button(phrases.resume, payload("start_questionnaire", name=other.name))
            talk.say(phrases.unfinished.format(title=other.current.title), resume)


@lru_cache(10_000)
def _next_question(
    policy: Policy, answers: tuple[tuple[str, Value], ...], free: tuple[str, ...]
) -> tuple[str, ...]:
    """Most people's first few answers have been given before."""
    return policy.next_question(dict(answers), free)
