"""What the held-out rows show of one outcome beyond its score: mistakes, groups and calibration."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.policies.questionnaire.model.arrays import Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.quantity import Quantity
from askfew.policies.questionnaire.training.evidence import Evidence
from askfew.policies.questionnaire.training.significance import FEWEST_CASES, FEWEST_ROWS
from askfew.surveys.outcome_kinds import OutcomeKind
from askfew.surveys.report_groups import NOT_GIVEN
from askfew.surveys.reports.cases import CaseFindings
from askfew.surveys.reports.figures import (
    TOO_FEW,
    Figure,
    FigureTable,
    metric_name,
    score_figure,
    share,
    share_figure,
)
from askfew.surveys.spelling import shortened

_LIKELIEST, _MANY_CLASSES, _MOST_MISTAKEN = 3, 5, 5
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class OutcomeFindings:
    """report_by: the group of each of the table's rows, by column."""

    kind: OutcomeKind
    evidence: Evidence
    report_by: Mapping[str, NDArray[Any]]

    @cached_property
    def groups(self) -> dict[str, Mask]:
        """The scored rows of each group, by its label."""
        return {
            f"{column}: {label}": labels[self.evidence.scored.rows] == label
            for column, labels in self.report_by.items()
            for label in sorted(set(labels), key=_in_order)
        }

    @cached_property
    def cases(self) -> CaseFindings | None:
        scored = self.evidence.scored
        if isinstance(scored.target, Classes) and scored.target.cases.any():
            return CaseFindings(scored.target, self.kind, scored, self.groups)
        return None

    @cached_property
    def sentences(self) -> list[str]:
        target = self.evidence.scored.target
        found = [self.cases.sentence] if self.cases else []
        if isinstance(target, Quantity):
            found.append(self._usual_errors(target))
        elif len(target.labels) >= _MANY_CLASSES:
            found.append(self._among_likeliest())
        return found

    @cached_property
    def tables(self) -> list[FigureTable]:
        tables = self.cases.tables if self.cases else []
        if len(self.kind.classes) > 2:
            tables.append(self._mistakes())
        return [table for table in [*tables, self._scores_by_group()] if table.rows]

    @property
    def calibration(self) -> FigureTable:
        if self.cases:
            headings = ["Stated risk", "Were cases"]
            note = "Of the people who are told of a 20% risk, 20% should be cases."
        elif self.kind.classes:
            headings = ["Stated probability", "Was right"]
            note = "When it says that it is 80% sure, it should be right 80% of the time."
        else:
            headings = ["Level of the interval", "Held the true value"]
            note = "A 90% interval should hold the true value 90% of the time."
        rows = [
            [
                Figure(share(point.stated)),
                share_figure(point.observed, point.rows),
                Figure(f"{point.rows:,}"),
            ]
            for point in self.evidence.calibration
        ]
        return FigureTable("Calibration", [*headings, "Rows"], rows, note)

    def _usual_errors(self, target: Quantity) -> str:
        """Unlike the RMSE, these hardly move with a few extreme rows."""
        scored = self.evidence.scored
        errors = np.abs(scored.outputs - scored.truth)[:, 0] * target.scale
        half, most = (self.kind.label(float(end)) for end in np.quantile(errors, [0.5, 0.9]))
        return (
            f"Half of the predictions are within {half} of the true value, "
            f"and nine in ten within {most}."
        )

    def _among_likeliest(self) -> str:
        scored = self.evidence.scored
        likeliest = np.argsort(-scored.outputs, axis=1, kind="stable")[:, :_LIKELIEST]
        held = np.take_along_axis(scored.truth, likeliest, axis=1).any(axis=1)
        found = share_figure(float(held.mean()), len(likeliest))
        return f"The right outcome is among the three likeliest for {found} of people."

    def _mistakes(self) -> FigureTable:
        scored = self.evidence.scored
        actual, picks = scored.truth.argmax(axis=1), np.asarray(scored.picks)
        names = [shortened(self.kind.label(name), _LONGEST_LABEL) for name in scored.target.labels]
        rows = []
        for place, wrong in Counter(actual[picks != actual].tolist()).most_common(_MOST_MISTAKEN):
            theirs = picks[actual == place]
            ((other, times),) = Counter(theirs[theirs != place].tolist()).most_common(1)
            rows.append(
                [
                    Figure(names[place]),
                    Figure(f"{wrong:,} of {len(theirs):,}"),
                    Figure(names[other], f"{times:,}"),
                ]
            )
        headings = ["True outcome", "Mistaken", "Most often for"]
        return FigureTable("Outcomes most often mistaken", headings, rows)

    def _scores_by_group(self) -> FigureTable:
        scored, metric = self.evidence.scored, self.evidence.metric
        rows = []
        for label, members in self.groups.items():
            truth, figure = scored.truth[members], Figure(TOO_FEW)
            if len(truth) >= FEWEST_ROWS and (metric != "AUC" or min(truth.sum(0)) >= FEWEST_CASES):
                score = scored.target.score(scored.outputs[members], truth)
                figure = score_figure(self.evidence, score)
            rows.append([Figure(label), Figure(f"{len(truth):,}"), figure])
        return FigureTable(
            f"{metric_name(metric)} by group",
            ["", "Rows scored", metric_name(metric)],
            rows,
            "Where two groups' intervals overlap widely, the data cannot tell which fares better.",
        )


def _in_order(label: str) -> tuple[bool, float, str]:
    """Bands by their first number, other groups by name, and those who gave none last."""
    number = re.match(r"\W??(-?\d[\d,]*\.?\d*)", label)
    return label == NOT_GIVEN, float(number[1].replace(",", "")) if number else np.inf, label
