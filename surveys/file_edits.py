"""What questionnaire.yml asks of the next retraining, beyond what its model does."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.edits import Edits
from askfew.surveys.idle_keys import refuse_idle_keys
from askfew.surveys.model_file import ModelFile
from askfew.surveys.outcome_kinds import kinds_of
from askfew.surveys.signs import read_signs
from askfew.surveys.spelling import quoted
from askfew.surveys.untrained import check_positive, written_column
from askfew.surveys.wording import SOLE, QuestionWording, Wording, kind_of

RULES = ("budget", "stop", "known", "always", "groups", "positive", "sensitivity")


def read_edits(path: Path, wording: Wording, model: ModelFile) -> Edits:
    """Rules, signs, and added questions, options and classes. Any other change is refused."""
    own = model.policy.design
    columns = [_grown(column, wording.questions.get(column.name)) for column in own.columns]
    for name, entry in wording.questions.items():
        # An entry that was already idle in training is what is left of a column that has gone.
        meant = entry.kind or (model.idle is not None and ("questions", name) not in model.idle)
        if meant and name not in own.by_name and name not in wording.ignore:
            columns.append(written_column(name, entry, path))
    try:
        design = _design(wording, tuple(columns), own)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    labels = {
        name: (*kind.classes, *kind.unknown_classes()) if kind.classes else ()
        for name, kind in kinds_of(wording, model.policy.model.target).items()
    }
    check_positive(design.positive, [label for each in labels.values() for label in each], path)
    edits = Edits(design, labels.get(SOLE, labels), read_signs(wording, design, path))
    edited = structs.replace(as_edited(edits).model, text=model.policy.model.text)
    refuse_idle_keys(path, wording, replace(model, policy=Policy(edited)))
    return edits


def as_edited(edits: Edits) -> Policy:
    """A policy that predicts nothing, but has the questions, classes and signs of the edits."""
    return Policy.untrained(edits.design, edits.labels, edits.signs)


def described(before: Edits, after: Edits) -> list[str]:
    """Each change in a few words."""
    old, new = before.design, after.design
    changed = [key for key in RULES if getattr(old, key) != getattr(new, key)]
    changed += ["cost"] * (old.costs != new.costs) + ["ask_if"] * (old.ask_if != new.ask_if)
    changes = [f"the changed {key}" for key in changed + ["signs"] * (before.signs != after.signs)]
    for column in new.columns:
        if old.by_name.get(column.name) != column:
            what = "options of" if column.name in old.by_name else "question"
            changes.append(f"the new {what} {quoted(column.name)}")
    return changes + ["the new classes"] * (before.labels != after.labels)


def _grown(column: Column, entry: QuestionWording | None) -> Column:
    if entry is None or kind_of(column) in ("number", "yesno"):
        return column
    return replace(column, options=tuple(dict.fromkeys([*column.options, *entry.options])))


def _design(wording: Wording, columns: tuple[Column, ...], own: Design) -> Design:
    """A rule that the file does not settle stays as the model has it."""

    def unsettled(key: str, name: str) -> bool:
        return not wording.settles(key, wording.questions.get(name, QuestionWording()))

    kept = {key: getattr(own, key) for key in RULES if not wording.settles(key)}
    if own.budget == len(own.columns):
        kept.pop("budget", None)
    design = wording.model_copy(update=kept).design(columns, own.task)
    costs = {name: cost for name, cost in own.costs.items() if unsettled("cost", name)}
    rules = {name: rule for name, rule in own.ask_if.items() if unsettled("ask_if", name)}
    return replace(design, costs={**design.costs, **costs}, ask_if={**design.ask_if, **rules})
