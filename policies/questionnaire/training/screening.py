"""A first look through a random forest: which questions matter, and where numbers jump."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.training.cuts import jumps, switches

SHORTLIST = 28
MOST_ROWS = 10_000


@dataclass(frozen=True)
class Screening:
    """everything: all questions. shortlist: those worth planning with. importance: by question."""

    everything: Encoding
    shortlist: Encoding
    importance: dict[tuple[str, ...], float]

    def weights(self, encoding: Encoding) -> Floats:
        """How much each of an encoding's questions matters, from near 0 to 1."""
        importance = np.array([self.importance[names] for names in encoding.bank.questions])
        return np.asarray(np.sqrt(importance / importance.max()), np.float32)


def screen(
    encoding: Encoding, codes: Floats, truth: Floats, effort: float, rng: np.random.Generator
) -> Screening:
    rows = rng.permutation(len(codes))[:MOST_ROWS]
    plain = [feature for feature in encoding.features if not feature.detail]
    inputs = encoding.encode(codes[rows]).features[:, encoding.plain]
    split, thresholds, gains = _splits(inputs, truth[rows], max(4, round(40 * effort)), rng)

    bank = encoding.bank
    importance = np.bincount(encoding.owner[encoding.plain][split], gains, len(bank)) + 1e-5
    size = max(SHORTLIST, 3 * encoding.design.budget)
    merit = importance / (1 + bank.costs / 0.05)
    ranks = np.argsort(np.argsort(np.where(bank.required, 0, -merit), kind="stable"))
    kept = bank.with_gates((ranks < size) | bank.required)

    shortlist = [f for f in encoding.features if kept[bank.position[f.column]]]
    listed = Encoding(encoding.design, shortlist)
    shortlist += switches(listed, codes[:, encoding.codebook.slots_of(listed.columns)], truth)
    for at, feature in enumerate(plain):
        if feature.kind == "ramp" and kept[bank.position[feature.column]]:
            shortlist += jumps(feature, inputs[:, at], thresholds[split == at], gains[split == at])
    others = [feature for feature in plain if not kept[bank.position[feature.column]]]
    return Screening(
        Encoding(encoding.design, shortlist + others),
        Encoding(encoding.design, shortlist),
        dict(zip(bank.questions, importance.tolist(), strict=True)),
    )


def labels_of(truth: Floats) -> Floats | Ints:
    """A target as scikit-learn takes it."""
    return truth[:, 0] if truth.shape[1] == 1 else truth.argmax(axis=1)


def _splits(
    inputs: Floats, truth: Floats, trees: int, rng: np.random.Generator
) -> tuple[Ints, Floats, Floats]:
    """The feature, threshold and share of the total gain of every split in a forest."""
    forest = (RandomForestRegressor if truth.shape[1] == 1 else RandomForestClassifier)(
        trees,
        max_features=0.33,
        max_leaf_nodes=64,
        min_samples_leaf=2,
        random_state=rng.integers(2**31),
    ).fit(inputs, labels_of(truth))
    parts = []
    for tree in (member.tree_ for member in forest):
        inner, loss = tree.feature >= 0, tree.impurity * tree.weighted_n_node_samples
        gains = loss - loss[tree.children_left] - loss[tree.children_right]
        parts.append((tree.feature[inner], tree.threshold[inner], gains[inner].clip(0)))
    split, thresholds, gains = map(np.concatenate, zip(*parts, strict=True))
    return split, thresholds, gains / (gains.sum() or 1)
