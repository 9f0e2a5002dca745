"""What the classifier and the regressor share: reading X and y, and asking by column."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from askfew.inputs.errors import UserError
from askfew.policies.embedding import DEFAULT_ENCODER, cached_encoder, embed_texts
from askfew.policies.questionnaire.design import ColumnValues, Design, Rule, Table, Task, Value
from askfew.policies.questionnaire.frames import (
    infer_column,
    is_gap,
    option_name,
    read_cells,
    read_value,
)
from askfew.policies.questionnaire.model.policy import Outcome, Policy, Replay
from askfew.policies.questionnaire.model.texts import TEXT_STOP, Embedded

Key = Any
"""A column: its label in a DataFrame, or its position in an array."""


class AdaptiveEstimator(BaseEstimator):  # type: ignore[misc]
    _task: ClassVar[Task]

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
        effort: float = 1.0,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.budget = budget
        self.known = known
        self.text = text
        self.encoder = encoder
        self.groups = groups
        self.costs = costs
        self.always = always
        self.ask_if = ask_if
        self.stop = stop
        self.effort = effort
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learns from complete past answers. X may have text columns and gaps.

        A `y` of several columns is several outcomes, of which a row may lack some.
        """
        from askfew.policies.questionnaire.training.train import (
            train_with_evidence,  # imports torch
        )

        if y is None:
            raise ValueError("This estimator requires y to be passed, but the target y is None")
        cells = self._cells(X, reset=True)
        outcomes = self._outcomes(self._targets(y))
        check_consistent_length(cells[0], outcomes[0])
        names = _names(self.outcome_keys_)
        target: ColumnValues | Table = dict(zip(names, outcomes, strict=False)) or outcomes[0]
        self.keys_ = list(X.columns) if hasattr(X, "iloc") else list(range(len(cells)))
        columns, texts = self._split(dict(zip(_names(self.keys_), cells, strict=True)))
        if self.text is not None and texts is None:
            raise UserError(f"text is {self.text!r}, which is not a column of X.")
        design = self._design(columns)
        table = {c.name: read_cells(c, columns[c.name]) for c in design.columns}
        seed = self.random_state
        if not isinstance(seed, int):
            seed = check_random_state(seed).randint(2**31)
        self.policy_, self.evidence_ = train_with_evidence(
            design, table, target, texts=texts, seed=seed, effort=self.effort
        )
        return self

    def next_question(
        self, answers: Mapping[Key, Any], free: Collection[Key] = ()
    ) -> tuple[Key, ...]:
        """The columns to ask next, or () when done. None marks a skipped answer."""
        given, text = self._answers(answers)
        return self._keys(self.policy_.next_question(given, _names(free), text))

    def outcome(self, answers: Mapping[Key, Any]) -> Outcome:
        """What these answers predict, how surely, and which of them weighed most."""
        given, text = self._answers(answers)
        whole = self.policy_.outcome(given, text)
        parts = [
            self._own(replace(part, reasons=self._keys(part.reasons)), at)
            for at, part in enumerate(whole.parts.values() or [whole])
        ]
        if not self.outcome_keys_:
            return parts[0]
        return replace(whole, parts=dict(zip(self.outcome_keys_, parts, strict=True)))

    def asked(self, X: Any) -> list[tuple[Key, ...]]:
        """The columns that each row is asked, in order."""
        paths = self._replay(X).asked
        keys = {path: self._keys(path) for path in set(paths)}
        return [keys[path] for path in paths]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.multi_output = True
        return tags

    def _targets(self, y: Any) -> list[np.ndarray]:
        """Each outcome's column. `outcome_keys_` names them if they are several."""
        if not hasattr(y, "iloc"):
            y = np.array(y, object) if isinstance(y, list) and np.ndim(y) == 2 else y
            y = check_array(y, ensure_2d=False, dtype=None, ensure_all_finite=False, input_name="y")
        if y.ndim == 1 or y.shape[1] == 1:
            self.outcome_keys_: list[Key] = []
            column = y.ravel().tolist() if isinstance(y, np.ndarray) and y.ndim == 2 else y
            return [check_array(column_or_1d(column), ensure_2d=False, dtype=None, input_name="y")]
        self.outcome_keys_ = list(y.columns) if hasattr(y, "iloc") else list(range(y.shape[1]))
        if len(set(_names(self.outcome_keys_))) < y.shape[1]:
            raise UserError("Two columns of y have the same name. Rename one of them.")
        columns = (y.iloc[:, at] if hasattr(y, "iloc") else y[:, at] for at in range(y.shape[1]))
        return [np.asarray(column, object) for column in columns]

    def _outcomes(self, columns: list[np.ndarray]) -> list[ColumnValues]:
        """The columns as the learner takes them."""
        return [
            [None if is_gap(cell) else cell for cell in column] if self.outcome_keys_ else column
            for column in columns
        ]

    def _own(self, outcome: Outcome, at: int) -> Outcome:
        """The outcome of this position, in the terms of `y`."""
        return outcome

    def _aims(self) -> dict[str, Any]:
        """The design's settings that only some kinds of outcome have."""
        return {}

    def _parts(self, X: Any) -> list[Replay]:
        replay = self._replay(X)
        return list(replay.parts.values()) or [replay]

    def _cells(self, X: Any, reset: bool) -> list[Any]:
        if not hasattr(X, "iloc"):
            # numpy would turn a list's numbers into text if any other cell is text.
            X = np.array(X, object) if isinstance(X, list) else X
            X = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, reset=reset, skip_check_array=True)
        if not X.shape[1]:
            raise UserError("X has no columns. Give one for each question.")
        return [X.iloc[:, at] if hasattr(X, "iloc") else X[:, at] for at in range(X.shape[1])]

    def _split(self, columns: dict[str, Any]) -> tuple[dict[str, Any], Embedded | None]:
        """The questions' cells, and the texts if they are among these columns."""
        if self.text is None or str(self.text) not in columns:
            return columns, None
        texts = ["" if is_gap(cell) else str(cell) for cell in columns.pop(str(self.text))]
        return columns, embed_texts(texts, cached_encoder(self.encoder))

    def _design(self, cells: Mapping[str, Any]) -> Design:
        columns = tuple(map(infer_column, cells, cells.values()))
        clear_cases_end = self.text is not None and self._task == "classes"
        numbers = {column.name for column in columns if column.kind == "number"}
        return Design(
            columns,
            dict.fromkeys(_names(self.outcome_keys_), self._task) or self._task,
            int(self.budget),
            known=_names(self.known),
            groups=tuple(map(_names, self.groups)),
            costs={str(key): float(cost) for key, cost in (self.costs or {}).items()},
            always=_names(self.always),
            ask_if={str(key): _rule(rule, numbers) for key, rule in (self.ask_if or {}).items()},
            stop=TEXT_STOP if self.stop is None and clear_cases_end else self.stop,
            **self._aims(),
        )

    def _replay(self, X: Any) -> Replay:
        check_is_fitted(self)
        pairs = zip(_names(self.keys_), self._cells(X, reset=False), strict=True)
        cells, texts = self._split(dict(pairs))
        policy: Policy = self.policy_
        table = {n: read_cells(policy.design.by_name[n], cells[n]) for n in policy.columns}
        return policy.replay(table, texts)

    def _answers(self, answers: Mapping[Key, Any]) -> tuple[dict[str, Value], Embedded | None]:
        check_is_fitted(self)
        cells, text = self._split({str(key): [cell] for key, cell in answers.items()})
        columns = self.policy_.design.by_name
        if unknown := [key for key in answers if str(key) in cells.keys() - columns.keys()]:
            raise UserError(f"{unknown[0]!r} is not a column. Choose from: {', '.join(columns)}.")
        return {name: read_value(columns[name], cell) for name, (cell,) in cells.items()}, text

    def _keys(self, names: Iterable[str]) -> tuple[Key, ...]:
        keys = {str(key): key for key in self.keys_}
        return tuple(keys[name] for name in names)


def _names(keys: Iterable[Key]) -> tuple[str, ...]:
    return (keys,) if isinstance(keys, str) else tuple(map(str, keys))


def _rule(rule: Rule, numbers: Collection[str]) -> Rule:
    """With names for keys. On a column of 0 and 1, `one_of=[1]` means the range from 1 to 1."""
    name = str(rule.column)
    if name in numbers and len(rule.one_of) == 1:
        return Rule(name, low=float(rule.one_of[0]), high=float(rule.one_of[0]))
    return replace(rule, column=name, one_of=tuple(map(option_name, rule.one_of)))
