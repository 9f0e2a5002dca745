"""Puts an earlier model, and the report on it, back in its folder."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.surveys.folder import Folder
from askfew.surveys.idle_keys import named, with_idle_keys
from askfew.surveys.model_file import ModelFile, write_atomically
from askfew.surveys.questionnaire import MODEL_FILE, REPORT_FILE, WORDING_FILE, Questionnaire
from askfew.surveys.reports.version_report import render_restored
from askfew.surveys.untrained import untrained_policy


def restore_folder(path: Path, packed: bytes, replaced: str) -> list[str]:
    """questionnaire.yml stays as it is. Returns a note on what of it the model does not follow."""
    folder = Folder.open(path)
    stored = ModelFile.from_bytes(packed, "The stored questionnaire")
    model = with_idle_keys(replace(stored, draft=folder.draft), folder.wording)
    before = ModelFile.read(path / MODEL_FILE).idle if (path / MODEL_FILE).exists() else ()
    notes = []
    if idle := [keys for keys in model.idle or () if keys not in (before or ())]:
        notes.append(
            f"This version does not follow {', '.join(map(named, idle))} in {WORDING_FILE}. "
            "The next retraining or training applies the file again."
        )
    if _needs_no_file(folder, model):
        (path / MODEL_FILE).unlink(missing_ok=True)
    else:
        write_atomically(path / MODEL_FILE, model.to_bytes())
    report = render_restored(Questionnaire.load(path), stored.report, replaced, notes)
    write_atomically(path / REPORT_FILE, report.encode())
    return notes


def _needs_no_file(folder: Folder, model: ModelFile) -> bool:
    """Without one, edits to the signs take effect at once again."""
    with suppress(UserError):
        written = untrained_policy(folder.wording, folder.path / WORDING_FILE)
        return written.to_bytes() == model.policy.to_bytes()
    return False
