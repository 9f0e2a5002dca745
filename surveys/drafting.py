"""From a table and the user's instructions to all that training needs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Column, Design
from askfew.surveys.drafting_outcomes import (
    FoundOutcome,
    find_outcome,
    renamed_for,
    respelled,
    target_fields,
)
from askfew.surveys.drafting_text import text_field, with_text_keys
from askfew.surveys.editing import YamlTree
from askfew.surveys.folder import Folder, as_tree
from askfew.surveys.instructions import Instructions
from askfew.surveys.questionnaire import WORDING_FILE
from askfew.surveys.red_flags import flagged_questions
from askfew.surveys.report_groups import group_labels
from askfew.surveys.spelling import quoted, shortened, suggest
from askfew.surveys.tables.branching import with_conditions
from askfew.surveys.tables.kinds import FoundQuestion, find_questions
from askfew.surveys.tables.options import OTHER, answers_in, common, ticks_in
from askfew.surveys.tables.redcap import without_missing_data_codes
from askfew.surveys.tables.responses import real_responses
from askfew.surveys.tables.sheet import Sheet, SheetField
from askfew.surveys.tables.target import present
from askfew.surveys.tables.values import fields_of, read_values, texts_in
from askfew.surveys.wording import SOLE, QuestionWording, Wording, outcome_keys

LONGEST_TITLE = 75


@dataclass(frozen=True)
class Draft:
    """`wording` is what the file will hold, and `guesses` is the part of it that nobody chose.

    targets: each outcome's cells, named as in `Wording.by_outcome`. A row may lack some.
    report_by: each row's group, by the column that it comes from.
    texts: what each row's person wrote at the start, if the questionnaire reads that.
    """

    design: Design
    table: dict[str, NDArray[Any]]
    targets: dict[str, NDArray[Any]]
    wording: Wording
    guesses: Wording
    left_out: dict[str, str]
    notes: list[str]
    report_by: dict[str, NDArray[Any]]
    texts: list[str] | None

    @property
    def target(self) -> NDArray[Any] | dict[str, NDArray[Any]]:
        """The outcomes as the learner takes them."""
        return self.targets.get(SOLE, self.targets)

    @property
    def rows(self) -> int:
        return len(next(iter(self.targets.values())))


def draft(
    sheet: Sheet, targets: Sequence[str], budget: int, folder: Folder, given: Instructions
) -> Draft:
    sheet = without_missing_data_codes(real_responses(sheet))
    fields = target_fields(sheet, targets, folder.wording)
    given.check(sheet, fields.values())
    folder = renamed_for(fields, folder)
    outcomes = {name: find_outcome(name, field, folder, given) for name, field in fields.items()}
    rows = np.unique(np.concatenate([present(one.cells) for one in outcomes.values()]))
    notes = [*sheet.notes, *_lacking(sheet, rows, outcomes)]
    sheet = sheet.only(rows)
    groups = {field.name: group_labels(field) for field in map(sheet.require_one, given.report_by)}

    kinds, ignored = given.kinds_of(sheet, folder), given.ignored(sheet, folder)
    unasked = list(map(sheet.require_one, targets))
    text = text_field(sheet, given, folder, unasked)
    found, left_out = _questions(sheet, [*unasked, text] if text else unasked, kinds, ignored)
    found = _as_written(found, sheet, folder.wording)
    names = {field: one.name for one in found for field in one.fields}
    rules: YamlTree = given.rules(sheet, names, left_out) | {"budget": budget}
    found = with_conditions(found, rules.get("known", folder.wording.known))
    title = ", ".join(one.wording.name or "" for one in outcomes.values())
    fresh = Wording(
        title=title if SOLE in outcomes else shortened(title, LONGEST_TITLE),
        questions={one.name: one.wording for one in found},
    ).with_outcomes({name: one.wording for name, one in outcomes.items()})
    if text:
        ignored = {name: fields for name, fields in ignored.items() if text not in fields}
        fresh, rules = with_text_keys(fresh, rules, text, given)
    if ignored or folder.wording.ignore:
        rules["ignore"] = list(ignored)
    wording = _settled(folder.merged(fresh), fresh, rules)

    columns = tuple(_column(one, wording.questions[one.name]) for one in found)
    try:
        design = wording.design(columns, fresh.task)
        _check_positive(design, fresh)
    except UserError as error:
        where = f" (See the flags, and {folder.path / WORDING_FILE}.)" if folder.text else ""
        raise UserError(f"{error}{where}") from None
    table = {}
    for one, column in zip(found, columns, strict=True):
        table[one.name], note = read_values(one.fields, column, wording.questions[one.name])
        notes += [note] if note else []
    in_use = {*table, *ignored, *flagged_questions(wording)}
    if unused := [name for name in wording.questions if name not in in_use]:
        notes.append(
            f"Not asked, for want of answers in the table: {', '.join(map(quoted, unused))}."
        )
    insisted = [("questions", one.name) for one in found if one.fields[0] in kinds]
    insisted_outcomes = [outcome_keys(name) for name, one in outcomes.items() if one.chosen]
    guesses = _less_kinds(fresh, [*insisted, *insisted_outcomes])
    cells = {name: one.cells[rows] for name, one in outcomes.items()}
    return Draft(
        design,
        table,
        cells,
        wording,
        guesses,
        left_out,
        notes,
        groups,
        texts_in(text) if text else None,
    )


def _lacking(sheet: Sheet, rows: NDArray[Any], outcomes: Mapping[str, FoundOutcome]) -> list[str]:
    """Notes on the rows that have no outcome, and on those that have only some."""
    notes = []
    if lacking := len(sheet) - len(rows):
        first = sheet.line(int(np.setdiff1d(np.arange(len(sheet)), rows)[0]))
        notes.append(f"Skipped the rows with no target: {lacking:,}, the first on line {first}.")
    gaps = {name: len(rows) - len(present(one.cells)) for name, one in outcomes.items()}
    if listed := ", ".join(f"{n:,} lack {quoted(name)}" for name, n in gaps.items() if n):
        notes.append(f"Kept the rows that have only some targets: {listed}.")
    return notes


def _check_positive(design: Design, fresh: Wording) -> None:
    """Before training, so that a slip is reported at once."""
    classes = dict.fromkeys(value for one in fresh.by_outcome.values() for value in one.classes)
    if design.positive is not None and design.positive not in classes:
        hint = suggest(design.positive, classes)
        raise UserError(f"positive is {quoted(design.positive)}, which is not a class. {hint}")


def _questions(
    sheet: Sheet,
    targets: Collection[SheetField],
    kinds: Mapping[SheetField, Any],
    ignored: Mapping[str, list[SheetField]],
) -> tuple[list[FoundQuestion], dict[str, str]]:
    dropped = {field for fields in ignored.values() for field in fields} - {*targets}
    fields = [field for field in sheet.fields if field not in targets and field not in dropped]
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
    written_as = []
    for one in found:
        name = names.get(one.fields[0], one.name)
        name = one.name if name in taken or one.name in written.questions else name
        wording = one.wording
        if name in written.questions and wording.kind in ("choice", "multi"):
            entry = written.questions[name]
            listed = {value: entry.option(value).label for value in entry.options}
            write_ins = _write_ins(one) if OTHER in listed else set()
            options = {o: label for o, label in wording.options.items() if o not in write_ins}
            options = respelled(options, listed)
            wording = wording.model_copy(update={"options": options})
        written_as.append(FoundQuestion(name, one.fields, wording))
    return written_as


def _write_ins(found: FoundQuestion) -> set[str]:
    """The answers that count as "Other", even in a column that the user insists on."""
    first = found.fields[0]
    if len(found.fields) > 1 or first.heading.labels:
        return set()
    answers = answers_in(first.cells)
    counts = (found.wording.kind == "multi" and ticks_in(answers, insist=True)) or answers
    return counts.keys() - {*common(counts, first.sheet.header_keys), OTHER}


def _settled(tree: YamlTree, fresh: Wording, rules: YamlTree) -> Wording:
    """The merged file, with the flags' rules and with all that must agree with the model."""
    drafted = as_tree(fresh)
    questions = tree.setdefault("questions", {})
    for name, entry in drafted["questions"].items():
        questions.setdefault(name, entry)["kind"] = entry["kind"]
    for name, cost in rules.pop("costs").items():
        questions[name]["cost"] = cost
    for name, outcome in fresh.by_outcome.items():
        *parents, key = outcome_keys(name)
        entry = _section(tree, parents).setdefault(key, _section(drafted, [*parents, key]))
        entry |= {"column": outcome.column, "kind": outcome.kind}
    wording = Wording.model_validate(tree | rules)
    if "positive" in rules:
        return wording.model_copy(update={"positive": wording.positive_class})
    return wording


def _section(tree: YamlTree, keys: Sequence[str]) -> YamlTree:
    for key in keys:
        tree = tree.setdefault(key, {})
    return tree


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


def _less_kinds(fresh: Wording, sections: Sequence[Sequence[str]]) -> Wording:
    """Without the kinds that the user chose, so that the next training takes them for edits."""
    tree = as_tree(fresh)
    for keys in sections:
        del _section(tree, keys)["kind"]
    return Wording.model_validate(tree)
