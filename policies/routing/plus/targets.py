"""Skills and targets, numbered as the arrays number them, and what is counted for each skill."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import Target
from askfew.policies.routing.learner import Array
from askfew.policies.routing.skill_index import SkillIndex

NOTHING = 0
"""The number of no target: for a query that nothing covers, and for padding."""
HABIT_SPAN, HABIT_KNOWN = 1000, 5


@dataclass
class SkillStats:
    """One skill. A removed one is kept, inactive, in case it comes back."""

    name: str
    active: bool = False
    has_examples: bool = False
    has_entries: bool = False
    observations: int = 0
    answers: int = 0
    """Observations since the latest alarm, without those from raters who have had their say."""
    alarm_turn: int = 0
    bids: int = 0
    certainty: float = 0.0
    variance: float = 1.0
    absence: int = 0
    """Turns learned from since it was removed."""

    @property
    def alarmed(self) -> bool:
        return self.alarm_turn > 0 and self.answers < tuning.TRIAL

    @property
    def on_trial(self) -> bool:
        is_untried = not self.has_examples and self.answers < tuning.TRIAL
        return not self.has_entries and (self.alarmed or is_untried)

    def hear(self, confidence: float) -> None:
        """Follow the mean and the variance of the certainty with which this skill bids."""
        self.bids += 1
        surprise = certainty_of(confidence, math.log) - self.certainty
        self.certainty += surprise / min(self.bids, HABIT_SPAN)
        self.variance += (surprise**2 - self.variance) / min(self.bids + 1, HABIT_SPAN)

    def standing(self) -> tuple[float, float, float]:
        """Return its novelty, its usual certainty, and the weight of a departure from that."""
        novelty = self.on_trial * tuning.NOVELTY_HALVED / (tuning.NOVELTY_HALVED + self.answers)
        weight = self.bids / (self.bids + HABIT_KNOWN) / math.sqrt(self.variance + 0.05)
        return novelty, self.certainty, weight


class TargetTable:
    """Each skill is a target, and so is each of its entries. The arrays are by target."""

    def __init__(self, skills: Iterable[SkillStats] = (), targets: Iterable[Target] = ()) -> None:
        self.skills = list(skills) or [SkillStats("")]
        self._index = SkillIndex()
        self._arrange(list(targets) or [Target("")])

    def __getitem__(self, name: str) -> SkillStats:
        return self.skills[int(self.skill_of[self.numbers[Target(name)]])]

    def number(self, target: Target | None) -> int:
        """Return a target's number. One that is not here gets one too, in case it comes."""
        if target and target not in self.numbers:
            self._arrange([*self.targets, Target(target.skill), target])
        return self.numbers[target] if target else NOTHING

    @property
    def retired(self) -> Array:
        """Whether its skill has been gone for a whole memory's worth of turns."""
        gone: Array = np.array([s.absence > tuning.CAPACITY for s in self.skills])[self.skill_of]
        return gone

    def count_turn(self) -> None:
        for skill in self.skills:
            skill.absence = 0 if skill.active else skill.absence + 1

    def change(self, index: SkillIndex, renamed: Mapping[str, str], remembered: Array) -> Array:
        """Take on today's targets, keep the `remembered`, and return each old number's new one."""
        # A removed skill may have had the new name, and then takes the old one.
        names = {**{new: old for old, new in renamed.items()}, **renamed}
        for skill in self.skills:
            skill.name = names.get(skill.name, skill.name)
        old = [Target(names.get(each.skill, each.skill), each.entry) for each in self.targets]
        kept = np.isin(np.arange(len(old)), remembered).tolist()
        stay = (
            each
            for each, is_kept in zip(old, kept, strict=True)
            if is_kept or each.entry is None or index.today(each) == each
        )
        self._index = index
        self._arrange([*stay, *map(Target, index.skills), *index.targets()])
        return np.array([self.numbers.get(each, NOTHING) for each in old])

    def state(self) -> dict[str, Any]:
        return {"skills": self.skills, "targets": [(t.skill, t.entry) for t in self.targets]}

    def _arrange(self, targets: list[Target]) -> None:
        index, self.targets = self._index, list(dict.fromkeys(targets))
        self.numbers = {target: number for number, target in enumerate(self.targets)}
        names = dict.fromkeys(target.skill for target in self.targets)
        self.skills += map(SkillStats, list(names)[len(self.skills) :])
        for skill in self.skills:
            skill.active = skill.name in index.skills
            skill.has_entries = index.has_entries(skill.name)
            skill.has_examples = any(index.skills.get(skill.name, {}).values())
        place = {name: number for number, name in enumerate(names)}
        self.skill_of = np.array([place[target.skill] for target in self.targets])
        self.whole = np.array([self.numbers[Target(name)] for name in names])[self.skill_of]
        """The target that stands for its whole skill."""
        self.active = np.array([index.today(target) == target for target in self.targets])
        self.is_entry = self.whole != np.arange(len(self.targets))
        self.is_group = (
            np.array([s.has_entries for s in self.skills])[self.skill_of] & ~self.is_entry
        )
        """Whether it is a skill with entries. That is never chosen, but can be named or picked."""
        self.entries = {
            skill.name: np.flatnonzero((self.skill_of == number) & self.active & self.is_entry)
            for number, skill in enumerate(self.skills)
            if skill.has_entries
        }


def certainty_of(confidence: Any, log: Callable[[Any], Any] = np.log) -> Any:
    """Return the log odds of a confidence, kept finite."""
    return log((confidence + 0.01) / (1.01 - confidence))
