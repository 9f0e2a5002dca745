"""Routing a query: collect bids, choose, and have the winner answer."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, Reply
from askfew.assistant.payloads import payload
from askfew.assistant.routing.answering import SkillCaller
from askfew.assistant.routing.bidding import Bidder, Bidding
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.routing.menus import keep_menu
from askfew.assistant.routing.restrictions import allows, forced_skill
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.replies import read_courtesy
from askfew.policies.routing.decision import Decision
from askfew.skills.values import SkillFailed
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
    feedback: FeedbackRecorder
    tallies: Tallies

    async def route(self, turn: TurnContext, text: str) -> bool:
        """Answer a query, or say why its skill could not. False if nothing fits it."""
        is_ours = not (turn.message.hand_back or read_courtesy(text, self.settings.words))
        return await self._route(turn, text, lambda decision: decision, guess=is_ours)

    async def interrupt(self, turn: TurnContext, text: str, by: Collection[str]) -> bool:
        """Let one of `by` take text that was expected elsewhere, only if we are sure of it."""

        def if_sure(decision: Decision) -> Decision | None:
            skill = decision.skill
            if skill is None or skill not in by:
                return None
            sure = decision.forced or decision.chances[skill] >= SURE
            # No stars or menu: a typed digit belongs to whatever was interrupted.
            return replace(decision, ask_probability=0.0, close_call=()) if sure else None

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
        return replace(decision.for_skill(forced), ask_probability=0.0) if forced else decision

    async def _serve(self, turn: TurnContext, decision: Decision, skill: str) -> None:
        if decision.close_call:
            self._offer_close_call(turn, decision)
        elif skill in self.settings.questionnaires:
            self._offer_questionnaire(turn, decision, skill)
        else:
            await self.caller.deliver(turn, decision, skill)

    def _offer_close_call(self, turn: TurnContext, decision: Decision) -> None:
        pending = self.feedback.await_feedback(turn, replace(decision, ask_probability=0.0))
        phrases, titles = self.settings.phrases, self.bidder.titles()
        choices = [Choice(titles[name], name) for name in decision.close_call]
        choices.append(Choice(phrases.none_of_these, None))
        turn.say(phrases.did_you_mean, *keep_menu(turn, "close call", pending.id, choices))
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
        self.feedback.doubt(turn, pending.id, decision.text, None)
        self.tallies.add("abstained")
