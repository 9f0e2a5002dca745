"""The model file: safetensors, with one more tensor that holds the rest as JSON."""

from collections.abc import Mapping
from typing import TypeAlias

import msgspec
import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Design, Rule
from askfew.policies.questionnaire.model.encoding import Feature
from askfew.policies.questionnaire.model.explorers import VisitCounts
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.strategies import Strategy
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.model.texts import TextSpace

VERSION = 2
"""Version 1 had no latent classes, several outcomes, risks or text. It decodes as it stands."""

Signs: TypeAlias = Mapping[str, tuple[Rule, ...]]
"""For each class, the answers that an expert expects of it."""


class RunsLearned(msgspec.Struct, frozen=True):
    """keys: a checksum of each run that a model has learned from, which cannot judge it again.

    since: when outcomes were last seen to change. Earlier runs teach nothing any more.
    untried: the questions that were added later, and have been answered too seldom to judge.
    on_signs: whether the model is still naive Bayes from the signs, be it with a correction.
    regret: for a model that began with neither a table nor signs, what exploring may cost.
    """

    keys: np.ndarray
    since: float = 0.0
    untried: tuple[str, ...] = ()
    on_signs: bool = False
    regret: float = 0.0


NOTHING_LEARNED = RunsLearned(np.empty(0, np.uint32))


class QuestionnaireModel(msgspec.Struct, frozen=True):
    """All that a policy is made of.

    base: the model of the answers that planning began from, whichever strategy is served.
    signs: those that the model started from, or was last retrained with.
    text: where the texts of training lay, for a model that reads one.
    """

    design: Design
    features: tuple[Feature, ...]
    target: Target
    strategy: Strategy
    experience: VisitCounts | None = None
    trained: bool = True
    base: LatentClasses | None = None
    signs: Signs = {}
    learned: RunsLearned | None = None
    text: TextSpace | None = None


def dump(model: QuestionnaireModel) -> bytes:
    tensors: dict[str, np.ndarray] = {"version": np.array([VERSION], np.int64)}

    def set_aside(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        name = f"array{len(tensors)}"
        # safetensors writes a transposed array's memory as it lies, which scrambles it.
        tensors[name] = np.ascontiguousarray(value)
        return name

    described = msgspec.json.encode(model, enc_hook=set_aside, order="deterministic")
    return safetensors.numpy.save({**tensors, "model": np.frombuffer(described, np.uint8)})


def load(blob: bytes) -> QuestionnaireModel:
    try:
        tensors = safetensors.numpy.load(blob)
        if tensors["version"][0] <= VERSION:
            return msgspec.json.decode(
                tensors["model"].tobytes(),
                type=QuestionnaireModel,
                dec_hook=lambda _, name: tensors[name],
            )
    except (SafetensorError, msgspec.MsgspecError, LookupError):
        raise UserError("The model file is damaged, or not askfew's. Train it again.") from None
    raise UserError("The model file comes from a newer askfew. Upgrade askfew, or train it again.")
