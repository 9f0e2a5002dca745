"""What the candidates that fit a network to runs have in common."""

from collections.abc import Sequence

import torch
from msgspec import structs
from torch import Tensor

from askfew.policies.questionnaire.model.encoding import Encoding
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.training.fitting import prediction_loss
from askfew.policies.questionnaire.training.training_set import fit_encoding

SEGMENT_WEIGHT = 0.3
STEPS: Sequence[int] = (40, 80, 160, 320, 640, 640)
"""A network trains in these stretches, for as long as runs that are set aside gain from it."""


def encoding_for(runs: Runs) -> Encoding:
    """With no teacher to smooth the labels, the fine detail of numbers is turned down.

    Every column has gaps where it was not asked, but only real skips teach what one means.
    """
    encoding = fit_encoding(runs.design, runs.codes)
    skipped = (runs.asked & encoding.encode(runs.codes.copy()).gaps).sum(axis=0)
    read = {feature.column for feature in encoding.features if feature.kind != "gap"}
    idle = {name for name in read if not skipped[encoding.bank.position[name]]}
    kept = [f for f in encoding.features if f.kind != "gap" or f.column not in idle]
    quiet = [
        structs.replace(f, scale=f.scale / SEGMENT_WEIGHT) if f.is_segment else f for f in kept
    ]
    return Encoding(runs.design, quiet)


def known_loss(outputs: Tensor, truth: Tensor, target: Target) -> Tensor:
    """The prediction loss over the outcomes that are known, since a run may lack some."""
    losses = [
        prediction_loss(own[known], true[known], part)
        for part, own, true in split(target, outputs, truth)
        if (known := ~true[:, 0].isnan()).any()
    ]
    return torch.stack(losses).mean()
