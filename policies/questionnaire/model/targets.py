"""The kinds of thing that can be predicted. A new kind is a class like these, listed here.

A target encodes true outcomes as `truth`, reads a strategy's `outputs`, and scores one against the
other. Both have the same width, and a mean of rows of truth describes a group of people. How a kind
is worded for people is in `askfew.surveys.outcome_kinds`.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from askfew.policies.questionnaire.design import Design, Task
from askfew.policies.questionnaire.model.arrays import Floats
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.quantity import Quantity
from askfew.policies.questionnaire.model.several import Several, SingleTarget

Target: TypeAlias = Classes | Quantity | Several
TARGETS: Mapping[Task, type[SingleTarget]] = {"classes": Classes, "number": Quantity}

Labels: TypeAlias = Sequence[str] | Mapping[str, Sequence[str]]
"""An outcome's classes or, for several outcomes, each one's by its name."""


def untrained_target(design: Design, labels: Labels) -> Target:
    if isinstance(design.task, str):
        return TARGETS[design.task].untrained(tuple(labels))
    parts = (TARGETS[task].untrained(labels_for(n, labels)) for n, task in design.task.items())
    return Several(tuple(design.task), tuple(parts))


def labels_for(name: str, labels: Labels) -> Sequence[str]:
    return labels.get(name, ()) if isinstance(labels, Mapping) else ()


def split(target: Target, *arrays: Any) -> Iterator[tuple[Any, ...]]:
    """Each outcome's target, followed by its share of the last axis of each array."""
    return target.split(*arrays) if isinstance(target, Several) else iter([(target, *arrays)])


def with_parts(target: Target, parts: Sequence[SingleTarget]) -> Target:
    """The reverse of `split`: a target like this one, made of these."""
    return Several(target.names, tuple(parts)) if isinstance(target, Several) else parts[0]


def means_of(target: Target, truth: Floats) -> Floats:
    """The truth without the squares of numbers, for telling how alike two outcomes are."""
    parts = split(target, truth)
    return np.hstack([own[:, :1] if isinstance(part, Quantity) else own for part, own in parts])
