"""The three ways to run a questionnaire, of which training serves the best.

`values` ranks the questions for each row, given its `asked` mask and the number of questions that
it has paid for; -inf means "not worth asking". `outputs` predicts, in the form that targets read.
"""

from typing import ClassVar, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.agenda import Agenda
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import Sheet
from askfew.policies.questionnaire.model.evidence import Kind
from askfew.policies.questionnaire.model.network import Network


class Adaptive(msgspec.Struct, frozen=True, tag="adaptive"):
    """Algorithm 2: one network for each level gives the worth of every question.

    Worth is the loss that asking will have removed by the end of the run, as a share of the loss
    with no answers, less the costs on the way. Stopping is therefore worth 0.
    """

    kind: ClassVar[Kind] = "adaptive"
    levels: tuple[Network, ...]
    predictor: Network

    def values(self, agenda: Agenda, sheet: Sheet, asked: Mask, level: int) -> Floats:
        return worth_asking(agenda, self.levels[level](sheet.revealed(asked & ~sheet.gaps)))

    def outputs(self, sheet: Sheet, asked: Mask) -> Floats:
        return self.predictor(sheet.revealed(asked))


class Form(msgspec.Struct, frozen=True, tag="fixed"):
    """The same `length` questions for everyone. Those of lower priority stand in for skips."""

    kind: ClassVar[Kind] = "fixed"
    priorities: np.ndarray
    length: int
    predictor: Network

    def values(self, agenda: Agenda, sheet: Sheet, asked: Mask, level: int) -> Floats:
        if level >= self.length:
            return np.full(asked.shape, -np.inf)
        return np.broadcast_to(agenda.gates_first(self.priorities), asked.shape)

    def outputs(self, sheet: Sheet, asked: Mask) -> Floats:
        return self.predictor(sheet.revealed(asked))


class Tree(msgspec.Struct, frozen=True, tag="tree"):
    """A decision tree, as arrays over its nodes. A leaf is its own child."""

    kind: ClassVar[Kind] = "tree"
    depth: int
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    predictions: np.ndarray

    def values(self, agenda: Agenda, sheet: Sheet, asked: Mask, level: int) -> Floats:
        values = np.full(asked.shape, -np.inf)
        for depth, nodes in reversed(list(enumerate(self._walk(sheet, asked)))):
            rows = np.flatnonzero(self.children[nodes, 0] != nodes)
            values[rows, sheet.owner[self.features[nodes[rows]]]] = -depth
        return agenda.gates_first(values)

    def outputs(self, sheet: Sheet, asked: Mask) -> Floats:
        path = self._walk(sheet, asked)
        reached = path[-1]
        for nodes in reversed(path):
            passed = asked[np.arange(len(sheet)), sheet.owner[self.features[nodes]]]
            reached = np.where(passed, reached, nodes)
        return np.asarray(self.predictions[reached])

    def _walk(self, sheet: Sheet, asked: Mask) -> list[Ints]:
        """Each row's node at every depth. A missing answer goes the way of an average one."""
        features, rows = sheet.revealed(asked & ~sheet.gaps), np.arange(len(sheet))
        path: list[Ints] = [np.zeros(len(sheet), int)]
        for _ in range(self.depth):
            nodes = path[-1]
            right = features[rows, self.features[nodes]] > self.thresholds[nodes]
            path.append(self.children[nodes, right.astype(int)])
        return path


Strategy: TypeAlias = Adaptive | Form | Tree


def worth_asking(agenda: Agenda, worth: Floats) -> Floats:
    """Where questions cost something, strikes out those that are worth less than stopping."""
    return np.where(worth > 0, worth, -np.inf) if agenda.costly else worth
