"""Learning from finished runs whose true outcomes have arrived."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import load_yaml
from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.surveys.charts import plain
from askfew.surveys.idle_keys import refuse_idle_keys, with_idle_keys
from askfew.surveys.model_file import ModelFile, write_atomically
from askfew.surveys.predicting import read_answers
from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE, Questionnaire
from askfew.surveys.spelling import counted, quoted
from askfew.surveys.tables.responses import real_responses
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat
from askfew.surveys.tables.target import present
from askfew.surveys.wording import Wording


@dataclass(frozen=True)
class RetrainingSummary:
    """`scores` has the held-out error of the "current" model and of the "candidate"."""

    promoted: bool
    scores: dict[str, float]
    sentence: str
    notes: Sequence[str] = ()


def retrain_folder(
    folder: Path,
    records: Sequence[LabelledRun],
    data: Path | None = None,
    seed: int = 0,
    *,
    live: Questionnaire | None = None,
    format: TableFormat | None = None,
    effort: float = 1.0,
) -> RetrainingSummary:
    """Learn from the runs and any full table, and replace the model if the new one is no worse.

    `live` is the version to beat, where a rollback has made it another than the folder's.
    """
    questionnaire = live or Questionnaire.load(folder, retraining=True)
    current, path, file = questionnaire.policy, folder / MODEL_FILE, folder / WORDING_FILE
    wording, draft = load_yaml(file, Wording), Wording()
    design = _design(questionnaire.wording, current, file)
    if path.exists():
        # Retraining applies the file's rules, but keeps the model's questions and classes.
        model = ModelFile.read(path)
        ruled = Policy.untrained(_design(wording, model.policy, file), model.policy.classes)
        refuse_idle_keys(file, wording, replace(model, policy=ruled))
        draft = model.wording
    table, target, notes = _full_table(questionnaire, data, format) if data else (None, (), [])

    # Imported last, so that a mistake in the table is reported without waiting for torch.
    from askfew.policies.questionnaire.online.retrain import retrain

    result = retrain(design, records, table, current, seed, target=target, effort=effort)
    comparison = result.comparison
    if comparison.promoted:
        write_atomically(
            path, with_idle_keys(ModelFile(result.candidate, draft), wording).to_bytes()
        )
    decision = "Promoted the new model" if comparison.promoted else "Kept the current model"
    rival = "the current one" if current.trained else "asking nothing"
    sentence = (
        f"{decision}. On {counted(comparison.runs, 'held-out run')}, the {comparison.metric} is "
        f"{plain(comparison.candidate)} for the new one and {plain(comparison.current)} "
        f"for {rival} (lower is better)."
    )
    if not comparison.promoted and comparison.candidate <= comparison.current:
        sentence += " That is too few runs for so small a lead to count."
    scores = {"current": comparison.current, "candidate": comparison.candidate}
    return RetrainingSummary(comparison.promoted, scores, sentence, notes)


def _design(wording: Wording, policy: Policy, file: Path) -> Design:
    try:
        return wording.design(policy.design.columns, policy.design.task)
    except UserError as error:
        raise UserError(f"{file}: {error}") from None


def _full_table(
    questionnaire: Questionnaire, data: Path, format: TableFormat | None
) -> tuple[dict[str, NDArray[Any]], NDArray[Any], list[str]]:
    outcome = questionnaire.wording.outcome
    name = outcome.column or outcome.name or "outcome"
    sheet = real_responses(read_sheet(data, [name, *questionnaire.questions], format))
    target = questionnaire.outcome_kind.read_column(sheet.require_one(name))
    rows = present(target)
    if not len(rows):
        raise UserError(f"{data} has no row with {quoted(name)} filled in. Add the outcomes.")
    answers = read_answers(sheet.only(rows), questionnaire, questionnaire.questions)
    if not answers.headers:
        raise UserError(f"{data} has none of the questionnaire's columns. Check the header.")
    return answers.table, target[rows], answers.notes


def read_outcomes(
    path: Path, questionnaire: Questionnaire, format: TableFormat | None = None
) -> dict[str, str | float]:
    """The true outcome of each run, from a table with the columns `run` and `outcome`.

    An outcome may be a class's value or its label. Rows whose outcome is still empty are skipped.
    """
    sheet = read_sheet(path, ["run", "outcome"], format)
    field = sheet.require_one("run")
    runs = field.cells.each_row([text.removeprefix("'") for text in field.cells.texts])
    values = questionnaire.outcome_kind.read_column(sheet.require_one("outcome"))
    outcomes: dict[str, str | float] = {}
    rows = present(values)
    for row, run, value in zip(rows.tolist(), runs[rows], values[rows].tolist(), strict=True):
        if not run:
            raise sheet.source.error(sheet.line(row), "the outcome has no run. Fill in its id.")
        if outcomes.setdefault(run, value) != value:
            raise sheet.source.error(
                sheet.line(row), f"the run {quoted(run)} has another outcome above. Keep one."
            )
    return outcomes
