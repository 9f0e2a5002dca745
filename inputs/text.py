"""Files as text, in whatever encoding an editor or a spreadsheet saved them."""

from pathlib import Path

import chardet

from askfew.inputs.errors import UserError


def read_bytes(path: Path, limit: int) -> bytes:
    """Return the file's content, refusing a file of more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > limit
            data = b"" if too_large else file.read(limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if too_large or len(data) > limit:
        raise UserError(f"{path} is larger than the limit of {limit / 1e6:g} MB. Make it smaller.")
    return data


def decode(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Return the text of `data`, which was read from `path`."""
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1)["encoding"] or "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise UserError(f"{path} is not {encoding} text. Save it as UTF-8.") from None
