"""What people do with a routed answer: rate it, remark on it, ask again, or click a button."""

from dataclasses import dataclass, replace

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.words import Words
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.bidding import Bidder
from askfew.assistant.routing.feedback import STARS, FeedbackRecorder
from askfew.assistant.routing.menus import MENU_SIZE, choices_for, keep_menu, use_choice
from askfew.assistant.routing.rephrasing import RELATED, SAME, explains, likeness
from askfew.assistant.routing.restrictions import excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.sentence import Reader
from askfew.policies.routing.decision import Decision, Query, Target
from askfew.skills.values import SkillFailed
from askfew.store.records import Choice, Menu, PendingDecision
from askfew.store.tallies import Tallies

BAD_STARS, GOOD_STARS = 2, 4


@dataclass(frozen=True)
class Reactions:
    phrases: Phrases
    words: Words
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
            if stars >= GOOD_STARS:
                await self._confirm(turn, pending)
            if stars > BAD_STARS or not self._turn_down(turn, pending):
                turn.say(self.phrases.thanks)

    async def thank(self, turn: TurnContext) -> None:
        pending = await self._latest_answer(turn)
        if pending and self.feedback.remark(turn, pending, "thanks"):
            await self._confirm(turn, pending)

    async def object_to(self, turn: TurnContext, *, offer: bool) -> None:
        """Take an objection to the latest answer, and perhaps offer the next best."""
        if pending := await self._latest_answer(turn):
            decision = Decision.from_bytes(pending.decision)
            if self.feedback.remark(turn, pending, "objection"):
                self.feedback.doubt(turn, pending.id, decision.query, decision.target)
            if offer:
                self._offer_next_best(turn, pending.id, decision)

    async def note_rephrasing(self, turn: TurnContext, query: Query) -> None:
        """A query that puts the last one another way casts doubt on that one's answer."""
        earlier = await self.feedback.latest(turn)
        turn.conversation.latest = None
        if not earlier or earlier.remark == "thanks" or (earlier.rating or 0) > 0.5:
            return
        decision = Decision.from_bytes(earlier.decision)
        cosine = likeness(decision.query, query, self.bidder.router.encoder)
        if cosine >= RELATED:
            turn.rephrases = earlier.id
        if cosine >= SAME and _is_answer(decision) and earlier.rating is None:
            self.feedback.remark(turn, earlier, "rephrasing")

    async def accept_offer(self, turn: TurnContext, token: str, questionnaire: str | None) -> None:
        pending = await turn.transaction.find(PendingDecision, token)
        if pending and pending.skill == questionnaire and self.feedback.rate(turn, pending, 1.0):
            turn.opening = pending.text or Decision.from_bytes(pending.decision).text
            self.tallies.add("offers", pending.skill, "accepted")
            await self._confirm(turn, pending)

    async def choose(self, turn: TurnContext, token: str, *, sure: bool = True) -> None:
        """Take a menu's button. One that is not `sure` is tried, and teaches nothing."""
        if not (chosen := await use_choice(turn, token)):
            turn.stale = True
            return
        menu, choice = chosen
        if menu.kind == "skill" and choice.skill and choice.entry:
            await self._open_entry(turn, Target(choice.skill, choice.entry), choice.text)
        elif menu.kind == "skill" and choice.skill:
            turn.stale = not await self.caller.carry_on(
                turn, choice.skill, choice.text, menu.decision
            )
        elif not (pending := await turn.transaction.find(PendingDecision, menu.decision)):
            turn.stale = True
        elif menu.kind == "questionnaire":
            self._decline_questionnaire(turn, pending)
        else:
            await self._settle(turn, pending, menu, choice, sure)

    async def _open_entry(self, turn: TurnContext, target: Target, title: str) -> None:
        """An entry that was picked from a topic answers as if its title had been asked."""
        decision = await self.bidder.decide(await self.bidder.collect(title, [target.skill]))
        try:
            await self.caller.deliver(turn, decision.for_target(target), target.skill)
        except SkillFailed as failure:
            self.caller.apologise(turn, target.skill, failure)

    async def _latest_answer(self, turn: TurnContext) -> PendingDecision | None:
        pending = await self.feedback.latest(turn)
        return pending if pending and _is_answer(Decision.from_bytes(pending.decision)) else None

    async def _confirm(self, turn: TurnContext, pending: PendingDecision) -> None:
        """What was right for a query that explains an earlier one is right for that one too."""
        id, pending.rephrases = pending.rephrases, ""
        if not (id and (earlier := await turn.transaction.find(PendingDecision, id))):
            return
        first, second = (Decision.from_bytes(each.decision) for each in (earlier, pending))
        if not (right := second.target) or right in (first.target, *first.menu):
            return  # They saw it, and passed it over.
        if await self.bidder.router.consult(
            lambda router: explains(first.query, second.query, router.encoder, Reader(self.words))
        ):
            self.feedback.choose(turn, earlier, [right, *filter(None, [first.target])], right)

    def _decline_questionnaire(self, turn: TurnContext, pending: PendingDecision) -> None:
        if not self.feedback.rate(turn, pending, 0.0):
            turn.stale = True
            return
        self.tallies.add("offers", pending.skill, "declined")
        if not self._turn_down(turn, pending):
            turn.say(self.phrases.declined)

    async def _settle(
        self, turn: TurnContext, pending: PendingDecision, menu: Menu, choice: Choice, sure: bool
    ) -> None:
        shown = [Target(each.skill, each.entry) for each in menu.choices if each.skill]
        chosen = Target(choice.skill, choice.entry) if choice.skill else None
        if not chosen:
            turn.say(self.phrases.declined)
            if menu.kind == "close call":
                self.feedback.doubt(
                    turn, pending.id, Decision.from_bytes(pending.decision).query, None
                )
        elif not (sent := await self._send(turn, pending, chosen, ask=menu.kind == "next best")):
            return
        elif sure:
            await self._confirm(turn, sent)
        if sure:
            self.feedback.choose(turn, pending, shown, chosen)
            self.tallies.add("menu_choices", "picked" if chosen else "none")

    async def _send(
        self, turn: TurnContext, earlier: PendingDecision, target: Target, *, ask: bool
    ) -> PendingDecision | None:
        """Send an earlier query to what the person picked. None if that failed."""
        decision = Decision.from_bytes(earlier.decision)
        # Should the pick be wrong too, the rest of its menu is still worth offering.
        others = tuple(dict.fromkeys([*decision.menu, *decision.alternatives]))
        forced = replace(decision, alternatives=others, ask_probability=float(ask))
        forced = forced.for_target(target).with_text(earlier.text or decision.text)
        turn.rephrases = earlier.rephrases
        if target.skill in self.interviewer.catalogue:
            sent = self.feedback.await_feedback(turn, forced)
            await self.interviewer.start(turn, target.skill, forced.text)
            return sent
        try:
            return await self.caller.deliver(turn, forced, target.skill)
        except SkillFailed as failure:
            self.caller.apologise(turn, target.skill, failure)
            return None

    def _turn_down(self, turn: TurnContext, pending: PendingDecision) -> bool:
        """Note a bad answer for the operators. False if there is nothing else to offer."""
        decision = Decision.from_bytes(pending.decision)
        self.feedback.doubt(turn, pending.id, decision.query, decision.target)
        return self._offer_next_best(turn, pending.id, decision)

    def _offer_next_best(self, turn: TurnContext, id: str, decision: Decision) -> bool:
        phrases = self.phrases
        left = {*self.bidder.available()} - {*excluded_skills(turn.message)}
        targets = [
            target
            for target in decision.alternatives
            if target.skill in left and self.bidder.title(target)
        ]
        if not targets:
            return False
        choices = choices_for(targets[:MENU_SIZE], self.bidder, phrases)
        for choice in choices:
            if choice.skill and not choice.entry:
                choice.title = phrases.try_skill.format(skill=choice.title)
        turn.say(phrases.next_best, *keep_menu(turn, "next best", id, choices))
        return True


def _is_answer(decision: Decision) -> bool:
    return decision.skill is not None and not decision.menu
