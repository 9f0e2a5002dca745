"""The ways to run a questionnaire, of which training serves one.

`values` ranks the questions for each row, given its `asked` mask and the number of questions that
it has paid for; -inf means "not worth asking". `outputs` predicts, in the form that targets read.
"""

from typing import ClassVar, Literal, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.question_bank import QuestionBank

StrategyKind: TypeAlias = Literal["adaptive", "bayes", "fixed", "tree"]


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


class Form(msgspec.Struct, frozen=True, tag="fixed"):
    """The same `length` questions for everyone. Those of lower priority stand in for skips."""

    kind: ClassVar[StrategyKind] = "fixed"
    priorities: np.ndarray
    length: int
    predictor: Network

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        if level >= self.length:
            return np.full(asked.shape, -np.inf)
        return np.broadcast_to(bank.gates_first(self.priorities), asked.shape)

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        return self.predictor(encoded.revealed(asked))


class Tree(msgspec.Struct, frozen=True, tag="tree"):
    """A decision tree, as arrays over its nodes. A leaf is its own child."""

    kind: ClassVar[StrategyKind] = "tree"
    depth: int
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    predictions: np.ndarray

    def values(self, bank: QuestionBank, encoded: EncodedRows, asked: Mask, level: int) -> Floats:
        values = np.full(asked.shape, -np.inf)
        for depth, nodes in reversed(list(enumerate(self._walk(encoded, asked)))):
            rows = np.flatnonzero(self.children[nodes, 0] != nodes)
            values[rows, encoded.owner[self.features[nodes[rows]]]] = -depth
        return bank.gates_first(values)

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        path = self._walk(encoded, asked)
        reached = path[-1]
        for nodes in reversed(path):
            passed = asked[np.arange(len(encoded)), encoded.owner[self.features[nodes]]]
            reached = np.where(passed, reached, nodes)
        return np.asarray(self.predictions[reached])

    def _walk(self, encoded: EncodedRows, asked: Mask) -> list[Ints]:
        """Each row's node at every depth. A missing answer goes the way of an average one."""
        features, rows = encoded.revealed(asked & ~encoded.gaps), np.arange(len(encoded))
        path: list[Ints] = [np.zeros(len(encoded), int)]
        for _ in range(self.depth):
            nodes = path[-1]
            right = features[rows, self.features[nodes]] > self.thresholds[nodes]
            path.append(self.children[nodes, right.astype(int)])
        return path


Strategy: TypeAlias = Adaptive | Form | Tree | LatentClasses
