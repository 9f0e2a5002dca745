"""Routing a query: collect bids, choose, and have the winner answer."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import islice

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.bidding import Bidder, Bidding
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.routing.menus import MENU_SIZE, choices_for, keep_menu
from askfew.assistant.routing.reactions import Reactions
from askfew.assistant.routing.restrictions import allows, forced_skill
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Decision, Target
from askfew.skills.values import Declined, SkillFailed
from askfew.store.records import Choice
from askfew.store.tallies import Tallies

ATTEMPTS = 3
SURE = 0.5
"""How likely a skill must be right before it may interrupt."""


@dataclass(frozen=True)
class Orchestrator:
    settings: Settings
    bidder: Bidder
    caller: SkillCaller
    reactions: Reactions
    feedback: FeedbackRecorder
    tallies: Tallies

    async def route(self, turn: TurnContext, text: str) -> bool:
        """Answer a query, or say why its skill could not. False if nothing fits it."""
        guess = not turn.message.hand_back
        return await self._route(turn, text, lambda decision: decision, guess=guess)

    async def interrupt(self, turn: TurnContext, text: str, by: Collection[str]) -> bool:
        """Let one of `by` take text that was expected elsewhere, only if we are sure of it."""

        def if_sure(decision: Decision) -> Decision | None:
            # No stars or menu: a typed digit belongs to whatever was interrupted.
            sure = decision.chance >= SURE and not (decision.entry and decision.menu)
            if decision.skill in by and (decision.forced or sure):
                return replace(decision, ask_probability=0.0, menu=(), close_call=())
            return None

        return await self._route(turn, text, if_sure, guess=False)

    async def follow_up(self, turn: TurnContext, text: str) -> bool:
        """Give text to the skill that waits for it. False if that declines it."""
        active, turn.conversation.active_skill = turn.conversation.active_skill, None
        assert active
        others = self.bidder.titles().keys() - {active.skill}
        if active.tentative and await self.interrupt(turn, text, others):
            return True
        return await self.caller.carry_on(turn, active.skill, text, active.decision)

    async def _route(
        self,
        turn: TurnContext,
        text: str,
        vet: Callable[[Decision], Decision | None],
        *,
        guess: bool,
    ) -> bool:
        """Choose as if every skill were up. If the winner fails, only one that fits may answer."""
        forced = forced_skill(turn.message)
        among = [name for name in self.bidder.titles() if allows(turn.message, name)]
        bidding = await self.bidder.collect(text, among, turn.source)
        await self.reactions.note_rephrasing(turn, bidding.query)
        if forced and isinstance(bidding.failures.get(forced), Declined):
            del bidding.failures[forced]  # It only declined to bid, and the caller insists.
        bidding.stand_in(guess=guess or bool(forced))
        for _ in range(ATTEMPTS + bool(bidding.failures)):
            if not (bidding.names and (decision := vet(await self._decide(bidding, forced)))):
                break
            if (skill := decision.skill) is None:
                if not bidding.missed:
                    self._note_abstention(turn, decision)
                break
            if bidding.failures:
                bidding.drop_failed(decision)
                continue
            try:
                await self._serve(turn, decision, skill)
                return True
            except SkillFailed as failure:
                if failure.may_have_acted or forced:
                    self.caller.apologise(turn, skill, failure)
                    return True
                bidding.failures[skill] = failure
                bidding.drop_failed(decision)
        if bidding.missed:
            self.caller.apologise(turn, *bidding.missed)
        return bidding.missed is not None

    async def _decide(self, bidding: Bidding, forced: str | None) -> Decision:
        decision = await self.bidder.decide(bidding)
        if not forced:
            return decision
        # A skill with several entries still asks when it is unsure of them.
        unsure = decision.menu or (() if decision.skill else decision.alternatives[:MENU_SIZE])
        menu = unsure if len(self.bidder.skills.entries.get(forced, ())) > 1 else ()
        return replace(decision.for_skill(forced), menu=menu, ask_probability=0.0)

    async def _serve(self, turn: TurnContext, decision: Decision, skill: str) -> None:
        menu = self.menu(decision, skill)
        likely = dict.fromkeys([skill, *(target.skill for target in menu)])
        if await self.reactions.interviewer.start_if_flagged(turn, likely, decision.text):
            return  # A warning must not wait for a yes.
        if menu:
            self._offer_menu(turn, replace(decision, menu=menu))
        elif skill in self.settings.questionnaires:
            self._offer_questionnaire(turn, decision, skill)
        else:
            await self.caller.deliver(turn, decision, skill)

    def menu(self, decision: Decision, skill: str) -> tuple[Target, ...]:
        """An FAQ's general examples in the config can win too, and stand for no one entry."""
        entries, targets = self.bidder.skills.entries.get(skill), decision.menu
        if entries and decision.entry not in entries:
            likely = (each for each in (*targets, *decision.alternatives) if each.skill == skill)
            targets = (*likely, *(Target(skill, entry) for entry in islice(entries, MENU_SIZE)))
        return tuple(dict.fromkeys(filter(self.bidder.title, targets)))[:MENU_SIZE]

    def _offer_menu(self, turn: TurnContext, decision: Decision) -> None:
        pending = self.feedback.await_feedback(turn, replace(decision, ask_probability=0.0))
        phrases, [first, *others] = self.settings.phrases, decision.menu
        text = phrases.did_you_mean_entry if first.entry else phrases.did_you_mean
        if all(target.skill == first.skill for target in others):
            text = self.bidder.skills.menu_text(first.skill) or text
        choices = choices_for(decision.menu, self.bidder, phrases)
        turn.say(text, *keep_menu(turn, "close call", pending.id, choices))
        self.tallies.add("close_calls")

    def _offer_questionnaire(self, turn: TurnContext, decision: Decision, name: str) -> None:
        """The reply is the feedback, so this counts as asking for it."""
        phrases, asked = self.settings.phrases, replace(decision, ask_probability=1.0)
        pending = self.feedback.await_feedback(turn, asked, ask=True)
        [no] = keep_menu(turn, "questionnaire", pending.id, [Choice(phrases.no, None)])
        yes = Button(phrases.yes, payload("start_questionnaire", name=name, token=pending.id))
        turn.ask_to_confirm(
            Reply(phrases.offer.format(title=self.bidder.titles()[name]), (yes, no))
        )
        self.tallies.add("routed", name)

    def _note_abstention(self, turn: TurnContext, decision: Decision) -> None:
        pending = self.feedback.await_feedback(turn, decision)
        if any(map(str.isalpha, decision.text)):  # A stray digit is no gap in the content.
            self.feedback.doubt(turn, pending.id, decision.query, None)
        self.tallies.add("abstained")
