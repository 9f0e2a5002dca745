"""The ways to run a questionnaire, of which training serves one.

`values` ranks the questions for each row, given its `asked` mask and the number of questions that
it has paid for; -inf means "not worth asking". `outputs` predicts, in the form that targets read.
"""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding, Feature
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.linear import LinearModel
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.question_bank import QuestionBank
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.model.texts import TELLING, Blend, TextHead
from askfew.policies.questionnaire.model.translation import RowTranslator, translated, with_doubt

StrategyKind: TypeAlias = Literal["adaptive", "bayes", "fixed", "tree"]
VALUED_BY_LOSS = ("adaptive", "bayes")
"""The kinds whose values are shares of the loss with no answers. The others' are only ranks."""

LEAD_OF_SWAP = 0.05


class Adaptive(msgspec.Struct, frozen=True, tag="adaptive"):
    """Algorithm 2: one network for each level gives the worth of every question.

    Worth is the loss that asking will have removed by the end of the run, as a share of the loss
    with no answers, less the costs on the way. Stopping is therefore worth 0.
    """

    kind: ClassVar[StrategyKind] = "adaptive"
    levels: tuple[Network, ...]
    predictor: Network

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        return bank.worth_asking(self.levels[level](encoded.revealed(asked & ~encoded.gaps)))

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        return self.predictor(encoded.revealed(asked))


class Guided(msgspec.Struct, frozen=True, tag="guided"):
    """The base policy's questions, with a network to predict from their answers."""

    kind: ClassVar[StrategyKind] = "adaptive"
    base: LatentClasses
    predictor: Network

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        return self.base.values(bank, encoded, asked, level)

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        return self.predictor(encoded.revealed(asked))


class _FixedOrder(msgspec.Struct, frozen=True):
    """The same `length` questions for everyone. Those of lower priority stand in for skips."""

    kind: ClassVar[StrategyKind] = "fixed"
    priorities: np.ndarray
    length: int

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        if level >= self.length:
            return np.full(asked.shape, -np.inf)
        return np.broadcast_to(bank.gates_first(self.priorities), asked.shape)


class Form(_FixedOrder, frozen=True, tag="fixed"):
    predictor: Network

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        return self.predictor(encoded.revealed(asked))


class LinearForm(_FixedOrder, frozen=True, tag="linear"):
    model: LinearModel

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        return self.model.outputs(encoded, asked)


class Tree(msgspec.Struct, frozen=True, tag="tree"):
    """A decision tree, as arrays over its nodes. A leaf is its own child.

    base: takes over after a skip, and predicts short of a leaf, since a tree reads only its path.
    """

    kind: ClassVar[StrategyKind] = "tree"
    depth: int
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    predictions: np.ndarray
    base: LatentClasses | None = None

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        values = np.full(asked.shape, -np.inf)
        for depth, nodes in reversed(list(enumerate(self._walk(encoded, asked)))):
            rows = np.flatnonzero(self.children[nodes, 0] != nodes)
            values[rows, encoded.owner[self.features[nodes[rows]]]] = -depth
        values = bank.gates_first(values)
        if self.base and (skipped := _skipping(encoded, asked)).any():
            values[skipped] = self.base.values(bank, encoded[skipped], asked[skipped], level)
        return values

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        path = self._walk(encoded, asked)
        reached = path[-1]
        for nodes in reversed(path):
            passed = asked[np.arange(len(encoded)), encoded.owner[self.features[nodes]]]
            reached = np.where(passed, reached, nodes)
        outputs: Floats = self.predictions[reached]
        astray = _skipping(encoded, asked) | (self.children[reached, 0] != reached)
        if self.base and astray.any():
            outputs[astray] = self.base.outputs(encoded[astray], asked[astray])
        return outputs

    def _walk(self, encoded: EncodedRows, asked: Mask) -> list[Ints]:
        """Each row's node at every depth. A missing answer goes the way of an average one."""
        features, rows = encoded.revealed(asked & ~encoded.gaps), np.arange(len(encoded))
        path: list[Ints] = [np.zeros(len(encoded), int)]
        for _ in range(self.depth):
            nodes = path[-1]
            right = features[rows, self.features[nodes]] > self.thresholds[nodes]
            path.append(self.children[nodes, right.astype(int)])
        return path


def _skipping(encoded: EncodedRows, asked: Mask) -> Mask:
    return np.asarray((asked & encoded.gaps & ~encoded.ruled_out).any(axis=1))


