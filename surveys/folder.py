"""The folder that training writes into, and what it already holds."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from askfew.inputs.errors import UserError
from askfew.inputs.overwriting import not_ours, start_of
from askfew.inputs.text import decode, read_bytes
from askfew.inputs.yaml_files import MAX_BYTES, load_yaml
from askfew.surveys.editing import YamlTree, merge, rewrite
from askfew.surveys.model_file import REPORT_MARK, ModelFile, write_atomically
from askfew.surveys.questionnaire import MODEL_FILE, REPORT_FILE, WORDING_FILE
from askfew.surveys.wording import Wording

__all__ = ["REPORT_MARK", "Folder", "as_tree"]


@dataclass(frozen=True)
class Folder:
    """`wording` is the file as it stands, and `draft` is what the last training proposed."""

    path: Path
    text: str
    wording: Wording
    draft: Wording

    @classmethod
    def open(cls, path: Path) -> Self:
        """Refuses a folder that cannot be written, or where a file would be lost."""
        existing = next(
            place for place in (path, *path.absolute().parents) if os.access(place, os.F_OK)
        )
        if not existing.is_dir() or not os.access(existing, os.W_OK):
            raise UserError(
                f"{existing} is not a folder that can be written. Choose another --out."
            )
        report, model, file = path / REPORT_FILE, path / MODEL_FILE, path / WORDING_FILE
        if report.exists() and REPORT_MARK not in start_of(report):
            raise not_ours(report, "train")
        draft = ModelFile.read(model).drafted if model.exists() else Wording()
        if not file.exists():
            return cls(path, "", Wording(), Wording())
        wording = load_yaml(file, Wording)
        if not wording.questions:
            draft = draft.model_copy(update={"questions": {}})
        return cls(path, decode(read_bytes(file, MAX_BYTES), file), wording, draft)

    def merged(self, draft: Wording) -> YamlTree:
        return merge(as_tree(self.wording), as_tree(self.draft), as_tree(draft))

    def write(self, wording: Wording, model: ModelFile, report: str) -> None:
        """The wording goes first, so that a server never pairs the new model with the old one."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Cannot create {self.path}: {error.strerror}.") from None
        # Training takes a while, and somebody may have edited the file in the meantime.
        now = self.open(self.path)
        current = as_tree(now.wording)
        wanted = merge(current, as_tree(self.wording), as_tree(wording))
        if wanted != current:
            write_atomically(self.path / WORDING_FILE, rewrite(now.text, current, wanted).encode())
        self.write_model(model, report)

    def write_model(self, model: ModelFile, report: str) -> None:
        """The model's file holds a copy of the report, for a rollback to bring back."""
        write_atomically(self.path / MODEL_FILE, replace(model, report=report).to_bytes())
        write_atomically(self.path / REPORT_FILE, report.encode())


def as_tree(wording: Wording) -> YamlTree:
    return wording.model_dump(mode="json", exclude_unset=True)
