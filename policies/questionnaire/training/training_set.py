"""From a table to a planner: reading, screening, the teacher and the pool."""

from dataclasses import dataclass, replace

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.codebook import Codebook, count_rows
from askfew.policies.questionnaire.model.encoding import EncodedRows, Encoding
from askfew.policies.questionnaire.model.targets import Target
from askfew.policies.questionnaire.training.features import describe
from askfew.policies.questionnaire.training.planning import Planner
from askfew.policies.questionnaire.training.pool import build_pool
from askfew.policies.questionnaire.training.screening import Screening, screen
from askfew.policies.questionnaire.training.teacher import Ensemble, Teacher, stack

MOST_TEACHER_ROWS = 30_000
POOL_ROWS = 24_000


def read_codes(design: Design, table: Table, present: Mask) -> Floats:
    """The codes of all the design's columns, in the rows whose outcome is present."""
    names = [name for question in design.questions for name in question]
    rows, codebook = count_rows(table, names), Codebook(design, names)
    if rows != len(present):
        raise UserError(
            f"There are {rows} rows but {len(present)} outcomes. Give one for each row."
        )
    codes = codebook.read(table, rows)[present]
    codebook.apply_rules(codes)
    return codes


def fit_encoding(design: Design, codes: Floats) -> Encoding:
    names = [name for question in design.questions for name in question]
    return Encoding(design, describe(Codebook(design, names), codes))


@dataclass(frozen=True)
class TrainingSet:
    """A table, screened, with a teacher for it.

    teacher_labels: the teacher's label for each row, given without having seen that row.
    """

    screening: Screening
    teacher: Teacher
    codes: Floats
    truth: Floats
    teacher_labels: Floats
    effort: float
    rng: np.random.Generator

    @classmethod
    def prepare(
        cls,
        encoding: Encoding,
        codes: Floats,
        truth: Floats,
        effort: float,
        rng: np.random.Generator,
    ) -> "TrainingSet":
        screening = screen(encoding, codes, truth, min(effort, 1), rng)
        everything, seen = screening.everything, slice(MOST_TEACHER_ROWS)
        emphasis = screening.weights(everything)[everything.owner]
        segments = np.array([feature.is_segment for feature in everything.features])
        ensemble = Ensemble(everything.plain, segments, emphasis, min(effort, 1), rng)
        teacher, teacher_labels = stack(ensemble, everything.encode(codes[seen]), truth[seen])
        training_set = cls(
            screening, teacher, codes[seen], truth[seen], teacher_labels, effort, rng
        )
        return training_set.joined(codes[MOST_TEACHER_ROWS:], truth[MOST_TEACHER_ROWS:])

    def joined(self, codes: Floats, truth: Floats) -> "TrainingSet":
        """With more rows, which the teacher labels but has not learned from."""
        teacher_labels = [
            self.teacher(self.screening.everything.encode(codes[at : at + POOL_ROWS]).features)
            for at in range(0, len(codes), POOL_ROWS)
        ]
        return replace(
            self,
            codes=np.concatenate([self.codes, codes]),
            truth=np.concatenate([self.truth, truth]),
            teacher_labels=np.concatenate([self.teacher_labels, *teacher_labels]),
        )

    def with_refitted_teacher(self) -> "TrainingSet":
        """With the teacher refitted on all the rows, if it is going to label any new ones."""
        if len(self.codes) >= self._pool_rows:
            return self
        encoded = self.screening.everything.encode(self.codes)
        return replace(self, teacher=self.teacher.refitted(encoded, self.truth))

    def encode(self, codes: Floats) -> EncodedRows:
        """The shortlisted questions of these rows."""
        everything, shortlist = self.screening.everything, self.screening.shortlist
        return shortlist.encode(codes[:, everything.codebook.slots_of(shortlist.columns)])

    def planner(self, target: Target, share: float = 1.0) -> Planner:
        """A planner over a fresh pool, of this share of the usual size."""
        screening, shortlist = self.screening, self.screening.shortlist
        pool = build_pool(
            screening,
            self.teacher,
            self.codes,
            self.truth,
            self.teacher_labels,
            round(share * self._pool_rows),
            self.rng,
        )
        weights, spread = screening.weights(shortlist), spread_of(self.truth)
        return Planner(shortlist, target, pool, weights, spread, self.effort, self.rng)

    @property
    def _pool_rows(self) -> int:
        return round(POOL_ROWS * min(self.effort, 1))


def spread_of(truth: Floats) -> float:
    """The loss with no answers."""
    return float(truth.var(axis=0).sum()) or 1.0


def effort_for(rows: int, effort: float) -> float:
    """A small table has little to give, and a large one repays more steps."""
    if not 0 < effort < np.inf:
        raise UserError(f"effort is {effort}. Use a number above 0; the usual one is 1.")
    return effort * float(np.interp(rows, [30, 300, 10_000, 50_000], [0.05, 1, 1, 3]))
