"""The learner: remembers each turn, and from time to time goes over all that it remembers.

What it knows is estimated from the memory. So a late signal amends a row, erasing a row erases its
lesson, and the memory's size bounds time and space.
"""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from askfew.policies.routing.decision import Bid, Query
from askfew.policies.routing.encoders import Encoder, unit
from askfew.policies.routing.learner import (
    Array,
    Assessment,
    Observation,
    RoutingContext,
    SkillHealth,
    Skills,
    key_of,
    vector_of,
)
from askfew.policies.routing.plus import drift, raters, review
from askfew.policies.routing.plus.features import PRIORS, features
from askfew.policies.routing.plus.memory import (
    BID,
    CANDIDATES,
    EXAMPLE,
    TAUGHT,
    TURN,
    Memory,
    intent_bucket,
    text_key,
    word_buckets,
)
from askfew.policies.routing.plus.neighbours import ALIKE, Neighbourhood, Neighbours
from askfew.policies.routing.plus.review import FittedScoring
from askfew.policies.routing.plus.scorer import softmax
from askfew.policies.routing.plus.signals import engagement_gap
from askfew.policies.routing.plus.skill_table import SkillStats, SkillTable

MAX_PERIOD = 128
"""Turns between two reviews. A small memory is reviewed each time it grows by GROWTH."""
GROWTH = 0.1
SHORTLIST = 10
OPTIMISM = 0.5
"""The bonus, in log odds, of a skill that was never tried on such a query."""
OVERLAP = 0.6
"""Above it, either of two close skills tends to do, and "did you mean" is a nuisance."""
NO_BID = Bid()


