"""All that a router stores: its skills, its labels and its learners, kept in step."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from askfew.policies.routing import snapshot
from askfew.policies.routing.decision import Target
from askfew.policies.routing.encoders import Encoder
from askfew.policies.routing.learner import Learner, key_of
from askfew.policies.routing.plus.learner import NeighbourLearner
from askfew.policies.routing.rulings import Label, Rulings
from askfew.policies.routing.skill_index import SkillIndex, Skills

DEFAULT = "ilinucb-plus"


class LearnerSet:
    """Algorithms that are no longer in use are kept too, and told of erasures and new skills."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.index = SkillIndex()
        self.rulings = Rulings(self.index)
        self.neighbours = NeighbourLearner(encoder)
        """The default learner. It also finds the entry for the paper's algorithms."""
        self._learners: dict[str, Learner] = {DEFAULT: self.neighbours}
        self.changes = 0

    def learner(self, algorithm: str) -> Learner:
        if algorithm not in self._learners:
            from askfew.policies.routing.linucb import (
                LinUCB,  # It alone needs scipy, a slow import.
            )

            self._learners[algorithm] = LinUCB(algorithm, self._encoder, self.rulings)
        return self._learners[algorithm]

    def add_label(self, label: Label) -> None:
        named = None if label.skill is None else Target(label.skill, label.entry)
        target = named and self.index.renamed(named)
        name, entry = (target.skill, target.entry) if target else (None, None)
        label = replace(label, skill=name, entry=entry)
        self.neighbours.remove_labels(self.rulings.add(label))
        self.neighbours.add_label(label)
        self.changes += 1

    def remove_label(self, id: str) -> bool:
        self.changes += 1
        return self._remove_labels([id])

    def set_skills(self, skills: Skills, others: Skills, picks: Collection[str] | None) -> None:
        old, (self.index, renamed) = self.index, self.index.changed(skills, others, picks)
        if (old.skills, old.picks) != (self.index.skills, self.index.picks):
            self._announce_skills(renamed)
            self.neighbours.review()
            self.changes += 1

    def forget(self, sender: str) -> None:
        key = key_of(sender)
        self._remove_labels(
            [label.id for label in self.rulings.labels.values() if key and label.sender == key]
        )
        for learner in self._learners.values():
            learner.forget(sender)
        self.changes += 1

    def expire(self, before: float) -> None:
        self._remove_labels(
            [label.id for label in self.rulings.labels.values() if label.at < before]
        )
        for learner in self._learners.values():
            learner.expire(before)

    def snapshot(self) -> bytes:
        return snapshot.pack(
            {
                "encoder": self._encoder.name,
                "index": self.index,
                "labels": [*self.rulings.labels.values()],
                "changes": self.changes,
                "learners": {name: self._learners[name].state() for name in sorted(self._learners)},
            }
        )

    def load(self, state: dict[str, Any]) -> None:
        self.index, self.changes = SkillIndex(**state["index"]), state["changes"]
        for label in state["labels"]:
            self.rulings.add(Label(**label))
        for algorithm, learned in state["learners"].items():
            self.learner(algorithm).load(learned, state["encoder"] == self._encoder.name)
        self._announce_skills({})

    def _announce_skills(self, renamed: Mapping[str, str]) -> None:
        self.rulings.set_skills(self.index)
        for learner in self._learners.values():
            learner.set_skills(self.index, renamed)
        self.neighbours.aim_labels([*self.rulings.labels.values()])

    def _remove_labels(self, ids: Sequence[str]) -> bool:
        self.neighbours.remove_labels(gone := self.rulings.remove(ids))
        return bool(gone)
