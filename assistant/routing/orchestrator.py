"""Routing a query: collect bids, choose, and have the winner answer."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Button, Message, Refused
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.answering import SkillCaller, keep_menu
from askfew.assistant.routing.bidding import Bidding
from askfew.assistant.routing.feedback import FeedbackRecorder
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.replies import read_courtesy
from askfew.policies.routing.decision import Bid, Decision, Query
from askfew.policies.routing.router import Router
from askfew.skills.skill_set import SkillSet
from askfew.skills.values import SkillFailed
from askfew.store.records import Choice, PendingDecision
from askfew.store.tallies import Tallies

ATTEMPTS = 3
SURE = 0.5
"""How likely a skill must be right before it may interrupt."""


def forced_skill(message: Message) -> str | None:
    forced = message.metadata.get("skill")
    return forced if isinstance(forced, str) and forced else None


def excluded_skills(message: Message) -> Collection[object]:
    excluded = message.metadata.get("exclude_skills")
    return excluded if isinstance(excluded, list | tuple) else [excluded]


def check_skill_names(message: Message, settings: Settings) -> None:
    """Raises Refused unless the skills that the caller forces or bars are ones that we have."""
    forced = message.metadata.get("skill")
    if forced not in (None, "", *settings.skills, *settings.routed_questionnaires):
        raise Refused("metadata.skill is not the name of a skill.", 400)
    if message.metadata.get("exclude_skills") in (None, ""):
        return
    known, excluded = (*settings.skills, *settings.questionnaires), excluded_skills(message)
    if any(name not in known for name in excluded):
        raise Refused("metadata.exclude_skills is not a list of the names of skills.", 400)
    if forced in excluded:
        raise Refused("metadata.skill is also in metadata.exclude_skills.", 400)


@dataclass
class Orchestrator:
    router: RouterReplica
    skills: SkillSet
    interviewer: Interviewer
    caller: SkillCaller
    feedback: FeedbackRecorder
    settings: Settings
    tallies: Tallies
    chance: random.Random

    @property
    def phrases(self) -> Phrases:
        return self.settings.phrases

    def titles(self) -> dict[str, str]:
        """Everything that a query can be routed to."""
        catalogue, routed = self.interviewer.catalogue, self.settings.routed_questionnaires
        forms = {name: catalogue[name].current.title for name in routed}
        return self.skills.titles | forms

    def candidates(self, message: Message) -> list[str]:
        """The skills and questionnaires that are up, and that the caller allows."""
        names = [*self.skills.available(), *self.settings.routed_questionnaires]
        return [name for name in names if name not in excluded_skills(message)]

    async def bids(
        self, text: str, among: Sequence[str]
    ) -> tuple[Query, dict[str, Bid], list[str]]:
        """The embedded query, the bids of the likely few, and which of them are up."""
        bidding = await self._collect(text, among, "")
        return bidding.query, bidding.bids, bidding.up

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

    async def deliver(
        self, turn: TurnContext, decision: Decision, skill: str, tried: tuple[str, ...] = ()
    ) -> PendingDecision:
        """Have a skill answer the decision's query. Raises SkillFailed, and then learns nothing."""
        answer = await self.caller.ask(turn, skill, decision.text, decision)
        ask = self.chance.random() < decision.ask_probability
        pending = self.feedback.await_feedback(turn, decision, ask=ask, tried=tried)
        self.caller.present(turn, skill, answer, pending)
        self.tallies.add("routed", skill)
        return pending

    async def _collect(self, text: str, among: Sequence[str], source: str) -> Bidding:
        def shortlist(router: Router) -> tuple[Query, list[str]]:
            # The router reads only the start of a long text, but the skill must get all of it.
            query = replace(router.embed(text), text=text)
            return query, list(router.shortlist(query, [n for n in among if n in router.skills]))

        query, likely = await self.router.consult(shortlist)
        heard = await self.skills.bids(text, likely, source)
        for name, versions in self.interviewer.catalogue.items():
            if name in likely and (bid := versions.matcher.bid(text)):
                heard.bids[name] = bid
        return Bidding(self.skills, query, likely, heard.bids, heard.failures)

    async def _route(
        self,
        turn: TurnContext,
        text: str,
        vet: Callable[[Decision], Decision | None],
        *,
        guess: bool,
    ) -> bool:
        """Choose as if every skill were up. If the winner fails, only one that fits may answer."""
        forced, excluded = forced_skill(turn.message), excluded_skills(turn.message)
        among = [forced] if forced else [name for name in self.titles() if name not in excluded]
        bidding = await self._collect(text, among, turn.source)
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
        query, bids, among = bidding.query, bidding.bids, bidding.names
        decision = await self.router.consult(lambda router: router.route(query, bids, among))
        return replace(decision.for_skill(forced), ask_probability=0.0) if forced else decision

    async def _serve(self, turn: TurnContext, decision: Decision, skill: str) -> None:
        if decision.close_call:
            self._offer_close_call(turn, decision)
        elif skill in self.interviewer.catalogue:
            self._offer_questionnaire(turn, decision, skill)
        else:
            await self.deliver(turn, decision, skill)

    def _offer_close_call(self, turn: TurnContext, decision: Decision) -> None:
        pending = self.feedback.await_feedback(turn, replace(decision, ask_probability=0.0))
        titles = self.titles()
        choices = [Choice(titles[name], name) for name in decision.close_call]
        choices.append(Choice(self.phrases.none_of_these, None))
        turn.say(self.phrases.did_you_mean, *keep_menu(turn, "close call", pending.id, choices))
        self.tallies.add("close_calls")

    def _offer_questionnaire(self, turn: TurnContext, decision: Decision, name: str) -> None:
        """The reply is the feedback, so this counts as asking for it."""
        asked = replace(decision, ask_probability=1.0)
        pending = self.feedback.await_feedback(turn, asked, ask=True)
        [no] = keep_menu(turn, "questionnaire", pending.id, [Choice(self.phrases.no, None)])
        yes = Button(self.phrases.yes, payload("start_questionnaire", name=name, token=pending.id))
        turn.say(self.phrases.offer.format(title=self.titles()[name]), yes, no)
        turn.confirming = True
        self.tallies.add("routed", name)

    def _note_abstention(self, turn: TurnContext, decision: Decision) -> None:
        pending = self.feedback.await_feedback(turn, decision)
        self.feedback.doubt(turn, pending.id, decision.text, None)
        self.tallies.add("abstained")
