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


@dataclass(frozen=True)
class ModelFile:
    """A policy with wording.

    In a folder the wording is the draft that training wrote, by which later edits to
    questionnaire.yml are told from guesses. In a packed questionnaire it is the wording in use.

    idle: the keys of questionnaire.yml that the model had no use for when it was made, if recorded.
    """

    policy: Policy
    wording: Wording
    idle: tuple[tuple[str, ...], ...] | None = None

    def to_bytes(self) -> bytes:
        policy = self.policy.to_bytes()
        wording = self.wording.model_dump_json(exclude_unset=True).encode()
        facts = {"format": FORMAT, "sha256": _checksum(policy, wording), "idle": self.idle}
        manifest = json.dumps(facts).encode()
        parts = {"manifest": manifest, "policy": policy, "wording": wording}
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
            intact = newer or manifest["sha256"] == _checksum(parts["policy"], parts["wording"])
            idle = None if manifest.get("idle") is None else tuple(map(tuple, manifest["idle"]))
        except (SafetensorError, KeyError, TypeError, ValueError):
            raise damaged from None
        if newer:
            raise UserError(f"{origin} was written by a newer askfew. Upgrade askfew to use it.")
        if not intact:
            raise damaged
        try:
            wording = Wording.model_validate_json(parts["wording"])
            return cls(Policy.from_bytes(parts["policy"]), wording, idle)
        except ValueError as error:
            raise UserError(f"{origin}: {error}") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.from_bytes(read_bytes(path, MAX_BYTES), str(path))


def _checksum(policy: bytes, wording: bytes) -> str:
    return hashlib.sha256(policy + wording).hexdigest()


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
