"""Getting one skill's answer and putting it before the person."""

import secrets
import time
from dataclasses import replace
from typing import Literal

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.messages import Button, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Bid, Decision
from askfew.skills.skill import asks_back
from askfew.skills.skill_set import SkillSet
from askfew.skills.values import Answer, Declined, Request, SkillFailed
from askfew.store.records import ActiveSkill, Choice, Menu, PendingDecision
from askfew.store.tallies import Tallies

HOLD_SECONDS = 1800
CONTEXTS_KEPT = 8


def keep_menu(
    turn: TurnContext,
    kind: Literal["close call", "questionnaire", "next best", "skill"],
    decision: str,
    choices: list[Choice],
) -> tuple[Button, ...]:
    """Store a menu, and return its buttons."""
    menu = Menu(id=secrets.token_hex(8), kind=kind, decision=decision, choices=choices)
    turn.transaction.keep(menu)
    return tuple(
        Button(choice.title, payload("choose_skill", token=f"{menu.id}.{number}"))
        for number, choice in enumerate(choices)
    )


class SkillCaller:
    def __init__(
        self, skills: SkillSet, feedback: FeedbackRecorder, phrases: Phrases, tallies: Tallies
    ) -> None:
        self._skills, self._feedback = skills, feedback
        self._phrases, self._tallies = phrases, tallies

    async def ask(
        self, turn: TurnContext, skill: str, text: str, decision: Decision | None = None
    ) -> Answer:
        """Send text to a skill, with its context in this conversation. Raises SkillFailed."""
        contexts, started = turn.state.contexts, time.perf_counter()
        request = Request(text, turn.transaction.address.place, contexts.get(skill))
        if decision:
            intent = decision.bids.get(skill, Bid()).intent
            request = replace(request, intent=intent, query=decision.query)
        try:
            answer = await self._skills.answer(skill, request, turn.source)
        except SkillFailed:
            self._tallies.add("skill_failures", skill)
            raise
        self._tallies.time("answer_seconds", skill, seconds=time.perf_counter() - started)
        contexts.pop(skill, None)
        if answer.context:
            contexts[skill] = answer.context
            turn.state.contexts = dict(list(contexts.items())[-CONTEXTS_KEPT:])
        return answer

    def present(
        self, turn: TurnContext, skill: str, answer: Answer, pending: PendingDecision | None
    ) -> None:
        """Stars wait until the skill has no more questions of its own."""
        id = pending.id if pending else ""
        choices = [Choice(title, skill, text) for title, text in answer.buttons]
        buttons = keep_menu(turn, "skill", id, choices) if choices else ()
        link = answer.link and self._feedback.track(turn, pending, answer.link)
        title = self._skills.titles[skill]
        turn.replies.append(Reply(answer.text, buttons, link, skill=title, extras=answer.extras))
        hold = ActiveSkill(skill, id, turn.now + HOLD_SECONDS, answer.tentative)
        turn.state.hold = hold if answer.keep else None
        unfinished = answer.keep or (answer.buttons and asks_back(answer.text))
        if pending and pending.wants_stars and not unfinished:
            self._feedback.ask_for_stars(turn, pending)

    async def carry_on(self, turn: TurnContext, skill: str, text: str, decision: str) -> bool:
        """Pass on a follow-up, or a click on the skill's own button. False if it declines."""
        pending, turn.state.hold = await turn.transaction.find(PendingDecision, decision), None
        try:
            self.present(turn, skill, await self.ask(turn, skill, text), pending)
        except Declined:
            return False
        except SkillFailed as failure:
            self.apologise(turn, skill, failure)
        return True

    def apologise(self, turn: TurnContext, skill: str, failure: SkillFailed) -> None:
        if failure.may_have_acted:
            turn.say(self._phrases.skill_silent.format(skill=self._skills.titles[skill]))
        elif failure.rejected:
            turn.say(self._phrases.skill_refused.format(skill=self._skills.titles[skill]))
        else:
            turn.say(self._phrases.skill_down)
