"""What a person would get for a query, and why. No skill answers it, and nothing is kept."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from askfew.assistant.assistant import Assistant
from askfew.assistant.operations.targets import Targets, satisfies
from askfew.assistant.routing.bidding import Bidder
from askfew.policies.routing.decision import Decision, Target
from askfew.policies.routing.learner import Explanation, Neighbour
from askfew.policies.routing.router import Router
from askfew.policies.routing.rulings import Ruling
from askfew.skills.values import Declined

REASONS = 3
SLIGHT = 0.005
SIMILAR, SEARCHED = 8, 40
"""Popular wordings repeat, so more are looked up than are shown."""


class Note(NamedTuple):
    """What an action came to. It names targets and never a query, since it travels in a URL."""

    tone: str
    headline: str
    text: str


@dataclass(frozen=True)
class Explained:
    targets: Targets
    decision: Decision
    skills: dict[str, Explanation]
    """Best first."""
    neighbours: list[Neighbour]
    ruling: Ruling | None
    down: set[str]
    missed: str | None
    """The skill that would have won, had it been up."""
    is_small_talk: bool

    @property
    def happens(self) -> str:
        """What the assistant does, as the rest of a sentence about it."""
        decision, title = self.decision, self.targets.title
        if self.is_small_talk:
            return "replies to it as small talk, and asks no skill"
        down = self.missed and f"{title(Target(self.missed))} is down"
        if decision.target is None:
            return f"apologises, because {down}" if down else "abstains"
        if decision.menu:
            does = f"shows a menu: {', '.join(f'“{title(each)}”' for each in decision.menu)}"
        else:
            does = f"answers with {' or '.join(self._answers())}"
        return f"{does}, because {down}" if down else does

    def is_as_taught(self, target: Target | None) -> bool:
        if self.is_small_talk:
            return target is None
        decision = self.decision
        is_certain = decision.probability == 1 and not (decision.menu or self.missed)
        return is_certain and satisfies(decision.target, target)

    def similar(self) -> list[tuple[Neighbour, int]]:
        """The nearest remembered queries, each with how often it is there."""
        return list(Counter(self.neighbours).items())[:SIMILAR]

    def target(self, skill: str) -> Target:
        """With its best entry, unless that is a general example or has left the config."""
        best = Target(skill, self.skills[skill].entry)
        return best if best in self.targets else Target(skill)

    def reasons(self, skill: str) -> list[tuple[str, float]]:
        """The parts that most set a skill's score apart from the average of any others."""
        others = [view.parts for name, view in self.skills.items() if name != skill]
        leads = [
            (name, part - fmean([other[name] for other in others] or [0]))
            for name, part in self.skills[skill].parts.items()
        ]
        leads.sort(key=lambda lead: abs(lead[1]), reverse=True)
        return [lead for lead in leads[:REASONS] if abs(lead[1]) >= SLIGHT]

    def parts_that_count(self) -> list[str]:
        parts = (each for view in self.skills.values() for each in view.parts.items())
        return list(dict.fromkeys(name for name, part in parts if abs(part) >= SLIGHT))

    def _answers(self) -> list[str]:
        decision, title = self.decision, self.targets.title
        if decision.probability == 1:
            return [f"“{title(decision.target)}”"]
        return [
            f"“{title(self.target(name))}” ({share:.0%} of the time)"
            for name in decision.ranking
            if (share := decision.probabilities[name])
        ]


@dataclass(frozen=True)
class Explainer:
    assistant: Assistant
    bidder: Bidder

    async def explain(self, text: str) -> Explained:
        """Choose as a turn does: as if every skill were up, and again if one is not."""
        bidder, targets = self.bidder, Targets.of(self.bidder)
        bidding = await bidder.collect(text, list(targets.titles))
        failed = {name for name, why in bidding.failures.items() if not isinstance(why, Declined)}
        down = failed | (targets.titles.keys() - bidder.available())
        bidding.stand_in(guess=True)
        decision, query = await bidder.decide(bidding), bidding.query
        if decision.skill and bidding.failures:
            bidding.drop_failed(decision)
            decision = await bidder.decide(bidding)
        if decision.skill and (orchestrator := self.assistant.orchestrator):
            decision = replace(decision, menu=orchestrator.menu(decision, decision.skill))

        def look(router: Router) -> Explained:
            skills, similar = router.explain(query, bidding.bids), router.similar(query, SEARCHED)
            missed = bidding.missed[0] if bidding.missed else None
            ruling, talk = (
                router.ruling(text),
                self.assistant.small_talker.read_opening(router, text),
            )
            return Explained(targets, decision, skills, similar, ruling, down, missed, bool(talk))

        return await bidder.router.consult(look)

    async def outcome(self, texts: Sequence[str], target: Target | None) -> Note:
        """Whether wordings that were just labelled alike are now routed so."""
        label = Ruling("label", frozenset([target] if target else []))
        if await self.bidder.router.consult(lambda router: {*map(router.ruling, texts)}) != {label}:
            return Note("warn", "Saved.", "The router has yet to take it up. Look again shortly.")
        # Unless the label leaves the entry to the router, what holds for one wording holds for all.
        is_open = target and not target.entry and target.skill in self.bidder.skills.entries
        for text in texts if is_open else texts[:1]:
            if not (explained := await self.explain(text)).is_as_taught(target):
                these = "that query" if len(texts) == 1 else "one or more of those wordings"
                sentence = f"For {these}, the assistant {explained.happens}."
                return Note("warn", "Saved, but not settled.", sentence + self._remedy(explained))
        these, happens = "that query", explained.happens
        if len(texts) > 1:
            these = f"those {len(texts)} wordings"
            happens = f"answers from {explained.targets.title(target)}" if is_open else happens
        return Note("good", "Taught.", f"For {these}, the assistant now {happens}.")

    def _remedy(self, explained: Explained) -> str:
        if self.assistant.settings.router.shadow:
            return " In shadow mode the bids decide."
        return " Label it with an entry to skip the menu." if explained.decision.menu else ""
