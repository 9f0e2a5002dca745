"""Linear regression on whichever answers there are, from one covariance matrix."""

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows


class LinearModel(msgspec.Struct, frozen=True):
    """Predicts one number or several, each as a mean and the log of its deviation.

    inputs: the places of the features that it reads. centres: their means where answered.
    covariance: of the inputs, with a ridge. crossed: of the inputs with the z-scores.
    """

    inputs: np.ndarray
    centres: np.ndarray
    covariance: np.ndarray
    crossed: np.ndarray

    def solved(self, used: Mask) -> tuple[Floats, Floats]:
        """The weights of these inputs, and the share of each variance that they explain."""
        weights = np.linalg.solve(self.covariance[np.ix_(used, used)], self.crossed[used])
        return weights, (weights * self.crossed[used]).sum(axis=0)

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        answered, owner = asked & ~encoded.gaps, encoded.owner[self.inputs]
        groups: dict[bytes, list[int]] = {}
        for row, key in enumerate(np.packbits(answered, axis=1)):
            groups.setdefault(key.tobytes(), []).append(row)
        outputs = np.empty((len(asked), self.crossed.shape[1], 2), encoded.features.dtype)
        for rows in groups.values():
            weights, explained = self.solved(used := answered[rows[0], owner])
            features = encoded.features[np.ix_(rows, self.inputs[used])] - self.centres[used]
            outputs[rows, :, 0] = features @ weights
            outputs[rows, :, 1] = np.log((1 - explained).clip(1e-4)) / 2
        return outputs.reshape(len(asked), 2 * self.crossed.shape[1])
