"""The bids on one query, and who may answer it when a skill fails."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.policies.routing.decision import Bid, Decision, Query, Target
from askfew.policies.routing.router import Router
from askfew.skills.skill_set import SkillSet
from askfew.skills.values import Declined, SkillFailed

FAIR_CHANCE = 0.25
CONFIDENT = 0.5
ALIKE = 0.25
"""How like its examples a query must be to bear out a skill's confident bid."""


@dataclass
class Bidding:
    skills: SkillSet
    query: Query
    names: list[str]
    """Those still in the running. At first, that includes those that failed to bid."""
    bids: dict[str, Bid]
    failures: dict[str, SkillFailed]
    missed: tuple[str, SkillFailed] | None = None
    """The first skill that won and then could not answer, and why."""

    @property
    def up(self) -> list[str]:
        return [name for name in self.names if name not in self.failures]

    def stand_in(self, *, guess: bool) -> None:
        """Bid for the skills that could not, to learn whether one of them would have won.

        Their examples bid. For one with none, `guess` supposes that it would have been confident.
        """
        for name, failure in list(self.failures.items()):
            bid = self.skills.bid_from_examples(name, self.query.text)
            if (bid or guess) and not isinstance(failure, Declined):
                self.bids[name] = bid or Bid(confidence=CONFIDENT)
            else:
                self.names.remove(name)
                del self.failures[name]

    def drop_failed(self, decision: Decision) -> None:
        """Leave only those that may answer, so that nothing is learned about the others.

        A skill that declines passes the query on. After any other failure, a skill must fit the
        query in its own right, and not win for want of a rival.
        """
        winner, self.names = decision.skill or "", self.up
        failure, self.failures = self.failures.get(winner), {}
        if failure and not isinstance(failure, Declined):
            self.missed = self.missed or (winner, failure)
            self.names = [name for name in self.names if self._fits(name, decision)]

    def _fits(self, name: str, decision: Decision) -> bool:
        if decision.chances[name] >= FAIR_CHANCE:
            return True
        if (self.bids.get(name, Bid()).confidence or 0) < CONFIDENT:
            return False
        likeness = self.skills.bid_from_examples(name, self.query.text)
        return likeness is None or (likeness.confidence or 0) >= ALIKE


@dataclass(frozen=True)
class Bidder:
    """Collects the bids on a query, and has the router decide. No skill answers here."""

    router: RouterReplica
    skills: SkillSet
    questionnaires: Catalogue
    """Those that free text can lead to."""

    def titles(self) -> dict[str, str]:
        """Everything that a query can be routed to."""
        forms = {name: versions.current.title for name, versions in self.questionnaires.items()}
        return self.skills.titles | forms

    def title(self, target: Target) -> str | None:
        """What a button calls a target. None if this config lacks it."""
        if target.entry is None:
            return self.titles().get(target.skill)
        return self.skills.entries.get(target.skill, {}).get(target.entry)

    def available(self) -> list[str]:
        return [*self.skills.available(), *self.questionnaires]

    async def collect(self, text: str, among: Sequence[str], source: str = "") -> Bidding:
        """Embed the query, and ask the likely few for their bids."""

        def shortlist(router: Router) -> tuple[Query, list[str]]:
            # The router reads only the start of a long text, but the skill must get all of it.
            query = replace(router.embed(text), text=text)
            searching = [name for name in self.skills.searching if name in among]
            return query, list(dict.fromkeys([*router.shortlist(query, among), *searching]))

        query, likely = await self.router.consult(shortlist)
        heard = await self.skills.bids(query, likely, source)
        for name, versions in self.questionnaires.items():
            if name in likely and (bid := versions.matcher.bid(text)):
                heard.bids[name] = bid
        return Bidding(self.skills, query, likely, heard.bids, heard.failures)

    async def decide(self, bidding: Bidding) -> Decision:
        query, bids, among = bidding.query, bidding.bids, bidding.names
        return await self.router.consult(lambda router: router.route(query, bids, among))
