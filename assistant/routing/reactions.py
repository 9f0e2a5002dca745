"""What people do with a routed answer: rate it, or click one of the buttons that came with it."""

from dataclasses import replace

from askfew.assistant.payloads import payload
from askfew.assistant.routing.answering import keep_menu
from askfew.assistant.routing.feedback import STARS
from askfew.assistant.routing.orchestrator import Orchestrator, excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Decision
from askfew.skills.values import SkillFailed
from askfew.store.records import Choice, Menu, PendingDecision

BAD_STARS = 2


class Reactions:
    def __init__(self, orchestrator: Orchestrator) -> None:
        self._orchestrator = orchestrator
        self._feedback, self._phrases = orchestrator.feedback, orchestrator.phrases

    async def rate(self, turn: TurnContext, token: str, stars: float | None) -> None:
        pending = await turn.transaction.find(PendingDecision, token)
        if not pending or stars is None or stars not in STARS:
            turn.stale = True
            return
        stored = stars if pending.rating is None else 1 + 4 * pending.rating
        turn.rated = payload("rate", token=pending.id, stars=round(stored))
        if not self._feedback.rate(turn, pending, (stars - 1) / 4):
            turn.stale = True
            turn.say(self._phrases.rated_already)
        else:
            self._orchestrator.tallies.add("ratings", pending.skill, f"{stars:.0f}")
            if stars > BAD_STARS or not self._offer_next_best(turn, pending):
                turn.say(self._phrases.thanks)

    async def accept_offer(self, turn: TurnContext, token: str, questionnaire: str | None) -> None:
        pending = await turn.transaction.find(PendingDecision, token)
        if pending and pending.skill == questionnaire:
            self._feedback.rate(turn, pending, 1.0)

    async def choose(self, turn: TurnContext, token: str) -> None:
        id, _, number = token.partition(".")
        menu = await turn.transaction.find(Menu, id)
        choices = {str(n): choice for n, choice in enumerate(menu.choices)} if menu else {}
        choice, excluded = choices.get(number), excluded_skills(turn.message)
        if not (menu and choice) or choice.used or (choice.skill and choice.skill in excluded):
            turn.stale = True
            return
        for used in [choice] if menu.kind == "skill" else menu.choices:
            used.used = True
        if menu.kind == "skill" and choice.skill:
            caller = self._orchestrator.caller
            turn.stale = not await caller.carry_on(turn, choice.skill, choice.text, menu.decision)
        elif not (pending := await turn.transaction.find(PendingDecision, menu.decision)):
            turn.stale = True
        elif menu.kind == "questionnaire":
            self._decline_questionnaire(turn, pending)
        elif menu.kind == "close call":
            await self._settle_close_call(turn, pending, choice.skill)
        elif choice.skill:
            await self._send(turn, pending, choice.skill, settles=False)

    def _decline_questionnaire(self, turn: TurnContext, pending: PendingDecision) -> None:
        if not self._feedback.rate(turn, pending, 0.0):
            turn.stale = True
        elif not self._offer_next_best(turn, pending):
            turn.say(self._phrases.declined)

    async def _settle_close_call(
        self, turn: TurnContext, pending: PendingDecision, chosen: str | None
    ) -> None:
        decision = Decision.from_bytes(pending.decision)
        if chosen is None:
            self._feedback.doubt(turn, pending.id, decision.text, None)
            turn.say(self._phrases.declined)
        elif not await self._send(turn, pending, chosen, settles=True):
            return
        for skill in decision.close_call:
            if skill != chosen:
                self._feedback.rule_out(turn, decision, skill)

    async def _send(
        self, turn: TurnContext, earlier: PendingDecision, skill: str, *, settles: bool
    ) -> bool:
        """Send an earlier query to the skill that the person picked. False if that failed.

        A pick that `settles` a close call is the rating. After any other, stars are asked for.
        """
        orchestrator = self._orchestrator
        decision = Decision.from_bytes(earlier.decision).for_skill(skill)
        query = replace(decision.query, text=earlier.text or decision.text)
        decision = replace(decision, query=query, ask_probability=float(not settles))
        if skill in orchestrator.interviewer.catalogue:
            await orchestrator.interviewer.start(turn, skill)
            self._feedback.rate(turn, self._feedback.await_feedback(turn, decision), 1.0)
            return True
        tried = (*earlier.tried, earlier.skill)
        try:
            sent = await orchestrator.deliver(turn, decision, skill, tried)
        except SkillFailed as failure:
            orchestrator.caller.apologise(turn, skill, failure)
            return False
        if settles:
            self._feedback.rate(turn, sent, 1.0)
        return True

    def _offer_next_best(self, turn: TurnContext, pending: PendingDecision) -> bool:
        """Note a bad answer for the operators, and offer another skill if one is left."""
        decision = Decision.from_bytes(pending.decision)
        self._feedback.doubt(turn, pending.id, decision.text, pending.skill)
        left = {*self._orchestrator.candidates(turn.message)} - {*pending.tried, pending.skill}
        if not (skill := next((name for name in decision.ranking if name in left), None)):
            return False
        title = self._phrases.try_skill.format(skill=self._orchestrator.titles()[skill])
        buttons = keep_menu(turn, "next best", pending.id, [Choice(title, skill)])
        turn.say(self._phrases.next_best, *buttons)
        return True
