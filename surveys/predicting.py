"""Putting each row of a table through a questionnaire."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.surveys.outcome_kinds import parts_of
from askfew.surveys.questionnaire import MODEL_FILE, Questionnaire
from askfew.surveys.spelling import quoted, suggest
from askfew.surveys.spreadsheet import safe_cell
from askfew.surveys.tables.redcap import with_dictionary
from askfew.surveys.tables.sheet import Sheet, read_sheet
from askfew.surveys.tables.source import TableFormat
from askfew.surveys.tables.values import fields_of, read_values, texts_in
from askfew.surveys.wording import SOLE, QuestionWording, column_for


@dataclass(frozen=True)
class TableAnswers:
    """A table's cells by question, and the table's own name for each question that it has."""

    table: dict[str, NDArray[Any]]
    headers: dict[str, str]
    notes: list[str]


@dataclass(frozen=True)
class Predictions:
    columns: dict[str, list[str]]
    notes: list[str]

    def as_csv(self) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(safe_cell, self.columns))
        writer.writerows(zip(*self.columns.values(), strict=True))
        return stream.getvalue()


def read_answers(sheet: Sheet, questionnaire: Questionnaire, names: Iterable[str]) -> TableAnswers:
    """The named questions' cells, read as in training. A column that is absent is all gaps."""
    answers = TableAnswers({}, {}, list(sheet.notes))
    for name in names:
        column = questionnaire.red_flags.columns[name]
        wording = questionnaire.wording.questions.get(name, QuestionWording())
        fields = fields_of(sheet, name, wording)
        if not fields:
            gap = np.nan if column.kind == "number" else None
            answers.table[name] = np.full(len(sheet), gap)
            continue
        heading = fields[0].heading
        boxes = column.kind == "multi" and len(fields) > 1
        if len(fields) > 1 and not boxes:
            sheet.require_one(name)
        answers.table[name], note = read_values(fields, column, wording)
        answers.headers[name] = (boxes and heading.parent) or heading.name
        answers.notes.extend([note] if note else [])
    return answers


def predict_table(
    folder: Path,
    data: Path,
    format: TableFormat | None = None,
    *,
    keep: Sequence[str] = (),
    confidence: bool = False,
    dictionary: Path | None = None,
    embedding: Callable[[float], None] | None = None,
) -> Predictions:
    """Each row's prediction and the columns that it was asked, after the columns to `keep`."""
    questionnaire = Questionnaire.load(folder)
    policy = questionnaire.policy
    if not policy.trained:
        raise UserError(
            f"{folder} has no {MODEL_FILE}, so it has no model to predict with. Put the file back "
            "if it was moved, make one with `askfew train`, or list each class's `signs`."
        )
    sheet = read_sheet(
        data, [*questionnaire.questions, *filter(None, [questionnaire.wording.text])], format
    )
    sheet = with_dictionary(sheet, dictionary) if dictionary else sheet
    kept = [sheet.require_one(name) for name in keep]
    answers = read_answers(sheet, questionnaire, policy.columns)
    texts = None
    if column := policy.model.text and questionnaire.wording.text:
        if sheet.find(column):
            texts = questionnaire.embed(texts_in(sheet.require_one(column)), embedding)
        else:
            answers.notes.append(f"The table lacks {quoted(column)}, so no row has a description.")
    replay = policy.replay(answers.table, texts)
    paths = dict.fromkeys(replay.asked)
    for name in (*policy.design.known, *(name for path in paths for name in path)):
        if name in answers.table and name not in answers.headers:
            unclaimed = {field.name for field in sheet.fields} - questionnaire.questions.keys()
            raise sheet.source.error(
                sheet.header.rows[0].line,
                f"the header lacks {quoted(name, 200)}, which the questionnaire asks for. "
                + (suggest(name, sorted(unclaimed), "Add it, empty if it is unknown.")),
            )
    asked = {path: safe_cell(";".join(answers.headers[name] for name in path)) for path in paths}
    columns = {
        field.name: field.cells.each_row(list(map(safe_cell, field.cells.texts))).tolist()
        for field in kept
    }
    kinds, replays = questionnaire.outcome_kinds, replay.parts or {SOLE: replay}
    results = {column_for("prediction", n): kinds[n].prediction_cells(replays[n]) for n in kinds}
    results["asked"] = [asked[path] for path in replay.asked]
    for name, target in parts_of(policy.model.target).items() if confidence else ():
        for heading, cells in kinds[name].confidence_columns(replays[name], target).items():
            results[column_for(heading, name)] = cells
    notes = answers.notes
    if questionnaire.red_flags.flags:
        results, unchecked = _with_red_flags(results, sheet, questionnaire)
        notes = list(dict.fromkeys([*notes, *unchecked]))
    columns = {
        f"{name} (table)" if name in results else name: cells for name, cells in columns.items()
    }
    return Predictions(columns | results, notes)


def _with_red_flags(
    results: dict[str, list[str]], sheet: Sheet, questionnaire: Questionnaire
) -> tuple[dict[str, list[str]], list[str]]:
    """As in a chat, a row that raises a flag gets no prediction. Also returns notes."""
    flags = questionnaire.red_flags
    names = dict.fromkeys(flag.question for flag in flags.flags)
    answers = read_answers(sheet, questionnaire, names)
    rows = zip(*(answers.table[name].tolist() for name in names), strict=True)
    raised = [flags.raised(dict(zip(names, row, strict=True))) for row in rows]
    headers = [safe_cell(answers.headers[flag.question]) if flag else "" for flag in raised]
    cleared = {
        heading: [
            (header if heading == "asked" else "") if header else cell
            for cell, header in zip(cells, headers, strict=True)
        ]
        for heading, cells in results.items()
    }
    unchecked = [
        f"The table lacks {quoted(name)}, so its red flag is not checked."
        for name in names
        if name not in answers.headers
    ]
    return cleared | {"red_flag": headers}, [*answers.notes, *unchecked]
