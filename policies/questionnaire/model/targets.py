"""What is predicted: classes or a number. Each reads a strategy's outputs in its own way."""

from typing import TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax

COVERAGE = 0.9
"""The share of true values that an interval is meant to hold."""

SURE_PROBABILITY = 0.6
SURE_NARROWING = 0.85


class Classes(msgspec.Struct, frozen=True, tag="classes"):
    """Outputs are logits, one for each label."""

    labels: tuple[str, ...]
    temperature: float = 1.0

    @property
    def outputs(self) -> int:
        return len(self.labels)

    def point(self, outputs: Floats) -> Floats:
        """The probabilities [..., labels]."""
        return softmax(outputs / self.temperature)

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        return np.asarray(self.point(outputs).max(axis=-1) >= (stop or SURE_PROBABILITY))

    def calibrated(self, outputs: Floats, truth: Floats) -> "Classes":
        """With the temperature that fits held-out rows best, held near 1 when they are few."""
        logs = np.linspace(-1, 1.5, 51)
        losses = [
            -np.log((softmax(outputs / np.exp(log)) * truth).sum(axis=1) + 1e-4).sum()
            + (log / 0.25) ** 2 / 2
            for log in logs
        ]
        return Classes(self.labels, float(np.exp(logs[np.argmin(losses)])))


class Quantity(msgspec.Struct, frozen=True, tag="number"):
    """Outputs are the mean and the log of its error's deviation, in units of `scale`.

    low, high: the range seen in training, which no prediction leaves.
    reach: an interval's half-width, in deviations.
    """

    centre: float = 0.0
    scale: float = 1.0
    low: float = 0.0
    high: float = 0.0
    reach: float = 1.645

    @property
    def outputs(self) -> int:
        return 2

    def point(self, outputs: Floats) -> Floats:
        """The mean [..., 1], in units of `scale`."""
        return outputs[..., :1]

    def value(self, outputs: Floats) -> Floats:
        value = self.centre + self.scale * outputs[..., 0].astype(float)
        return np.asarray(np.clip(value, self.low, self.high))

    def margin(self, outputs: Floats) -> Floats:
        return self.reach * self.scale * _deviation(outputs)

    def interval(self, outputs: Floats) -> Floats:
        """[..., 2]. An amount that was never negative in training does not become so here."""
        value, margin = self.value(outputs), self.margin(outputs)
        floor = 0 if self.low >= 0 else -np.inf
        return np.stack([np.maximum(value - margin, floor), value + margin], axis=-1)

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        """Without a `stop`, sure means clearly narrower than the interval with no answers."""
        return self.margin(outputs) <= (stop or SURE_NARROWING * 1.645 * self.scale)

    def calibrated(self, outputs: Floats, truth: Floats, coverage: float = COVERAGE) -> "Quantity":
        """With the split-conformal reach for held-out rows."""
        errors = np.abs(truth[:, 0] - outputs[:, 0]) / _deviation(outputs)
        rank = int(np.ceil((len(errors) + 1) * coverage))
        # Too few rows cannot vouch for any quantile, so the reach is then a wide one.
        reach = np.sort(errors)[rank - 1] if rank <= len(errors) else errors.max(initial=2.5)
        return msgspec.structs.replace(self, reach=float(reach))


Target: TypeAlias = Classes | Quantity


def _deviation(outputs: Floats) -> Floats:
    return np.asarray(np.exp(np.clip(outputs[..., 1].astype(float), -5, 2)))
