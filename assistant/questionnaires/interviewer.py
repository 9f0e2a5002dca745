"""Starting, finding and dropping the runs of questionnaires."""

import secrets
from collections.abc import Mapping

import numpy as np

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.questionnaires.interview import Interview
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.answers import read_prefilled
from askfew.assistant.typed.intents import is_outright
from askfew.assistant.typed.replies import read_command
from askfew.store.records import Answered, Run
from askfew.store.tallies import Tallies
from askfew.surveys.questionnaire import Questionnaire


class Interviewer:
    """A run that this replica cannot go on with is kept, since the next replica may."""

    def __init__(self, settings: Settings, catalogue: Catalogue, tallies: Tallies) -> None:
        self.settings, self.catalogue, self.tallies = settings, catalogue, tallies
        self.random = np.random.default_rng()
        done = (*settings.words.done, settings.phrases.done)
        self.words = settings.words.model_copy(update={"done": done})

    def start_buttons(self) -> list[Button]:
        return [
            Button(versions.current.title, payload("start_questionnaire", name=name))
            for name, versions in self.catalogue.items()
        ]

    async def open_interview(self, turn: TurnContext) -> Interview | None:
        return await self._resume(turn, run) if (run := turn.open_run) else None

    async def start(self, turn: TurnContext, name: str | None) -> None:
        """Start a questionnaire or resume it. With no name, resume the latest."""
        phrases, state = self.settings.phrases, turn.state
        only = next(iter(self.catalogue)) if len(self.catalogue) == 1 else None
        begun = (each for each in reversed(state.runs) if each in self.catalogue)
        name = name or next(begun, only) or next(reversed(state.runs), None)
        if name is None or (name not in self.catalogue and name not in state.runs):
            sentence = phrases.unknown_questionnaire if name else phrases.nothing_to_resume
            turn.say(sentence, *self.start_buttons())
        elif turn.message.thread:
            turn.private_start = payload("start_questionnaire", name=name)
            turn.say(phrases.in_private)
        elif not (run := state.runs.get(name)):
            self.begin(turn, name, self._prefilled(turn, self.catalogue[name].current))
        elif interview := await self._resume(turn, run):
            state.runs[name] = state.runs.pop(name)
            interview.ask()
        else:
            self.apologise(turn, run)

    def begin(self, turn: TurnContext, name: str, prefilled: list[Answered]) -> None:
        form = self.catalogue[name].current
        # The id starts as the person's hash does, which tells the shard that will keep it.
        run = Run(turn.person[:2] + secrets.token_hex(7), name, form.version, prefilled)
        turn.state.runs[name] = run
        self.tallies.add("started", name)
        Interview(self, turn, run, form).advance(form.intro)

    async def click(self, turn: TurnContext, token: str) -> None:
        """Take an answer button, which may also belong to a run that was set aside."""
        question, _, choice = token.rpartition(".")
        runs = turn.state.runs.values()
        if not (run := next((r for r in runs if presenting.question_token(r) == question), None)):
            turn.stale = True
        elif interview := await self._resume(turn, run):
            turn.stale = not interview.click(choice)
        elif not self.drop(turn, run, choice):
            turn.stale = True
            self.apologise(turn, run)

    def drop(self, turn: TurnContext, run: Run, command: str) -> bool:
        """Cancel a run or start it over. False for any other command."""
        name, versions = run.questionnaire, self.catalogue.get(run.questionnaire)
        if command == "restart" and versions:
            same_model = run.version == versions.current.version
            self.begin(turn, name, [each for each in run.answers if each.prefilled and same_model])
        elif command == "cancel":
            del turn.state.runs[name]
            if turn.state.active == name:
                turn.state.active = None
            self.tallies.add("cancelled", name)
            turn.say(self.settings.phrases.cancelled)
        else:
            return False
        return True

    def hear_way_out(self, turn: TurnContext, run: Run, text: str) -> bool:
        """Take the commands that need no questionnaire, for a run whose own is missing."""
        command = read_command(text, self.words)
        outright = command and is_outright(text, command, self.words)
        return bool(outright) and self.drop(turn, run, str(command))

    def apologise(self, turn: TurnContext, run: Run) -> None:
        """Say that a run cannot go on here, and offer a way out in case it never can."""
        phrases, known = self.settings.phrases, run.questionnaire in self.catalogue
        turn.replies.append(
            presenting.unavailable_reply(run, phrases, "restart" if known else "cancel")
        )

    async def _resume(self, turn: TurnContext, run: Run) -> Interview | None:
        versions = self.catalogue.get(run.questionnaire)
        form = await versions.version(run.version) if versions else None
        return Interview(self, turn, run, form) if form and run.asking in form.questions else None

    def _prefilled(self, turn: TurnContext, form: Questionnaire) -> list[Answered]:
        metadata = turn.message.metadata
        answers = metadata.get("answers")
        given = {**metadata, **(answers if isinstance(answers, Mapping) else {})}
        values = {
            name: read_prefilled(given[name], question, self.settings.words)
            for name, question in form.questions.items()
            if given.get(name) is not None
        }
        return [Answered(name, v, prefilled=True) for name, v in values.items() if v is not None]
