"""model.safetensors: a policy and its wording in one versioned, checksummed file."""

import hashlib
import json
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError

from askfew.inputs.errors import UserError
from askfew.inputs.text import read_bytes
from askfew.policies.questionnaire.model.policy import Policy
from askfew.surveys.wording import Wording

FORMAT = 1
MAX_BYTES = 500_000_000
REPORT_MARK = b'<meta name="generator" content="askfew">'


@dataclass(frozen=True)
class ModelFile:
    """A policy with wording.

    In a folder the wording is the draft that training wrote, by which later edits to
    questionnaire.yml are told from guesses. In a packed questionnaire it is the wording in use.

    idle: the keys of questionnaire.yml that the model had no use for when it was made, if recorded.
    report: the page that describes the model, if it was kept.
    draft: after a rollback, the folder's draft. `wording` is then the one last in use.
    """

    policy: Policy
    wording: Wording
    idle: tuple[tuple[str, ...], ...] | None = None
    report: str = ""
    draft: Wording | None = None

    @property
    def drafted(self) -> Wording:
        return self.wording if self.draft is None else self.draft

    def to_bytes(self) -> bytes:
        parts = {"policy": self.policy.to_bytes(), "wording": _as_json(self.wording)}
        parts |= {"report": self.report.encode()} if self.report else {}
        parts |= {} if self.draft is None else {"draft": _as_json(self.draft)}
        facts = {"format": FORMAT, "sha256": _checksum(parts), "idle": self.idle}
        parts["manifest"] = json.dumps(facts).encode()
        return safetensors.numpy.save({k: np.frombuffer(v, np.uint8) for k, v in parts.items()})

    @classmethod
    def from_bytes(cls, data: bytes, origin: str) -> Self:
        damaged = UserError(
            f"{origin} is damaged, or is not an askfew model. "
            "Restore it from a backup, or move it away and train again."
        )
        try:
            parts = {name: part.tobytes() for name, part in safetensors.numpy.load(data).items()}
            manifest = json.loads(parts["manifest"])
            newer = manifest["format"] > FORMAT
            intact = newer or manifest["sha256"] == _checksum(parts)
            idle = None if manifest.get("idle") is None else tuple(map(tuple, manifest["idle"]))
        except (SafetensorError, KeyError, TypeError, ValueError):
            raise damaged from None
        if newer:
            raise UserError(f"{origin} was written by a newer askfew. Upgrade askfew to use it.")
        if not intact:
            raise damaged
        try:
            wording = Wording.model_validate_json(parts["wording"])
            draft = Wording.model_validate_json(parts["draft"]) if "draft" in parts else None
            report = parts.get("report", b"").decode(errors="replace")
            return cls(Policy.from_bytes(parts["policy"]), wording, idle, report, draft)
        except ValueError as error:
            raise UserError(f"{origin}: {error}") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.from_bytes(read_bytes(path, MAX_BYTES), str(path))


def _as_json(wording: Wording) -> bytes:
    return wording.model_dump_json(exclude_unset=True).encode()


def _checksum(parts: dict[str, bytes]) -> str:
    """Of what decides how it asks and predicts."""
    return hashlib.sha256(parts["policy"] + parts["wording"]).hexdigest()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a server watching it never reads half of it."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Check the folder.") from None
    finally:
        partial.unlink(missing_ok=True)
