"""Adaptive questionnaires as scikit-learn estimators."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets

from askfew.policies.embedding import DEFAULT_ENCODER
from askfew.policies.estimator_base import AdaptiveEstimator, Key
from askfew.policies.questionnaire.design import ColumnValues, Rule
from askfew.policies.questionnaire.frames import (
    is_gap,
)
from askfew.policies.questionnaire.model.policy import Outcome
from askfew.policies.questionnaire.model.shortlist import shortlist


@dataclass(frozen=True)
class ClassifierOutcome(Outcome):
    @property
    def likeliest(self) -> dict[Any, float]:
        """Up to three classes with their probabilities, or just one if that is enough."""
        return shortlist(self.probabilities or {})


class AdaptiveClassifier(ClassifierMixin, AdaptiveEstimator):  # type: ignore[misc]
    """Predicts a class from at most `budget` questions, each chosen from the answers so far.

    The parameters are those of `Design`, and `effort` scales the training time. After `fit`,
    `evidence_` holds the held-out scores and `policy_` the servable model. With several outcomes,
    `classes_` and the probabilities are lists with an entry for each.
    """

    _task = "classes"

    def __init__(
        self,
        budget: int = 3,
        *,
        known: Sequence[Key] = (),
        text: Key | None = None,
        encoder: str | Path = DEFAULT_ENCODER,
        groups: Sequence[Sequence[Key]] = (),
        costs: Mapping[Key, float] | None = None,
        always: Sequence[Key] = (),
        ask_if: Mapping[Key, Rule] | None = None,
        stop: float | None = None,
        positive: Any = None,
        sensitivity: float | None = None,
        effort: float = 1.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        super().__init__(
            budget, known=known, groups=groups, costs=costs, always=always, ask_if=ask_if,
            text=text, encoder=encoder, stop=stop, effort=effort, random_state=random_state,
        )  # fmt: skip
        self.positive = positive
        self.sensitivity = sensitivity

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class or, with a `sensitivity`, the positive one from its threshold on."""
        columns = []
        for part, classes in zip(self._parts(X), self._each_classes, strict=True):
            places = {str(label): at for at, label in enumerate(classes)}
            columns.append(classes[list(map(places.__getitem__, part.predictions.tolist()))])
        if len({column.dtype.kind for column in columns}) > 1:
            columns = [column.astype(object) for column in columns]
        return np.column_stack(columns) if self.outcome_keys_ else np.asarray(columns[0])

    def predict_proba(self, X: Any) -> Any:
        """Each row is questioned, and only the cells asked for count."""
        # The model has its classes in the order of their text.
        each = [
            np.asarray(part.probabilities)[:, np.argsort(np.argsort(list(map(str, classes))))]
            for part, classes in zip(self._parts(X), self._each_classes, strict=True)
        ]
        return each if self.outcome_keys_ else each[0]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    @property
    def _each_classes(self) -> list[np.ndarray]:
        return self.classes_ if self.outcome_keys_ else [self.classes_]

    def _own(self, outcome: Outcome, at: int) -> Outcome:
        classes, risk = self._each_classes[at], outcome.risk
        labels = dict(zip(map(str, classes), classes.tolist(), strict=True))
        odds = {labels[name]: chance for name, chance in (outcome.probabilities or {}).items()}
        return replace(
            ClassifierOutcome(**vars(outcome)),
            value=labels[str(outcome.value)],
            probabilities=odds,
            risk=risk and replace(risk, label=labels[risk.label]),
        )

    def _aims(self) -> dict[str, Any]:
        every = (label for classes in self._each_classes for label in classes)
        positive = next((label for label in every if label == self.positive), self.positive)
        return {
            "positive": None if positive is None else str(positive),
            "sensitivity": self.sensitivity,
        }

    def _outcomes(self, columns: list[np.ndarray]) -> list[ColumnValues]:
        found, outcomes = [], []
        for column in columns:
            cells = np.full(len(column), None)
            given = np.array([not (self.outcome_keys_ and is_gap(cell)) for cell in column], bool)
            labels = np.array(column[given].tolist()) if self.outcome_keys_ else column
            check_classification_targets(labels)
            classes, positions = np.unique(labels, return_inverse=True)
            cells[given] = np.array([str(label) for label in classes], object)[positions]
            found.append(classes)
            outcomes.append(cells)
        self.classes_: Any = found if self.outcome_keys_ else found[0]
        return list(outcomes)


class AdaptiveRegressor(RegressorMixin, AdaptiveEstimator):  # type: ignore[misc]
    """Predicts a number from at most `budget` questions, each chosen from the answers so far.

    The parameters are those of `Design`, and `effort` scales the training time. After `fit`,
    `evidence_` holds the held-out scores and `policy_` the servable model.
    """

    _task = "number"

    def predict(self, X: Any) -> np.ndarray:
        """Each row is questioned, and only the cells asked for count."""
        return self._replay(X).predictions

    def predict_interval(self, X: Any) -> np.ndarray:
        """Each row's 90% interval [rows, 2] or, for several outcomes, [rows, outcomes, 2]."""
        each = [np.asarray(part.intervals) for part in self._parts(X)]
        return np.stack(each, axis=1) if self.outcome_keys_ else each[0]
