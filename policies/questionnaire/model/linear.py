"""A linear prediction from whichever answers there are, out of one covariance matrix."""

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.targets import Target, split


class LinearModel(msgspec.Struct, frozen=True):
    """Least squares for a number, and linear discriminant analysis for classes.

    inputs: the places of the features that it reads. centres: their means where answered.
    covariance: of the inputs, with a ridge. crossed: of the inputs with the truth.
    usual: the mean of the truth.
    """

    target: Target
    inputs: np.ndarray
    centres: np.ndarray
    covariance: np.ndarray
    crossed: np.ndarray
    usual: np.ndarray

    def explained(self, used: Mask) -> float:
        """The share of the variance that these inputs explain, averaged over the outcomes."""
        crossed = self.crossed[used]
        removed = (np.linalg.solve(self.covariance[np.ix_(used, used)], crossed) * crossed).sum(0)
        shares = [
            own.sum() / (usual @ (1 - usual) + 1e-9) if isinstance(part, Classes) else own[0]
            for part, own, usual in split(self.target, removed, self.usual)
        ]
        return float(np.mean(shares))

    def given(self, known: Mask) -> "LinearModel":
        """For `explained` to say what other inputs add to these, without solving for them again."""
        slopes = np.linalg.solve(self.covariance[np.ix_(known, known)], self.covariance[known]).T
        covariance, crossed = (a - slopes @ a[known] for a in (self.covariance, self.crossed))
        return msgspec.structs.replace(self, covariance=covariance, crossed=crossed)

    def outputs(self, encoded: EncodedRows, asked: Mask) -> Floats:
        answered, owner = asked & ~encoded.gaps, encoded.owner[self.inputs]
        groups: dict[bytes, list[int]] = {}
        for row, key in enumerate(np.packbits(answered, axis=1)):
            groups.setdefault(key.tobytes(), []).append(row)
        outputs = np.empty((len(asked), len(self.usual)), encoded.features.dtype)
        for rows in groups.values():
            used = answered[rows[0], owner]
            covariance = self.covariance[np.ix_(used, used)]
            features = encoded.features[np.ix_(rows, self.inputs[used])] - self.centres[used]
            outputs[rows] = np.hstack(
                [
                    (_logits if isinstance(part, Classes) else _number)(features, covariance, *own)
                    for part, *own in split(self.target, self.crossed[used], self.usual)
                ]
            )
        return outputs


def _number(features: Floats, covariance: Floats, crossed: Floats, usual: Floats) -> Floats:
    """The mean, and the log of its error's deviation."""
    weights = np.linalg.solve(covariance, crossed[:, 0])
    variance = max(usual[1] - usual[0] ** 2 - weights @ crossed[:, 0], 1e-4)
    mean = usual[0] + features @ weights
    return np.column_stack([mean, np.full(len(mean), np.log(variance) / 2)])


def _logits(features: Floats, covariance: Floats, crossed: Floats, usual: Floats) -> Floats:
    means = crossed / (usual + 1e-9)
    weights = np.linalg.solve(covariance - means @ crossed.T, means)
    return np.asarray(features @ weights - (means * weights).sum(axis=0) / 2 + np.log(usual + 1e-6))
