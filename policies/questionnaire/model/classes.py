"""The target that is one of several classes."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec
import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Task
from askfew.policies.questionnaire.model.arrays import Floats, Mask, softmax, squared_distance
from askfew.policies.questionnaire.model.metrics import (
    CalibrationPoint,
    Metric,
    Score,
    auc,
    halves,
    proportion,
)
from askfew.policies.questionnaire.model.predictions import Outcome, Replay

SURE_PROBABILITY = 0.6
MOST_CLASSES = 500


class Classes(msgspec.Struct, frozen=True, tag="classes"):
    """Outputs are logits, one for each label."""

    task: ClassVar[Task] = "classes"
    error_name: ClassVar[str] = "Brier score"

    labels: tuple[str, ...]
    temperature: float = 1.0

    @classmethod
    def untrained(cls, labels: Sequence[str]) -> "Classes":
        return cls(tuple(labels))

    @staticmethod
    def present(cells: ColumnValues) -> Mask:
        return np.array([cell is not None and cell == cell for cell in cells], bool)

    @classmethod
    def fitted(cls, cells: ColumnValues, labels: Sequence[str]) -> "Classes":
        """The classes among these outcomes, and `labels` whether they occur or not."""
        seen = set(map(str, cells))
        if len(seen) < 2:
            raise UserError("The target has only one class. Give rows with at least two outcomes.")
        if len(seen) > min(MOST_CLASSES, len(cells) // 2):
            raise UserError(
                f"The target has {len(seen)} classes in {len(cells)} rows, too many to learn. "
                "Merge the rare ones, or predict a number."
            )
        return cls(tuple(sorted({*seen, *labels})))

    def truth(self, cells: ColumnValues) -> Floats:
        """One-hot [rows, labels]. An unknown class is a row of zeros."""
        matches = np.equal.outer(np.array(list(map(str, cells)), str), np.array(self.labels, str))
        return np.asarray(matches, np.float32)

    @property
    def outputs(self) -> int:
        return len(self.labels)

    def point(self, outputs: Floats) -> Floats:
        """The probabilities [..., labels]."""
        return softmax(outputs / self.temperature)

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        return np.asarray(self.point(outputs).max(axis=-1) >= (stop or SURE_PROBABILITY))

    def outcome(self, outputs: Floats) -> Outcome:
        odds = dict(zip(self.labels, self.point(outputs.astype(float)).tolist(), strict=True))
        best = max(odds, key=odds.__getitem__)
        return Outcome(best, odds[best], odds)

    def replay(self, outputs: Floats, asked: list[tuple[str, ...]]) -> Replay:
        labels = np.array(self.labels, object)[outputs.argmax(axis=1)]
        return Replay(labels, self.point(outputs), None, asked)

    def influence(self, shifts: Floats) -> Floats:
        """An answer is a reason only if it made the predicted class likelier."""
        return shifts

    def calibrated(self, outputs: Floats, truth: Floats) -> "Classes":
        """With the temperature that fits held-out rows best, held near 1 when they are few."""
        logs = np.linspace(-1, 1.5, 51)
        losses = [
            -np.log((softmax(outputs / np.exp(log)) * truth).sum(axis=1) + 1e-4).sum()
            + (log / 0.25) ** 2 / 2
            for log in logs
        ]
        return Classes(self.labels, float(np.exp(logs[np.argmin(losses)])))

    def calibration(self, outputs: Floats, truth: Floats) -> tuple[CalibrationPoint, ...]:
        points = np.empty_like(outputs)
        for half in halves(len(truth)):
            points[half] = self.calibrated(outputs[~half], truth[~half]).point(outputs[half])
        stated, right = points.max(axis=1), points.argmax(axis=1) == truth.argmax(axis=1)
        bins = np.array_split(np.argsort(stated, kind="stable"), np.clip(len(truth) // 30, 1, 10))
        return tuple(
            CalibrationPoint(float(stated[b].mean()), float(right[b].mean()), len(b)) for b in bins
        )

    def metric(self, truth: Floats) -> Metric:
        return "AUC" if truth.shape[1] == 2 and truth.any(axis=0).all() else "accuracy"

    def score(self, points: Floats, truth: Floats) -> Score:
        if self.metric(truth) == "AUC":
            return auc(points[:, 1], truth[:, 1])
        return proportion(float((points.argmax(axis=1) == truth.argmax(axis=1)).mean()), len(truth))

    def losses(self, outputs: Floats, truth: Floats) -> Floats:
        """Each row's Brier score. An unknown class is missed outright."""
        losses = squared_distance(self.point(outputs), truth).astype(float)
        return np.asarray(losses + ~truth.any(axis=1))

    def error(self, mean_loss: float) -> float:
        return mean_loss
