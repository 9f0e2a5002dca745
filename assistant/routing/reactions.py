"""What people do with a routed answer: rate it, or click one of the buttons that came with it."""

from dataclasses import dataclass, replace

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.bidding import Bidder
from askfew.assistant.routing.feedback import STARS, FeedbackRecorder
from askfew.assistant.routing.menus import keep_menu, use_choice
from askfew.assistant.routing.restrictions import excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Decision
from askfew.skills.values import SkillFailed
from askfew.store.records import Choice, PendingDecision
from askfew.store.tallies import Tallies

BAD_STARS = 2


@dataclass(frozen=True)
class Reactions:
    phrases: Phrases
    bidder: Bidder
    caller: SkillCaller
    interviewer: Interviewer
    feedback: FeedbackRecorder
    tallies: Tallies

    async def rate(self, turn: TurnContext, token: str, stars: float | None) -> None:
        pending = await turn.transaction.find(PendingDecision, token)
        if not pending or stars is None or stars not in STARS:
            turn.stale = True
            return
        stored = stars if pending.rating is None else 1 + 4 * pending.rating
        turn.rated = payload("rate", token=pending.id, stars=round(stored))
        if not self.feedback.rate(turn, pending, (stars - 1) / 4):
            turn.stale = True
            turn.say(self.phrases.rated_already)
        else:
            self.tallies.add("ratings", pending.skill, f"{stars:.0f}")
            if stars > BAD_STARS or not self._offer_next_best(turn, pending):
                turn.say(self.phrases.thanks)

    async def accept_offer(self, turn: TurnContext, token: str, questionnaire: str | None) -> None:
        pending = await turn.transaction.find(PendingDecision, token)
        if pending and pending.skill == questionnaire:
            self.feedback.rate(turn, pending, 1.0)

    async def choose(self, turn: TurnContext, token: str) -> None:
        if not (chosen := await use_choice(turn, token)):
            turn.stale = True
            return
        menu, choice = chosen
        if menu.kind == "skill" and choice.skill:
            turn.stale = not await self.caller.carry_on(
                turn, choice.skill, choice.text, menu.decision
            )
        elif not (pending := await turn.transaction.find(PendingDecision, menu.decision)):
            turn.stale = True
        elif menu.kind == "questionnaire":
            self._decline_questionnaire(turn, pending)
        elif menu.kind == "close call":
            await self._settle_close_call(turn, pending, choice.skill)
        elif choice.skill:
            await self._send(turn, pending, choice.skill, settles=False)

    def _decline_questionnaire(self, turn: TurnContext, pending: PendingDecision) -> None:
        if not self.feedback.rate(turn, pending, 0.0):
            turn.stale = True
        elif not self._offer_next_best(turn, pending):
            turn.say(self.phrases.declined)

    async def _settle_close_call(
        self, turn: TurnContext, pending: PendingDecision, chosen: str | None
    ) -> None:
        decision = Decision.from_bytes(pending.decision)
        if chosen is None:
            self.feedback.doubt(turn, pending.id, decision.text, None)
            turn.say(self.phrases.declined)
        elif not await self._send(turn, pending, chosen, settles=True):
            return
        for skill in decision.close_call:
            if skill != chosen:
                self.feedback.rule_out(turn, decision, skill)

    async def _send(
        self, turn: TurnContext, earlier: PendingDecision, skill: str, *, settles: bool
    ) -> bool:
        """Send an earlier query to the skill that the person picked. False if that failed.

        A pick that `settles` a close call is the rating. After any other, stars are asked for.
        """
        decision = Decision.from_bytes(earlier.decision).for_skill(skill)
        query = replace(decision.query, text=earlier.text or decision.text)
        decision = replace(decision, query=query, ask_probability=float(not settles))
        if skill in self.interviewer.catalogue:
            await self.interviewer.start(turn, skill)
            self.feedback.rate(turn, self.feedback.await_feedback(turn, decision), 1.0)
            return True
        tried = (*earlier.tried, earlier.skill)
        try:
            sent = await self.caller.deliver(turn, decision, skill, tried)
        except SkillFailed as failure:
            self.caller.apologise(turn, skill, failure)
            return False
        if settles:
            self.feedback.rate(turn, sent, 1.0)
        return True

    def _offer_next_best(self, turn: TurnContext, pending: PendingDecision) -> bool:
        """Note a bad answer for the operators, and offer another skill if one is left."""
        decision = Decision.from_bytes(pending.decision)
        self.feedback.doubt(turn, pending.id, decision.text, pending.skill)
        left = {*self.bidder.available()} - {
            *pending.tried,
            pending.skill,
            *excluded_skills(turn.message),
        }
        if not (skill := next((name for name in decision.ranking if name in left), None)):
            return False
        title = self.phrases.try_skill.format(skill=self.bidder.titles()[skill])
        buttons = keep_menu(turn, "next best", pending.id, [Choice(title, skill)])
        turn.say(self.phrases.next_best, *buttons)
        return True
