"""Reads a table for training."""

from dataclasses import dataclass, replace

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.codebook import Codebook, count_rows
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.training.features import describe


@dataclass(frozen=True)
class TrainingSet:
    """The codes of all the design's columns, the truth and any weighed texts, row by row."""

    design: Design
    target: Target
    codes: Floats
    truth: Floats
    texts: Floats | None = None

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | Mask | slice) -> "TrainingSet":
        texts = None if self.texts is None else self.texts[rows]
        return replace(self, codes=self.codes[rows], truth=self.truth[rows], texts=texts)

    def encoded(self, encoding: Encoding) -> EncodedRows:
        return encoding.encode(self.codes, self.texts)


def read_codes(design: Design, table: Table, present: Mask) -> Floats:
    """The codes of all the design's columns, in the rows whose outcome is present."""
    codebook = _codebook(design)
    rows = count_rows(table, list(codebook.slots))
    if rows != len(present):
        raise UserError(
            f"There are {rows} rows but {len(present)} outcomes. Give one for each row."
        )
    codes = codebook.read(table, rows)[present]
    codebook.apply_rules(codes)
    return codes


def fit_encoding(design: Design, codes: Floats) -> Encoding:
    return Encoding(design, describe(_codebook(design), codes))


def effort_for(rows: int, effort: float) -> float:
    """A small table has little to give, and a large one repays more steps."""
    if not 0 < effort < np.inf:
        raise UserError(f"effort is {effort}. Use a number above 0; the usual one is 1.")
    return effort * float(np.interp(rows, [30, 300, 10_000, 50_000], [0.05, 1, 1, 3]))


def _codebook(design: Design) -> Codebook:
    return Codebook(design, [name for question in design.questions for name in question])
