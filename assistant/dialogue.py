"""What each kind of message does in each state of a conversation."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, State, fit_everywhere
from askfew.assistant.payloads import read_click
from askfew.assistant.questionnaires.interviewer import LONGEST_OPENING, Interviewer
from askfew.assistant.routing.orchestrator import Orchestrator
from askfew.assistant.routing.reactions import Reactions
from askfew.assistant.routing.redirecting import follow_red_flag
from askfew.assistant.routing.restrictions import allows, excluded_skills
from askfew.assistant.routing.small_talk import SmallTalker
from askfew.assistant.routing.topics import Topics
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.intents import DROPPING, is_bare_verdict, read_pick
from askfew.assistant.typed.readings import Accepted, Unclear
from askfew.assistant.typed.replies import is_none, read_command, read_yes_no
from askfew.assistant.typed.shapes import is_plain_no, split_first_clause
from askfew.assistant.typed.small_talk import VERDICTS


@dataclass(frozen=True)
class Dialogue:
    """Each public method after `respond` is a row of TABLE, and says if it took the message."""

    settings: Settings
    interviewer: Interviewer
    topics: Topics
    small_talker: SmallTalker
    orchestrator: Orchestrator | None
    """None when there is nothing to route to, and so are `reactions`."""
    reactions: Reactions | None

    async def respond(self, turn: TurnContext, text: str) -> None:
        state, conversation = enter_state(turn), turn.conversation
        turn.opening, conversation.unanswered = turn.opening or conversation.unanswered, ""
        for hear, states in TABLE:
            if state in states and await hear(self, turn, text):
                break
        await follow_red_flag(turn, self.interviewer, self.orchestrator)
        offers = any(reply.buttons and not (reply.skill or reply.prompt) for reply in turn.replies)
        may_start = offers and bool(self.settings.questionnaires) and not turn.result
        conversation.metadata = (
            self.interviewer.for_later(turn.message.metadata) if may_start else b""
        )
        if turn.handled and not (turn.asked or turn.conversation.active_skill):
            await self.interviewer.return_to_question(turn)
        if turn.handled and not turn.replies:
            phrases = self.settings.phrases
            turn.say(phrases.stale if turn.stale else phrases.greeting)

    async def payload(self, turn: TurnContext, text: str) -> bool:
        if not (click := read_click(text)):
            return False
        entities, reactions = click.entities, self.reactions
        if not entities or (entities.name and entities.name in excluded_skills(turn.message)):
            turn.stale = True
        elif click.intent == "start_questionnaire":
            if reactions and entities.token:
                await reactions.accept_offer(turn, entities.token, entities.name)
            await self.interviewer.start(turn, entities.name)
        elif click.intent == "answer":
            await self.interviewer.click(turn, entities.token)
        elif click.intent == "choose_skill" and entities.name:
            self.topics.open(turn, entities.name)
        elif not reactions:
            turn.stale = True
        elif click.intent == "rate":
            await reactions.rate(turn, entities.token, entities.stars)
        else:
            await reactions.choose(turn, entities.token)
        return True

    async def empty(self, turn: TurnContext, text: str) -> bool:
        if not text and not turn.open_run:
            self.topics.greet(turn)
        return not text

    async def yes_or_no(self, turn: TurnContext, text: str) -> bool:
        words = self.settings.words
        yes, (first, rest) = read_yes_no(text, words), split_first_clause(text)
        if not turn.open_run and yes is not False and self._offers_questionnaire(turn):
            yes = read_yes_no(first, words) or yes
            turn.postscript = rest if yes else ""
        if yes is None:
            return False
        # Within a run a command is in question, and "yes, I restarted it" is no consent.
        consent = yes and (not turn.open_run or is_bare_verdict(text, words, *DROPPING))
        return await self.payload(turn, turn.conversation.options[0 if consent else 1][1])

    async def verdict_on_menu(self, turn: TurnContext, text: str) -> bool:
        """A no is "None of these", and a yes tries the first choice."""
        *choices, (title, none) = turn.conversation.options
        if title != self.settings.phrases.none_of_these or not (choices and self.reactions):
            return False
        words = self.settings.words
        yes = read_yes_no(text, words) if is_bare_verdict(text, words) else None
        if yes and (click := read_click(choices[0][1])) and click.entities:
            await self.reactions.choose(turn, click.entities.token, sure=len(choices) == 1)
            return True
        if yes is None and not is_none(text, words):
            talk = await self.small_talker.read(turn, text)
            if not talk or talk.rest or talk.kind != "objection":
                return False
        return await self.payload(turn, none)

    async def no_to_shortlist(self, turn: TurnContext, text: str) -> bool:
        words = self.settings.words
        no = is_plain_no(text, words) or is_none(text, words)
        return no and await self.payload(turn, turn.conversation.options[-1][1])

    async def button_title(self, turn: TurnContext, text: str) -> bool:
        conversation, star = turn.conversation, self.settings.phrases.star
        titles = {star * number: payload for number, payload in enumerate(conversation.stars, 1)}
        titles |= {_plain(title): payload for title, payload in conversation.options}
        return await self.payload(turn, titles.get(_plain(text), ""))

    async def number_of_stars(self, turn: TurnContext, text: str) -> bool:
        stars = {str(number): payload for number, payload in enumerate(turn.conversation.stars, 1)}
        return await self.payload(turn, stars.get(_plain(text), ""))

    async def button_number(self, turn: TurnContext, text: str) -> bool:
        options = turn.conversation.options
        if not (titles := tuple(title for title, _ in options)):
            return False
        if turn.conversation.active_skill and fit_everywhere(titles):
            return False  # They were not shown numbered, so a digit is the skill's to read.
        match read_pick(text, titles, self.settings.words):
            case Accepted(str(index)):
                return await self.payload(turn, options[int(index)][1])
            case Unclear() if (
                turn.conversation.active_skill or turn.open_run or not _is_digit(text)
            ):
                return False
        turn.say(self.settings.phrases.hint_menu, *(Button(*each) for each in options))
        return True

    async def follow_up(self, turn: TurnContext, text: str) -> bool:
        return self.orchestrator is not None and await self.orchestrator.follow_up(turn, text)

    async def answer(self, turn: TurnContext, text: str) -> bool:
        return await self.interviewer.hear(turn, text, before_skills=True)

    async def second_thoughts(self, turn: TurnContext, text: str) -> bool:
        return await self.interviewer.hear_second_thoughts(turn, text)

    async def small_talk(self, turn: TurnContext, text: str) -> bool:
        """A greeting or a remark on the latest answer, which a query may follow."""
        if not (talk := await self.small_talker.read(turn, text)):
            return False
        is_feedback = talk.kind in VERDICTS and turn.conversation.latest and not talk.rest
        if turn.open_run and not is_feedback:
            return False
        await self.small_talker.respond(turn, talk)
        return not talk.rest or await self.query(turn, talk.rest)

    async def digression(self, turn: TurnContext, text: str) -> bool:
        """What the caller's own bot, or a skill that the router is sure of, takes during a run."""
        if not turn.open_run:
            return False
        orchestrator, by = self.orchestrator, set(self.settings.skills)
        if not await self.interviewer.can_go_on(turn):
            if self.interviewer.hear_way_out(turn, text):
                return True
            by.update(self.settings.routed_questionnaires)
        if turn.message.hand_back:
            turn.handled = False
            return True
        return bool(by and orchestrator and await orchestrator.interrupt(turn, text, by))

    async def remark(self, turn: TurnContext, text: str) -> bool:
        """What touches on other questions than the open one, and was no digression after all."""
        return await self.interviewer.hear(turn, text, before_skills=False)

    async def unclear(self, turn: TurnContext, text: str) -> bool:
        """Anything else while a run is open."""
        await self.interviewer.ask_with_hint(turn)
        return turn.open_run is not None

    async def resume(self, turn: TurnContext, text: str) -> bool:
        if not turn.conversation.runs or read_command(text, self.settings.words) != "resume":
            return False
        await self.interviewer.start(turn, None)
        return True

    async def query(self, turn: TurnContext, text: str) -> bool:
        """Anything else."""
        if self.orchestrator and await self.orchestrator.route(turn, text):
            return True
        if turn.message.hand_back:
            turn.handled = False
        elif self.orchestrator:
            turn.say(self.settings.phrases.fallback)
        elif not await self.interviewer.start_if_flagged(turn, self.interviewer.catalogue, text):
            self.topics.greet(turn)
            turn.conversation.unanswered = text[:LONGEST_OPENING]
        return True

    def _offers_questionnaire(self, turn: TurnContext) -> bool:
        click = read_click(turn.conversation.options[0][1])
        return click is not None and click.intent == "start_questionnaire"


