"""Text that stays text when a spreadsheet opens the CSV that holds it."""

import re

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?")
# A spreadsheet that expects semicolons or tabs starts a new cell after each, even inside quotes.
_FORMULA_START = re.compile(
    r"""(?:^|(?<=[;\t\r\n]))(?=[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20])|^(?=[\t\r\n])"""
)


def safe_cell(text: str) -> str:
    """The text, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return text if _NUMBER.fullmatch(text) else _FORMULA_START.sub("'", text)
