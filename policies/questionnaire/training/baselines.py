"""Plain designs that an adaptive policy has to beat: fixed forms and a decision tree."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.linear import LinearModel
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.question_bank import QuestionBank
from askfew.policies.questionnaire.model.strategies import Form, LinearForm, Tree
from askfew.policies.questionnaire.model.targets import Target, means_of
from askfew.policies.questionnaire.training.planning import Planner

SEARCH_ROWS = 4000
HEAT_ROWS = 200
FINALISTS = 16
RIDGE_ROWS = 2.0
"""The ridge of the linear form, in rows' worth of doubt."""


@dataclass(frozen=True)
class _FormSearch:
    """Forward selection and then swaps. gains: the share of the loss that each set removes."""

    bank: QuestionBank
    gains: Callable[[Mask], Floats]

    def best(self, rounds: int) -> tuple[Floats, int]:
        """The form's priorities and its length, after at most so many rounds of swaps."""
        chosen = self._grown(self.bank.required)
        for _ in range(rounds):
            before, chosen = chosen, self._swapped(chosen)
            if (chosen == before).all():
                break
        return self._priorities(chosen), int((chosen & ~self.bank.known).sum())

    def _merits(self, sets: Mask) -> Floats:
        return np.asarray(self.gains(sets) - sets @ self.bank.costs)

    def _merit(self, chosen: Mask) -> float:
        return float(self._merits(chosen[None])[0])

    def _grown(self, chosen: Mask) -> Mask:
        bank = self.bank
        while True:
            sets = bank.with_gates(chosen | np.eye(len(chosen), dtype=bool))
            sets = sets[~chosen & ((sets & ~bank.known).sum(axis=1) <= bank.budget)]
            if not len(sets):
                return chosen
            merits = self._merits(sets)
            if bank.costly and merits.max() <= self._merit(chosen):
                return chosen
            chosen = sets[merits.argmax()]

    def _swapped(self, chosen: Mask) -> Mask:
        """Offers each question's place to all the others, once."""
        for question in np.flatnonzero(chosen & ~self.bank.required):
            rest = self.bank.with_gates(chosen & (np.arange(len(chosen)) != question))
            if not rest[question] and chosen[question]:
                chosen = max(chosen, self._grown(rest), key=self._merit)
        return chosen

    def _priorities(self, chosen: Mask) -> Floats:
        """The chosen questions, most telling first, and then the others by what each would add."""
        singles = np.eye(len(chosen), dtype=bool)
        priorities = np.argsort(np.argsort(self._merits(chosen | singles))).astype(float)
        ranked = self.bank.known.copy()
        while len(left := np.flatnonzero(chosen & ~ranked)):
            best = left[self._merits(ranked | singles[left]).argmax()]
            priorities[best], ranked[best] = len(chosen) + len(left), True
        return priorities


def best_form(planner: Planner, predictor: Network) -> Form:
    """The fixed set of questions from which the predictor gains most on a sample of the pool."""

    def judge(rows: Ints) -> Callable[[Mask], Floats]:
        encoded, targets = planner.pool.encoded[rows], planner.pool.targets[rows]
        predict, answered = predictor.branching(encoded), ~encoded.gaps[:, None]
        blank = predict(np.zeros_like(answered))
        return lambda sets: planner.gain(blank, predict(sets & answered), targets).mean(axis=0)

    rows = planner.pool.draw(planner.amount(SEARCH_ROWS, 300), planner.rng)
    on_all, on_a_few = judge(rows), judge(rows[:HEAT_ROWS])

    def gains(sets: Mask) -> Floats:
        """Of many sets, only those that do best on a few rows are tried on all of them."""
        if len(sets) <= FINALISTS:
            return on_all(sets)
        found = on_a_few(sets)
        finalists = np.argsort(sets @ planner.encoding.bank.costs - found)[:FINALISTS]
        final = on_all(sets[finalists])
        found += final.min() - found[finalists].min()
        found[finalists] = final
        return found

    return Form(*_FormSearch(planner.encoding.bank, gains).best(1), predictor)


def best_linear_form(
    encoding: Encoding, target: Target, encoded: EncodedRows, truth: Floats
) -> LinearForm:
    """The fixed set of questions with the least squared error."""
    inputs = _plain_answers(encoding)
    features, answered = encoded.features[:, inputs], ~encoded.gaps[:, encoded.owner[inputs]]
    centres = (features * answered).sum(axis=0) / answered.sum(axis=0).clip(1)
    centred = ((features - centres) * answered).astype(float)
    covariance = centred.T @ centred + RIDGE_ROWS * np.eye(len(inputs))
    crossed, usual = centred.T @ truth / len(truth), truth.mean(axis=0, dtype=float)
    model = LinearModel(target, inputs, centres, covariance / len(truth), crossed, usual)
    known = encoding.bank.known[encoded.owner[inputs]]
    beyond = model.given(known)

    def gains(sets: Mask) -> Floats:
        """Less what so many weights would explain by chance, and again what they cost new rows."""
        used = sets[:, encoded.owner[inputs]] & ~known
        explained = np.array([beyond.explained(each) for each in used])
        return np.asarray(explained - 2 * (1 - explained) * used.sum(axis=1) / len(truth))

    return LinearForm(*_FormSearch(encoding.bank, gains).best(5), model)


def best_tree(encoding: Encoding, target: Target, features: Floats, truth: Floats) -> Tree:
    """CART, as deep as the budget. Each node's prediction leans a little on its parent's."""
    usable = _plain_answers(encoding)
    usable = usable if len(usable) else np.arange(1)
    inputs, classes = features[:, usable], isinstance(target, Classes)
    model = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(
        max_depth=encoding.design.budget, min_samples_leaf=3, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of many small classes.
        model.fit(inputs, truth.argmax(axis=1) if classes else means_of(target, truth))
    tree, nodes = model.tree_, np.arange(model.tree_.node_count)
    children = np.stack([tree.children_left, tree.children_right], axis=1)
    sums = model.decision_path(inputs).T @ truth.astype(float)
    means = np.tile(sums[0] / len(truth), (len(nodes), 1))
    for parent in nodes[tree.feature >= 0]:
        for child in children[parent]:
            means[child] = (sums[child] + means[parent]) / (tree.n_node_samples[child] + 1)
    return Tree(
        int(tree.max_depth),
        usable[tree.feature.clip(0)],
        tree.threshold,
        np.where(children < 0, nodes[:, None], children),
        target.expecting(means).astype(np.float32),
    )


def _plain_answers(encoding: Encoding) -> Ints:
    """The places of the features that state an answer, with no finer detail."""
    return np.flatnonzero([f.kind != "gap" and not f.detail for f in encoding.features])
