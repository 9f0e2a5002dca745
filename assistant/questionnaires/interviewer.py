"""Starting, finding and dropping the runs of questionnaires."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from msgspec import json

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.questionnaires.interview import Heard, Interview
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.answers import read_prefilled
from askfew.assistant.typed.intents import is_outright
from askfew.assistant.typed.replies import read_command
from askfew.store.records import Answered, Run
from askfew.store.tallies import Tallies
from askfew.surveys.questionnaire import Questionnaire

LONGEST_OPENING = 2000
MOST_METADATA_BYTES = 4000


class Interviewer:
    """A run that this replica cannot go on with is kept, since the next replica may."""

    def __init__(self, settings: Settings, catalogue: Catalogue, tallies: Tallies) -> None:
        self.settings, self.catalogue, self.tallies = settings, catalogue, tallies
        self._random = np.random.default_rng()

    def start_buttons(self) -> list[Button]:
        return [
            Button(versions.current.title, payload("start_questionnaire", name=name))
            for name, versions in self.catalogue.items()
        ]

    async def start(self, turn: TurnContext, name: str | None) -> None:
        """Start a questionnaire or resume it. With no name, resume the latest."""
        phrases, conversation = self.settings.phrases, turn.conversation
        only = next(iter(self.catalogue)) if len(self.catalogue) == 1 else None
        begun = (each for each in reversed(conversation.runs) if each in self.catalogue)
        name = name or next(begun, only) or next(reversed(conversation.runs), None)
        if name is None or (name not in self.catalogue and name not in conversation.runs):
            sentence = phrases.unknown_questionnaire if name else phrases.nothing_to_resume
            turn.say(sentence, *self.start_buttons())
        elif turn.message.thread:
            turn.private_start = payload("start_questionnaire", name=name)
            turn.say(phrases.in_private)
        elif not (run := conversation.runs.get(name)):
            prefilled = self._prefilled(turn, self.catalogue[name].current)
            self._begin(turn, name, prefilled, turn.opening, _kept_metadata(turn.message.metadata))
        elif interview := await self._resume(turn, run):
            conversation.runs[name] = conversation.runs.pop(name)
            interview.ask()
        else:
            self._apologise(turn, run)

    async def click(self, turn: TurnContext, token: str) -> None:
        """Take an answer button, which may also belong to a run that was set aside."""
        question, _, choice = token.rpartition(".")
        runs = turn.conversation.runs.values()
        if not (run := next((r for r in runs if presenting.question_token(r) == question), None)):
            turn.stale = True
        elif interview := await self._resume(turn, run):
            turn.stale = not self._conclude(turn, run, interview.click(choice))
        elif not self._drop(turn, run, choice):
            turn.stale = True
            self._apologise(turn, run)

    async def hear(self, turn: TurnContext, text: str) -> bool:
        """Take typed text for the open run. False if it is neither an answer nor a command."""
        interview = await self._resume(turn, turn.open_run)
        return interview is not None and self._conclude(turn, interview.run, interview.hear(text))

    async def can_go_on(self, turn: TurnContext) -> bool:
        return await self._resume(turn, turn.open_run) is not None

    def hear_way_out(self, turn: TurnContext, text: str) -> bool:
        """Take the commands that need no questionnaire, for a run whose own is missing."""
        run, command = turn.open_run, read_command(text, self.settings.words)
        if run and command and is_outright(text, command, self.settings.words):
            return self._drop(turn, run, command)
        return False

    async def ask_with_hint(self, turn: TurnContext) -> None:
        if interview := await self._resume(turn, turn.open_run):
            interview.ask_with_hint()

    async def return_to_question(self, turn: TurnContext) -> None:
        """After anything that came between, put the open question again."""
        if interview := await self._resume(turn, run := turn.open_run):
            interview.ask_again()
        elif run and not turn.replies:
            self._apologise(turn, run)

    def _begin(
        self, turn: TurnContext, name: str, prefilled: list[Answered], opening: str, metadata: bytes
    ) -> None:
        form = self.catalogue[name].current
        # The id starts as the person's hash does, which tells the shard that will keep it.
        run = Run(turn.person[:2] + secrets.token_hex(7), name, form.version, prefilled)
        run.opening, run.metadata = opening[:LONGEST_OPENING], metadata
        turn.conversation.runs[name] = run
        self.tallies.add("started", name)
        self._interview(turn, run, form).advance(form.intro)
        self._offer_unfinished(turn)

    def _conclude(self, turn: TurnContext, run: Run, heard: Heard) -> bool:
        """Do what follows from a message. False if the run had no use for it."""
        if heard != "taken":
            return self._drop(turn, run, heard)
        self._offer_unfinished(turn)
        return True

    def _drop(self, turn: TurnContext, run: Run, command: str) -> bool:
        """Cancel a run or start it over. False for any other command."""
        name, versions = run.questionnaire, self.catalogue.get(run.questionnaire)
        if command == "restart" and versions:
            same_model = run.version == versions.current.version
            prefilled = [each for each in run.answers if each.prefilled and same_model]
            self._begin(turn, name, prefilled, run.opening, run.metadata)
        elif command == "cancel":
            del turn.conversation.runs[name]
            if turn.conversation.active_run == name:
                turn.conversation.active_run = None
            self.tallies.add("cancelled", name)
            turn.say(self.settings.phrases.cancelled)
        else:
            return False
        return True

    def _offer_unfinished(self, turn: TurnContext) -> None:
        """Once a run has finished, point to the one that was set aside for it."""
        phrases, latest = self.settings.phrases, next(reversed(turn.conversation.runs), "")
        if turn.result and (other := self.catalogue.get(latest)):
            resume = Button(phrases.resume, payload("start_questionnaire", name=other.name))
            turn.say(phrases.unfinished.format(title=other.current.title), resume)

    def _apologise(self, turn: TurnContext, run: Run) -> None:
        """Say that a run cannot go on here, and offer a way out in case it never can."""
        phrases, known = self.settings.phrases, run.questionnaire in self.catalogue
        turn.replies.append(
            presenting.unavailable_reply(run, phrases, "restart" if known else "cancel")
        )

    async def _resume(self, turn: TurnContext, run: Run | None) -> Interview | None:
        if not (run and (versions := self.catalogue.get(run.questionnaire))):
            return None
        form = await versions.version(run.version)
        return self._interview(turn, run, form) if form and run.asking in form.questions else None

    def _interview(self, turn: TurnContext, run: Run, form: Questionnaire) -> Interview:
        return Interview(self.settings, self.tallies, self._random, turn, run, form)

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


def _kept_metadata(metadata: Mapping[str, object]) -> bytes:
    """The keys that fit, as JSON. Not `answers`, which under Rasa holds every slot."""
    kept: dict[str, object] = {}
    room = MOST_METADATA_BYTES
    for key, value in metadata.items():
        with suppress(TypeError, UnicodeError, RecursionError):
            if key != "answers" and (size := len(json.encode({key: value}))) <= room:
                kept[key], room = value, room - size
    return json.encode(kept) if kept else b""
