"""The learner: remembers each turn, and from time to time goes over all that it remembers.

What it knows is estimated from the memory. So a late signal amends a row, erasing a row erases its
lesson, and the memory's size bounds time and space.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import Query, Target
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import (
    REMARKS,
    Array,
    Assessment,
    Neighbour,
    Observation,
    RoutingContext,
    SkillHealth,
    key_of,
    vector_of,
)
from askfew.policies.routing.parts import NAME
from askfew.policies.routing.plus import candidates, drift, names, raters
from askfew.policies.routing.plus.features import features
from askfew.policies.routing.plus.knowledge import Knowledge
from askfew.policies.routing.plus.memory import surplus, word_keys
from askfew.policies.routing.plus.neighbours import Nearest
from askfew.policies.routing.plus.review import review
from askfew.policies.routing.plus.signals import Signals, corrects, engagement_gap
from askfew.policies.routing.plus.weights import Weights, softmax
from askfew.policies.routing.rulings import Label
from askfew.policies.routing.skill_index import SkillIndex


class NeighbourLearner:
    part_names: tuple[str, ...] = (*tuning.PRIORS, NAME)
    near_tie = tuning.NEAR_TIE

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._knowledge = Knowledge(encoder)
        self._weights, self._signals = Weights.prior(), Signals.prior()
        self._turns = self._kept = self._agreed = 0
        """Turns ever learned from, turns left by the last trim, and agreements since the review."""
        self._latest: tuple[Query, object, tuple[Array, Array, Array, Nearest]] | None = None

    def assess(self, context: RoutingContext) -> Assessment:
        knowledge, table = self._knowledge, self._knowledge.table
        points, words, likeness, near = self._look_up(context.query)
        taught = names.taught(knowledge, context.query.text, points[0])
        nearby = np.append(near.lessons["right"], np.array([each[0] for each in taught], int))
        weighed = candidates.weighed(table, context, likeness, nearby)
        fit = features(table, knowledge.stats, near, points, words, weighed[None])[0]
        parts = self._weights.parts(table, fit, weighed)
        lift = names.lift(table, taught, weighed["target"], parts.sum(axis=1))
        parts = np.column_stack([parts, lift])
        return Assessment(
            targets=[table.targets[number] for number in weighed["target"].tolist()],
            parts=parts,
            chances=softmax(parts.sum(axis=1)),
            on_trial=[s.name for s in table.skills if s.on_trial and s.name in context.candidates],
            calibrated=True,
        )

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        if len(among) <= tuning.SHORTLIST:
            return list(among)
        view = self.assess(RoutingContext(query, among, {}, {}))
        ranked = dict.fromkeys(
            view.targets[row].skill for row in np.argsort(-view.chances).tolist()
        )
        known = [name for name in ranked if name not in view.on_trial]
        return [*known[: tuning.SHORTLIST], *view.on_trial]

    def similar(self, query: Query, count: int) -> list[Neighbour]:
        return self._knowledge.similar(self._point(query), count)

    def learn(self, context: RoutingContext, seen: Observation) -> None:
        table, turns = self._knowledge.table, self._knowledge.turns
        self._latest, key = None, key_of(f"{seen.sender} {seen.decision} {context.query.text}")
        same = np.flatnonzero(turns.rows["decision"] == key)
        if not seen.shown:
            same = same[turns.rows["candidates"]["target"][same, 0] == table.number(seen.target)]
        index = int(same[0]) if len(same) else self._remember(context, seen, key)
        row = turns.rows[index : index + 1]
        if len(same):
            row["candidates"] = candidates.remembered(table, context, seen, row["candidates"][0])
        if not seen.shown:
            row["rating"], row["engagement"] = seen.rating, seen.engagement  # None is NaN.
            row["remark"] = (None, *REMARKS).index(seen.remark)
        row["revisited"], row["corrects"] = 0, corrects(row)
        who = raters.raters_of(table, turns.rows)
        typical = raters.in_proportion(who)
        if not len(same):
            self._count(context, row, typical[index])
        if self._is_due(index, who, typical):
            self.review()
        elif len(turns) > self._kept + tuning.MAX_PERIOD:
            self._trim()

    def add_label(self, label: Label) -> None:
        self._knowledge.add_label(label)

    def remove_labels(self, labels: Iterable[Label]) -> None:
        for label in labels:
            self._knowledge.remove_label(label)

    def aim_labels(self, labels: Iterable[Label]) -> None:
        self._knowledge.aim_labels(labels)

    def set_skills(self, index: SkillIndex, renamed: Mapping[str, str]) -> None:
        self._knowledge.set_skills(index, renamed)

    def forget(self, sender: str) -> None:
        if sender:
            self._erase(self._knowledge.turns.rows["sender"] == key_of(sender))

    def expire(self, before: float) -> None:
        self._erase(self._knowledge.turns.rows["at"] < before)

    def health(self, skill: str) -> SkillHealth:
        table, rows = self._knowledge.table, self._knowledge.turns.rows
        own = table.whole[rows["candidates"]["target"][:, 0]] == table.numbers[Target(skill)]
        stats = table[skill]
        return SkillHealth(
            stats.observations, engagement_gap(rows[own]), stats.alarmed, stats.on_trial
        )

    def trust(self) -> dict[str, float]:
        return self._signals.trust()

    def state(self) -> dict[str, Any]:
        estimates = {"weights": self._weights, "signals": self._signals}
        return {
            **self._knowledge.state(),
            **estimates,
            "counts": (self._turns, self._kept, self._agreed),
        }

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        self._knowledge.load(state, same_encoder)
        self._weights, self._signals = Weights(**state["weights"]), Signals(**state["signals"])
        self._turns, self._kept, self._agreed = state["counts"]

    def _look_up(self, query: Query) -> tuple[Array, Array, Array, Nearest]:
        """Search the memory, unless a shortlist has just done so for the same query."""
        stats = self._knowledge.stats
        if self._latest is None or self._latest[:2] != (query, stats):
            points, words = self._point(query)[None], np.array([word_keys(query.text)], np.uint32)
            cosines = stats.search.cosines(points)
            near = stats.search.nearest(cosines)
            self._latest = query, stats, (points, words, stats.likeness(cosines[0]), near)
        return self._latest[2]

    def _remember(self, context: RoutingContext, seen: Observation, key: int) -> int:
        knowledge, point = self._knowledge, self._point(context.query)
        weighed = candidates.remembered(knowledge.table, context, seen, None)
        row = knowledge.turns.add(context.query.text, point)
        self._turns += 1
        row["candidates"], row["rating"], row["engagement"] = weighed, np.nan, np.nan
        row["decision"], row["turn"], row["at"] = key, self._turns, seen.at
        row["sender"], row["source"] = key_of(seen.sender), key_of(seen.source)
        # A menu shows what an entry is about, not what it says. So passing it over is no dislike.
        is_passed_over = seen.shown and not seen.target
        row["covered"] = not is_passed_over and knowledge.covers(point, int(weighed["target"][0]))
        return len(knowledge.turns) - 1

    def _count(self, context: RoutingContext, row: Array, is_typical: bool) -> None:
        table = self._knowledge.table
        table.count_turn()
        skill = table.skills[table.skill_of[row["candidates"]["target"][0, 0]]]
        skill.observations += 1
        if is_typical:
            skill.answers += 1
            for name, bid in context.bids.items():
                if bid.confidence is not None:
                    table[name].hear(bid.confidence)

    def _is_due(self, index: int, who: Array, typical: Array) -> bool:
        """Whether enough is new, after this turn. What one rater says alone hurries nothing."""
        rows, points = self._knowledge.turns.rows, self._knowledge.turns.points
        is_correction = rows["corrects"][index]
        if is_correction or not typical[index]:
            others = (rows["corrects"] == is_correction) & ((who != who[index]) | (who == 0))
            if (points[others] @ points[index] > tuning.ALIKE).any():
                self._agreed += tuning.URGENCY if is_correction else 1
        new = rows["corrects"][typical & (rows["revisited"] == 0)]
        count = len(new) - new.sum() * (new.sum() <= tuning.BUSY) + self._agreed
        return bool(count >= min(max(int(self._kept * tuning.GROWTH), 1), tuning.MAX_PERIOD))

    def review(self) -> None:
        """Judge the remembered turns again, by what is known now."""
        knowledge, table = self._knowledge, self._knowledge.table
        if drift.raise_alarms(table, knowledge.known, knowledge.turns, self._signals, self._turns):
            knowledge.reweigh()
        self._weights, self._signals = review(knowledge, self._weights, self._signals, self._turns)
        self._agreed = 0
        self._trim()

    def _trim(self) -> None:
        knowledge = self._knowledge
        knowledge.drop_turns(surplus(knowledge.turns.rows, knowledge.table.retired))
        self._kept = len(knowledge.turns)

    def _erase(self, unwanted: Array) -> None:
        if unwanted.any():
            self._knowledge.drop_turns(unwanted)
            self.review()

    def _point(self, query: Query) -> Array:
        return unit(self._encoder.spread(vector_of(query)))
