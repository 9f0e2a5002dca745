"""All that a label can name, as an operator reads and searches it."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from askfew.assistant.routing.bidding import Bidder
from askfew.policies.routing.decision import Target

NOTHING = "Nothing should answer"


@dataclass(frozen=True)
class Targets:
    titles: Mapping[str, str]
    """Of the skills, and of the questionnaires that free text can lead to."""
    entries: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(cls, bidder: Bidder) -> Self:
        return cls(bidder.titles(), bidder.skills.entries)

    def __contains__(self, target: Target) -> bool:
        entries = self.entries.get(target.skill, {})
        return target.skill in self.titles and (target.entry is None or target.entry in entries)

    def __iter__(self) -> Iterator[Target]:
        for skill in self.titles:
            yield from (Target(skill, entry) for entry in (None, *self.entries.get(skill, ())))

    def title(self, target: Target | None) -> str:
        """What has left the config goes by its name."""
        if target is None:
            return NOTHING
        skill = self.titles.get(target.skill, target.skill)
        if target.entry is None:
            return skill
        return f"{skill}: {self.entries.get(target.skill, {}).get(target.entry, target.entry)}"

    def words(self, target: Target | None) -> str:
        """The text in which a search for this target looks."""
        names = (target.skill, target.entry or "") if target else ()
        return " ".join([self.title(target), *names]).casefold()

    def find(self, search: str, most: int) -> tuple[list[Target], int]:
        """Those with every word of the search, the shortest titles first, and how many in all."""
        found = [target for target in self if has_words(self.words(target), search)]
        return heapq.nsmallest(most, found, key=lambda each: len(self.title(each))), len(found)


def has_words(text: str, search: str) -> bool:
    return all(word in text for word in search.casefold().split())


def satisfies(got: Target | None, wanted: Target | None) -> bool:
    """Where only a skill is wanted, any of its entries will do."""
    return got == wanted or (got is not None and Target(got.skill) == wanted)
