"""The rows that the networks learn from: the real ones, and more mixed from their neighbours."""

from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import NearestNeighbors

from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.quantity import Quantity
from askfew.policies.questionnaire.model.targets import means_of, split
from askfew.policies.questionnaire.training import tuning
from askfew.policies.questionnaire.training.teacher import Teacher
from askfew.policies.questionnaire.training.training_set import TrainingSet

MOST_DIMENSIONS = 128


@dataclass(frozen=True)
class Pool:
    """targets: each row's expected truth; NaN where the outcome is unknown.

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
    rows: TrainingSet,
    teachers_encoding: Encoding,
    encoding: Encoding,
    teacher: Teacher,
    weights: Floats,
    size: int,
    rng: np.random.Generator,
) -> Pool:
    """`weights` say how much each question matters."""
    codes, real = rows.codes, len(rows)
    labels = _smoothed(rows, teacher.labels)
    if size > real:
        places = encoding.encode(codes).features * weights[encoding.owner]
        parents, mixed = _mix(
            encoding, codes, places, means_of(rows.target, labels), size - real, rng
        )
        taught = teacher(teachers_encoding.encode(mixed).features)
        _inherit_noise(rows[parents], teacher.labels[parents], taught)
        mixed[_skips(encoding, len(mixed), rng)] = np.nan
        codes, labels = np.concatenate([codes, mixed]), np.concatenate([labels, taught])
    shares = np.ones(len(codes))
    odds = tuning.REAL_SHARE / (1 - tuning.REAL_SHARE)
    shares[:real] = max(1, odds * (len(codes) - real) / real)
    return Pool(encoding.encode(codes), labels, shares)


def _smoothed(rows: TrainingSet, taught: Floats) -> Floats:
    """The more of an outcome that the answers explain, the less noise its true values carry."""
    labels = []
    for part, truth, own in split(rows.target, rows.truth, taught):
        trust = np.clip(1 - part.losses(part.expecting(own), truth).mean(), 0.2, 0.8)
        labels.append(trust * truth + (1 - trust) * own)
    return np.hstack(labels).astype(np.float32)


def _inherit_noise(parents: TrainingSet, parents_taught: Floats, taught: Floats) -> None:
    """Makes a new row's number more or less uncertain by how far off its parent's was."""
    for part, truth, before, own in split(parents.target, parents.truth, parents_taught, taught):
        if isinstance(part, Quantity):
            own[:, 1] = (own[:, 1] + own[:, 0] ** 2 + part.losses(before, truth)) / 2


def _mix(
    encoding: Encoding,
    codes: Floats,
    places: Floats,
    labels: Floats,
    count: int,
    rng: np.random.Generator,
) -> tuple[Ints, Floats]:
    """New rows, each a real one with some answers taken from its neighbours, and their parents.

    Neighbours are near in their answers and in their label, so that mixing keeps both how the
    answers go together and what they say about the target.
    """
    places = np.hstack([_unit_spread(places), _unit_spread(labels)])
    parents = np.resize(rng.permutation(len(codes)), count)[:, None]
    places = places[:, np.argsort(-places.var(axis=0), kind="stable")[:MOST_DIMENSIONS]]
    near = NearestNeighbors(n_neighbors=max(2, round(len(codes) ** 0.5 / 2)) + 1, algorithm="brute")
    neighbours = near.fit(places).kneighbors(
        places[parents[: len(codes), 0]], return_distance=False
    )
    shape = (count, len(encoding.bank))
    donors = neighbours[
        np.arange(count)[:, None] % len(codes), rng.integers(1, neighbours.shape[1], shape)
    ]
    donors = np.where(
        rng.random(shape) < rng.uniform(tuning.LEAST_SWAP, 1, (count, 1)), donors, parents
    )
    return parents[:, 0], np.take_along_axis(codes, donors[:, encoding.slot_owner], axis=0)


def _skips(encoding: Encoding, rows: int, rng: np.random.Generator) -> Mask:
    """Cells to blank, since live people skip questions that everyone in the table answered."""
    skipping = rng.random((rows, 1)) < tuning.SKIPPING_ROWS
    skips = skipping & (rng.random((rows, len(encoding.bank))) < tuning.SKIPPED_CELLS)
    return skips[:, encoding.slot_owner]


def _unit_spread(points: Floats) -> Floats:
    return np.asarray(points / (np.sqrt(points.var(axis=0).sum()) or 1), np.float32)
