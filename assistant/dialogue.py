"""What a message is: a click, an answer, a follow-up or a new query."""

from dataclasses import dataclass

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, fit_everywhere
from askfew.assistant.payloads import Click, read_click
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.routing.orchestrator import Orchestrator, excluded_skills, forced_skill
from askfew.assistant.routing.reactions import Reactions
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.intents import DROPPING, is_bare_verdict, read_pick
from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Unclear
from askfew.assistant.typed.replies import read_command, read_courtesy, read_yes_no
from askfew.store.records import ActiveSkill, Run


@dataclass(frozen=True)
class Dialogue:
    settings: Settings
    interviewer: Interviewer
    orchestrator: Orchestrator | None
    """None when there is nothing to route to."""

    async def respond(self, turn: TurnContext, text: str) -> None:
        lapsed = turn.state.hold is not None and not _stands(turn.state.hold, turn)
        if lapsed:
            turn.state.hold = None
        picked = Accepted(text) if read_click(text) else self._picked(turn, text)
        if isinstance(picked, Accepted) and (click := read_click(str(picked.value))):
            await self._click(turn, click)
        elif isinstance(picked, Proposed):
            turn.say(self.settings.phrases.hint_menu, *(Button(*b) for b in turn.state.options))
        elif text:
            await self._hear(turn, text, lapsed)
        elif not turn.open_run or not turn.message.answering:
            turn.say(self.settings.phrases.greeting, *self.interviewer.start_buttons())
        await self._return_to_question(turn)
        if turn.handled and not turn.replies:
            phrases = self.settings.phrases
            turn.say(phrases.stale if turn.stale else phrases.greeting)

    async def _click(self, turn: TurnContext, click: Click) -> None:
        reactions = Reactions(self.orchestrator) if self.orchestrator else None
        entities = click.entities
        if not entities or (entities.name and entities.name in excluded_skills(turn.message)):
            turn.stale = True
        elif click.intent == "start_questionnaire":
            if reactions and entities.token:
                await reactions.accept_offer(turn, entities.token, entities.name)
            await self.interviewer.start(turn, entities.name)
        elif click.intent == "answer":
            await self.interviewer.click(turn, entities.token)
        elif not reactions:
            turn.stale = True
        elif click.intent == "rate":
            await reactions.rate(turn, entities.token, entities.stars)
        else:
            await reactions.choose(turn, entities.token)

    async def _hear(self, turn: TurnContext, text: str, lapsed: bool) -> None:
        """After a hold, the text is no answer: the question has not been put since."""
        state, orchestrator, hold = turn.state, self.orchestrator, turn.state.hold
        if hold and orchestrator and await self._follow_up(turn, text, hold, orchestrator):
            return
        if turn.message.answering and (run := turn.open_run):
            await self._hear_in_run(turn, text, run, expected=not (lapsed or hold))
        elif state.runs and read_command(text, self.settings.words) == "resume":
            await self.interviewer.start(turn, None)
        elif not (orchestrator and await orchestrator.route(turn, text)):
            self._fall_back(turn, text)

    async def _follow_up(
        self, turn: TurnContext, text: str, hold: ActiveSkill, orchestrator: Orchestrator
    ) -> bool:
        turn.state.hold, others = None, orchestrator.titles().keys() - {hold.skill}
        if hold.tentative and await orchestrator.interrupt(turn, text, others):
            return True
        return await orchestrator.caller.carry_on(turn, hold.skill, text, hold.decision)

    async def _hear_in_run(self, turn: TurnContext, text: str, run: Run, *, expected: bool) -> None:
        interviewer, orchestrator = self.interviewer, self.orchestrator
        interview = await interviewer.open_interview(turn)
        if expected and (
            interview.hear(text) if interview else interviewer.hear_way_out(turn, run, text)
        ):
            return
        # Beside a run that cannot go on, other questionnaires may be offered too.
        by = self.settings.skills if interview or not orchestrator else orchestrator.titles()
        if turn.message.hand_back:
            turn.handled = False
        elif by and orchestrator and await orchestrator.interrupt(turn, text, by):
            return
        elif interview:
            interview.ask_with_hint()
        else:
            interviewer.apologise(turn, run)

    def _fall_back(self, turn: TurnContext, text: str) -> None:
        phrases, courtesy = self.settings.phrases, read_courtesy(text, self.settings.words)
        if turn.message.hand_back:
            turn.handled = False
        elif courtesy == "thanks":
            turn.say(phrases.welcome)
        elif courtesy == "hello" or not self.orchestrator:
            turn.say(phrases.greeting, *self.interviewer.start_buttons())
        else:
            turn.say(phrases.fallback)

    async def _return_to_question(self, turn: TurnContext) -> None:
        """After anything that came between, the open question is put again."""
        busy = turn.state.hold or not turn.handled or not turn.message.answering
        asked = turn.replies and turn.replies[-1].prompt
        if busy or asked or not (run := turn.open_run):
            return
        if interview := await self.interviewer.open_interview(turn):
            interview.ask_again()
        elif not turn.replies:
            self.interviewer.apologise(turn, run)

    def _picked(self, turn: TurnContext, text: str) -> Reading:
        """The payload of the latest button that this text names, if it names one."""
        state, words, typed = turn.state, self.settings.words, text.casefold().rstrip(".!")
        if not (state.options or state.stars):
            return Unclear()
        if state.confirming and (yes := read_yes_no(text, words)) is not None:
            # Within a run a command is in question, and "yes, I restarted it" is no consent.
            consent = yes and (not turn.open_run or is_bare_verdict(text, words, *DROPPING))
            return Accepted(state.options[0 if consent else 1][1])
        stars, digits_rate = list(enumerate(state.stars, 1)), not (state.options or state.hold)
        names = {self.settings.phrases.star * number: payload for number, payload in stars}
        names |= {str(number): payload for number, payload in stars if digits_rate}
        names |= {title.casefold().rstrip(".!"): payload for title, payload in state.options}
        titles = tuple(title for title, _ in state.options)
        if typed in names:
            return Accepted(names[typed])
        if state.hold and fit_everywhere(titles):
            return Unclear()  # They were not shown numbered, so a digit is the skill's to read.
        match reading := read_pick(text, titles, words):
            case Accepted(str(index)):
                return Accepted(state.options[int(index)][1])
            case _:
                return reading


def _stands(hold: ActiveSkill, turn: TurnContext) -> bool:
    message = turn.message
    allowed = message.following_up and forced_skill(message) in (None, hold.skill)
    return turn.now < hold.until and allowed and hold.skill not in excluded_skills(message)
