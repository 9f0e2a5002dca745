"""What a questionnaire's file asks for, which retraining applies."""

from dataclasses import dataclass

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.several import Several
from askfew.policies.questionnaire.model.storage import Signs
from askfew.policies.questionnaire.model.targets import Labels, Target


@dataclass(frozen=True)
class Edits:
    """The model's columns, options and labels come first, in their order, and then any new ones."""

    design: Design
    labels: Labels
    signs: Signs

    @classmethod
    def none(cls, live: Policy) -> "Edits":
        return cls(live.design, labels_of(live.model.target), live.model.signs)


def labels_of(target: Target) -> Labels:
    if isinstance(target, Several):
        return {name: part.labels for name, part in target.by_name.items()}
    return target.labels
