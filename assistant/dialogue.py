"""What a message is: a click, an answer, a follow-up or a new query."""

from dataclasses import dataclass

from askfew.assistant.config.settings import Settings
from askfew.assistant.interviewer import Interviewer
from askfew.assistant.messages import Button, fit_everywhere
from askfew.assistant.orchestrator import Orchestrator, excluded_skills, forced_skill
from askfew.assistant.payloads import Click, read_click
from askfew.assistant.reactions import Reactions
from askfew.assistant.talk import Talk
from askfew.assistant.typed.intents import DROPPING, is_bare_verdict, read_pick
from askfew.assistant.typed.readings import Accepted, Proposed, Reading, Unclear
from askfew.assistant.typed.replies import read_command, read_courtesy, read_yes_no
from askfew.store.records import Hold, Run


@dataclass(frozen=True)
class Dialogue:
    settings: Settings
    interviewer: Interviewer
    orchestrator: Orchestrator | None
    """None when there is nothing to route to."""

    async def respond(self, talk: Talk, text: str) -> None:
        lapsed = talk.state.hold is not None and not _stands(talk.state.hold, talk)
        if lapsed:
            talk.state.hold = None
        picked = Accepted(text) if read_click(text) else self._picked(talk, text)
        if isinstance(picked, Accepted) and (click := read_click(str(picked.value))):
            await self._click(talk, click)
        elif isinstance(picked, Proposed):
            talk.say(self.settings.phrases.hint_menu, *(Button(*b) for b in talk.state.options))
        elif text:
            await self._hear(talk, text, lapsed)
        elif not talk.open_run or not talk.message.answering:
            talk.say(self.settings.phrases.greeting, *self.interviewer.start_buttons())
        await self._return_to_question(talk)
        if talk.handled and not talk.replies:
            phrases = self.settings.phrases
            talk.say(phrases.stale if talk.stale else phrases.greeting)

    async def _click(self, talk: Talk, click: Click) -> None:
        reactions = Reactions(self.orchestrator) if self.orchestrator else None
        entities = click.entities
        if not entities or (entities.name and entities.name in excluded_skills(talk.message)):
            talk.stale = True
        elif click.intent == "start_questionnaire":
            if reactions and entities.token:
                await reactions.accept_offer(talk, entities.token, entities.name)
            await self.interviewer.start(talk, entities.name)
        elif click.intent == "answer":
            await self.interviewer.click(talk, entities.token)
        elif not reactions:
            talk.stale = True
        elif click.intent == "rate":
            await reactions.rate(talk, entities.token, entities.stars)
        else:
            await reactions.choose(talk, entities.token)

    async def _hear(self, talk: Talk, text: str, lapsed: bool) -> None:
        """After a hold, the text is no answer: the question has not been put since."""
        state, orchestrator, hold = talk.state, self.orchestrator, talk.state.hold
        if hold and orchestrator and await self._follow_up(talk, text, hold, orchestrator):
            return
        if talk.message.answering and (run := talk.open_run):
            await self._hear_in_run(talk, text, run, expected=not (lapsed or hold))
        elif state.runs and read_command(text, self.settings.words) == "resume":
            await self.interviewer.start(talk, None)
        elif not (orchestrator and await orchestrator.route(talk, text)):
            self._fall_back(talk, text)

    async def _follow_up(
        self, talk: Talk, text: str, hold: Hold, orchestrator: Orchestrator
    ) -> bool:
        talk.state.hold, others = None, orchestrator.titles().keys() - {hold.skill}
        if hold.tentative and await orchestrator.interrupt(talk, text, others):
            return True
        return await orchestrator.exchange.carry_on(talk, hold.skill, text, hold.decision)

    async def _hear_in_run(self, talk: Talk, text: str, run: Run, *, expected: bool) -> None:
        interviewer, orchestrator = self.interviewer, self.orchestrator
        interview = await interviewer.open_interview(talk)
        if expected and (
            interview.hear(text) if interview else interviewer.hear_way_out(talk, run, text)
        ):
            return
        # Beside a run that cannot go on, other questionnaires may be offered too.
        by = self.settings.skills if interview or not orchestrator else orchestrator.titles()
        if talk.message.hand_back:
            talk.handled = False
        elif by and orchestrator and await orchestrator.interrupt(talk, text, by):
            return
        elif interview:
            interview.ask_with_hint()
        else:
            interviewer.apologise(talk, run)

    def _fall_back(self, talk: Talk, text: str) -> None:
        phrases, courtesy = self.settings.phrases, read_courtesy(text, self.settings.words)
        if talk.message.hand_back:
            talk.handled = False
        elif courtesy == "thanks":
            talk.say(phrases.welcome)
        elif courtesy == "hello" or not self.orchestrator:
            talk.say(phrases.greeting, *self.interviewer.start_buttons())
        else:
            talk.say(phrases.fallback)

    async def _return_to_question(self, talk: Talk) -> None:
        """After anything that came between, the open question is put again."""
        busy = talk.state.hold or not talk.handled or not talk.message.answering
        asked = talk.replies and talk.replies[-1].prompt
        if busy or asked or not (run := talk.open_run):
            return
        if interview := await self.interviewer.open_interview(talk):
            interview.ask_again()
        elif not talk.replies:
            self.interviewer.apologise(talk, run)

    def _picked(self, talk: Talk, text: str) -> Reading:
        """The payload of the latest button that this text names, if it names one."""
        state, words, typed = talk.state, self.settings.words, text.casefold().rstrip(".!")
        if not (state.options or state.stars):
            return Unclear()
        if state.confirming and (yes := read_yes_no(text, words)) is not None:
            # Within a run a command is in question, and "yes, I restarted it" is no consent.
            consent = yes and (not talk.open_run or is_bare_verdict(text, words, *DROPPING))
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


def _stands(hold: Hold, talk: Talk) -> bool:
    message = talk.message
    allowed = message.following_up and forced_skill(message) in (None, hold.skill)
    return talk.now < hold.until and allowed and hold.skill not in excluded_skills(message)
