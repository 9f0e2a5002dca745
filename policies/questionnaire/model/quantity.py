"""The target that is a number."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec
import numpy as np

from askfew.policies.questionnaire.design import ColumnValues, Design, Task
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.codebook import read_numbers
from askfew.policies.questionnaire.model.metrics import (
    CalibrationPoint,
    Metric,
    Score,
    halves,
    rmse,
)
from askfew.policies.questionnaire.model.predictions import Outcome, Replay

COVERAGE = 0.9
"""The share of true values that an interval is meant to hold."""

NOMINAL_LEVELS = (0.5, 0.8, 0.9, 0.95)
SURE_NARROWING = 0.85
NORMAL_REACH = 1.645
BOUNDING_ROWS = 200


class Quantity(msgspec.Struct, frozen=True, tag="number"):
    """Outputs are the mean and the log of its error's deviation, in units of `scale`.

    low, high: the range seen in training, which no prediction leaves.
    reach: an interval's half-width, in deviations.
    bounded: whether so many rows lay within the range that an interval need not leave it either.
    """

    task: ClassVar[Task] = "number"
    error_name: ClassVar[str] = "RMSE"
    labels: ClassVar[tuple[str, ...]] = ()

    centre: float = 0.0
    scale: float = 1.0
    low: float = 0.0
    high: float = 0.0
    reach: float = NORMAL_REACH
    bounded: bool = False

    @classmethod
    def untrained(cls, labels: Sequence[str]) -> "Quantity":
        return cls()

    @staticmethod
    def present(cells: ColumnValues) -> Mask:
        return np.isfinite(read_numbers("The target", cells))

    @classmethod
    def fitted(cls, cells: ColumnValues, labels: Sequence[str], design: Design) -> "Quantity":
        seen = read_numbers("The target", cells)
        low, high = float(seen.min()), float(seen.max())
        return cls(
            float(seen.mean()),
            float(seen.std()) or 1.0,
            low,
            high,
            bounded=len(seen) >= BOUNDING_ROWS,
        )

    def truth(self, cells: ColumnValues) -> Floats:
        """Z-scores and their squares [rows, 2]."""
        numbers = (read_numbers("The target", cells) - self.centre) / self.scale
        numbers[~np.isfinite(numbers)] = np.nan
        return np.stack([numbers, numbers**2], axis=1).astype(np.float32)

    def expecting(self, truth: Floats) -> Floats:
        """The outputs that stand for a mean of rows of `truth`."""
        variance = np.maximum(truth[..., 1] - truth[..., 0] ** 2, 1e-6)
        return np.stack([truth[..., 0], np.log(variance) / 2], axis=-1)

    def expected(self, outputs: Floats) -> Floats:
        """The reverse of `expecting`."""
        mean = outputs[..., 0]
        return np.asarray(np.stack([mean, mean**2 + _deviation(outputs) ** 2], -1), mean.dtype)

    @property
    def outputs(self) -> int:
        return 2

    def value(self, outputs: Floats) -> Floats:
        value = self.centre + self.scale * outputs[..., 0].astype(float)
        return np.asarray(np.clip(value, self.low, self.high))

    def margin(self, outputs: Floats) -> Floats:
        return self.reach * self.scale * _deviation(outputs)

    def interval(self, outputs: Floats) -> Floats:
        """[..., 2]. An amount that was never negative in training does not become so here."""
        value, margin = self.value(outputs), self.margin(outputs)
        ends = (self.low, self.high) if self.bounded else (0 if self.low >= 0 else -np.inf, np.inf)
        return np.asarray(np.stack([value - margin, value + margin], axis=-1).clip(*ends))

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        """Without a `stop`, sure means clearly narrower than the interval with no answers."""
        return self.margin(outputs) <= (stop or SURE_NARROWING * NORMAL_REACH * self.scale)

    def outcome(self, outputs: Floats) -> Outcome:
        low, high = self.interval(outputs).tolist()
        return Outcome(float(self.value(outputs)), interval=(low, high))

    def replay(self, outputs: Floats, asked: list[tuple[str, ...]]) -> Replay:
        return Replay(self.value(outputs), None, self.interval(outputs), asked)

    def influence(self, outputs: Floats, before: Floats, after: Floats) -> Floats:
        """An answer is a reason whichever way it moved the number."""
        return np.asarray(np.abs((after - before)[..., 0].sum(axis=0)))

    def calibrated(self, outputs: Floats, truth: Floats, coverage: float = COVERAGE) -> "Quantity":
        """With the split-conformal reach for held-out rows."""
        if not len(truth):
            return self
        errors = np.abs(truth[:, 0] - outputs[:, 0]) / _deviation(outputs)
        rank = int(np.ceil((len(errors) + 1) * coverage))
        # Too few rows cannot vouch for any quantile, so the reach is then a wide one.
        reach = np.sort(errors)[rank - 1] if rank <= len(errors) else errors.max(initial=2.5)
        return msgspec.structs.replace(self, reach=float(reach))

    def rescaled(self, outputs: Floats) -> Floats:
        """The outputs that mean the same to this target without its calibration."""
        return outputs + np.array([0, np.log(self.reach / NORMAL_REACH + 1e-9)], np.float32)

    def calibration(self, outputs: Floats, truth: Floats) -> tuple[CalibrationPoint, ...]:
        return tuple(
            CalibrationPoint(level, self._coverage(outputs, truth, level), len(truth))
            for level in NOMINAL_LEVELS
        )

    def metric(self, truth: Floats) -> Metric:
        return "RMSE"

    def score(self, outputs: Floats, truth: Floats) -> Score:
        return rmse((outputs - truth)[:, 0].astype(float) * self.scale)

    def losses(self, outputs: Floats, truth: Floats) -> Floats:
        """Squared errors, as shares of the one with no answers."""
        return np.asarray((outputs[..., 0] - truth[..., 0]) ** 2)

    def planning_losses(self, outputs: Floats, truth: Floats) -> Floats:
        return self.losses(outputs, truth)

    def judged_losses(self, outputs: Floats, truth: Floats) -> Floats:
        return self.losses(outputs, truth)

    def error(self, mean_loss: float) -> float:
        return float(self.scale * mean_loss**0.5)

    def _coverage(self, outputs: Floats, truth: Floats, level: float) -> float:
        errors, covered = np.abs(truth[:, 0] - outputs[:, 0]) * self.scale, 0
        for half in halves(len(truth)):
            fitted = self.calibrated(outputs[~half], truth[~half], level)
            covered += int((errors[half] <= fitted.margin(outputs[half])).sum())
        return covered / len(truth)


def _deviation(outputs: Floats) -> Floats:
    return np.asarray(np.exp(np.clip(outputs[..., 1].astype(float), -5, 2)))
