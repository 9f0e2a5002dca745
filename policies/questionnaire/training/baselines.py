"""Two plain designs that an adaptive policy has to beat: a fixed form and a decision tree."""

from collections.abc import Callable

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.strategies import Form, Tree
from askfew.policies.questionnaire.model.targets import Target, means_of
from askfew.policies.questionnaire.training.planning import Planner

SEARCH_ROWS = 2000
HEAT_ROWS = 200
FINALISTS = 24


class _FormSearch:
    """Judges sets of questions by the predictor's gain over a sample of the pool, less costs."""

    def __init__(self, planner: Planner, predictor: Network) -> None:
        rows = planner.pool.draw(planner.amount(SEARCH_ROWS, 300), planner.rng)
        self.planner, self.bank = planner, planner.encoding.bank
        self.everyone = self._judge(predictor, rows)
        self.a_few = self._judge(predictor, rows[:HEAT_ROWS])

    def merits(self, sets: Mask) -> Floats:
        """Of many sets, only those that do best on a few rows are tried on all of them."""
        if len(sets) <= FINALISTS:
            return self.everyone(sets)
        merits = self.a_few(sets)
        finalists = np.argsort(-merits, kind="stable")[:FINALISTS]
        final = self.everyone(sets[finalists])
        merits += final.min() - merits[finalists].min()
        merits[finalists] = final
        return merits

    def _judge(self, predictor: Network, rows: Ints) -> Callable[[Mask], Floats]:
        encoded, targets = self.planner.pool.encoded[rows], self.planner.pool.targets[rows]
        predict = predictor.branching(encoded)
        blank = predict(np.zeros_like(encoded.gaps[:, None]))

        def merits(sets: Mask) -> Floats:
            gains = self.planner.gain(blank, predict(sets & ~encoded.gaps[:, None]), targets)
            return np.asarray(gains.mean(axis=0) - sets @ self.bank.costs)

        return merits

    def extensions(self, chosen: Mask) -> tuple[Mask, Floats]:
        """The set with each question added, and its merit: -inf past the budget or if not new."""
        sets = self.bank.with_gates(chosen | np.eye(len(chosen), dtype=bool))
        fits = (sets & ~self.bank.known).sum(axis=1) <= self.planner.encoding.design.budget
        merits = np.full(len(sets), -np.inf)
        if (new := fits & ~chosen).any():
            merits[new] = self.merits(sets[new])
        return sets, merits

    def grown(self, chosen: Mask) -> Mask:
        while (chosen & ~self.bank.known).sum() < self.planner.encoding.design.budget:
            sets, merits = self.extensions(chosen)
            if merits.max() <= (self.merits(chosen[None])[0] if self.bank.costly else -np.inf):
                break
            chosen = sets[merits.argmax()]
        return chosen

    def swapped(self, chosen: Mask) -> Mask:
        """Offers each question's place to all the others, once."""
        for question in np.flatnonzero(chosen & ~self.bank.required):
            rest = self.bank.with_gates(chosen & (np.arange(len(chosen)) != question))
            if not rest[question] and chosen[question]:
                chosen = max(chosen, self.grown(rest), key=lambda set_: self.merits(set_[None])[0])
        return chosen

    def priorities(self, chosen: Mask) -> Floats:
        """The chosen questions, most telling first, and then the others by what each would add."""
        singles = np.eye(len(chosen), dtype=bool)
        priorities = np.argsort(np.argsort(self.merits(chosen | singles))).astype(float)
        ranked = self.bank.known.copy()
        while len(left := np.flatnonzero(chosen & ~ranked)):
            best = left[self.merits(ranked | singles[left]).argmax()]
            priorities[best], ranked[best] = len(chosen) + len(left), True
        return priorities


def best_form(planner: Planner, predictor: Network) -> Form:
    """The best fixed set of questions, by forward selection and then swaps."""
    search, bank = _FormSearch(planner, predictor), planner.encoding.bank
    chosen = search.swapped(search.grown(bank.required))
    length = int((chosen & ~bank.known).sum())
    return Form(search.priorities(chosen), length, predictor)


def best_tree(encoding: Encoding, target: Target, features: Floats, truth: Floats) -> Tree:
    """CART, as deep as the budget. Each node's prediction leans a little on its parent's."""
    usable = np.flatnonzero([f.kind != "gap" and not f.detail for f in encoding.features] or [])
    usable = usable if len(usable) else np.arange(1)
    inputs, classes = features[:, usable], isinstance(target, Classes)
    model = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(
        max_depth=encoding.design.budget, min_samples_leaf=3, random_state=0
    ).fit(inputs, truth.argmax(axis=1) if classes else means_of(target, truth))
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
