"""Queries whose skill is settled, whatever the feedback: examples and operators' labels."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from askfew.policies.routing.learner import Assessment, Skills, texts_of

MAX_LABELS = 4000
LEAD = 50.0
"""What a ruling adds to a score. No learned difference comes near it."""


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    skill: str
    sender: int
    """The key of the person whose words they are, or 0."""
    at: float


@dataclass(frozen=True, slots=True)
class Ruling:
    kind: Literal["example", "label"]
    skills: frozenset[str]
    """Several skills may have the same example."""


class Rulings:
    """A label outranks an example with the same wording."""

    def __init__(self, labels: Iterable[Label] = ()) -> None:
        self._labels = {wording(label.text): label for label in labels}
        self._examples: dict[str, set[str]] = {}
        self._skills: Skills = {}

    @property
    def labels(self) -> list[Label]:
        return list(self._labels.values())

    def find(self, text: str) -> Ruling | None:
        key = wording(text)
        if (label := self._labels.get(key)) and label.skill in self._skills:
            return Ruling("label", frozenset([label.skill]))
        return Ruling("example", frozenset(self._examples[key])) if key in self._examples else None

    def add(self, label: Label) -> None:
        self._labels.pop(key := wording(label.text), None)
        self._labels[key] = label
        if len(self._labels) > MAX_LABELS:
            del self._labels[next(iter(self._labels))]

    def erase(self, unwanted: Callable[[Label], bool]) -> None:
        self._labels = {key: label for key, label in self._labels.items() if not unwanted(label)}

    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None:
        """A removed skill's labels wait for it to come back."""
        self._skills, self._examples = skills, {}
        for name, intents in skills.items():
            for text in texts_of(intents):
                self._examples.setdefault(wording(text), set()).add(name)
        for key, label in self._labels.items():
            self._labels[key] = replace(label, skill=renamed.get(label.skill, label.skill))

    def enforce(self, text: str, candidates: Iterable[str], view: Assessment) -> Assessment:
        """Add one part to the scores, which puts the query's settled skills first."""
        ruling = self.find(text)
        ruled = np.array([ruling is not None and name in ruling.skills for name in candidates])
        chances = view.chances
        if ruled.any():
            chances = ruled * (chances + 1e-9)
            chances /= chances.sum()
        return replace(view, parts=np.column_stack([view.parts, LEAD * ruled]), chances=chances)


def wording(text: str) -> str:
    """Return a key that ignores letter case, spacing and punctuation, unless that is all of it."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    # Unicode counts # as punctuation, but C# is not C.
    return "".join(c for c in folded if c == "#" or unicodedata.category(c)[0] not in "PZC") or text
