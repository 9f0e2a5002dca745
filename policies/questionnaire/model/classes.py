"""The target that is one of several classes."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

import msgspec
import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import ColumnValues, Design, Task
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask, softmax, squared_distance
from askfew.policies.questionnaire.model.metrics import (
    CalibrationPoint,
    Metric,
    Score,
    auc,
    misranked,
    proportion,
)
from askfew.policies.questionnaire.model.predictions import Outcome, Replay, Risk

SURE_PROBABILITY = 0.6
MOST_CLASSES = 500
USUAL_SHARE = 0.75
"""Beside a class that this share of people have, the others are rare."""

NATS_PER_BRIER = 1.4
"""A coin's log loss over its Brier score, which puts the two on one scale."""


class Classes(msgspec.Struct, frozen=True, tag="classes"):
    """Outputs are logits, one for each label.

    base_rates: each class's share in training, if known.
    positive, sensitivity: as in the design.
    threshold: the probability from which the positive class is predicted, to meet `sensitivity`.
    """

    task: ClassVar[Task] = "classes"
    error_name: ClassVar[str] = "Brier score"

    labels: tuple[str, ...]
    temperature: float = 1.0
    base_rates: tuple[float, ...] = ()
    positive: str | None = None
    sensitivity: float | None = None
    threshold: float | None = None

    @classmethod
    def untrained(cls, labels: Sequence[str]) -> "Classes":
        return cls(tuple(labels))

    @staticmethod
    def present(cells: ColumnValues) -> Mask:
        return np.array([cell is not None and cell == cell for cell in cells], bool)

    @classmethod
    def fitted(cls, cells: ColumnValues, labels: Sequence[str], design: Design) -> "Classes":
        """The classes among these outcomes, and `labels` whether they occur or not."""
        seen = Counter(map(str, cells))
        if len(seen) < 2:
            raise UserError("The target has only one class. Give rows with at least two outcomes.")
        if len(seen) > min(MOST_CLASSES, len(cells) // 2):
            raise UserError(
                f"The target has {len(seen)} classes in {len(cells)} rows, too many to learn. "
                "Merge the rare ones, or predict a number."
            )
        every = tuple(sorted({*seen, *labels}))
        rates = tuple((seen[label] or 0.5) / len(cells) for label in every)
        if design.positive in every:
            return cls(every, 1.0, rates, design.positive, design.sensitivity)
        return cls(every, 1.0, rates)

    def truth(self, cells: ColumnValues) -> Floats:
        """One-hot [rows, labels]. An unknown class is a row of zeros."""
        places = {label: at for at, label in enumerate(self.labels)}
        found = np.array([places.get(str(cell), -1) for cell in cells], int)
        truth: Floats = (found[:, None] == np.arange(len(places))).astype(np.float32)
        truth[~self.present(cells)] = np.nan
        return truth

    def expecting(self, truth: Floats) -> Floats:
        """The outputs that stand for a mean of rows of `truth`."""
        logs: Floats = np.log(truth + 1e-6)
        return logs

    def expected(self, outputs: Floats) -> Floats:
        """The reverse of `expecting`: the probabilities [..., labels]."""
        return softmax(outputs / self.temperature)

    @property
    def outputs(self) -> int:
        return len(self.labels)

    @property
    def cases(self) -> Mask:
        """The classes that must not be missed: the positive one, or else the rare ones."""
        if self.positive is not None:
            return np.array([label == self.positive for label in self.labels])
        rates = np.array(self.base_rates or [0.0] * self.outputs)
        return np.asarray((rates < USUAL_SHARE) & (rates.max() >= USUAL_SHARE))

    def picks(self, outputs: Floats) -> Ints:
        """The position of each predicted class."""
        if self.threshold is None:
            return np.asarray(outputs.argmax(axis=-1))
        caught = self.expected(outputs) @ self.cases >= self.threshold
        others = np.where(self.cases, -np.inf, outputs).argmax(axis=-1)
        return np.where(caught, self.cases.argmax(), others)

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        """To be sure of no case, the answers alone must show it: as if cases were half of all."""
        odds, picks, cases = self.expected(outputs), self.picks(outputs), self.cases
        belief = np.take_along_axis(odds, picks[..., None], axis=-1)[..., 0]
        if cases.any() and self.base_rates:
            risk, usual = odds @ cases, float(np.array(self.base_rates) @ cases)
            balanced = (1 - risk) * usual / ((1 - risk) * usual + risk * (1 - usual))
            raised = (odds > self.base_rates) @ cases
            cleared = np.where(raised, 0, np.minimum(belief, balanced))
            belief = np.where(cases[picks], belief, cleared)
        return np.asarray(belief >= (stop or SURE_PROBABILITY))

    def outcome(self, outputs: Floats) -> Outcome:
        outputs = outputs.astype(float)
        odds = dict(zip(self.labels, self.expected(outputs).tolist(), strict=True))
        risks = [
            Risk(label, odds[label], usual)
            for label, usual, case in zip(self.labels, self.base_rates, self.cases, strict=False)
            if case
        ]
        risk = max(risks, key=lambda risk: risk.probability - risk.usual, default=None)
        best = self.labels[self.picks(outputs)]
        return Outcome(best, odds[best], odds, risk=risk)

    def replay(self, outputs: Floats, asked: list[tuple[str, ...]]) -> Replay:
        labels = np.array(self.labels, object)[self.picks(outputs)]
        return Replay(labels, self.expected(outputs), None, asked)

    def influence(self, outputs: Floats, before: Floats, after: Floats) -> Floats:
        """An answer is a reason only if it favoured the prediction, or a risk that is raised."""
        outcome = self.outcome(outputs)
        label = outcome.risk.label if outcome.risk and outcome.risk.raised else outcome.value
        shifts = self.expected(after) - self.expected(before)
        return np.asarray(shifts[..., self.labels.index(str(label))].sum(axis=0))

    def calibrated(self, outputs: Floats, truth: Floats) -> "Classes":
        """With the temperature that fits held-out rows best, held near 1 when they are few."""
        if not len(truth):
            return self
        low, high = -1.0, 1.5
        for _ in range(8):
            log = (low + high) / 2
            logits = outputs / np.float32(np.exp(log))
            odds = softmax(logits)
            right = (odds * truth).sum(axis=1)
            # The slope of the log loss, with a floor so that no one row can decide.
            slope = ((truth - odds) * logits).sum(axis=1) @ (right / (right + 1e-4))
            low, high = (low, log) if slope + log / 0.25**2 > 0 else (log, high)
        fitted = msgspec.structs.replace(self, temperature=float(np.exp((low + high) / 2)))
        if self.sensitivity is None:
            return fitted
        threshold = fitted.threshold_for(self.sensitivity, outputs, truth)
        return msgspec.structs.replace(fitted, threshold=threshold)

    def threshold_for(self, sensitivity: float, outputs: Floats, truth: Floats) -> float:
        """The risk from which this share of new cases is caught, going by held-out rows."""
        risks, is_case = self.expected(outputs) @ self.cases, truth @ self.cases > 0
        missed = int((is_case.sum() + 1) * (1 - sensitivity) + 1e-9)
        lowest_caught = np.sort(np.append(risks[is_case], 1))[max(missed - 1, 0)]
        # Anywhere above the next other person's risk raises no more false alarms.
        below = risks[~is_case & (risks < lowest_caught * (1 - 1e-4))].max(initial=0)
        return float(lowest_caught + below) / 2

    def rescaled(self, outputs: Floats) -> Floats:
        """The outputs that mean the same to this target without its calibration."""
        return outputs / self.temperature

    def calibration(self, outputs: Floats, truth: Floats) -> tuple[CalibrationPoint, ...]:
        """Of the risk where there are cases, and otherwise of the likeliest class."""
        odds = self.expected(outputs)
        if self.cases.any():
            stated, right = odds @ self.cases, truth @ self.cases
        else:
            stated, right = odds.max(axis=1), odds.argmax(axis=1) == truth.argmax(axis=1)
        bins = np.array_split(np.argsort(stated, kind="stable"), np.clip(len(truth) // 30, 1, 10))
        return tuple(
            CalibrationPoint(float(stated[b].mean()), float(right[b].mean()), len(b)) for b in bins
        )

    def metric(self, truth: Floats) -> Metric:
        return "AUC" if truth.shape[1] == 2 and truth.any(axis=0).all() else "accuracy"

    def score(self, outputs: Floats, truth: Floats) -> Score:
        if self.metric(truth) == "AUC":
            return auc(self.expected(outputs)[:, 1], truth[:, 1])
        right = outputs.argmax(axis=1) == truth.argmax(axis=1)
        return proportion(float(right.mean()), len(truth))

    def losses(self, outputs: Floats, truth: Floats) -> Floats:
        """Brier scores, as shares of the one with no answers. An unknown class is missed."""
        losses = squared_distance(self.expected(outputs), truth) + ~truth.any(axis=-1)
        return np.asarray(losses / self._spread)

    def planning_losses(self, outputs: Floats, truth: Floats) -> Floats:
        """Log losses, which reward an answer that narrows the field long before it decides."""
        nats = -np.einsum("...k,...k->...", truth, np.log(self.expected(outputs) + 1e-3))
        return np.asarray(nats / (self._spread * NATS_PER_BRIER))

    def judged_losses(self, outputs: Floats, truth: Floats) -> Floats:
        """What models are chosen by: half the Brier score, and half the reported metric."""
        if self.metric(truth[~np.isnan(truth[:, 0])]) == "AUC":
            missed = 2 * misranked(self.expected(outputs)[:, 1], truth[:, 1])
        else:
            missed = (outputs.argmax(axis=-1) != truth.argmax(axis=-1)) / self._spread
        return np.asarray((self.losses(outputs, truth) + missed) / 2)

    def error(self, mean_loss: float) -> float:
        return mean_loss * self._spread

    @property
    def _spread(self) -> float:
        """The Brier score with no answers."""
        return 1 - sum(rate**2 for rate in self.base_rates) if self.base_rates else 1.0
