"""From a table and the user's instructions to all that training needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design
from askfew.surveys.editing import YamlTree
from askfew.surveys.folder import Folder, as_tree
from askfew.surveys.instructions import Instructions
from askfew.surveys.outcome_kinds import OUTCOME_KINDS
from askfew.surveys.questionnaire import WORDING_FILE
from askfew.surveys.spelling import by_key, match, quoted
from askfew.surveys.tables.branching import with_conditions
from askfew.surveys.tables.kinds import FoundQuestion, find_questions
from askfew.surveys.tables.options import OTHER, answers_in, common, ticks_in
from askfew.surveys.tables.redcap import without_missing_data_codes
from askfew.surveys.tables.responses import real_responses
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.tables.target import describe_target, present
from askfew.surveys.tables.values import fields_of, read_values
from askfew.surveys.wording import OutcomeWording, QuestionWording, Wording


@dataclass(frozen=True)
class Draft:
    """`wording` is what the file will hold, and `guesses` is the part of it that nobody chose."""

    design: Design
    table: dict[str, NDArray[Any]]
    target: NDArray[Any]
    wording: Wording
    guesses: Wording
    left_out: dict[str, str]
    notes: list[str]
    report_by: dict[str, NDArray[Any]]


def draft(
    sheet: Sheet, targets: Sequence[str], budget: int, folder: Folder, given: Instructions
) -> Draft:
    (target,) = targets
    sheet = without_missing_data_codes(real_responses(sheet))
    given.check(sheet, sheet.require_one(target))
    notes = list(sheet.notes)
    outcome, chosen = _outcome(sheet, sheet.require_one(target), folder, given)
    task = outcome.kind or "classes"
    kind = OUTCOME_KINDS[task](outcome, tuple(outcome.classes))
    cells = kind.read_column(sheet.require_one(target))
    rows = present(cells)
    if lacking := len(sheet) - len(rows):
        first = sheet.line(int(np.setdiff1d(np.arange(len(sheet)), rows)[0]))
        notes.append(f"Skipped the rows with no target: {lacking:,}, the first on line {first}.")
    sheet = sheet.only(rows)

    kinds, ignored = given.kinds_of(sheet, folder), given.ignored(sheet, folder)
    found, left_out = _questions(sheet, sheet.require_one(target), kinds, ignored)
    found = with_conditions(_as_written(found, sheet, folder.wording))
    fresh = Wording(
        title=outcome.name, outcome=outcome, questions={one.name: one.wording for one in found}
    )
    names = {field: one.name for one in found for field in one.fields}
    rules = given.rules(sheet, names, left_out) | {"budget": budget}
    if ignored or folder.wording.ignore:
        rules["ignore"] = list(ignored)
    wording = _settled(folder.merged(fresh), fresh, rules)

    columns = tuple(_column(one, wording.questions[one.name]) for one in found)
    try:
        design = wording.design(columns, task)
    except UserError as error:
        where = f" (See the flags, and {folder.path / WORDING_FILE}.)" if folder.text else ""
        raise UserError(f"{error}{where}") from None
    table = {}
    for one, column in zip(found, columns, strict=True):
        table[one.name], note = read_values(one.fields, column, wording.questions[one.name])
        notes += [note] if note else []
    if unused := [name for name in wording.questions if name not in (*table, *ignored)]:
        notes.append(
            f"Not asked, for want of answers in the table: {', '.join(map(quoted, unused))}."
        )
    insisted = [one.name for one in found if one.fields[0] in kinds]
    guesses = _less_kinds(fresh, insisted, chosen)
    return Draft(design, table, cells[rows], wording, guesses, left_out, notes, {})


def _outcome(
    sheet: Sheet, field: SheetField, folder: Folder, given: Instructions
) -> tuple[OutcomeWording, bool]:
    """The outcome with classes spelled as in the file, and whether the user chose its kind."""
    written = folder.wording.outcome
    same = written.column is None or field in sheet.find(written.column)
    kind = written.kind if same and written.kind != folder.draft.outcome.kind else None
    for name, flagged in given.kinds.items():
        if flagged and sheet.require(name) == [field]:
            kind = "number" if flagged == "number" else "classes"
    if same and not kind and written.classes and not folder.draft.outcome.column:
        kind = "classes"
    outcome = describe_target(field, kind)
    if same and outcome.classes:
        labels = {value: entry.label for value, entry in written.classes.items()}
        outcome = outcome.model_copy(update={"classes": _respelled(outcome.classes, labels)})
    return outcome, kind is not None


def _questions(
    sheet: Sheet,
    target: SheetField,
    kinds: Mapping[SheetField, Any],
    ignored: Mapping[str, list[SheetField]],
) -> tuple[list[FoundQuestion], dict[str, str]]:
    dropped = {field for fields in ignored.values() for field in fields} - {target}
    fields = [field for field in sheet.fields if field is not target and field not in dropped]
    found, reasons = find_questions(fields, kinds)
    reasons |= {field.name: "ignored, as you asked" for field in dropped}
    left_out = {
        field.name: reasons[field.name]
        for field in sheet.fields
        if field.name in reasons
        and (field.heading.left_out != "has no name" or field.cells.sample())
    }
    if not found:
        why = "; ".join(f"{quoted(name)}: {why}" for name, why in list(left_out.items())[-6:])
        raise UserError(
            f"{sheet.source.path} has no column that can be a question"
            + (f" ({why}). Keep one with --ask." if why else ". Add columns of answers.")
        )
    return found, left_out


def _as_written(
    found: Sequence[FoundQuestion], sheet: Sheet, written: Wording
) -> list[FoundQuestion]:
    """The questions and their options, spelled as the file already has them."""
    names = {
        fields[0]: name
        for name, entry in reversed(written.questions.items())
        if (fields := fields_of(sheet, name, entry)) and (len(fields) == 1 or entry.options)
    }
    taken = {one.name for one in found}
    respelled = []
    for one in found:
        name = names.get(one.fields[0], one.name)
        name = one.name if name in taken or one.name in written.questions else name
        wording = one.wording
        if name in written.questions and wording.kind in ("choice", "multi"):
            entry = written.questions[name]
            listed = {value: entry.option(value).label for value in entry.options}
            write_ins = _write_ins(one) if OTHER in listed else set()
            options = {o: label for o, label in wording.options.items() if o not in write_ins}
            options = _respelled(options, listed)
            wording = wording.model_copy(update={"options": options})
        respelled.append(FoundQuestion(name, one.fields, wording))
    return respelled


def _write_ins(found: FoundQuestion) -> set[str]:
    """The answers that count as "Other", even in a column that the user insists on."""
    first = found.fields[0]
    if len(found.fields) > 1 or first.heading.labels:
        return set()
    answers = answers_in(first.cells)
    counts = (found.wording.kind == "multi" and ticks_in(answers, insist=True)) or answers
    return counts.keys() - {*common(counts), OTHER}


def _respelled(found: Mapping[str, Any], labels: Mapping[str, str | None]) -> dict[str, Any]:
    options = by_key(labels)
    spelled = {match(value, options) or value: entry for value, entry in found.items()}
    return spelled if len(spelled) == len(found) else dict(found)


def _settled(tree: YamlTree, fresh: Wording, rules: YamlTree) -> Wording:
    """The merged file, with the flags' rules and with all that must agree with the model."""
    drafted = as_tree(fresh)
    questions, outcome = tree.setdefault("questions", {}), tree.setdefault("outcome", {})
    for name, entry in drafted["questions"].items():
        questions.setdefault(name, entry)["kind"] = entry["kind"]
    for name, cost in rules.pop("costs").items():
        questions[name]["cost"] = cost
    outcome |= {key: drafted["outcome"][key] for key in ("column", "kind")}
    return Wording.model_validate(tree | rules)


def _column(found: FoundQuestion, written: QuestionWording) -> Column:
    """The column that the table shows, with any options and order that the file adds."""
    column = found.wording.column(found.name)
    if found.wording.kind in ("number", "yesno"):
        return column
    added = not written.options.keys() <= set(column.options)
    in_file_order = written.ordered and (added or not column.ordered)
    orders = (
        [written.options, column.options] if in_file_order else [column.options, written.options]
    )
    options = tuple(dict.fromkeys(option for order in orders for option in order))
    return replace(column, options=options, ordered=written.ordered and column.kind == "choice")


def _less_kinds(fresh: Wording, questions: Sequence[str], outcome: bool) -> Wording:
    """Without the kinds that the user chose, so that the next training takes them for edits."""
    tree = as_tree(fresh)
    for entry in [*(tree["questions"][name] for name in questions), *[tree["outcome"]] * outcome]:
        del entry["kind"]
    return Wording.model_validate(tree)
