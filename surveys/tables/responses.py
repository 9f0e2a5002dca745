"""The rows of an export that are real people's answers, and so are fit to learn from."""

from dataclasses import replace

import numpy as np

from askfew.inputs.errors import UserError
from askfew.surveys.spelling import key_of
from askfew.surveys.tables.sheet import Sheet

# Qualtrics adds up flags for a status: 1 preview, 2 test, 4 imported, 8 spam, 16 offline.
_UNREAL_FLAGS = 1 | 2 | 8
_UNREAL_WORDS = {"preview", "test", "spam"}


def real_responses(sheet: Sheet) -> Sheet:
    """The sheet without previews, tests and spam."""
    if sheet.header.tool != "Qualtrics":
        return sheet
    unreal = np.zeros(len(sheet), bool)
    for field in [*sheet.find("Status"), *sheet.find("DistributionChannel")]:
        if field.heading.left_out:
            unreal |= np.array(list(map(_is_unreal, field.cells.texts)))[field.cells.codes]
    if unreal.all():
        raise UserError(
            f"{sheet.source.path} has only previews, tests and spam. Export real responses, "
            "or delete the columns Status and DistributionChannel to learn from these."
        )
    if not unreal.any():
        return sheet
    note = f"Skipped the rows marked as a preview, a test or spam: {unreal.sum():,}."
    return replace(sheet.only(np.flatnonzero(~unreal)), notes=(*sheet.notes, note))


def _is_unreal(status: str) -> bool:
    code = key_of(status)
    if code.isdecimal():
        return bool(int(code[:9]) & _UNREAL_FLAGS)
    return not _UNREAL_WORDS.isdisjoint(code.split())
