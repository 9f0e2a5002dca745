"""The learner: remembers each turn, and from time to time goes over all that it remembers.

What it knows is estimated from the memory alone. So a late signal amends a row, erasing a row
erases its lesson, and the memory's size bounds time and space.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from askfew.policies.routing.decision import Bid, Query
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import (
    Array,
    Assessment,
    Context,
    Feedback,
    SkillHealth,
    Skills,
    vector_of,
)
from askfew.policies.routing.plus import drift
from askfew.policies.routing.plus.features import PRIORS, Summary, Themselves, features
from askfew.policies.routing.plus.memory import (
    BID,
    CANDIDATES,
    EXAMPLE,
    NO_SKILL,
    SENDER_WEIGHT,
    TAUGHT,
    TURN,
    Memory,
    intent_bucket,
    key_of,
    sender_shares,
    word_buckets,
)
from askfew.policies.routing.plus.scorer import Scorer, posterior, softmax
from askfew.policies.routing.plus.signals import Signals

MAX_PERIOD = 128
"""Turns between two reviews of the memory. A small memory is reviewed more often."""
REVISITS = 384
"""Turns whose features are computed afresh in one review."""
SHORTLIST = 10
TRIAL = 200
"""Answers after which a skill without examples must have proved itself."""
NEW = 20.0
DOUBTED = 0.05
"""The weight left to a skill's examples after a drift alarm."""
TEMPER = 0.8
POWER = 1.5
OPTIMISM = 1.0
PER = 10


@dataclass
class Slot:
    """A skill's place in the arrays. One that was removed keeps it while its turns last."""

    name: str
    active: bool = True
    has_examples: bool = False
    observations: int = 0
    alarm_at: int | None = None
    """Its observations at the latest drift alarm."""

    bids: int = 0
    certainty: float = 0.0
    variance: float = 1.0

    def hear(self, confidence: float) -> None:
        self.bids += 1
        rate = 1 / min(self.bids + 1, 1000)
        surprise = math.log((confidence + 0.01) / (1.01 - confidence)) - self.certainty
        self.certainty += rate * surprise
        self.variance += rate * (surprise**2 - self.variance)

    @property
    def recent(self) -> int:
        return self.observations - (self.alarm_at or 0)

    @property
    def on_trial(self) -> bool:
        return (self.alarm_at is not None or not self.has_examples) and self.recent < TRIAL


