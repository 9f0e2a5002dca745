"""How each kind of outcome is worded, read from people and shown. A new kind is one class here.

How a kind is predicted and scored is in `askfew.policies.questionnaire.model.targets`.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Task
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.metrics import proportion
from askfew.policies.questionnaire.model.predictions import Outcome, Replay
from askfew.policies.questionnaire.model.several import Several, SingleTarget
from askfew.policies.questionnaire.model.shortlist import shortlists
from askfew.policies.questionnaire.model.targets import Target
from askfew.surveys.spelling import as_words, yes_or_no
from askfew.surveys.spreadsheet import safe_cell
from askfew.surveys.units import in_digits, with_unit
from askfew.surveys.wording import SOLE, ClassNames, OutcomeWording, Wording

if TYPE_CHECKING:  # Serving does without the table reader, and the time that it takes to import.
    from askfew.surveys.tables.sheet import SheetField

HISTOGRAM_BINS = 6
UNKNOWN = "\u2013"


class OutcomePhrases(Protocol):
    @property
    def outcome_class(self) -> str: ...
    @property
    def outcome_number(self) -> str: ...


class ErrorTotals(Protocol):
    """Over the `scored` runs, which have both a prediction and a true outcome."""

    scored: int
    right: int

    @property
    def rmse(self) -> float: ...


ShareFormat = Callable[[float | None], str]


@dataclass(frozen=True)
class OutcomeKind(ABC):
    """An outcome's wording, with the `classes` that its model knows, if any."""

    wording: OutcomeWording
    classes: tuple[str, ...]

    unfit_keys: ClassVar[tuple[str, ...]]
    """The keys of `outcome` in questionnaire.yml that have no effect on this kind."""
    accuracy_headings: ClassVar[tuple[str, ...]]

    @property
    def name(self) -> str:
        """What is predicted, as people read it."""
        return self.wording.name or as_words(self.wording.column or "outcome")

    @property
    def column(self) -> str:
        """The header of its column in a table of past answers."""
        return self.wording.column or self.wording.name or "outcome"

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def label(self, value: str | float) -> str: ...

    @abstractmethod
    def text(self, value: str | float) -> str | None:
        """What the team wrote for people with this outcome."""

    @abstractmethod
    def headline(self, outcome: Outcome, phrases: OutcomePhrases) -> str:
        """The prediction and how sure it is, in a sentence."""

    @abstractmethod
    def read(self, given: str | float) -> str | float:
        """A true outcome as the model spells it."""

    @abstractmethod
    def read_column(self, field: SheetField) -> NDArray[Any]:
        """Each row's true outcome, with None or NaN for a gap."""

    @abstractmethod
    def prediction_cells(self, replay: Replay) -> list[str]: ...

    @abstractmethod
    def confidence_columns(self, replay: Replay, target: SingleTarget) -> dict[str, list[str]]: ...

    @abstractmethod
    def distribution(self, runs: Counter[str | float]) -> list[tuple[str, int]]:
        """Labelled counts of these outcomes, less any from an earlier model of another kind."""

    @abstractmethod
    def accuracy_cells(
        self, totals: ErrorTotals, meter: ShareFormat, percent: ShareFormat
    ) -> list[str]:
        """One for each of `accuracy_headings`."""

    def unknown_classes(self) -> list[str]:
        """Those that the wording lists in vain."""
        return []


class ClassOutcome(OutcomeKind):
    unfit_keys = ("unit", "decimals", "bands")
    accuracy_headings = ("Right", "95% interval")

    @property
    def description(self) -> str:
        return f"{len(self.classes)} classes"

    def label(self, value: str | float) -> str:
        entry = self.wording.classes.get(str(value))
        return (entry and entry.label) or str(value)

    def text(self, value: str | float) -> str | None:
        entry = self.wording.classes.get(str(value))
        return (entry.text or None) if entry else None

    def headline(self, outcome: Outcome, phrases: OutcomePhrases) -> str:
        probability = percent(outcome.probability or 0)
        label = self.label(str(outcome.value))
        return phrases.outcome_class.format(outcome=label, probability=probability)

    def read(self, given: str | float) -> str:
        found = self._names.named(f"{given:.15g}" if isinstance(given, float) else str(given))
        if found is None and isinstance(given, bool):
            found = self._names.yes_and_no.get(yes_or_no(str(given)))
        if found is None:
            listed = ", ".join(self.classes)
            raise UserError(f"That outcome is not one of the questionnaire's: {listed}.")
        return found

    def read_column(self, field: SheetField) -> NDArray[Any]:
        from askfew.surveys.tables.target import read_classes

        return read_classes(field, self.classes, self._names.spellings, self._names.named)

    def prediction_cells(self, replay: Replay) -> list[str]:
        return list(map(cache(safe_cell), replay.predictions.tolist()))

    def confidence_columns(self, replay: Replay, target: SingleTarget) -> dict[str, list[str]]:
        assert isinstance(target, Classes)
        odds, rows = np.asarray(replay.probabilities), np.arange(len(replay.asked))
        names = np.array(list(map(safe_cell, self.classes)), object)
        places = {value: place for place, value in enumerate(self.classes)}
        picks = list(map(places.__getitem__, replay.predictions.tolist()))
        columns = {"probability": _shares(odds[rows, picks])}
        if target.cases.any() and target.base_rates:
            raised = np.where(target.cases, odds - target.base_rates, -np.inf).argmax(axis=1)
            columns |= {"risk": _shares(odds[rows, raised]), "risk_of": names[raised].tolist()}
        if len(self.classes) > 2:
            order, lengths = shortlists(odds)
            for place, classes in enumerate(order.T):
                listed = place < lengths
                columns[f"likeliest_{place + 1}"] = np.where(listed, names[classes], "").tolist()
                shares = np.where(listed, _shares(odds[rows, classes]), "")
                columns[f"probability_{place + 1}"] = shares.tolist()
        return columns

    def distribution(self, runs: Counter[str | float]) -> list[tuple[str, int]]:
        return [(self.label(name), n) for name, n in runs.most_common() if isinstance(name, str)]

    def accuracy_cells(
        self, totals: ErrorTotals, meter: ShareFormat, percent: ShareFormat
    ) -> list[str]:
        if not totals.scored:
            return [meter(None), UNKNOWN]
        right = proportion(totals.right / totals.scored, totals.scored)
        return [meter(right.value), percent(right.low) + " to " + percent(right.high)]

    def unknown_classes(self) -> list[str]:
        return [value for value in self.wording.classes if value not in self.classes]

    @cached_property
    def _names(self) -> ClassNames:
        return ClassNames({value: self.label(value) for value in self.classes})


