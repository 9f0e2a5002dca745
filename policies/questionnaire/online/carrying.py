"""The live model under the rules, questions and classes that its file has now."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from msgspec import structs

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.quantity import NORMAL_REACH, Quantity
from askfew.policies.questionnaire.model.several import Several, SingleTarget
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.strategies import VALUED_BY_LOSS, Carried, Strategy
from askfew.policies.questionnaire.model.targets import Labels, Target, labels_for
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.online.runs import bare_encoding, outcomes_of

RATE_RUNS = 50
"""The runs that a model's own base rates are worth."""


def goal_for(
    model: QuestionnaireModel, design: Design, labels: Labels, records: Sequence[LabelledRun] = ()
) -> Target:
    """The model's target without its calibration, with any new classes, and as the runs show it."""
    same_rules = replace(model.design, columns=design.columns) == design

    def grown(part: SingleTarget, name: str, own: Sequence[str]) -> SingleTarget:
        seen = [cell for cell in outcomes_of(records, name) if cell is not None]
        if isinstance(part, Classes):
            # A threshold holds only for the questions that were asked when it was set.
            part = part if same_rules else structs.replace(part, threshold=None)
            return _classes(part, design, own, Counter(map(str, seen)))
        if not seen:
            return structs.replace(part, reach=NORMAL_REACH)
        now = Quantity.fitted(seen, (), design)
        low, high = min(part.low, now.low), max(part.high, now.high)
        wider = structs.replace(part, low=low, high=high, reach=NORMAL_REACH)
        return wider if model.trained else now

    if isinstance(target := model.target, Several):
        parts = (grown(part, n, labels_for(n, labels)) for n, part in target.by_name.items())
        return Several(target.names, tuple(parts))
    return grown(target, "", tuple(labels))


def _classes(old: Classes, design: Design, labels: Sequence[str], seen: Counter[str]) -> Classes:
    every, rates = tuple(dict.fromkeys([*old.labels, *labels])), old.base_rates
    if seen or (rates and every != old.labels):
        before = dict(zip(old.labels, rates, strict=False))
        counts = np.array([seen[n] + (RATE_RUNS * before.get(n, 0) or 0.5) for n in every])
        rates = tuple((counts / counts.sum()).tolist())
    if design.positive not in every:
        return Classes(every, 1.0, rates)
    return Classes(every, 1.0, rates, design.positive, design.sensitivity, old.threshold)


def carried(model: QuestionnaireModel, design: Design, goal: Target) -> QuestionnaireModel:
    """The same questions as far as `design` allows, and the same predictions."""
    features = bare_encoding(design).features
    strategy = carried_strategy(model, design, goal)
    return QuestionnaireModel(design, features, goal, strategy, signs=model.signs, text=model.text)


def carried_strategy(model: QuestionnaireModel, design: Design, goal: Target) -> Carried:
    strategy: Strategy = model.strategy
    target = model.target
    if design.costs != model.design.costs and strategy.kind not in VALUED_BY_LOSS:
        if model.base is None:
            raise UserError(
                "The model is, or includes, a fixed form or a tree, which cannot weigh a "
                "changed cost. "
                "Undo the change, or run `askfew train`."
            )
        strategy, target = model.base, model.base.target
    if isinstance(strategy, Carried):
        return structs.replace(strategy, design=design, target=goal)
    return Carried(design, goal, model.design, model.features, target, strategy)
