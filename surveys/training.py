"""From a table of past answers to a questionnaire folder."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.embedding import embed_texts
from askfew.surveys.descriptions import encoder_at
from askfew.surveys.drafting import draft
from askfew.surveys.folder import Folder
from askfew.surveys.idle_keys import named, with_idle_keys
from askfew.surveys.instructions import Instructions
from askfew.surveys.leaks import find_leaks
from askfew.surveys.model_file import ModelFile
from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE, Questionnaire
from askfew.surveys.reports.summary import TrainingSummary
from askfew.surveys.reports.training_report import render_report
from askfew.surveys.reports.usage import measure_usage
from askfew.surveys.tables.redcap import with_dictionary
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat
from askfew.surveys.tables.target import present


def train_folder(
    data: Path,
    target: str | Sequence[str],
    budget: int,
    out: Path,
    *,
    instructions: Instructions | None = None,
    format: TableFormat | None = None,
    dictionary: Path | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Callable[[float], None] | None = None,
    embedding: Callable[[float], None] | None = None,
) -> TrainingSummary:
    """Write the wording, the model and the report. Edits to an earlier wording are kept.

    `dictionary` is a REDCap data dictionary. `progress` is told the share of the training done,
    and `embedding` the share of any texts that are embedded before it.
    """
    if budget < 1:
        raise UserError(f"The budget is {budget}. Allow at least one question.")
    folder = Folder.open(out)
    targets = [target] if isinstance(target, str) else list(target)
    sheet = read_sheet(data, targets, format)
    sheet = with_dictionary(sheet, dictionary) if dictionary else sheet
    tool = sheet.header.tool
    drafted = draft(sheet, targets, budget, folder, instructions or Instructions())
    del sheet  # Training needs the memory that the text took.
    texts = None
    if drafted.texts:
        texts = embed_texts(drafted.texts, encoder_at(drafted.wording.encoder, out), embedding)

    # Imported last, so that a mistake in the table is reported without waiting for torch.
    from askfew.policies.questionnaire.training.train import train_with_evidence

    policy, evidence = train_with_evidence(
        drafted.design,
        drafted.table,
        drafted.target,
        texts=texts,
        seed=seed,
        effort=effort,
        progress=progress,
    )
    model = with_idle_keys(ModelFile(policy, drafted.guesses), drafted.wording)
    notes = list(drafted.notes)
    if unused := [keys for keys in model.idle or () if keys[0] != "questions" or keys[2:]]:
        notes.append(f"Without effect in {WORDING_FILE}: {', '.join(map(named, unused))}.")
    if folder.text and not (out / MODEL_FILE).exists():
        notes.append(
            f"{out} had no {MODEL_FILE}, so all of its {WORDING_FILE} counts as your own edits "
            "and is kept. To have it drafted afresh, delete it and train again."
        )
    questionnaire = Questionnaire(policy, drafted.wording)
    summary = TrainingSummary(
        questionnaire=questionnaire,
        evidence=evidence,
        usage=measure_usage(questionnaire, drafted.table, texts),
        source=data.name,
        tool=tool,
        rows=drafted.rows,
        left_out=drafted.left_out,
        leaks={name: _leaks(drafted.table, cells) for name, cells in drafted.targets.items()},
        notes=tuple(notes),
        report_by=drafted.report_by,
    )
    folder.write(drafted.wording, model, render_report(summary))
    return summary


def _leaks(table: Mapping[str, NDArray[Any]], outcome: NDArray[Any]) -> dict[str, float]:
    """Among the rows that have this outcome: a row may lack some of several."""
    rows = present(outcome)
    if len(rows) < len(outcome):
        table, outcome = {name: cells[rows] for name, cells in table.items()}, outcome[rows]
    return find_leaks(table, outcome)