class NumberOutcome(OutcomeKind):
    unfit_keys = ("classes",)
    accuracy_headings = ("RMSE",)

    @property
    def description(self) -> str:
        return "a number"

    def label(self, value: str | float) -> str:
        number, decimals = float(value), self.wording.decimals
        decimals = _decimals(number) if decimals is None else decimals
        return with_unit(in_digits(number, decimals), self._unit)

    def text(self, value: str | float) -> str | None:
        bands = (b for b in self.wording.bands if b.below is None or float(value) < b.below)
        return next((band.text for band in bands), None)

    def headline(self, outcome: Outcome, phrases: OutcomePhrases) -> str:
        assert outcome.value is not None and outcome.interval
        label, low, high = map(self.label, (outcome.value, *outcome.interval))
        return phrases.outcome_number.format(outcome=label, low=low, high=high)

    def read(self, given: str | float) -> float:
        with suppress(ValueError):
            if math.isfinite(number := float(given)):
                return number
        raise UserError("This questionnaire predicts a number, so the outcome must be one.")

    def read_column(self, field: SheetField) -> NDArray[Any]:
        """Only the whole column tells its decimal mark, its unit and its codes for no answer."""
        from askfew.surveys.tables.target import read_amounts

        return read_amounts(field)

    def prediction_cells(self, replay: Replay) -> list[str]:
        return _figures(replay.predictions.tolist())

    def confidence_columns(self, replay: Replay, target: SingleTarget) -> dict[str, list[str]]:
        low, high = np.asarray(replay.intervals).T.tolist()
        return {"low": _figures(low), "high": _figures(high)}

    def distribution(self, runs: Counter[str | float]) -> list[tuple[str, int]]:
        numbers = {value: n for value, n in runs.items() if not isinstance(value, str)}
        if len(numbers) < 2:
            return [(self.label(value), n) for value, n in numbers.items()]
        counts, edges = np.histogram([*numbers], HISTOGRAM_BINS, weights=[*numbers.values()])
        bins = (f"{low} to {high}" for low, high in pairwise(map(self.label, edges)))
        return list(zip(bins, counts.tolist(), strict=True))

    def accuracy_cells(
        self, totals: ErrorTotals, meter: ShareFormat, percent: ShareFormat
    ) -> list[str]:
        """An error keeps its own digits, however the outcome is rounded."""
        if not totals.scored:
            return [UNKNOWN]
        return [with_unit(in_digits(totals.rmse, _decimals(totals.rmse)), self._unit)]

    @property
    def _unit(self) -> str:
        return self.wording.unit or ""


OUTCOME_KINDS: dict[Task, type[OutcomeKind]] = {"classes": ClassOutcome, "number": NumberOutcome}


def percent(probability: float) -> str:
    """No model is certain, so rounding must not say that it is."""
    if probability < 0.0095:
        return f"{max(100 * probability, 0.01):.1g}%"
    return f"{min(probability, 0.99):.0%}"


def parts_of(target: Target) -> Mapping[str, SingleTarget]:
    return target.by_name if isinstance(target, Several) else {SOLE: target}


def kinds_of(wording: Wording, target: Target) -> dict[str, OutcomeKind]:
    """Each of a model's outcomes by its name. One of several stands for the column of that name."""
    kinds = {}
    for name, part in parts_of(target).items():
        entry = wording.by_outcome.get(name, OutcomeWording())
        entry = entry.model_copy(update={"column": entry.column or name or None})
        kinds[name] = OUTCOME_KINDS[part.task](entry, part.labels)
    return kinds


def _decimals(number: float) -> int:
    """Enough for three significant digits."""
    size = abs(number) if math.isfinite(number) else 0
    return max(0, 2 - math.floor(math.log10(size or 100)))


def _shares(values: NDArray[Any]) -> list[str]:
    return [f"{value:.4f}" for value in values.tolist()]


def _figures(values: Iterable[float]) -> list[str]:
    return [f"{value:.8g}" for value in values]
