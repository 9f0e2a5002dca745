"""Getting one skill's answer and putting it before the person."""

import secrets
import time
from dataclasses import replace
from typing import Literal

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.feedback import FeedbackDesk
from askfew.assistant.messages import Button, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.talk import Talk
from askfew.policies.routing.decision import Bid, Decision
from askfew.skills.panel import Panel
from askfew.skills.skill import asks_back
from askfew.skills.values import Answer, Declined, Request, SkillFailed
from askfew.store.records import Choice, Hold, Menu, PendingDecision
from askfew.store.tallies import Tallies

HOLD_SECONDS = 1800
CONTEXTS_KEPT = 8


def keep_menu(
    talk: Talk,
    kind: Literal["close call", "questionnaire", "next best", "skill"],
    decision: str,
    choices: list[Choice],
) -> tuple[Button, ...]:
    """Store a menu, and return its buttons."""
    menu = Menu(id=secrets.token_hex(8), kind=kind, decision=decision, choices=choices)
    talk.held.keep(menu)
    return tuple(
        Button(choice.title, payload("choose_skill", token=f"{menu.id}.{number}"))
        for number, choice in enumerate(choices)
    )


class Exchange:
    def __init__(
        self, panel: Panel, feedback: FeedbackDesk, phrases: Phrases, tallies: Tallies
    ) -> None:
        self._panel, self._feedback = panel, feedback
        self._phrases, self._tallies = phrases, tallies

    async def ask(
        self, talk: Talk, skill: str, text: str, decision: Decision | None = None
    ) -> Answer:
        """Send text to a skill, with its context in this conversation. Raises SkillFailed."""
        contexts, started = talk.state.contexts, time.perf_counter()
        request = Request(text, talk.held.address.place, contexts.get(skill))
        if decision:
            intent = decision.bids.get(skill, Bid()).intent
            request = replace(request, intent=intent, query=decision.query)
        try:
            answer = await self._panel.answer(skill, request, talk.source)
        except SkillFailed:
            self._tallies.add("skill_failures", skill)
            raise
        self._tallies.time("answer_seconds", skill, seconds=time.perf_counter() - started)
        contexts.pop(skill, None)
        if answer.context:
            contexts[skill] = answer.context
            talk.state.contexts = dict(list(contexts.items())[-CONTEXTS_KEPT:])
        return answer

    def present(
        self, talk: Talk, skill: str, answer: Answer, pending: PendingDecision | None
    ) -> None:
        """Stars wait until the skill has no more questions of its own."""
        id = pending.id if pending else ""
        choices = [Choice(title, skill, text) for title, text in answer.buttons]
        buttons = keep_menu(talk, "skill", id, choices) if choices else ()
        link = answer.link and self._feedback.track(talk, pending, answer.link)
        title = self._panel.titles[skill]
        talk.replies.append(Reply(answer.text, buttons, link, skill=title, extras=answer.extras))
        hold = Hold(skill, id, talk.now + HOLD_SECONDS, answer.tentative)
        talk.state.hold = hold if answer.keep else None
        unfinished = answer.keep or (answer.buttons and asks_back(answer.text))
        if pending and pending.wants_stars and not unfinished:
            self._feedback.ask_for_stars(talk, pending)

    async def carry_on(self, talk: Talk, skill: str, text: str, decision: str) -> bool:
        """Pass on a follow-up, or a click on the skill's own button. False if it declines."""
        pending, talk.state.hold = await talk.held.find(PendingDecision, decision), None
        try:
            self.present(talk, skill, await self.ask(talk, skill, text), pending)
        except Declined:
            return False
        except SkillFailed as failure:
            self.apologise(talk, skill, failure)
        return True

    def apologise(self, talk: Talk, skill: str, failure: SkillFailed) -> None:
        if failure.may_have_acted:
            talk.say(self._phrases.skill_silent.format(skill=self._panel.titles[skill]))
        elif failure.rejected:
            talk.say(self._phrases.skill_refused.format(skill=self._panel.titles[skill]))
        else:
            talk.say(self._phrases.skill_down)
