"""Text that stays text when a spreadsheet opens the CSV that holds it."""

import re

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?")
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def safe_cell(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would run it. Numbers are left alone."""
    runs = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs and not _NUMBER.fullmatch(text) else text
