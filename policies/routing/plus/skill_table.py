"""The skills, numbered as the arrays number them, with the little that is counted for each."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from askfew.policies.routing.learner import Array, Skills
from askfew.policies.routing.plus.features import certainty_of
from askfew.policies.routing.plus.memory import CAPACITY, NO_SKILL

TRIAL = 200
"""Answers after which a skill without examples must have proved itself."""
NOVELTY_HALVED = 20
"""Answers after which half of a newcomer's benefit of the doubt is gone."""
HABIT_SPAN = 1000
HABIT_KNOWN = 5


@dataclass
class SkillStats:
    """One skill. A removed one is kept, inactive, for as long as its turns are remembered."""

    name: str
    active: bool = True
    has_examples: bool = False
    observations: int = 0
    answers: int = 0
    """Observations since the latest alarm, without those from senders who have had their say."""
    alarm_turn: int = 0
    bids: int = 0
    certainty: float = 0.0
    variance: float = 1.0
    absence: int = 0
    """Turns learned from since it was removed."""

    @property
    def on_trial(self) -> bool:
        return (self.alarm_turn > 0 or not self.has_examples) and self.answers < TRIAL

    def hear(self, confidence: float) -> None:
        """Follow the mean and the variance of the certainty with which this skill bids."""
        self.bids += 1
        surprise = certainty_of(confidence, math.log) - self.certainty
        self.certainty += surprise / min(self.bids, HABIT_SPAN)
        self.variance += (surprise**2 - self.variance) / min(self.bids + 1, HABIT_SPAN)


class SkillTable:
    def __init__(self, slots: Iterable[SkillStats] = ()) -> None:
        self.slots = list(slots)
        self.numbers = {slot.name: number for number, slot in enumerate(self.slots)}

    def __getitem__(self, name: str) -> SkillStats:
        return self.slots[self.numbers[name]]

    def __len__(self) -> int:
        return len(self.slots)

    @property
    def active(self) -> Array:
        """By number, with a last False for NO_SKILL."""
        return np.array([*(slot.active for slot in self.slots), False])

    @property
    def retired(self) -> Array:
        """By number: the skills that have been gone for a whole memory's worth of turns."""
        return np.array(
            [*(not slot.active and slot.absence > CAPACITY for slot in self.slots), True]
        )

    def count_turn(self) -> None:
        for slot in self.slots:
            slot.absence = 0 if slot.active else slot.absence + 1

    def standing(self) -> Array:
        """Return (novelty, usual certainty, or the weight of a departure from it; skills)."""
        rows = [
            (
                slot.on_trial * NOVELTY_HALVED / (NOVELTY_HALVED + slot.answers),
                slot.certainty,
                slot.bids / (slot.bids + HABIT_KNOWN) / math.sqrt(slot.variance + 0.05),
            )
            for slot in self.slots
        ]
        return np.array(rows).reshape(-1, 3).T

    def changed(
        self, skills: Skills, renamed: Mapping[str, str], remembered: Array
    ) -> tuple["SkillTable", Array]:
        """Return the table of `skills`, and each old number's new one or NO_SKILL.

        Those that stay keep their order and come first. Of the others, only `remembered` stay.
        """
        # A removed skill may have had the new name, and then takes the old one.
        names = {**{new: old for old, new in renamed.items()}, **renamed}
        for slot in self.slots:
            slot.name = names.get(slot.name, slot.name)
        stays = [slot.name in skills or n in remembered for n, slot in enumerate(self.slots)]
        slots = {slot.name: slot for slot, kept in zip(self.slots, stays, strict=True) if kept}
        slots |= {name: SkillStats(name) for name in skills if name not in slots}
        for name, slot in slots.items():
            slot.active, slot.has_examples = name in skills, any(skills.get(name, {}).values())
        return SkillTable(slots.values()), np.where(
            stays, np.cumsum(stays, dtype=int) - 1, NO_SKILL
        )
