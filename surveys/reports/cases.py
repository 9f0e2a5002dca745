"""How a questionnaire does on an outcome that must not be missed: a rare or positive class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import structs

from askfew.policies.questionnaire.model.arrays import Floats, Mask
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.training.evidence import ScoredRows
from askfew.policies.questionnaire.training.significance import FEWEST_CASES
from askfew.surveys.outcome_kinds import OutcomeKind
from askfew.surveys.reports.figures import TOO_FEW, Figure, FigureTable, count_figure, share
from askfew.surveys.spelling import quoted

_SENSITIVITIES = (0.5, 0.7, 0.8, 0.9, 0.95)
_PARTS = 5
_NAMED_CLASSES = 3


def raised(target: Classes, probabilities: Floats) -> Mask:
    """Who is told of a raised risk: those above the usual chance of any class of cases."""
    return np.asarray(((probabilities > np.array(target.base_rates)) & target.cases).any(axis=1))


@dataclass(frozen=True)
class CaseFindings:
    """groups: the scored rows of each group, by its label."""

    target: Classes
    kind: OutcomeKind
    scored: ScoredRows
    groups: Mapping[str, Mask]

    @cached_property
    def actual(self) -> Mask:
        return np.asarray(self.scored.truth @ self.target.cases > 0)

    @cached_property
    def predicted(self) -> Mask:
        return np.asarray(self.target.cases[self.scored.picks])

    @cached_property
    def warned(self) -> Mask:
        return raised(self.target, self.target.expected(self.scored.outputs))

    @cached_property
    def labels(self) -> list[str]:
        return [self.target.labels[at] for at in np.flatnonzero(self.target.cases)]

    @property
    def sentence(self) -> str:
        cases, others = self.actual, ~self.actual
        if not cases.any() or not others.any():
            return "The data cannot tell how many cases are caught: too few rows were scored."

        def catches(flagged: Mask) -> str:
            caught, alarms = share(flagged[cases].mean()), share(flagged[others].mean())
            return f"{caught} of them, with a false alarm for {alarms} of the others"

        names = " or ".join(quoted(self.kind.label(label)) for label in self.labels)
        if len(self.labels) > _NAMED_CLASSES:
            names = f"any of its {len(self.labels)} rare classes"
        text = (
            f"A case is a person whose {quoted(self.kind.column)} is {names}: {cases.sum():,} of "
            f"the {len(cases):,} scored. The prediction catches {catches(self.predicted)}."
        )
        if self.target.sensitivity is not None:
            text += f" You asked for a sensitivity of {100 * self.target.sensitivity:.4g}%."
        else:
            text += f" Being told of a raised risk catches {catches(self.warned)}."
        if cases.sum() < FEWEST_CASES:
            return f"{text} With so few cases, the data cannot tell how many would be missed."
        if self.target.sensitivity is None and self.predicted[cases].mean() < 0.5:
            flags = "--sensitivity" if self.target.positive else "--positive and --sensitivity"
            text += f" To make the prediction catch more, train with {flags}."
        return text

    @property
    def tables(self) -> list[FigureTable]:
        cleared = self.actual & ~self.predicted & self.scored.sure
        tables = [
            self._catching(
                "Cases caught by the prediction",
                self.predicted,
                cleared,
                "A false alarm is a person who is no case but is taken for one. A sure no is a "
                "missed case whose result is marked as sure. Brackets hold 95% intervals.",
            )
        ]
        if self.target.sensitivity is None:
            note = "People hear their risk beside the usual one. Raised means above it."
            tables.append(self._catching("Cases told of a raised risk", self.warned, None, note))
        if len(self.labels) == 1 and self.actual.sum() >= FEWEST_CASES:
            tables.append(self._sensitivities())
        return tables

    def _catching(self, title: str, flagged: Mask, cleared: Mask | None, note: str) -> FigureTable:
        rows = []
        for label, members in {"Everyone": np.ones_like(flagged), **self.groups}.items():
            cases, others = members & self.actual, members & ~self.actual
            row = [
                Figure(label, TOO_FEW if cases.sum() < FEWEST_CASES else ""),
                _among(flagged, cases),
                Figure(f"{(cases & ~flagged).sum():,}"),
                _among(flagged, others),
            ]
            rows.append(row if cleared is None else [*row, _among(cleared, cases)])
        headings = ["", "Caught", "Missed", "False alarms", "Cases told a sure no"]
        return FigureTable(title, headings[: len(rows[0])], rows, note)

    def _sensitivities(self) -> FigureTable:
        rows = []
        for wanted in _SENSITIVITIES:
            flagged = self._flagged_at(wanted)
            rows.append(
                [
                    Figure(f"{wanted:g}"),
                    _among(flagged, self.actual),
                    _among(flagged, ~self.actual),
                    Figure(share(self.actual[flagged].mean()) if flagged.any() else ""),
                ]
            )
        how = f"To choose one, train again with --positive {quoted(self.labels[0])} and"
        if self.target.sensitivity is not None:
            how = "To change yours, train again with another"
        elif self.target.positive is not None:
            how = "To choose one, train again with"
        return FigureTable(
            "What a sensitivity would cost",
            ["Sensitivity", "Caught", "False alarms", "Alarms that are cases"],
            rows,
            f"{how} --sensitivity.",
        )

    def _flagged_at(self, sensitivity: float) -> Mask:
        """Each part of the rows is flagged from the threshold that the other parts set."""
        outputs, truth = self.scored.outputs, self.scored.truth
        target = structs.replace(self.target, sensitivity=sensitivity)
        flagged, parts = np.zeros(len(truth), bool), np.arange(len(truth)) % _PARTS
        for part in (parts == at for at in range(_PARTS)):
            fitted = target.calibrated(outputs[~part], truth[~part])
            flagged[part] = target.cases[fitted.picks(outputs[part])]
        return flagged


def _among(flagged: Mask, people: Mask) -> Figure:
    return count_figure(int(flagged[people].sum()), int(people.sum()))