class Described(msgspec.Struct, frozen=True, tag="described"):
    """For a model that reads a text. Who has none gets `plain`, as if there were no such thing.

    An unfamiliar text only tips that outcome a little. A familiar one gets `informed`, whose latent
    classes, if it has any, ask what the text leaves open.
    Each target holds that strategy's calibration. `known` marks the questions that are never put.
    """

    plain: "Strategy"
    plain_target: Target
    informed: "Strategy"
    informed_target: Target
    head: TextHead
    blend: Blend
    known: np.ndarray

    @property
    def kind(self) -> StrategyKind:
        return self.informed.kind if self.plain.kind in VALUED_BY_LOSS else self.plain.kind

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        values, written = np.empty(asked.shape), encoded.text_weights > TELLING
        if not written.all():
            values[~written] = self.plain.values(bank, encoded[~written], asked[~written], level)
        if written.any():
            asker = self.informed.base if isinstance(self.informed, Guided) else self.informed
            own = bank, encoded[written], asked[written], level
            if isinstance(asker, LatentClasses):
                values[written] = asker.values(*own, self._evidence(own[1]))
            else:
                values[written] = asker.values(*own)
        return values

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        outputs = np.empty((len(asked), self.plain_target.outputs), encoded.features.dtype)
        weights = encoded.text_weights
        written = weights > TELLING
        if not written.all():
            plain = self.plain.outputs(encoded[~written], asked[~written])
            outputs[~written] = self.plain_target.rescaled(plain)
        if written.any():
            outputs[written] = self.informed.outputs(encoded[written], asked[written])
        answers = self.answers(encoded, asked)
        outputs[:] = self.blend.joined(outputs, self._evidence(encoded), weights, answers)
        outputs[written] = self.informed_target.rescaled(outputs[written])
        return outputs

    def answers(self, encoded: EncodedRows, asked: Mask) -> Ints:
        return np.asarray((asked & ~encoded.gaps & ~self.known).sum(axis=1))

    def _evidence(self, encoded: EncodedRows) -> Floats:
        return self.head.evidence(np.asarray(encoded.texts, encoded.features.dtype))


class Carried(msgspec.Struct, frozen=True, dict=True, tag="carried"):
    """A strategy that was made for `own_design` and `own_target`, serving `design` and `target`.

    It asks as before as far as the new rules allow, and takes no notice of a new question.
    """

    design: Design
    target: Target
    own_design: Design
    own_features: tuple[Feature, ...]
    own_target: Target
    strategy: "Strategy"

    @property
    def kind(self) -> StrategyKind:
        return self.strategy.kind

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        rows, own_bank = self._rows, self._rows.encoding.bank
        own, own_asked = rows.encode(encoded), rows.inward(asked)
        own_level = min(max(level - self._added_first, 0), own_bank.budget - 1)
        values = self.strategy.values(own_bank, own, own_asked, own_level)
        barred = own.ruled_out | rows.inward(encoded.ruled_out)
        values = own_bank.permitted(values, own_asked, barred)
        if self.kind in VALUED_BY_LOSS:
            return bank.worth_asking(
                bank.gates_first(rows.outward(values + own_bank.costs) - bank.costs)
            )
        return bank.gates_first(rows.outward(values))

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        outputs = self.strategy.outputs(self._rows.encode(encoded), self._rows.inward(asked))
        return translated(outputs, self.own_target, self.target)

    @cached_property
    def _rows(self) -> RowTranslator:
        unforced = replace(self.own_design, always=())
        return RowTranslator(self.design, Encoding(unforced, self.own_features))

    @cached_property
    def _added_first(self) -> int:
        """The budget that was added for questions that are now always asked."""
        new, old = self.design, self.own_design
        return max(min(len({*new.always} - {*old.always}), new.budget - old.budget), 0)


class Corrected(msgspec.Struct, frozen=True, tag="corrected"):
    """A carried strategy, with a network that adds to its outputs what live runs have taught.

    sets, instead: a run that has been asked just one of these sets of questions is next asked the
        question that stands at the same place, whatever the strategy would ask.
    """

    carried: Carried
    network: Network
    sets: np.ndarray
    instead: np.ndarray

    @property
    def kind(self) -> StrategyKind:
        return self.carried.kind

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        values = self.carried.values(bank, encoded, asked, level)
        rows, found = np.nonzero((asked[:, None] == self.sets).all(axis=2))
        if len(rows):
            values[rows, self.instead[found]] = values[rows].max(axis=1).clip(0) + LEAD_OF_SWAP
        return values

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        before, inputs = self.inputs(self.carried, encoded, asked)
        return before + self.network(inputs)

    @staticmethod
    def inputs(carried: Carried, encoded: EncodedRows, asked: Mask) -> tuple[Floats, Floats]:
        """The outputs to add to, with no class ruled out for good, and what the network reads."""
        expected = carried.target.expected(carried.outputs(encoded, asked))
        before = carried.target.expecting(with_doubt(carried.target, expected))
        return before, np.hstack([encoded.revealed(asked), expected])


Strategy: TypeAlias = (
    Adaptive | Guided | Form | LinearForm | Tree | LatentClasses | Described | Carried | Corrected
)
