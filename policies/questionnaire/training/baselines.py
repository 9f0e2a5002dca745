"""The two plain designs that an adaptive policy has to beat: a fixed form and a decision tree."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.strategies import Form, Tree
from askfew.policies.questionnaire.training.planning import Planner
from askfew.policies.questionnaire.training.screening import labels_of

SEARCH_ROWS = 2000


class _FormSearch:
    """Judges sets of questions by the predictor's gain over a sample of the pool, less costs."""

    def __init__(self, planner: Planner, predictor: Network) -> None:
        rows = planner.pool.draw(planner.amount(SEARCH_ROWS, 300), planner.rng)
        self.planner, self.bank = planner, planner.encoding.bank
        self.encoded, self.targets = planner.pool.encoded[rows], planner.pool.targets[rows]
        self.predict = predictor.branching(self.encoded)
        self.blank = self.predict(np.zeros_like(self.encoded.gaps[:, None]))

    def merits(self, sets: Mask) -> Floats:
        outputs = self.predict(sets & ~self.encoded.gaps[:, None])
        gains = self.planner.gain(self.blank, outputs, self.targets).mean(axis=0)
        return np.asarray(gains - sets @ self.bank.costs)

    def extensions(self, chosen: Mask) -> tuple[Mask, Floats]:
        """The set with each question added, and its merit: -inf past the budget or if not new."""
        sets = self.bank.with_gates(chosen | np.eye(len(chosen), dtype=bool))
        fits = (sets & ~self.bank.known).sum(axis=1) <= self.planner.encoding.design.budget
        return sets, np.where(fits & ~chosen, self.merits(sets), -np.inf)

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


def best_tree(encoding: Encoding, encoded: EncodedRows, truth: Floats) -> Tree:
    """CART, as deep as the budget. Each node's prediction leans a little on its parent's."""
    usable = np.flatnonzero([f.kind != "gap" and not f.detail for f in encoding.features] or [])
    usable = usable if len(usable) else np.arange(1)
    inputs, number = encoded.features[:, usable], truth.shape[1] == 1
    model = (DecisionTreeRegressor if number else DecisionTreeClassifier)(
        max_depth=encoding.design.budget, min_samples_leaf=3, random_state=0
    ).fit(inputs, labels_of(truth))
    tree, nodes = model.tree_, np.arange(model.tree_.node_count)
    children = np.stack([tree.children_left, tree.children_right], axis=1)
    moments = np.hstack([truth, truth**2]) if number else truth
    sums = model.decision_path(inputs).T @ moments.astype(float)
    means = np.tile(sums[0] / len(truth), (len(nodes), 1))
    for parent in nodes[tree.feature >= 0]:
        for child in children[parent]:
            means[child] = (sums[child] + means[parent]) / (tree.n_node_samples[child] + 1)
    if number:
        means[:, 1] = np.log(np.maximum(means[:, 1] - means[:, 0] ** 2, 1e-6)) / 2
    return Tree(
        int(tree.max_depth),
        usable[tree.feature.clip(0)],
        tree.threshold,
        np.where(children < 0, nodes[:, None], children),
        (means if number else np.log(means + 1e-6)).astype(np.float32),
    )
