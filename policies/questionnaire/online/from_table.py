"""The candidate that is trained on a full table, and judged on rows of it that are held out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from askfew.policies.questionnaire.design import Design, Table
from askfew.policies.questionnaire.model.arrays import Floats, Ints
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import QuestionnaireModel
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.online.carrying import carried, goal_for
from askfew.policies.questionnaire.online.edits import labels_of
from askfew.policies.questionnaire.online.judging import (
    Candidate,
    Comparison,
    folds,
    of_live,
    verdict,
)
from askfew.policies.questionnaire.online.replaying import Replayed, replay
from askfew.policies.questionnaire.online.runs import Runs
from askfew.policies.questionnaire.training.outcomes import Outcomes
from askfew.policies.questionnaire.training.train import train
from askfew.policies.questionnaire.training.training_set import read_codes

STALE_LEAD = 2.5
STALE_GAP = 0.05
"""As a share of the loss with no answers."""


@dataclass(frozen=True)
class FullTable:
    """Complete past answers. `rows` are those with an outcome, and keep their places."""

    cells: Table
    outcomes: Outcomes
    rows: Runs

    @classmethod
    def read(
        cls, design: Design, goal: Target, cells: Table, outcomes: Outcomes, texts: Embedded | None
    ) -> "FullTable":
        truth: Floats = goal.truth(outcomes)  # type: ignore[arg-type]
        codes = read_codes(design, cells, np.ones(len(truth), bool))
        rows = Runs.complete(design, goal, codes, truth, texts)
        return cls(cells, outcomes, rows[np.flatnonzero(~np.isnan(truth).all(axis=1))])

    def stale(self, live: Policy, on_runs: Replayed) -> bool:
        """Whether the live model fares so differently on it that it is not today's people."""
        on_rows = of_live(live, self.rows, len(self.rows))
        noise = np.hypot(
            *(np.linalg.norm(r.influences) / len(r.losses) for r in (on_rows, on_runs))
        )
        return bool(abs(on_runs.loss - on_rows.loss) > max(STALE_LEAD * noise, STALE_GAP))

    def fit(self, rows: Runs, seed: int, effort: float) -> QuestionnaireModel:
        """With every class of the live model, also one that the table lacks."""
        design, goal, outcomes = rows.design, rows.target, self.outcomes
        some = (
            _only(outcomes, rows.places)
            if isinstance(outcomes, Mapping)
            else [outcomes[at] for at in rows.places]
        )
        cells = _only(self.cells, rows.places)
        model = train(design, cells, some, texts=rows.texts, seed=seed, effort=effort).model
        pairs = zip(split(model.target), split(goal), strict=True)
        if all({*ours.labels} == {*theirs.labels} for (ours,), (theirs,) in pairs):
            return model
        return carried(model, design, goal_for(model, design, labels_of(goal)))

    def compare(self, candidate: Candidate, live: Policy) -> Comparison:
        """On one fold. The live model may have learned from it, which counts in its favour."""
        everyone = np.arange(len(self.rows))
        fold = next(folds(self.rows, everyone))
        fitted, held = candidate.fit(self.rows[np.setdiff1d(everyone, fold)]), self.rows[fold]
        ours = replay(Policy(fitted), held, live)
        return verdict(candidate, live, held, ours, of_live(live, held, len(held)), slice(None))


def _only(table: Table, rows: Ints) -> Table:
    return {
        name: cells[rows] if isinstance(cells, np.ndarray) else [cells[at] for at in rows]
        for name, cells in table.items()
    }