Row = tuple[Callable[[Dialogue, TurnContext, str], Awaitable[bool]], Collection[State]]
EVERY = frozenset(State)
ASKING = {State.AT_QUESTION, State.AT_CONFIRMATION, State.AT_SHORTLIST}

TABLE: tuple[Row, ...] = (
    (Dialogue.payload,          EVERY),
    (Dialogue.empty,            EVERY),
    (Dialogue.yes_or_no,        {State.AT_CONFIRMATION}),
    (Dialogue.button_title,     EVERY - {State.AT_QUESTION}),
    (Dialogue.number_of_stars,  {State.IDLE}),
    (Dialogue.button_number,    EVERY - {State.IDLE, State.AT_QUESTION}),
    (Dialogue.verdict_on_menu,  {State.AT_MENU}),
    (Dialogue.no_to_shortlist,  {State.AT_SHORTLIST}),
    (Dialogue.follow_up,        {State.WITH_SKILL}),
    (Dialogue.answer,           ASKING),
    (Dialogue.second_thoughts,  {State.AFTER_OUTCOME}),
    (Dialogue.small_talk,       EVERY),
    (Dialogue.digression,       EVERY),
    (Dialogue.remark,           ASKING),
    (Dialogue.unclear,          EVERY),
    (Dialogue.resume,           EVERY),
    (Dialogue.query,            EVERY),
)  # fmt: skip
"""Each kind of message, and the states in which it is heard. The first row that takes it wins."""


def enter_state(turn: TurnContext) -> State:
    """The state in which this message finds its conversation. Ends a skill's turn that is over."""
    conversation, message = turn.conversation, turn.message
    if skill := conversation.active_skill:
        waits = turn.now < skill.until and State.WITH_SKILL not in message.ruled_out
        if waits and allows(message, skill.skill):
            return State.WITH_SKILL
        conversation.active_skill = None
    if conversation.confirming:
        return State.AT_CONFIRMATION
    if turn.finished_run and not turn.open_run:
        return State.AFTER_OUTCOME
    if conversation.options:
        run = turn.open_run
        return State.AT_SHORTLIST if run and (run.shortlist or run.changeable) else State.AT_MENU
    # Typed text answers a question only if that was the last thing to be put.
    return State.AT_QUESTION if turn.open_run and not (skill or conversation.stars) else State.IDLE


def _plain(text: str) -> str:
    return text.casefold().rstrip(".!")


def _is_digit(text: str) -> bool:
    return len(text) == 1 and text.isdecimal()
