"""All that is remembered, by target, with statistics that always follow from it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import Target
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import Array, Neighbour
from askfew.policies.routing.plus.memory import KNOWN, TURN, Memory, intent_bucket, text_key
from askfew.policies.routing.plus.neighbours import NeighbourSearch
from askfew.policies.routing.plus.statistics import MemoryStats, Sums
from askfew.policies.routing.plus.targets import NOTHING, SkillStats, TargetTable
from askfew.policies.routing.rulings import Label
from askfew.policies.routing.skill_index import SkillIndex


class Knowledge:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._index = encoder, SkillIndex()
        self.table = TargetTable()
        self.known = Memory(KNOWN, encoder.dimension)
        """Examples and labels."""
        self.turns = Memory(TURN, encoder.dimension)
        self._sums: Sums | None = None
        self._stats: MemoryStats | None = None

    @property
    def stats(self) -> MemoryStats:
        """Computed when first needed, so that teaching a table costs one computation."""
        if self._sums is None or len(self._sums.mass) != len(self.table.targets):
            self._sums, self._stats = Sums.of(self.known, self.table), None
        if self._stats is None:
            search = NeighbourSearch(self.known, self.turns)
            self._stats = MemoryStats(self.table, self._sums, self.turns, search)
        return self._stats

    def set_lessons(self, lessons: Array) -> None:
        self.turns.rows["lesson"], self._stats = lessons, None

    def drop_turns(self, unwanted: Array) -> None:
        if unwanted.any():
            self.turns.drop(unwanted)
            self._stats = None

    def reweigh(self) -> None:
        """Set the weight of each example and label."""
        rows, self._sums = self.known.rows, None
        weights = np.where(rows["is_label"], tuning.LABEL_WEIGHT, 1)
        rows["lesson"]["success"] = weights * np.where(rows["doubted"], tuning.DOUBTED, 1)

    def covers(self, point: Array, target: int) -> bool:
        """Whether the nearest example or label that still stands is near, and is this target's."""
        rows = self.known.rows
        cosines = self.known.points @ point * ~rows["doubted"]
        right = rows["lesson"]["right"]
        is_own = (right == target) | (right == self.table.whole[target])
        return bool(cosines[is_own].max(initial=0) >= cosines.max(initial=tuning.COVERED))

    def is_labelled(self, turns: Array) -> Array:
        return np.isin(turns["text"], self.known.rows["text"][self.known.rows["is_label"]])

    def add_label(self, label: Label) -> None:
        row, self._sums = self.known.add(label.text, self._embed(label.text)), None
        row["is_label"], row["lesson"]["success"] = True, tuning.LABEL_WEIGHT
        row["lesson"]["right"] = self._aim(label)

    def remove_label(self, label: Label) -> None:
        rows, self._sums = self.known.rows, None
        same = np.flatnonzero(rows["text"] == text_key(label.text))
        for index in same[rows["is_label"][same]][::-1].tolist():
            self.known.pop(index)

    def aim_labels(self, labels: Iterable[Label]) -> None:
        """Point each label's row at what it names among today's targets."""
        rows, by_text = self.known.rows, {label.text: label for label in labels}
        for index in np.flatnonzero(rows["is_label"]).tolist():
            rows["lesson"]["right"][index] = self._aim(by_text[self.known.texts[index]])
        self._sums = None

    def set_skills(self, index: SkillIndex, renamed: Mapping[str, str]) -> None:
        """Add and drop examples, embedding only new texts."""
        known, turns, self._index = self.known, self.turns.rows, index
        numbered = [
            turns["candidates"]["target"], turns["lesson"]["right"], turns["lesson"]["tried"],
            known.rows["lesson"]["right"],
        ]  # fmt: skip
        numbers = self.table.change(index, renamed, np.unique(numbered[0]))
        for column in numbered:
            column[:] = numbers[column]
        wanted = {
            (self.table.numbers[target], intent_bucket(intent), text): True
            for target, intent, text in index.examples()
        }
        lesson, gone = known.rows["lesson"], np.zeros(len(known), bool)
        for row in np.flatnonzero(~known.rows["is_label"]).tolist():
            key = int(lesson["right"][row]), int(lesson["intent"][row]), known.texts[row]
            gone[row] = not wanted.pop(key, False)
        moved = {known.texts[row]: known.points[row].copy() for row in np.flatnonzero(gone)}
        known.drop(gone)
        for number, intent, text in wanted:
            lesson = known.add(text, moved[text] if text in moved else self._embed(text))["lesson"]
            lesson["right"], lesson["intent"] = number, intent
        self.reweigh()

    def similar(self, point: Array, count: int) -> list[Neighbour]:
        found = []
        for memory in (self.known, self.turns):
            cosines, lessons = memory.points @ point, memory.rows["lesson"]
            is_right = lessons["success"] >= lessons["failure"]
            targets = np.where(is_right, lessons["right"], lessons["tried"])
            counts = lessons["success"] + lessons["failure"] > 0
            counts &= (self.table.active[targets] | (targets == NOTHING)) & (
                cosines > tuning.UNRELATED
            )
            rows = np.flatnonzero(counts)
            for row in rows[np.argsort(-cosines[rows], kind="stable")[:count]].tolist():
                kind: Any = "right" if is_right[row] else "wrong"
                if memory is self.known:
                    kind = "label" if memory.rows["is_label"][row] else "example"
                target = None if targets[row] == NOTHING else self.table.targets[targets[row]]
                found.append(
                    Neighbour(memory.texts[row], min(float(cosines[row]), 1), target, kind)
                )
        return sorted(found, key=lambda neighbour: -neighbour.similarity)[:count]

    def state(self) -> dict[str, Any]:
        return {**self.table.state(), "known": self.known.state(), "turns": self.turns.state()}

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        skills = (SkillStats(**skill) for skill in state["skills"])
        self.table = TargetTable(skills, (Target(*target) for target in state["targets"]))
        for memory, stored in ((self.known, state["known"]), (self.turns, state["turns"])):
            if not same_encoder:
                points = [self._embed(text) for text in stored["texts"]]
                stored["points"] = np.reshape(points, (-1, self._encoder.dimension))
            memory.load(**stored)
        if not same_encoder:
            self.turns.rows["revisited"] = 0
            self.turns.rows["candidates"]["relevance"] = np.nan

    def _aim(self, label: Label) -> int:
        target = None if label.skill is None else Target(label.skill, label.entry)
        return self.table.number(self._index.today(target) or (target and Target(target.skill)))

    def _embed(self, text: str) -> Array:
        return unit(self._encoder.spread(self._encoder.encode(text)))
