"""What a message is: a click, an answer, a follow-up or a new query."""

from dataclasses import dataclass

from askfew.assistant.config.settings import Settings
from askfew.assistant.interviewer import Interview, Interviewer
from askfew.assistant.messages import fit_everywhere
from askfew.assistant.orchestrator import Orchestrator, excluded_skills, forced_skill
from askfew.assistant.payloads import Click, read_click
from askfew.assistant.reactions import Reactions
from askfew.assistant.talk import Talk
from askfew.assistant.typed.replies import read_command, read_courtesy, read_yes_no
from askfew.store.records import Hold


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
        if click := read_click(text) or read_click(self._picked(talk, text)):
            await self._click(talk, click)
        elif text:
            await self._hear(talk, text, lapsed)
        elif not talk.state.active or not talk.message.answering:
            talk.say(self.settings.phrases.greeting, *self.interviewer.start_buttons())
        await self._return_to_question(talk)
        if talk.handled and not talk.replies:
            phrases = self.settings.phrases
            talk.say(phrases.stale if talk.stale else phrases.greeting)

    async def _click(self, talk: Talk, click: Click) -> None:
        reactions = Reactions(self.orchestrator) if self.orchestrator else None
        if not (entities := click.entities):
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
        if talk.message.answering and (interview := await self.interviewer.open_interview(talk)):
            if lapsed or hold or not interview.hear(text):
                await self._hear_aside(talk, text, interview)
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

    async def _hear_aside(self, talk: Talk, text: str, interview: Interview) -> None:
        """Text that does not answer the open question."""
        skills, orchestrator = self.settings.skills, self.orchestrator
        if talk.message.hand_back:
            talk.handled = False
        elif not (skills and orchestrator and await orchestrator.interrupt(talk, text, skills)):
            interview.ask_with_hint()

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
        if not busy and not asked and (interview := await self.interviewer.open_interview(talk)):
            interview.ask_again()

    def _picked(self, talk: Talk, text: str) -> str:
        """The payload of the latest button that this text names, if it names one."""
        state, typed = talk.state, text.casefold().rstrip(".!")
        if not (state.options or state.stars):
            return ""
        if state.confirming and (yes := read_yes_no(text, self.settings.words)) is not None:
            return state.options[0 if yes else 1][1]
        payloads = [payload for _, payload in state.options] or state.stars
        if state.hold and fit_everywhere([title for title, _ in state.options]):
            payloads = []  # They were not shown numbered, so a digit is the skill's to read.
        stars = enumerate(state.stars, 1)
        names = {self.settings.phrases.star * number: payload for number, payload in stars}
        names |= {str(number): payload for number, payload in enumerate(payloads, 1)}
        names |= {title.casefold().rstrip(".!"): payload for title, payload in state.options}
        return names.get(typed, "")


def _stands(hold: Hold, talk: Talk) -> bool:
    message = talk.message
    allowed = message.following_up and forced_skill(message) in (None, hold.skill)
    return talk.now < hold.until and allowed and hold.skill not in excluded_skills(message)
