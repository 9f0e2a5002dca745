"""Files as text, in whatever encoding an editor or a spreadsheet saved them."""

from pathlib import Path

import chardet

from askfew.inputs.errors import UserError

# What editors and spreadsheets write. Among all encodings, a few accents look Thai or Baltic.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1250 cp1251 cp1253
    cp1254 cp1255 cp1256 cp932 gb18030 big5 cp949 mac-roman"""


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
    if not encoding:
        found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS.split())
        encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise UserError(f"{path} is not {encoding} text. Save it as UTF-8.") from None
