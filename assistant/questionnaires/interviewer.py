"""Starting, finding and dropping the runs of questionnaires."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import numpy as np

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires import presenting
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.questionnaires.clicking import click
from askfew.assistant.questionnaires.collecting import prefilled_fields
from askfew.assistant.questionnaires.hearing import Hearing
from askfew.assistant.questionnaires.interview import Heard, Interview
from askfew.assistant.questionnaires.listeners import Listeners
from askfew.assistant.questionnaires.metadata import kept_metadata, read_metadata, with_answers
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.answers import read_prefilled
from askfew.assistant.typed.intents import is_outright
from askfew.assistant.typed.replies import read_command
from askfew.assistant.typed.shapes import may_be_a_request, opens_a_correction
from askfew.store.records import Answered, LatestRun, Run
from askfew.store.tallies import Tallies
from askfew.surveys.questionnaire import Questionnaire

LONGEST_OPENING = 2000
CORRECTION_SECONDS = 600
"""How long after its outcome a run can be corrected."""


class Interviewer:
    """A run that this replica cannot go on with is kept, since the next replica may."""

    def __init__(
        self, settings: Settings, catalogue: Catalogue, listeners: Listeners, tallies: Tallies
    ) -> None:
        self._listeners = listeners
        self.settings, self.catalogue, self.tallies = settings, catalogue, tallies
        self._random = np.random.default_rng()

    def start_buttons(self) -> list[Button]:
        return [
            Button(versions.current.title, payload("start_questionnaire", name=name))
            for name, versions in self.catalogue.items()
        ]

    def for_later(self, metadata: Mapping[str, object]) -> bytes:
        """What a run that starts with the next message needs of this one's metadata."""
        forms = [versions.current for versions in self.catalogue.values()]
        return with_answers(metadata, {n for f in forms for n in (*f.questions, *f.fields)})

    async def start(self, turn: TurnContext, name: str | None, opening: str = "") -> None:
        """Start a questionnaire or resume it. With no name, resume the latest."""
        said = filter(None, [opening or turn.opening, turn.postscript])
        turn.opening, turn.postscript = "\n".join(said)[:LONGEST_OPENING], ""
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
            await self._begin(turn, name)
        elif interview := await self._resume(turn, run):
            conversation.runs[name] = conversation.runs.pop(name)
            run.opening = run.opening or turn.opening
            noted = await self._hearing(interview).opening(turn.opening)
            if noted or not run.asking or interview.is_overtaken_by(()):
                interview.advance()
            else:
                interview.ask()
            self._conclude(turn, run, "taken")
        else:
            self._apologise(turn, run)

    async def start_if_flagged(self, turn: TurnContext, names: Iterable[str], text: str) -> bool:
        """Start the first of these in which the text may raise a red flag, without asking."""
        for name in names:
            form = self.catalogue[name].current if name in self.catalogue else None
            if form and form.red_flags.flags:
                found = (await self._listeners.read(name, form, text, recent={})).findings
                if form.red_flags.raised({each.question: each.value for each in found}):
                    await self.start(turn, name, text)
                    return True
        return False

    async def click(self, turn: TurnContext, token: str) -> None:
        """Take an answer button, which may also belong to a run that was set aside."""
        question, _, choice = token.rpartition(".")
        runs = [*turn.conversation.runs.values(), *filter(None, [turn.finished_run])]
        if not (run := next((r for r in runs if presenting.question_token(r) == question), None)):
            turn.stale = True
        elif interview := await self._resume(turn, run):
            with _reopened(turn, run):
                heard = click(interview, choice)
                turn.stale = not self._conclude(turn, run, heard)
        elif not self._drop(turn, run, choice):
            turn.stale = True
            self._apologise(turn, run)

    async def hear(self, turn: TurnContext, text: str, *, before_skills: bool) -> bool:
        """Take typed text for the open run. False if it is neither an answer nor a command."""
        if not (interview := await self._resume(turn, turn.open_run)):
            return False
        heard = await self._hearing(interview).reply(text, before_skills=before_skills)
        return self._conclude(turn, interview.run, heard)

    async def hear_second_thoughts(self, turn: TurnContext, text: str) -> bool:
        """Take typed text for the run that just finished. False if it corrects nothing."""
        if not (interview := await self._resume(turn, turn.finished_run)):
            return False
        run, words = interview.run, self.settings.words
        with _reopened(turn, run):
            if read_command(text, words) == "restart" and is_outright(text, "restart", words):
                return self._drop(turn, run, "restart")
            heard = await self._hearing(interview).second_thoughts(text)
            redescribes = opens_a_correction(text, words) and not may_be_a_request(text, words)
            if heard == "missed" and redescribes and run.embedding:
                return await self._describe_again(interview, text)
            return self._conclude(turn, run, heard)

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
            if any(reply.skill for reply in turn.replies):
                interview.run.recent = ()  # "That's wrong" is now about the skill's answer.
            interview.ask_again()
            self._conclude(turn, interview.run, "taken")
        elif run and not turn.replies:
            self._apologise(turn, run)

    async def _begin(self, turn: TurnContext, name: str) -> None:
        form = self.catalogue[name].current
        metadata = {**read_metadata(turn.conversation.metadata), **turn.message.metadata}
        answers, words = metadata.get("answers"), self.settings.words
        given = {**metadata, **(answers if isinstance(answers, Mapping) else {})}
        run = Run(_new_id(turn), name, form.version, self._prefilled(given, form))
        run.opening, run.metadata = turn.opening, kept_metadata(metadata)
        run.collected = prefilled_fields(given, form, words, date.fromtimestamp(turn.now))
        turn.conversation.runs[name] = run
        self.tallies.add("started", name)
        interview = self._interview(turn, run, form)
        noted = await self._hearing(interview).opening(run.opening)
        if noted and form.intro:
            turn.replies[-1] = Reply(f"{form.intro}\n\n{turn.replies[-1].text}")
        interview.advance(None if noted else form.intro)
        self._conclude(turn, run, "taken")

    async def _describe_again(self, interview: Interview, text: str) -> bool:
        """A correction of what a model read in the opening is read in its place."""
        run = interview.run
        run.opening, run.embedding = text[:LONGEST_OPENING], b""
        run.unchanged = run.enough = False
        await self._hearing(interview).opening(run.opening)
        interview.advance()
        return self._conclude(interview.turn, run, "taken")

    def _start_over(self, turn: TurnContext, old: Run, form: Questionnaire) -> None:
        """The opening is kept but not read again, or a wrong reading could never be left behind."""
        prefilled = [each for each in old.answers if each.prefilled and old.version == form.version]
        run = Run(_new_id(turn), old.questionnaire, form.version, prefilled)
        run.opening, run.metadata = old.opening, old.metadata
        run.collected = [each for each in old.collected if each.prefilled]
        if old.results:  # Whatever comes of it corrects the result that has gone out.
            run.id, run.results = old.id, old.results
        else:
            self.tallies.add("started", run.questionnaire)
        turn.conversation.runs[run.questionnaire] = run
        self._interview(turn, run, form).advance(form.intro)
        self._conclude(turn, run, "taken")

    def _conclude(self, turn: TurnContext, run: Run, heard: Heard) -> bool:
        """Do what follows from a message. False if the run had no use for it."""
        if heard != "taken":
            return self._drop(turn, run, heard)
        if turn.result and turn.result.run == run.id:
            self._leave_open_to_correction(turn, run)
            if not turn.result.red_flag:
                self._offer_unfinished(turn)
        return True

    def _leave_open_to_correction(self, turn: TurnContext, run: Run) -> None:
        run.unchanged, run.guesses = True, {}
        turn.conversation.finished = LatestRun(run, turn.now + CORRECTION_SECONDS)
        closing, flagged = turn.replies[-1], bool(turn.result and turn.result.red_flag)
        ways = presenting.ways_back(run, self.settings.phrases, flagged=flagged)
        turn.replies[-1] = replace(
            closing, buttons=(*closing.buttons, *ways), closing=bool(turn.result)
        )

    def _drop(self, turn: TurnContext, run: Run, command: str) -> bool:
        """Cancel a run or start it over. False for any other command."""
        name, versions = run.questionnaire, self.catalogue.get(run.questionnaire)
        if command == "restart" and versions:
            self._start_over(turn, run, versions.current)
        elif command == "cancel":
            turn.conversation.runs.pop(name, None)
            if turn.conversation.active_run == name:
                turn.conversation.active_run = None
            if not run.results:
                self.tallies.add("cancelled", name)
            phrases = self.settings.phrases
            turn.say(phrases.result_stands if run.results else phrases.cancelled)
            if run.results and run.unchanged:
                run.asking, run.changeable, turn.result_stands = "", (), True
                self._leave_open_to_correction(turn, run)
        else:
            return False
        return True

    def _offer_unfinished(self, turn: TurnContext) -> None:
        """Once a run has finished, point to the one that was set aside for it."""
        phrases, latest = self.settings.phrases, next(reversed(turn.conversation.runs), "")
        if other := self.catalogue.get(latest):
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
        if not (form := await versions.version(run.version)):
            return None
        interview = self._interview(turn, run, form)
        interview.sheet.keep_only(form.questions)
        return interview

    def _hearing(self, interview: Interview) -> Hearing:
        return Hearing(interview, self._listeners)

    def _interview(self, turn: TurnContext, run: Run, form: Questionnaire) -> Interview:
        return Interview(self.settings, self.tallies, self._random, turn, run, form)

    def _prefilled(self, given: Mapping[str, object], form: Questionnaire) -> list[Answered]:
        values = {
            name: read_prefilled(given[name], question, self.settings.words)
            for name, question in form.questions.items()
            if given.get(name) is not None
        }
        return [Answered(name, v, prefilled=True) for name, v in values.items() if v is not None]


def _new_id(turn: TurnContext) -> str:
    """It starts as the person's hash does, which tells the shard that will keep the run."""
    return turn.person[:2] + secrets.token_hex(7)


@contextmanager
def _reopened(turn: TurnContext, run: Run) -> Iterator[None]:
    """Have a finished run be under way, and stay so if that leads to a question."""
    runs, was_finished = turn.conversation.runs, run is turn.finished_run
    runs[run.questionnaire] = run
    yield
    if was_finished and not turn.asked:
        runs.pop(run.questionnaire, None)
