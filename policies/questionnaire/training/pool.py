"""The rows that the networks learn from: the real ones, and more mixed from their neighbours."""

from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import NearestNeighbors

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.training.screening import Screening
from askfew.policies.questionnaire.training.teacher import Teacher

LEAST_SWAP = 0.3
REAL_SHARE = 0.3
SKIPPING_ROWS = 0.1
SKIPPED_CELLS = 0.25


@dataclass(frozen=True)
class Pool:
    """targets: class probabilities, or a mean and a variance; NaN where the outcome is unknown.

    shares: each row's chance of being drawn.
    """

    encoded: EncodedRows
    targets: Floats
    shares: Floats

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        """Rows in proportion to their shares, spread evenly so that the draw adds little noise."""
        marks = (np.arange(count) + rng.random()) / count * self.shares.sum()
        rows = np.searchsorted(np.cumsum(self.shares), marks).clip(max=len(self.shares) - 1)
        return rng.permutation(rows)


def build_pool(
    screening: Screening,
    teacher: Teacher,
    codes: Floats,
    truth: Floats,
    teacher_labels: Floats,
    size: int,
    rng: np.random.Generator,
) -> Pool:
    """`teacher_labels` are for the real rows, and were given without having seen them."""
    everything, shortlist = screening.everything, screening.shortlist
    # The more of the target that the answers explain, the less noise its true values carry.
    explained = 1 - np.sum((truth - teacher_labels) ** 2) / (
        truth.var(axis=0).sum() * len(truth) or 1
    )
    trust = float(np.clip(explained, 0.2, 0.8))
    labels = trust * truth + (1 - trust) * teacher_labels
    parents, real = np.arange(len(codes)), len(codes)
    if size > real:
        mothers, mixed = _mix(screening, codes, labels, size - real, rng)
        labels = np.concatenate([labels, teacher(everything.encode(mixed).features)])
        parents, codes = np.concatenate([parents, mothers]), np.concatenate([codes, mixed])
    if truth.shape[1] == 1:
        errors = (truth - teacher_labels) ** 2
        noise = (errors[parents] + errors.mean()) / 2
        noise[:real] *= 1 - trust**2
        labels = np.hstack([labels, noise])
    codes = codes[:, everything.codebook.slots_of(shortlist.columns)]
    codes[_skips(shortlist, len(codes), rng) & (np.arange(len(codes)) >= real)[:, None]] = np.nan
    shares = np.ones(len(codes))
    shares[:real] = max(1, REAL_SHARE / (1 - REAL_SHARE) * (len(codes) - real) / real)
    return Pool(shortlist.encode(codes), labels.astype(np.float32), shares)


def _mix(
    screening: Screening, codes: Floats, labels: Floats, count: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """New rows, each a real one with some answers taken from its neighbours, and their parents.

    Neighbours are near in their answers and in their label, so that mixing keeps both how the
    answers go together and what they say about the target.
    """
    encoding = screening.everything
    places = encoding.encode(codes).features * screening.weights(encoding)[encoding.owner]
    places = np.hstack([_unit_spread(places), _unit_spread(labels)])
    near = NearestNeighbors(n_neighbors=max(2, round(len(codes) ** 0.5 / 2)), algorithm="brute")
    neighbours = near.fit(places).kneighbors(return_distance=False)
    parents = np.resize(rng.permutation(len(codes)), count)[:, None]
    shape = (count, len(encoding.bank))
    donors = neighbours[parents, rng.integers(neighbours.shape[1], size=shape)]
    donors = np.where(rng.random(shape) < rng.uniform(LEAST_SWAP, 1, (count, 1)), donors, parents)
    return parents[:, 0], np.take_along_axis(codes, donors[:, encoding.slot_owner], axis=0)


def _skips(encoding: Encoding, rows: int, rng: np.random.Generator) -> Mask:
    """Cells to blank, since live people skip questions that everyone in the table answered."""
    skipping = rng.random((rows, 1)) < SKIPPING_ROWS
    skips = skipping & (rng.random((rows, len(encoding.bank))) < SKIPPED_CELLS)
    return skips[:, encoding.slot_owner]


def _unit_spread(points: Floats) -> Floats:
    return np.asarray(points / (np.sqrt(points.var(axis=0).sum()) or 1), np.float32)