class PlusLearner:
    part_names: tuple[str, ...] = (*PRIORS, "exploration")
    near_tie = 0.4

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._memory = Memory(encoder.dimension)
        self._table = SkillTable()
        self._model = FittedScoring.prior(encoder.dimension)
        self._turns = 0
        self._next_review = 1.0
        self._latest: tuple[Query, tuple[Array, Array, Neighbours]] | None = None

    def assess(self, context: RoutingContext) -> Assessment:
        model, bids = self._model, self._bids(context, context.candidates)
        points, words, neighbours = self._look_up(context.query)
        near = Neighbourhood.of(neighbours, bids[None])
        fit = features(model.summary, near, points, words, bids[None])
        learned = model.scorer.parts(fit[0], bids["skill"])
        parts = np.concatenate([learned, OPTIMISM * near.untried.T], axis=1)
        return Assessment(
            parts=parts,
            chances=softmax(parts[:, :-1].sum(axis=1)),
            on_trial=[name for name in context.candidates if self._table[name].on_trial],
            exclusive=model.signals.overlap < OVERLAP,
            confirmed=list(compress(context.candidates, near.approval[0] > 0)),
        )

    def shortlist(self, query: Query, among: Sequence[str]) -> list[str]:
        if len(among) <= SHORTLIST:
            return list(among)
        view = self.assess(RoutingContext(query, among, {}, {}))
        known = [among[i] for i in np.argsort(-view.chances) if among[i] not in view.on_trial]
        return [*known[:SHORTLIST], *view.on_trial]

    def learn(self, context: RoutingContext, feedback: Observation) -> None:
        self._latest = None
        index = self._recall(context, feedback) if feedback.earlier else None
        if index is None:
            index = self._remember(context, feedback)
        row = self._memory.rows[index : index + 1]
        row["rating"], row["engagement"] = feedback.rating, feedback.engagement  # None is NaN.
        if feedback.trusted and self._disputes_others(index):
            row["voice"] = row["source"]
        row["lesson"] = review.first_lesson(self._memory, index, self._model.signals)
        if self._turns >= self._next_review:
            self._review()
        elif self._turns % MAX_PERIOD == 0:
            self._memory.trim(self._table.retired)

    def teach(self, context: RoutingContext, skill: str, sender: str, at: float) -> None:
        rows, text = self._memory.rows, context.query.text
        self._memory.drop((rows["text"] == text_key(text)) & (rows["kind"] != EXAMPLE))
        row = self._memory.add(text, self._point(context.query), TAUGHT, sender, at)
        review.label(row, self._table.numbers[skill], 0, review.TAUGHT_WEIGHT)
        self._review()

    def set_skills(self, skills: Skills, renamed: Mapping[str, str]) -> None:
        rows = self._memory.rows
        lessons = rows["lesson"][rows["kind"] != EXAMPLE]
        remembered = np.union1d(lessons["tried"], lessons["right"])
        self._table, numbers = self._table.changed(skills, renamed, remembered)
        self._memory.renumber(numbers)
        self._model = self._model.for_skills(numbers >= 0, len(self._table))
        self._set_examples(skills)
        self._review()

    def forget(self, sender: str) -> None:
        if sender:
            self._erase(self._memory.rows["sender"] == key_of(sender))

    def expire(self, before: float) -> None:
        self._erase(self._memory.rows["at"] < before)

    def health(self, skill: str) -> SkillHealth:
        slot, number, rows = self._table[skill], self._table.numbers[skill], self._memory.rows
        trust = engagement_gap(rows[rows["lesson"]["tried"] == number])
        alarm = slot.alarm_turn > 0 and slot.on_trial
        return SkillHealth(slot.observations, trust, alarm, slot.on_trial)

    def state(self) -> dict[str, Any]:
        return {
            "memory": self._memory.state(),
            "slots": self._table.slots,
            "model": self._model,
            "turns": self._turns,
            "next_review": self._next_review,
        }

    def load(self, state: dict[str, Any], same_encoder: bool) -> None:
        self._table = SkillTable(SkillStats(**slot) for slot in state["slots"])
        self._model = FittedScoring.from_state(state["model"])
        self._turns, self._next_review = state["turns"], state["next_review"]
        memory = state["memory"]
        if not same_encoder:  # The change of skills that follows reviews the memory.
            points = [self._embed(text) for text in memory["texts"]]
            memory["points"] = np.reshape(points, (-1, self._encoder.dimension))
            memory["rows"]["revisited"] = 0
            memory["rows"]["bids"]["relevance"] = np.nan
        self._memory.load(**memory)

    def _look_up(self, query: Query) -> tuple[Array, Array, Neighbours]:
        """Search the memory, unless a shortlist has just done so for the same query."""
        if self._latest is None or self._latest[0] != query:
            points, words = self._point(query)[None], np.array([word_buckets(query.text)])
            self._latest = query, (points, words, Neighbours.find(self._memory, points))
        return self._latest[1]

    def _review(self) -> None:
        self._latest = None
        self._memory.trim(self._table.retired)
        drift.raise_alarms(self._memory, self._table, self._model.signals, self._turns)
        self._model = review.review(self._memory, self._table, self._model, self._turns)
        turns = np.count_nonzero(self._memory.rows["kind"] == TURN)
        self._next_review = self._turns + min(max(int(turns * GROWTH), 1), MAX_PERIOD)

    def _remember(self, context: RoutingContext, feedback: Observation) -> int:
        query, table, rows = context.query, self._table, self._memory.rows
        voice = np.uint64(key_of(feedback.voice))
        share = float(raters.shares(np.append(rows["voice"][rows["kind"] == TURN], voice))[-1])
        # A voice that has had its say waits for the next review, and cannot hurry it.
        counts = share == 1
        self._next_review += 1 - share
        self._turns += 1
        table.count_turn()
        table[feedback.skill].observations += 1
        if counts:
            table[feedback.skill].answers += 1
            for name, bid in context.bids.items():
                if bid.confidence is not None:
                    table[name].hear(bid.confidence)

        rivals = [name for name in context.candidates if name != feedback.skill]
        rivals.sort(key=feedback.chances.__getitem__, reverse=True)
        names = [feedback.skill, *rivals[: CANDIDATES - 1]]
        point, number = self._point(query), table.numbers[feedback.skill]
        row = self._memory.add(query.text, point, TURN, feedback.sender, feedback.at)
        row["bids"][0, : len(names)] = self._bids(context, names)
        row["lesson"]["tried"], row["covered"] = number, self._memory.covers(point, number)
        row["turn"], row["expected"] = self._turns, feedback.chances.get(feedback.skill, 0.5)
        row["source"], row["voice"], row["weight"] = key_of(feedback.source), voice, counts
        return len(self._memory) - 1

    def _recall(self, context: RoutingContext, feedback: Observation) -> int | None:
        """Find the row that the earlier signal of the same turn made."""
        rows = self._memory.rows
        later = "engagement" if feedback.earlier == "rating" else "rating"
        same = TURN, key_of(feedback.sender), self._table.numbers[feedback.skill]
        for index in np.flatnonzero(rows["text"] == text_key(context.query.text))[::-1]:
            row = rows[index]
            is_same = (row["kind"], row["sender"], row["lesson"]["tried"]) == same
            if is_same and np.isnan(row[later]):
                return int(index)
        return None

    def _disputes_others(self, index: int) -> bool:
        """Whether a turn goes against what another source has rated well on such queries."""
        rows, points = self._memory.rows, self._memory.points
        turn, lessons = rows[index : index + 1], rows["lesson"]
        theirs = (points @ points[index] > ALIKE) & (rows["source"] != turn["source"])
        approved = lessons["tried"][theirs & (lessons["evidence"] > 0) & (rows["rating"] > 0.5)]
        [[if_right, if_wrong]] = self._model.signals.likelihoods(turn)
        agrees = (lessons["tried"][index] in approved) == (if_right >= if_wrong)
        return len(approved) > 0 and not agrees

    def _set_examples(self, skills: Skills) -> None:
        """Add and drop examples, leaving those that stay as they are."""
        memory = self._memory
        wanted = {
            (self._table.numbers[name], intent_bucket(intent), text): True
            for name, intents in skills.items()
            for intent, texts in intents.items()
            for text in texts
        }
        lesson, gone = memory.rows["lesson"], np.zeros(len(memory), bool)
        for index in np.flatnonzero(memory.rows["kind"] == EXAMPLE).tolist():
            key = int(lesson["right"][index]), int(lesson["intent"][index]), memory.texts[index]
            gone[index] = not wanted.pop(key, False)
        memory.drop(gone)
        for number, intent, text in wanted:
            review.label(memory.add(text, self._embed(text), EXAMPLE), number, intent, 1.0)

    def _erase(self, unwanted: Array) -> None:
        if unwanted.any():
            self._memory.drop(unwanted)
            self._review()

    def _bids(self, context: RoutingContext, names: Sequence[str]) -> Array:
        numbers, relevance = self._table.numbers, context.relevance
        bids = [(name, context.bids.get(name, NO_BID)) for name in names]
        cells = [
            (numbers[name], intent_bucket(bid.intent), bid.confidence, relevance.get(name))
            for name, bid in bids
        ]
        return np.array(cells, dtype=BID)

    def _point(self, query: Query) -> Array:
        return unit(self._encoder.spread(vector_of(query)))

    def _embed(self, text: str) -> Array:
        return unit(self._encoder.spread(self._encoder.encode(text)))
