"""A trained questionnaire, served with numpy alone."""

import os
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from askfew.policies.questionnaire.design import Answers, Design, Table
from askfew.policies.questionnaire.model import storage
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.codebook import count_rows
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding, Feature
from askfew.policies.questionnaire.model.explorers import Explorer, ExploringSelector
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.predictions import Outcome, Replay
from askfew.policies.questionnaire.model.selection import QuestionSelector
from askfew.policies.questionnaire.model.several import Several, SingleTarget
from askfew.policies.questionnaire.model.strategies import Form, StrategyKind
from askfew.policies.questionnaire.model.targets import Labels, split, untrained_target
from askfew.policies.questionnaire.model.texts import TELLING, Embedded

__all__ = ["Outcome", "Policy", "Replay"]

MOST_REASONS = 3
REPLAY_THREADS = 4
REPLAY_ROWS = 8192


@dataclass(frozen=True)
class _RunState:
    """One person's answers so far.

    settled: the columns that are answered, skipped or ruled out.
    begun: what is left of a group that is partly answered.
    """

    encoded: EncodedRows
    asked: Mask
    settled: Collection[str]
    level: int
    begun: tuple[str, ...]


class Policy:
    """Says what to ask next and what the answers predict. It keeps no state between calls."""

    def __init__(
        self,
        model: storage.QuestionnaireModel,
        design: Design | None = None,
        stored: bytes | None = None,
    ) -> None:
        """`stored` is the file that the model came from, whose hash is its version for good."""
        self.model, self._stored = model, stored
        self.design = design or model.design
        self.encoding = Encoding(self.design, model.features)
        self.selector = QuestionSelector(self.encoding, model.target, model.strategy)

    @classmethod
    def untrained(
        cls, design: Design, classes: Labels = (), signs: storage.Signs | None = None
    ) -> "Policy":
        """A policy with no data behind it: it explores at random and predicts nothing."""
        target = untrained_target(design, classes)
        features = tuple(Feature(name, "gap") for name in design.by_name)
        silent = Network((np.zeros((len(features), target.outputs)),), (np.zeros(target.outputs),))
        form = Form(np.zeros(len(design.questions)), design.budget, silent)
        return cls(
            storage.QuestionnaireModel(
                design, features, target, form, trained=False, signs=signs or {}
            )
        )

    @classmethod
    def from_bytes(cls, blob: bytes) -> "Policy":
        return cls(storage.load(blob), stored=blob)

    def to_bytes(self) -> bytes:
        return self._stored or storage.dump(self.model)

    def ending_at(self, budget: int | None, stop: float | None) -> "Policy":
        """The same model, with runs that end at a lower budget or at another `stop`.

        Not with a sensitivity, whose threshold holds only for runs that end as they did.
        """
        own = self.model.design
        if own.sensitivity is not None:
            return self
        design = replace(own, budget=min(budget or own.budget, own.budget), stop=stop)
        return self if design == self.design else Policy(self.model, design, self._stored)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.model.target.labels

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that this policy can ask for. It reads no others."""
        return self.encoding.columns

    @property
    def kind(self) -> StrategyKind:
        return self.model.strategy.kind

    @property
    def trained(self) -> bool:
        """Whether it predicts at all, be it only from an expert's signs."""
        return self.model.trained

    @property
    def from_data(self) -> bool:
        """Whether it has learned from a table or from runs, and so needs its model file."""
        return self.trained and (self.model.learned is not None or not self.model.signs)

    def encode(self, codes: Floats, texts: Embedded | None = None) -> EncodedRows:
        """With the rows' texts, if this model reads any."""
        space = self.model.text
        return self.encoding.encode(codes, space.weighed(texts, len(codes)) if space else None)

    def next_question(
        self, answers: Answers, free: Collection[str] = (), text: Embedded | None = None
    ) -> tuple[str, ...]:
        """The columns to ask next, or () when done. Skips and `free` answers cost no budget."""
        state = self._state(answers, free, text)
        if state.begun:
            return state.begun
        values = self.selector.values(state.encoded, state.asked, state.level)[0]
        best = int(values.argmax())
        return self._left(best, state.settled) if values[best] > -np.inf else ()

    def explore(
        self,
        answers: Answers,
        explorer: Explorer,
        rng: np.random.Generator,
        free: Collection[str] = (),
        text: Embedded | None = None,
    ) -> tuple[tuple[str, ...], float]:
        """As `next_question`, but draws the question, and says how likely that draw was."""
        state = self._state(answers, free, text)
        if state.begun:
            return state.begun, 1.0
        drawn = self.exploring(explorer, rng).values(state.encoded, state.asked, state.level)[0]
        chosen = int(drawn.argmax())
        if drawn[chosen] == -np.inf:
            return (), 1.0
        return self._left(chosen, state.settled), float(drawn[chosen])

    def exploring(self, explorer: Explorer, rng: np.random.Generator) -> ExploringSelector:
        model, untried = self.model, np.zeros(len(self.encoding.bank), bool)
        learned = model.learned or storage.NOTHING_LEARNED
        untried[self._touched(learned.untried)] = True
        explorer = explorer if self.trained else "random"
        return ExploringSelector(
            self.encoding,
            model.target,
            model.strategy,
            explorer,
            rng,
            model.experience,
            untried,
            learned.regret,
        )

    def outcome(self, answers: Answers, text: Embedded | None = None) -> Outcome:
        if not self.trained:
            return Outcome(None)
        target, encoded = self.model.target, self.encode(self._codes(answers), text)
        asked = np.zeros(encoded.gaps.shape, bool)
        asked[0, self._touched(answers)] = True
        asked &= ~encoded.ruled_out
        # Answers overlap, so each is weighed by what it adds first plus what it adds last.
        given = np.flatnonzero(asked[0] & ~encoded.gaps[0])
        alone = given[:, None] == np.arange(len(self.encoding.bank))
        states = np.concatenate([asked, np.zeros_like(asked), alone, asked & ~alone])
        outputs = self.model.strategy.outputs(encoded[np.zeros(len(states), int)], states)
        informed = bool(encoded.informed(asked)[0])
        parts = [
            self._explained(p, own, given, answers, informed) for p, own in split(target, outputs)
        ]
        whole = target.joined(parts) if isinstance(target, Several) else parts[0]
        return replace(whole, described=bool(encoded.text_weights[0] > TELLING))

    def replay(self, table: Table, texts: Embedded | None = None) -> Replay:
        """Questions every row of the table, taking a gap for a skip."""
        codes = self.encoding.codebook.read(table, count_rows(table, self.columns))
        count = len(codes) // REPLAY_ROWS + 1
        spans = [
            slice(len(codes) * at // count, len(codes) * (at + 1) // count) for at in range(count)
        ]
        with ThreadPoolExecutor(min(REPLAY_THREADS, os.cpu_count() or 1)) as workers:
            parts = list(
                workers.map(lambda at: self._replay(codes[at], texts and texts[at]), spans)
            )
        outputs = np.concatenate([outputs for outputs, _ in parts]).astype(float)
        asked, target = [path for _, paths in parts for path in paths], self.model.target
        if not self.trained:
            return Replay(np.full(len(codes), None), None, None, asked)
        return target.replay(outputs, asked)

    def _replay(
        self, codes: Floats, texts: Embedded | None
    ) -> tuple[Floats, list[tuple[str, ...]]]:
        encoded, questions = self.encode(codes, texts), self.encoding.bank.questions
        trajectories = self.selector.run(encoded)
        paths, places = trajectories.paths()
        named = [tuple(name for at in path for name in questions[at]) for path in paths]
        asked = [named[place] for place in places]
        # A rule can strike one column from a group that is otherwise asked.
        struck = self.encoding.codebook.apply_rules(codes)
        for row, column in np.argwhere(struck).tolist():
            asked[row] = tuple(name for name in asked[row] if name != self.columns[column])
        # In single precision a row's last digits would depend on its place in the batch.
        encoded = replace(encoded, features=encoded.features.astype(float))
        return self.model.strategy.outputs(encoded, trajectories.asked), asked

    def _codes(self, answers: Answers) -> Floats:
        return self.encoding.codebook.read({name: [cell] for name, cell in answers.items()}, 1)

    def _left(self, question: int, settled: Collection[str]) -> tuple[str, ...]:
        return tuple(n for n in self.encoding.bank.questions[question] if n not in settled)

    def _touched(self, names: Collection[str]) -> list[int]:
        position = self.encoding.bank.position
        return sorted({position[name] for name in names if name in position})

    def _state(self, answers: Answers, free: Collection[str], text: Embedded | None) -> _RunState:
        codes, settled = self._codes(answers), set(answers)
        if self.design.ask_if:
            settled.update(compress(self.columns, self.encoding.codebook.apply_rules(codes)[0]))
        encoded = self.encode(codes, text)
        asked = np.zeros(encoded.gaps.shape, bool)
        asked[0, [at for at in self._touched(answers) if not self._left(at, settled)]] = True
        put = answers.keys() - {*free, *self.design.known}
        paid = {self.design.question_of.get(name) for name in put if answers[name] is not None}
        begun = next((self._left(at, settled) for at in self._touched(put) if not asked[0, at]), ())
        return _RunState(encoded, asked & ~encoded.ruled_out, settled, len(paid - {None}), begun)

    def _explained(
        self, target: SingleTarget, outputs: Floats, given: Ints, answers: Answers, informed: bool
    ) -> Outcome:
        """`outputs` are with all answers, with none, with each alone, and with each left out."""
        (whole, blank), (alone, without) = outputs[:2], np.split(outputs[2:], 2)
        before = np.stack(np.broadcast_arrays(blank, without))
        weights = target.influence(whole, before, np.stack(np.broadcast_arrays(alone, whole)))
        ranked = np.argsort(-weights, kind="stable")[:MOST_REASONS]
        heavy = given[ranked[weights[ranked] > 0.1 * weights.max(initial=0)]]
        names = (name for at in heavy for name in self.encoding.bank.questions[at])
        return replace(
            target.outcome(whole),
            sure=informed and bool(target.sure(whole, self.design.stop)),
            reasons=tuple(name for name in names if answers.get(name) is not None),
        )
