"""The target that is several outcomes at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, ClassVar, TypeAlias

import msgspec
import numpy as np

from askfew.policies.questionnaire.design import Table
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.metrics import Metric, Score, error_removed
from askfew.policies.questionnaire.model.predictions import Outcome, Replay
from askfew.policies.questionnaire.model.quantity import Quantity

SingleTarget: TypeAlias = Classes | Quantity


class Several(msgspec.Struct, frozen=True, tag="several"):
    """The outputs of its parts, side by side. Each part counts equally in a loss.

    A row may lack some of its outcomes, whose truth is then NaN.
    """

    error_name: ClassVar[str] = "share of the error left"
    labels: ClassVar[tuple[str, ...]] = ()

    names: tuple[str, ...]
    parts: tuple[SingleTarget, ...]

    @property
    def by_name(self) -> Mapping[str, SingleTarget]:
        return dict(zip(self.names, self.parts, strict=True))

    @property
    def outputs(self) -> int:
        return sum(part.outputs for part in self.parts)

    def split(self, *arrays: Any) -> Iterator[tuple[Any, ...]]:
        """Each part, followed by its share of the last axis of each array."""
        ends = accumulate(part.outputs for part in self.parts)
        for part, end in zip(self.parts, ends, strict=True):
            yield part, *(array[..., end - part.outputs : end] for array in arrays)

    def truth(self, cells: Table) -> Floats:
        return np.hstack([part.truth(cells[name]) for name, part in self.by_name.items()])

    def expecting(self, truth: Floats) -> Floats:
        return np.concatenate([part.expecting(own) for part, own in self.split(truth)], axis=-1)

    def expected(self, outputs: Floats) -> Floats:
        return np.concatenate([part.expected(own) for part, own in self.split(outputs)], axis=-1)

    def rescaled(self, outputs: Floats) -> Floats:
        return np.concatenate([part.rescaled(own) for part, own in self.split(outputs)], axis=-1)

    def sure(self, outputs: Floats, stop: float | None) -> Mask:
        return np.asarray(np.all([part.sure(own, stop) for part, own in self.split(outputs)], 0))

    def joined(self, outcomes: Sequence[Outcome]) -> Outcome:
        """One person's outcome, from those of the parts."""
        parts = dict(zip(self.names, outcomes, strict=True))
        return Outcome(None, sure=all(outcome.sure for outcome in outcomes), parts=parts)

    def replay(self, outputs: Floats, asked: list[tuple[str, ...]]) -> Replay:
        replays = [part.replay(own, asked) for part, own in self.split(outputs)]
        predictions = np.column_stack([replay.predictions for replay in replays])
        return Replay(predictions, None, None, asked, dict(zip(self.names, replays, strict=True)))

    def calibrated(self, outputs: Floats, truth: Floats) -> "Several":
        parts = (
            part.calibrated(own[known(true)], true[known(true)])
            for part, own, true in self.split(outputs, truth)
        )
        return Several(self.names, tuple(parts))

    def metric(self, truth: Floats) -> Metric:
        return "error removed"

    def score(self, outputs: Floats, truth: Floats) -> Score:
        return error_removed(self.losses(outputs, truth))

    def losses(self, outputs: Floats, truth: Floats) -> Floats:
        return _mean([part.losses(*own) for part, *own in self.split(outputs, truth)])

    def planning_losses(self, outputs: Floats, truth: Floats) -> Floats:
        losses = [part.planning_losses(*own) for part, *own in self.split(outputs, truth)]
        return np.asarray(np.mean(losses, axis=0))

    def judged_losses(self, outputs: Floats, truth: Floats) -> Floats:
        return _mean([part.judged_losses(*own) for part, *own in self.split(outputs, truth)])

    def error(self, mean_loss: float) -> float:
        return mean_loss


def known(truth: Floats) -> Mask:
    """The rows of one outcome's truth that are not gaps."""
    return ~np.isnan(truth[..., 0])


def _mean(losses: Sequence[Floats]) -> Floats:
    """Each row's, such that an outcome that few rows have counts as much in their mean."""
    stacked = np.stack(losses, axis=-1)
    shares = (~np.isnan(stacked)).sum(axis=0) / max(len(stacked), 1)
    return np.asarray(np.nansum(stacked / shares.clip(1e-9), axis=-1) / (shares > 0).sum().clip(1))
