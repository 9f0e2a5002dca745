"""The outcomes of a draft: what the table says of each, and what the folder's file already does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.surveys.folder import Folder, as_tree
from askfew.surveys.instructions import Instructions
from askfew.surveys.outcome_kinds import OUTCOME_KINDS
from askfew.surveys.questionnaire import WORDING_FILE
from askfew.surveys.spelling import by_key, match, quoted
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.tables.target import describe_target
from askfew.surveys.wording import SOLE, OutcomeWording, Wording, outcome_keys


@dataclass(frozen=True)
class FoundOutcome:
    """`chosen` says whether the user chose its kind."""

    wording: OutcomeWording
    cells: NDArray[Any]
    chosen: bool


def target_fields(sheet: Sheet, targets: Sequence[str], written: Wording) -> dict[str, SheetField]:
    """Each outcome's field by its name, which is the one in the file if it has one."""
    fields = [sheet.require_one(target) for target in targets]
    if twice := [field for field in fields if fields.count(field) > 1]:
        raise UserError(f"--target names {quoted(twice[0].name)} twice. Name each column once.")
    if len(fields) == 1:
        return {SOLE: fields[0]}
    others = {field.name for field in fields}
    return {
        name if (name := _name_of(field, written)) and name not in others else field.name: field
        for field in fields
    }


def renamed_for(fields: Mapping[str, SheetField], folder: Folder) -> Folder:
    """The folder with its outcomes under these names, so that their edits follow them."""
    if SOLE in fields and not folder.wording.outcomes:
        return folder
    drafts, kept = folder.draft.by_outcome, {_name_of(f, folder.wording) for f in fields.values()}
    for name, entry in folder.wording.by_outcome.items():
        drafted = drafts.get(name, OutcomeWording())
        if name not in kept and entry != drafted.model_copy(update={"kind": entry.kind}):
            raise UserError(
                f"{folder.path / WORDING_FILE} has your wording in `{'.'.join(outcome_keys(name))}`"
                ", which is for none of the targets and would be lost. Add its column with "
                "--target, delete it from the file, or choose another --out."
            )
    return replace(
        folder, wording=_renamed(folder.wording, fields), draft=_renamed(folder.draft, fields)
    )


def find_outcome(name: str, field: SheetField, folder: Folder, given: Instructions) -> FoundOutcome:
    """The outcome with classes spelled as in the file."""
    written, drafted = (
        each.by_outcome.get(name, OutcomeWording()) for each in (folder.wording, folder.draft)
    )
    same = written.column is None or field in field.sheet.find(written.column)
    kind = written.kind if same and written.kind != drafted.kind else None
    for column, flagged in given.kinds.items():
        if flagged and field.sheet.require(column) == [field]:
            kind = "number" if flagged == "number" else "classes"
    if same and not kind and written.classes and not drafted.column:
        kind = "classes"
    outcome = describe_target(field, kind)
    if same and outcome.classes:
        labels = {value: entry.label for value, entry in written.classes.items()}
        outcome = outcome.model_copy(update={"classes": respelled(outcome.classes, labels)})
    reader = OUTCOME_KINDS[outcome.kind or "classes"](outcome, tuple(outcome.classes))
    return FoundOutcome(outcome, reader.read_column(field), kind is not None)


def respelled(found: Mapping[str, Any], labels: Mapping[str, str | None]) -> dict[str, Any]:
    """With each key as `labels` spells it, unless that would make two of them one."""
    options = by_key(labels)
    spelled = {match(value, options) or value: entry for value, entry in found.items()}
    return spelled if len(spelled) == len(found) else dict(found)


def _name_of(field: SheetField, wording: Wording) -> str | None:
    for name, entry in wording.by_outcome.items():
        if field in field.sheet.find(entry.column or name or entry.name or ""):
            return name
    return None


def _renamed(wording: Wording, fields: Mapping[str, SheetField]) -> Wording:
    names = {name: _name_of(field, wording) for name, field in fields.items()}
    entries = {new: wording.by_outcome[old] for new, old in names.items() if old is not None}
    rest = {key: value for key, value in as_tree(wording).items() if not key.startswith("outcome")}
    return Wording.model_validate(rest).with_outcomes(entries)