class PlusLearner:
    part_names: tuple[str, ...] = (*PRIORS, "exploration")
    near_tie = 0.5

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._memory = Memory(encoder.dimension)
        self._slots: list[Slot] = []
        self._turns = 0
        self._next_review = 0
        self._scorer = Scorer.prior(0)
        self._signals = Signals.fit(self._memory.rows, np.zeros(0), 0)
        self._summary, _ = Summary.of(self._memory, np.zeros(0), np.zeros((2, 0)))
        self._index: dict[str, int] = {}

    def assess(self, context: Context) -> Assessment:
        bids = self._bids(context, context.candidates)[None]
        point, words = self._point(context.query), word_buckets(context.query.text)
        fit, untried = features(self._memory, self._summary, point[None], np.array([words]), bids)
        parts = self._scorer.parts(fit[0], bids["skill"][0])
        on_trial = [name for name in context.candidates if self._slot(name).on_trial]
        return Assessment(
            np.column_stack([parts, OPTIMISM * untried[0]]),
            softmax(parts.sum(axis=1)),
            on_trial,
            self._signals.stars[1] < 0.2,
        )

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        if len(among) <= SHORTLIST:
            return list(among)
        view = self.assess(Context(query, among, {}, {}))
        known = [among[i] for i in np.argsort(-view.chances) if among[i] not in view.on_trial]
        return [*known[:SHORTLIST], *view.on_trial]

    def learn(self, context: Context, feedback: Feedback) -> None:
        row = self._recall(context, feedback) if feedback.earlier else None
        if row is None:
            row = self._remember(context, feedback)
        row["rating"] = np.nan if feedback.rating is None else feedback.rating
        row["engagement"] = np.nan if feedback.engagement is None else feedback.engagement
        # Until the next review, the turn speaks only of the skill that answered.
        chances = np.zeros((1, CANDIDATES))
        chances[0, 0] = np.clip(row["expected"][0], 0.2, 0.8)
        row["lesson"] = _lessons(row, chances, self._signals.likelihoods(row))
        if self._turns >= self._next_review:
            self._review()

    def teach(self, context: Context, skill: str, sender: str, at: float) -> None:
        rows, text = self._memory.rows, context.query.text
        self._memory.drop((rows["text"] == key_of(text)) & (rows["kind"] != EXAMPLE))
        row = self._memory.add(text, self._point(context.query), TAUGHT, sender, at)
        _label(row, self._index[skill], None)
        self._review()

    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None:
        for old, new in renamed.items():
            for slot in self._slots:  # A removed skill may have had the new name.
                slot.name = {old: new, new: old}.get(slot.name, slot.name)
        slots = {slot.name: slot for slot in self._slots}
        self._slots += [Slot(name) for name in skills if name not in slots]
        for slot in self._slots:
            slot.active = slot.name in skills
            slot.has_examples = any(skills.get(slot.name, {}).values())
        self._renumber()
        self._set_examples(skills)
        self._review()

    def forget(self, sender: str) -> None:
        if sender:
            self._erase(self._memory.rows["sender"] == key_of(sender))

    def expire(self, before: float) -> None:
        self._erase(self._memory.rows["at"] < before)

    def health(self, skill: str) -> SkillHealth:
        slot, index, rows = self._slot(skill), self._index[skill], self._memory.rows
        engaged = (rows["lesson"]["tried"] == index) & ~np.isnan(rows["engagement"])
        trust = self._signals.trust(index) if engaged.sum() >= 20 else None
        alarm = slot.alarm_at is not None and slot.on_trial
        return SkillHealth(slot.observations, trust, alarm, slot.on_trial)

    def state(self) -> dict[str, Any]:
        return {
            "memory": self._memory.state(),
            "slots": self._slots,
            "turns": self._turns,
            "next_review": self._next_review,
            "scorer": self._scorer,
            "signals": self._signals,
            "summary": self._summary,
        }

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        self._slots = [Slot(**slot) for slot in state["slots"]]
        self._index = {slot.name: index for index, slot in enumerate(self._slots)}
        self._turns, self._next_review = state["turns"], state["next_review"]
        self._scorer, self._signals = Scorer(**state["scorer"]), Signals(**state["signals"])
        self._summary = Summary(**state["summary"])
        memory = state["memory"]
        if not same_encoder:
            points = [self._embed(text) for text in memory["texts"]]
            memory["points"] = np.reshape(points, (-1, self._encoder.dimension))
            memory["rows"]["revisited"] = 0
            memory["rows"]["bids"]["relevance"] = np.nan
        self._memory.load(**memory)
        if not same_encoder:
            self._review()

    def _review(self) -> None:
        """Judge old turns by what is known now, then estimate everything again from them."""
        memory = self._memory
        active = np.array([slot.active for slot in self._slots] + [False])  # NO_SKILL is last.
        memory.trim(active)
        self._raise_alarms()
        rows = memory.rows
        turns = np.flatnonzero(rows["kind"] == TURN)
        shares = sender_shares(rows["sender"][turns], SENDER_WEIGHT)
        rows["weight"][turns] = shares * active[rows["lesson"]["tried"][turns]]
        self._summary, inverse = Summary.of(memory, self._novelty(), self._habits())
        self._revisit(turns, inverse)
        self._refit(turns[rows["revisited"][turns] > 0], active)
        self._next_review = self._turns + min(max(len(turns) // PER, 1), MAX_PERIOD)

    def _revisit(self, turns: Array, inverse: Array) -> None:
        memory = self._memory
        index = turns[np.argsort(memory.rows["revisited"][turns], kind="stable")[:REVISITS]]
        rows, points = memory.rows.take(index), memory.points[index]
        leverage = np.vecdot(points @ inverse, points) * rows["lesson"]["success"]
        own = Themselves(index, rows["lesson"], leverage)
        fit, _ = features(memory, self._summary, points, rows["words"], rows["bids"], own)
        memory.rows["features"][index] = fit
        memory.rows["revisited"][index] = self._turns

    def _refit(self, turns: Array, active: Array) -> None:
        rows = self._memory.rows.take(turns)
        fit, skills = rows["features"], rows["bids"]["skill"]
        present, likelihoods = active[skills], self._signals.likelihoods(rows)
        self._scorer = self._scorer.improved(fit, skills, present, likelihoods, rows["weight"])
        scores = self._scorer.scores(fit, skills, present)
        right = posterior(softmax(scores), likelihoods)[:, 0]
        self._signals = Signals.fit(rows, right, len(self._slots))
        # Softened, or neighbours that merely agree with each other would drown out the feedback.
        lessons = _lessons(rows, softmax(TEMPER * scores), likelihoods)
        self._memory.rows["lesson"][turns] = lessons

    def _raise_alarms(self) -> None:
        """Make a skill whose answers got much worse start over, on trial."""
        rows = self._memory.rows
        recent = np.flatnonzero((rows["kind"] == TURN) & (rows["turn"] > self._turns - 2000))
        turns = rows.take(recent)
        likelihoods, tried = self._signals.likelihoods(turns), turns["lesson"]["tried"]
        stale = np.zeros(len(rows), bool)
        for index, slot in enumerate(self._slots):
            own = np.flatnonzero(tried == index)
            start = drift.change_point(turns.take(own), likelihoods[own])
            if start is None or slot.on_trial:
                continue
            slot.alarm_at = slot.observations
            about = (rows["lesson"]["tried"] == index) | (rows["lesson"]["right"] == index)
            stale |= about & (rows["kind"] == TURN)
            labels = about & (rows["kind"] != TURN)
            rows["lesson"]["success"][labels] = DOUBTED
        self._memory.drop(stale)

    def _habits(self) -> Array:
        return np.array(
            [[s.certainty for s in self._slots], [(s.variance + 0.05) ** 0.5 for s in self._slots]]
        )

    def _novelty(self) -> Array:
        return np.array([slot.on_trial * NEW / (NEW + slot.recent) for slot in self._slots])

    def _remember(self, context: Context, feedback: Feedback) -> Array:
        self._turns += 1
        self._slot(feedback.skill).observations += 1
        for name, bid in context.bids.items():
            if bid.confidence is not None:
                self._slot(name).hear(bid.confidence)
        rivals = [name for name in context.candidates if name != feedback.skill]
        rivals.sort(key=feedback.chances.__getitem__, reverse=True)
        names = [feedback.skill, *rivals[: CANDIDATES - 1]]
        query, sender = context.query, feedback.sender
        earlier = np.count_nonzero(self._memory.rows["sender"] == key_of(sender)) if sender else 0
        row = self._memory.add(query.text, self._point(query), TURN, sender, feedback.at)
        row["bids"][0, : len(names)] = self._bids(context, names)
        row["lesson"]["tried"] = self._index[feedback.skill]
        row["turn"], row["expected"] = self._turns, feedback.chances.get(feedback.skill, 0.5)
        row["weight"] = min(1.0, SENDER_WEIGHT / (earlier + 1))
        return row

    def _recall(self, context: Context, feedback: Feedback) -> Array | None:
        """Find the row that the earlier signal of the same turn made."""
        rows = self._memory.rows
        later = "engagement" if feedback.earlier == "rating" else "rating"
        for index in np.flatnonzero(rows["text"] == key_of(context.query.text))[::-1]:
            row = rows[index]
            same = (TURN, key_of(feedback.sender), self._index[feedback.skill])
            if (row["kind"], row["sender"], row["lesson"]["tried"]) == same and np.isnan(
                row[later]
            ):
                return rows[index : index + 1]
        return None

    def _renumber(self) -> None:
        """Free the slots of removed skills that left no turns behind, and make room for new ones."""
        rows = self._memory.rows
        self._memory.drop((rows["kind"] == EXAMPLE) & ~self._flags()[rows["lesson"]["tried"]])
        rows = self._memory.rows
        used = self._flags()
        used[rows["lesson"]["tried"]] = used[rows["lesson"]["right"]] = True
        number = np.append(np.where(used, np.cumsum(used) - 1, NO_SKILL), NO_SKILL)
        for column in (rows["bids"]["skill"], rows["lesson"]["tried"], rows["lesson"]["right"]):
            column[:] = number[column]
        own = np.pad(self._scorer.own, ((0, len(used) - len(self._scorer.own)), (0, 0)))
        self._scorer = replace(self._scorer, own=own[used])
        blank = Signals.fit(rows[:0], np.zeros(0), len(used)).engagement
        blank[: len(self._signals.engagement)] = self._signals.engagement
        self._signals = replace(self._signals, engagement=blank[used])
        self._slots = [slot for slot, kept in zip(self._slots, used, strict=True) if kept]
        self._index = {slot.name: index for index, slot in enumerate(self._slots)}

    def _flags(self) -> Array:
        return np.array([slot.active for slot in self._slots], dtype=bool)

    def _set_examples(self, skills: Skills) -> None:
        """Add and drop examples, leaving those that stay as they are."""
        memory = self._memory
        wanted = {
            (self._index[name], intent_bucket(intent), text): intent
            for name, intents in skills.items()
            for intent, texts in intents.items()
            for text in texts
        }
        lesson = memory.rows["lesson"]
        held = zip(lesson["right"].tolist(), lesson["intent"].tolist(), memory.texts, strict=True)
        examples = (memory.rows["kind"] == EXAMPLE).tolist()
        gone = [
            example and wanted.pop(key, None) is None
            for example, key in zip(examples, held, strict=True)
        ]
        memory.drop(np.array(gone, dtype=bool))
        for (index, _, text), intent in wanted.items():
            _label(memory.add(text, self._embed(text), EXAMPLE), index, intent)

    def _erase(self, unwanted: Array) -> None:
        if unwanted.any():
            self._memory.drop(unwanted)
            self._review()

    def _bids(self, context: Context, names: Sequence[str]) -> Array:
        bids = [context.bids.get(name, _NO_BID) for name in names]
        cells = [
            (
                self._index[name],
                intent_bucket(bid.intent),
                bid.confidence,
                context.relevance.get(name),
            )
            for name, bid in zip(names, bids, strict=True)
        ]
        return np.array(cells, dtype=BID)

    def _slot(self, name: str) -> Slot:
        return self._slots[self._index[name]]

    def _point(self, query: Query) -> Array:
        return unit(self._encoder.spread(vector_of(query)))

    def _embed(self, text: str) -> Array:
        return unit(self._encoder.spread(self._encoder.encode(text)))


_NO_BID = Bid()


def _label(row: Array, skill: int, intent: str | None) -> None:
    row["bids"]["skill"][0, 0] = skill
    row["lesson"] = (skill, intent_bucket(intent), skill, 1.0, 0.0, 0.0, 0.0)


def _lessons(turns: Array, chances: Array, likelihoods: Array) -> Array:
    """Say what each turn teaches, given its candidates' chances before the feedback."""
    belief, weight = posterior(chances, likelihoods), turns["weight"]
    best = np.arange(len(turns)), belief.argmax(axis=1)
    evidence = likelihoods[:, 0] - likelihoods[:, 1]
    lessons = turns["lesson"].copy()
    lessons["right"], lessons["intent"] = (
        turns["bids"]["skill"][best],
        turns["bids"]["intent"][best],
    )
    lessons["success"] = weight * belief[best] ** POWER
    lessons["failure"] = weight * (1 - belief[:, 0]) ** POWER * (evidence < 0)
    lessons["evidence"], lessons["precision"] = weight * evidence, weight * evidence**2
    return lessons
