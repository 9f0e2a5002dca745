"""Moves a model, with its report, between a folder and the store that replicas share."""

from dataclasses import replace
from pathlib import Path

from askfew.inputs.overwriting import start_of
from askfew.inputs.text import read_bytes
from askfew.surveys.model_file import MAX_BYTES, REPORT_MARK, ModelFile
from askfew.surveys.questionnaire import MODEL_FILE, REPORT_FILE, Questionnaire


def packed_with_report(folder: Path, questionnaire: Questionnaire) -> bytes:
    """As `Questionnaire.pack`, with the folder's report if that describes this model."""
    packed = ModelFile(questionnaire.policy, questionnaire.wording)
    if (folder / MODEL_FILE).exists():
        stored = ModelFile.read(folder / MODEL_FILE)
        if stored.policy.to_bytes() == packed.policy.to_bytes():
            packed = replace(packed, report=stored.report or _beside(folder, questionnaire.version))
    return packed.to_bytes()


def _beside(folder: Path, version: str) -> str:
    """The report of a model file that does not hold its own."""
    path = folder / REPORT_FILE
    if not path.is_file() or REPORT_MARK not in start_of(path):
        return ""
    report = read_bytes(path, MAX_BYTES).decode(errors="replace")
    return report if version in report else ""
