"""Getting one skill's answer and putting it before the person."""

import random
import time
from dataclasses import dataclass

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.messages import Reply
from askfew.assistant.routing.feedback import FOLLOW_UP_SECONDS, FeedbackRecorder
from askfew.assistant.routing.menus import keep_menu
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Bid, Decision, Query
from askfew.skills.skill import asks_back
from askfew.skills.skill_set import SkillSet
from askfew.skills.values import Answer, Declined, Request, SkillFailed
from askfew.store.records import ActiveSkill, Choice, LatestQuery, PendingDecision
from askfew.store.tallies import Tallies

CONTEXTS_KEPT = 8


@dataclass(frozen=True)
class SkillCaller:
    skills: SkillSet
    feedback: FeedbackRecorder
    phrases: Phrases
    tallies: Tallies
    chance: random.Random

    async def deliver(self, turn: TurnContext, decision: Decision, skill: str) -> PendingDecision:
        """Have a skill answer the decision's query. Raises SkillFailed, and then learns nothing."""
        intent = decision.entry or decision.bids.get(skill, Bid()).intent
        answer = await self._ask(turn, skill, decision.text, intent, decision.query)
        ask = self.chance.random() < decision.ask_probability
        pending = self.feedback.await_feedback(turn, decision, ask=ask)
        self._present(turn, skill, answer, pending)
        self.tallies.add("routed", skill)
        return pending

    async def carry_on(self, turn: TurnContext, skill: str, text: str, decision: str) -> bool:
        """Pass on a follow-up, or a click on the skill's own button. False if it declines."""
        pending = await turn.transaction.find(PendingDecision, decision)
        turn.conversation.active_skill = None
        turn.conversation.latest = LatestQuery(decision, turn.now + FOLLOW_UP_SECONDS)
        try:
            self._present(turn, skill, await self._ask(turn, skill, text, None), pending)
        except Declined:
            return False
        except SkillFailed as failure:
            self.apologise(turn, skill, failure)
        return True

    def apologise(self, turn: TurnContext, skill: str, failure: SkillFailed) -> None:
        if failure.may_have_acted:
            turn.say(self.phrases.skill_silent.format(skill=self.skills.titles[skill]))
        elif failure.rejected:
            turn.say(self.phrases.skill_refused.format(skill=self.skills.titles[skill]))
        else:
            turn.say(self.phrases.skill_down)
            self.tallies.add("unreachable", skill)

    async def _ask(
        self,
        turn: TurnContext,
        skill: str,
        text: str,
        intent: str | None,
        query: Query | None = None,
    ) -> Answer:
        """Send text to a skill, with its context in this conversation. Raises SkillFailed."""
        contexts, started = turn.conversation.contexts, time.perf_counter()
        request = Request(text, turn.transaction.address.place, contexts.get(skill), intent, query)
        try:
            answer = await self.skills.answer(skill, request, turn.source)
        except SkillFailed:
            self.tallies.add("skill_failures", skill)
            raise
        self.tallies.time("answer_seconds", skill, seconds=time.perf_counter() - started)
        contexts.pop(skill, None)
        if answer.context:
            contexts[skill] = answer.context
            turn.conversation.contexts = dict(list(contexts.items())[-CONTEXTS_KEPT:])
        return answer

    def _present(
        self, turn: TurnContext, skill: str, answer: Answer, pending: PendingDecision | None
    ) -> None:
        """Stars wait until the skill has no more questions of its own."""
        id = pending.id if pending else ""
        choices = [Choice(title, skill, text) for title, text in answer.buttons]
        buttons = keep_menu(turn, "skill", id, choices) if choices else ()
        link = answer.link and self.feedback.track(turn, pending, answer.link)
        title = self.skills.titles[skill]
        turn.replies.append(Reply(answer.text, buttons, link, skill=title, extras=answer.extras))
        active = ActiveSkill(skill, id, turn.now + FOLLOW_UP_SECONDS, answer.tentative)
        turn.conversation.active_skill = active if answer.keep else None
        unfinished = answer.keep or (answer.buttons and asks_back(answer.text))
        if pending and pending.wants_stars and not unfinished:
            self.feedback.ask_for_stars(turn, pending)
