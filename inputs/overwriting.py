"""A command overwrites only a file that it wrote itself, which it knows by how the file starts."""

from pathlib import Path

from askfew.inputs.errors import UserError

_START_BYTES = 4096


def start_of(path: Path) -> bytes:
    """The first bytes that writing here would destroy. A new path, a pipe or a device has none."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(_START_BYTES)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Choose another --out.") from None


def not_ours(path: Path, command: str) -> UserError:
    return UserError(
        f"{path} was not written by `askfew {command}`, and would be lost. "
        "Move it away, or choose another --out."
    )
