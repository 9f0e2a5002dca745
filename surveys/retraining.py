"""Learning from finished runs whose true outcomes have arrived."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.online.edits import Edits
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.surveys.file_edits import as_edited, described, read_edits
from askfew.surveys.folder import Folder
from askfew.surveys.idle_keys import with_idle_keys
from askfew.surveys.model_file import ModelFile
from askfew.surveys.predicting import read_answers
from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE, Questionnaire
from askfew.surveys.reports.retraining_summary import RetrainingSummary
from askfew.surveys.reports.version_report import render_retrained
from askfew.surveys.spelling import quoted
from askfew.surveys.tables.responses import real_responses
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat
from askfew.surveys.tables.target import present
from askfew.surveys.tables.values import texts_in
from askfew.surveys.wording import SOLE, column_for

Columns: TypeAlias = dict[str, NDArray[Any]]
Truth: TypeAlias = str | float | dict[str, str | float]


def retrain_folder(
    path: Path,
    records: Sequence[LabelledRun],
    data: Path | None = None,
    seed: int = 0,
    *,
    live: Questionnaire | None = None,
    format: TableFormat | None = None,
    reported: float = 1.0,
    effort: float = 1.0,
) -> RetrainingSummary:
    """Apply the file's edits, and replace the model and its report if a new one is better.

    `live` is the version to beat, where it is another than the folder's. `reported` is the share of
    all finished runs that the records are.
    """
    live = live or Questionnaire.load(path, retraining=True)
    folder, edits = Folder.open(path), _edits(path, live)
    table, texts, notes = None, None, list[str]()
    if data:
        table, written, notes = _full_table(
            Questionnaire(as_edited(edits), live.wording), data, format
        )
        texts = live.embed(written)

    # Imported last, so that a mistake in the table is reported without waiting for torch.
    from askfew.policies.questionnaire.online.retrain import retrain

    result = retrain(
        live.policy,
        records,
        edits=edits,
        table=table,
        texts=texts,
        reported=reported,
        seed=seed,
        effort=effort,
    )
    rival = "the current one" if live.policy.trained else "asking nothing"
    summary = RetrainingSummary(result, described(Edits.none(live.policy), edits), rival, notes)
    if result.policy:
        model = with_idle_keys(ModelFile(result.policy, folder.draft), folder.wording)
        after = Questionnaire(result.policy, live.wording)
        folder.write_model(
            model, render_retrained(live, after, summary, records, table and table[0], texts)
        )
    return summary


def as_retrained(path: Path, live: Questionnaire) -> Questionnaire:
    """With the questions and classes that it will have, to read outcomes by."""
    return Questionnaire(as_edited(_edits(path, live)), live.wording)


def _edits(path: Path, live: Questionnaire) -> Edits:
    model = ModelFile(live.policy, live.wording, idle=())
    if (path / MODEL_FILE).exists():
        model = replace(ModelFile.read(path / MODEL_FILE), policy=live.policy)
    return read_edits(path / WORDING_FILE, Folder.open(path).wording, model)


def _full_table(
    questionnaire: Questionnaire, data: Path, format: TableFormat | None
) -> tuple[tuple[Columns, NDArray[Any] | Columns], list[str], list[str]]:
    """The answers and the outcomes of the rows that have any, their texts, and notes."""
    kinds = questionnaire.outcome_kinds
    headers = [kind.column for kind in kinds.values()]
    sheet = real_responses(read_sheet(data, [*headers, *questionnaire.questions], format))
    outcomes = {n: kind.read_column(sheet.require_one(kind.column)) for n, kind in kinds.items()}
    rows = np.unique(np.concatenate(list(map(present, outcomes.values()))))
    if not len(rows):
        raise UserError(f"{data} has no row with {quoted(headers[0])} filled in. Add the outcomes.")
    answers = read_answers(sheet.only(rows), questionnaire, questionnaire.policy.design.by_name)
    if not answers.headers:
        raise UserError(f"{data} has none of the questionnaire's columns. Check the header.")
    outcomes = {name: cells[rows] for name, cells in outcomes.items()}
    column = questionnaire.wording.text
    texts = texts_in(sheet.only(rows).require_one(column)) if column else []
    return (answers.table, outcomes.get(SOLE, outcomes)), texts, answers.notes


def read_outcomes(
    path: Path, questionnaire: Questionnaire, format: TableFormat | None = None
) -> dict[str, Truth]:
    """The true outcome of each run, from a table with the columns `run` and `outcome`.

    Of several outcomes, any may have a column `outcome.NAME`. An outcome may be a class's value or
    its label. Cells that are still empty are skipped.
    """
    headers = {name: column_for("outcome", name) for name in questionnaire.outcome_kinds}
    sheet = read_sheet(path, ["run", *headers.values()], format)
    field = sheet.require_one("run")
    runs = field.cells.each_row([text.removeprefix("'") for text in field.cells.texts])
    truths: dict[str, dict[str, str | float]] = {}
    for name in [name for name, header in headers.items() if sheet.find(header)] or headers:
        values = questionnaire.outcome_kinds[name].read_column(sheet.require_one(headers[name]))
        rows = present(values)
        for row, run, value in zip(rows.tolist(), runs[rows], values[rows].tolist(), strict=True):
            if not run:
                raise sheet.source.error(sheet.line(row), "the outcome has no run. Fill in its id.")
            if truths.setdefault(run, {}).setdefault(name, value) != value:
                raise sheet.source.error(
                    sheet.line(row), f"the run {quoted(run)} has another outcome above. Keep one."
                )
    return {run: own.get(SOLE, own) for run, own in truths.items()}
