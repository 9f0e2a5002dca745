"""The kinds of thing that can be predicted. A new kind is a class like these, listed here.

A target encodes true outcomes as `truth`, reads a strategy's `outputs`, and scores one against the
other. How a kind is worded for people is in `askfew.surveys.outcome_kinds`.
"""

from collections.abc import Mapping
from typing import TypeAlias

from askfew.policies.questionnaire.design import Task
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.quantity import Quantity

Target: TypeAlias = Classes | Quantity
TARGETS: Mapping[Task, type[Target]] = {"classes": Classes, "number": Quantity}
