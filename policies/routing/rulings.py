"""Queries whose route is settled, whatever the feedback: examples and operators' labels."""

import hashlib
import unicodedata
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from askfew.policies.routing.decision import MAX_TEXT, Target
from askfew.policies.routing.skill_index import SkillIndex

MAX_LABELS = 20_000
"""Past it, each new label pushes out the oldest."""


@dataclass(frozen=True, slots=True)
class Label:
    """An operator's word on a query. With no skill, nothing should answer it."""

    text: str
    skill: str | None
    sender: int
    """The key of the person whose words they are, or 0."""
    at: float
    """Infinite for a label that never expires."""
    entry: str | None = None

    @property
    def id(self) -> str:
        return label_id(self.text)


@dataclass(frozen=True, slots=True)
class Ruling:
    kind: Literal["example", "label"]
    targets: frozenset[Target]
    """Several may have the same example. It is empty where nothing should answer."""

    @property
    def skills(self) -> frozenset[str]:
        return frozenset(target.skill for target in self.targets)

    def allows(self, target: Target) -> bool:
        return target in self.targets or Target(target.skill) in self.targets


class Rulings:
    """A label outranks an example with the same wording."""

    def __init__(self, index: SkillIndex, labels: Iterable[Label] = ()) -> None:
        self.labels = OrderedDict((label.id, label) for label in labels)
        """By id, the oldest first."""
        self.revision = 0
        """Grows whenever the labels change."""
        self.set_skills(index)

    def find(self, text: str) -> Ruling | None:
        if label := self.labels.get(key := label_id(text)):
            if label.skill is None:
                return Ruling("label", frozenset())
            if target := self._index.today(Target(label.skill, label.entry)):
                return Ruling("label", frozenset([target]))
        return Ruling("example", frozenset(self._examples[key])) if key in self._examples else None

    def add(self, label: Label) -> list[Label]:
        """Return the labels that had to go: one with the same wording, or else the oldest."""
        gone = self.remove([label.id])
        self.labels[label.id] = label
        return gone + self.remove([next(iter(self.labels))] * (len(self.labels) > MAX_LABELS))

    def remove(self, ids: Iterable[str]) -> list[Label]:
        self.revision += 1
        return [self.labels.pop(id) for id in ids if id in self.labels]

    def set_skills(self, index: SkillIndex) -> None:
        """A removed skill's labels wait for it to come back."""
        self._index = index
        self._examples: dict[str, set[Target]] = {}
        for target, _, text in index.examples():
            self._examples.setdefault(label_id(text), set()).add(target)
        for id, label in self.labels.items():
            if label.skill and label.skill in index.former_names:
                self.labels[id] = replace(label, skill=index.former_names[label.skill])


def label_id(text: str) -> str:
    """Return the id that a label for this text has."""
    key = wording(text[:MAX_TEXT]).encode(errors="replace")
    return hashlib.blake2b(key, digest_size=6).hexdigest()


def wording(text: str) -> str:
    """Return a key that ignores letter case, spacing and punctuation, unless that is all of it."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    # Unicode counts # as punctuation, but C# is not C.
    return "".join(c for c in folded if c == "#" or unicodedata.category(c)[0] not in "PZC") or text
