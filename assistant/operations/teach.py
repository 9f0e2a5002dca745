"""Queries that the router abstained on or that were rated badly, and settling them."""

from collections import defaultdict
from dataclasses import dataclass

from askfew.assistant.assistant import Assistant
from askfew.policies.routing.decision import MAX_TEXT
from askfew.policies.routing.router import Router
from askfew.policies.routing.rulings import Ruling, wording
from askfew.store.archive import FiledDoubt
from askfew.store.events import Labelled
from askfew.store.keys import shard_of


@dataclass(frozen=True)
class Case:
    """All the doubts with one wording, the latest first."""

    filed: list[FiledDoubt]

    @property
    def text(self) -> str:
        return self.filed[0].doubt.text

    @property
    def at(self) -> float:
        return self.filed[0].doubt.at

    @property
    def id(self) -> str:
        return self.filed[0].doubt.id

    @property
    def simulated(self) -> bool:
        return all(each.doubt.simulated for each in self.filed)

    @property
    def unanswered(self) -> bool:
        return any(each.doubt.skill is None for each in self.filed)

    @property
    def rated_badly(self) -> list[str]:
        return sorted({each.doubt.skill for each in self.filed if each.doubt.skill})

    def disputes(self, router: Router) -> Ruling | None:
        """The example or label that keeps sending this query to a skill that was rated badly."""
        ruling = router.ruling(self.text)
        return ruling if ruling and ruling.skills.intersection(self.rated_badly) else None


async def cases(assistant: Assistant) -> list[Case]:
    """Real ones before simulated ones, then the most frequent, then the latest."""
    by_text: defaultdict[str, list[FiledDoubt]] = defaultdict(list)
    for filed in await assistant.archive.doubts():
        by_text[wording(filed.doubt.text)].append(filed)
    return sorted(map(Case, by_text.values()), key=lambda case: (case.simulated, -len(case.filed)))


async def settle(assistant: Assistant, id: str, skill: str | None, *, keep: bool = False) -> bool:
    """Close the case that holds a doubt, and teach its skill if given. False if it is gone.

    The label expires as the person's other queries do, unless the operator chose to `keep` it.
    """
    for case in await cases(assistant):
        if named := next((each for each in case.filed if each.doubt.id == id), None):
            # Only the named doubt carries the label, so two clicks at once teach it once.
            doubt = named.doubt
            text, at = doubt.text[:MAX_TEXT], None if keep else doubt.at
            event = Labelled(text=text, skill=skill, person=doubt.person, at=at) if skill else None
            await assistant.archive.settle(named, event)
            for other in case.filed:
                if other is not named:
                    await assistant.archive.settle(other)
            await assistant.store.stream.relay(shard_of(named.doubt.person))
            return True
    return False


async def label(assistant: Assistant, text: str, skill: str) -> None:
    """Teach an operator's own wording. This replica's router knows it on return."""
    await assistant.store.stream.append(Labelled(text=text, skill=skill, person=""))
    await assistant.maintenance.learn()
