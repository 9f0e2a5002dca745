"""The keys of questionnaire.yml that have no effect on the model beside it."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum
from itertools import pairwise
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import Section, line_of
from askfew.policies.questionnaire.design import Column, Design, Task
from askfew.surveys.model_file import ModelFile
from askfew.surveys.outcome_kinds import OutcomeKind, kinds_of, parts_of
from askfew.surveys.red_flags import flagged_questions
from askfew.surveys.signs import changed_signs
from askfew.surveys.spelling import fold, quoted
from askfew.surveys.wording import (
    SOLE,
    OutcomeWording,
    QuestionWording,
    Wording,
    kind_of,
    outcome_keys,
)

Keys = tuple[str, ...]
"""The way to a value in the file, such as ("questions", "age", "cost")."""


class IdleReason(Enum):
    RULE = (
        "is not as the model was trained. Undo the change, or run `{train}` "
        "(or, with no table, `askfew retrain`)."
    )
    SHAPE = "is not as the model was trained. Undo the change, or run `{train}`."
    UNKNOWN = (
        "is unknown to the model. Delete it, or run `{train}` "
        "(or, with no table, `askfew retrain`)."
    )
    UNFIT = "has no effect on a question or outcome of this kind. Delete it."
    UNREACHED = "has a band that no number reaches. Let `below` rise, and leave it out only last."


class IdleKey(UserError):
    """The file asks for something that its model does not do."""


def refuse_idle_keys(path: Path, wording: Wording, model: ModelFile) -> None:
    """Refuse a key without effect, unless it already was so when the model was made."""
    for keys, reason in idle_keys(wording, model).items():
        # A model with no record of those was still trained by the rules of its file.
        if (
            reason in (IdleReason.RULE, IdleReason.SHAPE)
            if model.idle is None
            else keys not in model.idle
        ):
            entries = wording.by_outcome.items()
            targets = [entry.column or name or entry.name or "COL" for name, entry in entries]
            budget = wording.budget or model.policy.design.budget
            flags = [part for target in targets for part in ("--target", target)]
            flags += ["--budget", str(budget), "--out", str(path.parent)]
            problem = reason.value.format(train=f"askfew train TABLE {shlex.join(flags)}")
            raise IdleKey(f"{path}, line {line_of(path, keys)}: {named(keys)} {problem}")


def with_idle_keys(model: ModelFile, wording: Wording) -> ModelFile:
    """A new model, with the record of the keys that it has no use for."""
    return replace(model, idle=tuple(idle_keys(wording, replace(model, idle=()))))


def named(keys: Keys) -> str:
    return quoted(".".join(keys), 200)


def idle_keys(wording: Wording, model: ModelFile) -> dict[Keys, IdleReason]:
    design = model.policy.model.design
    found = dict(_of_rules(wording, design)) | dict(_of_outcomes(wording, model))
    if wording.settles("text") and not _reads_as_written(wording, model):
        found["text",] = IdleReason.SHAPE
    found |= dict.fromkeys(
        changed_signs(wording, design, model.policy.model.signs), IdleReason.RULE
    )
    for name, entry in wording.questions.items():
        if name in design.by_name:
            for keys, reason in _of_question(wording, entry, design.by_name[name], design):
                found["questions", name, *keys] = reason
        elif name not in wording.ignore and name not in flagged_questions(wording):
            found["questions", name] = IdleReason.UNKNOWN
    drafted = design.by_name if model.idle is not None else model.wording.questions
    for name in design.by_name if wording.budget else ():
        if name in drafted and name not in wording.questions:
            found["questions", name] = IdleReason.SHAPE
    return found


def _reads_as_written(wording: Wording, model: ModelFile) -> bool:
    if model.policy.model.text is None:
        return wording.text is None
    return wording.text is not None and model.wording.text in (None, wording.text)


def _of_rules(wording: Wording, design: Design) -> Iterator[tuple[Keys, IdleReason]]:
    budget, screens = wording.budget or design.budget, design.sensitivity is not None
    differs = {
        "budget": budget > design.budget or (screens and budget < design.budget),
        "stop": screens and wording.stop != design.stop,
        "positive": wording.positive_class != design.positive,
        "sensitivity": wording.sensitivity != design.sensitivity,
        "known": set(wording.known) != set(design.known),
        "always": set(wording.always) != set(design.always),
        "groups": set(map(frozenset, wording.groups)) != set(map(frozenset, design.groups)),
    }
    for key in differs:
        if differs[key] and wording.settles(key):
            yield (key,), IdleReason.RULE
    if set(map(fold, wording.ignore)) & set(map(fold, design.by_name)):
        yield ("ignore",), IdleReason.SHAPE


def _of_question(
    wording: Wording, entry: QuestionWording, column: Column, design: Design
) -> Iterator[tuple[Keys, IdleReason]]:
    kind = kind_of(column)
    if entry.kind not in (None, kind, column.kind):
        yield ("kind",), IdleReason.SHAPE
    rule = entry.ask_if and entry.ask_if.rule(design.by_name.get(entry.ask_if.question))
    for key, differs, reason in [
        ("cost", entry.cost != design.costs.get(column.name, 0), IdleReason.RULE),
        ("ask_if", rule != design.ask_if.get(column.name), IdleReason.RULE),
        ("ordered", kind == "choice" and entry.ordered != column.ordered, IdleReason.SHAPE),
    ]:
        if differs and wording.settles(key, entry):
            yield (key,), reason
    for option in entry.options:
        if option not in column.options and kind != "number":
            yield ("options", option), IdleReason.UNFIT if kind == "yesno" else IdleReason.RULE
    unfit = ["options"] if kind == "number" else ["unit", "low", "high", "whole"]
    yield from _given(
        entry, unfit + ["ordered"] * (kind != "choice") + ["blank"] * (kind != "yesno")
    )


def _of_outcomes(wording: Wording, model: ModelFile) -> Iterator[tuple[Keys, IdleReason]]:
    parts = parts_of(model.policy.model.target)
    kinds = kinds_of(wording, model.policy.model.target)
    for name, outcome in wording.by_outcome.items():
        if name in parts:
            trained_on = model.wording.by_outcome.get(name, OutcomeWording()).column
            for keys, reason in _of_outcome(outcome, kinds[name], parts[name].task, trained_on):
                yield (*outcome_keys(name), *keys), reason
        elif name != SOLE or outcome != OutcomeWording():
            yield outcome_keys(name), IdleReason.UNKNOWN
    for name in parts.keys() - {SOLE, *wording.outcomes} if wording.budget else ():
        yield outcome_keys(name), IdleReason.SHAPE


def _of_outcome(
    outcome: OutcomeWording, kind: OutcomeKind, task: Task, trained_on: str | None
) -> Iterator[tuple[Keys, IdleReason]]:
    if trained_on and outcome.column not in (None, trained_on):
        yield ("column",), IdleReason.SHAPE
    if outcome.kind not in (None, task):
        yield ("kind",), IdleReason.SHAPE
    for value in kind.unknown_classes():
        yield ("classes", value), IdleReason.UNKNOWN
    yield from _given(outcome, kind.unfit_keys)
    ends = pairwise(band.below for band in outcome.bands)
    if any(first is None or (second is not None and second <= first) for first, second in ends):
        yield ("bands",), IdleReason.UNREACHED


def _given(section: Section, unfit: Iterable[str]) -> Iterator[tuple[Keys, IdleReason]]:
    given = section.model_dump(exclude_defaults=True)
    return (((key,), IdleReason.UNFIT) for key in unfit if key in given)
