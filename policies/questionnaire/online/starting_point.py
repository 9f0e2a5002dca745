"""What retraining starts from: the live model under its file's edits, and the runs that count."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Table
from askfew.policies.questionnaire.model.arrays import Ints, Mask
from askfew.policies.questionnaire.model.latent_classes import LatentClasses
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.storage import NOTHING_LEARNED, QuestionnaireModel
from askfew.policies.questionnaire.model.targets import Target, split
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.policies.questionnaire.online.carrying import carried, goal_for
from askfew.policies.questionnaire.online.corrected import correct
from askfew.policies.questionnaire.online.drift import outdated
from askfew.policies.questionnaire.online.edits import Edits
from askfew.policies.questionnaire.online.from_table import FullTable
from askfew.policies.questionnaire.online.records import LabelledRun
from askfew.policies.questionnaire.online.runs import Runs, truth_of
from askfew.policies.questionnaire.online.sampling import cases_needed, learnable
from askfew.policies.questionnaire.online.signs import from_signs
from askfew.policies.questionnaire.online.thresholds import lacks_threshold, with_threshold
from askfew.policies.questionnaire.training.outcomes import Outcomes

MOST_RUNS = 100_000
MOST_JUDGES = 10_000


@dataclass(frozen=True)
class StartingPoint:
    """policy: the model to beat. on_signs: whether it is naive Bayes from signs, corrected or not.

    keys: each run's. fresh: the places of the runs that the live model has not learned from.
    since, outdated: when outcomes were last seen to change, and how many runs came before.
    added: the questions that the first model did not have, and that may need trying.
    regret: as in `RunsLearned`, and above 0 only for a model that began with nothing.
    """

    policy: Policy
    edits: Edits
    edited: bool
    on_signs: bool
    runs: Runs
    keys: Ints
    fresh: Ints
    since: float
    outdated: int
    added: tuple[str, ...]
    regret: float
    table: FullTable | None

    @classmethod
    def of(
        cls,
        live: Policy,
        edits: Edits,
        records: Sequence[LabelledRun],
        table: tuple[Table, Outcomes] | None,
        reported: float,
        rng: np.random.Generator,
        texts: Embedded | None = None,
    ) -> "StartingPoint":
        model, design = live.model, edits.design
        learned = model.learned or NOTHING_LEARNED
        records = _usable(records[-MOST_RUNS:], goal_for(model, design, edits.labels))
        records = [record for record in records if record.at >= learned.since]
        first = _outdated(live, edits, records, rng) if live.trained and records else 0
        since, records = records[first].at if first else learned.since, records[first:]
        goal = goal_for(model, design, edits.labels, records)
        runs, seen = Runs.read(design, goal, records), _seen(model, records)
        runs = replace(runs, reported=reported)
        full = FullTable.read(design, goal, *table, texts) if table else None
        on_signs = bool(edits.signs) and (learned.on_signs or not live.from_data)
        edited, corrected = edits != Edits.none(live), not isinstance(model.strategy, LatentClasses)
        if on_signs and edited:
            model = from_signs(design, goal.labels, edits.signs, runs[seen])
            if corrected and all(learnable(goal, runs.truth[seen])):
                model = correct(model, runs[seen], rng).model
        elif not model.trained:
            model = Policy.untrained(design, edits.labels).model
        elif edited or len(live.columns) < len(design.columns):
            model = carried(model, design, goal_for(model, design, edits.labels))
            model = _with_threshold(model, runs[~seen], full)
        new = (name for name in design.by_name if name not in live.design.by_name)
        return cls(
            live if model is live.model else Policy(model),
            edits,
            edited,
            on_signs,
            runs,
            np.array([record.key for record in records], np.uint32),
            np.flatnonzero(~seen)[-MOST_JUDGES:],
            since,
            first,
            (*learned.untried, *new),
            learned.regret if live.trained else float(not edits.signs),
            full,
        )

    @property
    def model(self) -> QuestionnaireModel:
        return self.policy.model


def _usable(records: Sequence[LabelledRun], goal: Target) -> list[LabelledRun]:
    """Those with an outcome that the questionnaire has."""
    parts = split(goal, truth_of(goal, records))
    known = [
        np.nan_to_num(own).any(axis=1) if p.labels else ~np.isnan(own[:, 0]) for p, own in parts
    ]
    return list(compress(records, np.any(known, axis=0)))


def _seen(model: QuestionnaireModel, records: Sequence[LabelledRun]) -> Mask:
    if model.learned:
        return np.isin([record.key for record in records], model.learned.keys)
    # Format 1 kept no record of its runs, but retraining held out the same fifth each time.
    learned = [zlib.crc32(record.run.encode()) % 5 > 0 for record in records]
    return np.array(learned, bool) if model.experience else np.zeros(len(records), bool)


def _outdated(
    live: Policy, edits: Edits, records: Sequence[LabelledRun], rng: np.random.Generator
) -> int:
    goal = goal_for(live.model, live.design, edits.labels, records)
    policy, runs = (
        Policy(carried(live.model, live.design, goal)),
        Runs.read(live.design, goal, records),
    )
    return outdated(policy, runs, _seen(live.model, records), rng)


def _with_threshold(
    model: QuestionnaireModel, runs: Runs, table: FullTable | None
) -> QuestionnaireModel:
    """A sensitivity that is new, or whose rules are, needs cases to set its threshold by."""
    for rows in [runs, table.rows] if table else [runs]:
        model = with_threshold(model, rows) if lacks_threshold(model) else model
    if lacks_threshold(model):
        raise UserError(
            f"To meet the sensitivity after this edit takes at least "
            f"{cases_needed(model.design.sensitivity)} cases of {model.design.positive!r} that the "
            "model has not learned from, with the answers that it would ask for. "
            "Record more outcomes, give --data, or undo the change."
        )
    return model
