"""What a questionnaire may ask, and under which constraints. Light enough to import anywhere."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from askfew.inputs.errors import UserError

if TYPE_CHECKING:
    from numpy.typing import NDArray

Value: TypeAlias = float | str | tuple[str, ...] | None
"""A number, a chosen option, the ticked options, or None for skipped or unknown."""

Task: TypeAlias = Literal["classes", "number"]
"""The kind of outcome that is predicted."""

Answers: TypeAlias = Mapping[str, Value]
ColumnValues: TypeAlias = "Sequence[Value] | NDArray[Any]"
Table: TypeAlias = Mapping[str, ColumnValues]
"""Cells by column name. Numbers may come as a float array, with NaN for gaps."""


@dataclass(frozen=True)
class Column:
    """One thing that a person can be asked. Yes/no is a choice of two options."""

    name: str
    kind: Literal["number", "choice", "multi"]
    options: tuple[str, ...] = ()
    ordered: bool = False
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Rule:
    """Holds when `column` was answered with one of `one_of`, or within `low` and `high`."""

    column: str
    one_of: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Design:
    """The columns, the kind of target and the constraints on asking.

    task: the kind of outcome or, for several outcomes, each one's kind by its name.
    budget: the most questions that one person answers. A group counts once.
    known: columns that are available at the start, free of budget.
    groups: columns that one question reveals together.
    costs: what a column must be worth, as a share of the loss with no answers. At 0.05 it is asked
        only where it removes a twentieth of that loss. A group costs the sum of its columns.
    always: columns that everyone is asked, first and within the budget.
    ask_if: columns that may be asked only once their rule holds.
    stop: ends a run early. For classes, once the likeliest has this probability; for a number,
        once the interval reaches no further than this from the prediction, in the target's unit.
        Several outcomes must all meet it.
    positive: the class whose risk people are told. By default, that of any rare class is.
    sensitivity: the share of the positive class's cases that predictions are to catch.
    """

    columns: tuple[Column, ...]
    task: Task | Mapping[str, Task]
    budget: int
    known: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    costs: Mapping[str, float] = field(default_factory=dict)
    always: tuple[str, ...] = ()
    ask_if: Mapping[str, Rule] = field(default_factory=dict)
    stop: float | None = None
    positive: str | None = None
    sensitivity: float | None = None

    def __post_init__(self) -> None:
        self._check_names()
        self._check_rules()
        self._check_amounts()
        self._check_outcomes()

    @cached_property
    def by_name(self) -> Mapping[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def questions(self) -> tuple[tuple[str, ...], ...]:
        """The columns that each question reveals, in table order. A known column stands alone."""
        group_of = {
            name: tuple(member for member in group if member not in self.known)
            for group in self.groups
            for name in group
            if name not in self.known
        }
        return tuple(dict.fromkeys(group_of.get(name, (name,)) for name in self.by_name))

    @cached_property
    def question_of(self) -> Mapping[str, tuple[str, ...]]:
        return {name: question for question in self.questions for name in question}

    @cached_property
    def gates(self) -> Mapping[tuple[str, ...], frozenset[tuple[str, ...]]]:
        """For each question, all the others that its ask_if rules put before it."""
        home = self.question_of
        direct = {
            question: {home[self.ask_if[name].column] for name in question if name in self.ask_if}
            - {question}
            for question in self.questions
        }
        gates: dict[tuple[str, ...], frozenset[tuple[str, ...]]] = {}
        for question in TopologicalSorter(direct).static_order():
            gates[question] = frozenset(direct[question]).union(
                *map(gates.__getitem__, direct[question])
            )
        return gates

    @cached_property
    def required(self) -> frozenset[tuple[str, ...]]:
        """The questions that no policy may leave out: known, always asked, or a gate of those."""
        names = {*self.known, *self.always}
        chosen = [question for question in self.questions if names.intersection(question)]
        return frozenset(chosen).union(*map(self.gates.__getitem__, chosen))

    @cached_property
    def rule_order(self) -> tuple[str, ...]:
        """The columns with an ask_if rule, each after the column that its rule reads."""
        sorter = TopologicalSorter({name: [rule.column] for name, rule in self.ask_if.items()})
        return tuple(name for name in sorter.static_order() if name in self.ask_if)

    def _check_names(self) -> None:
        for name, count in Counter(column.name for column in self.columns).items():
            if count > 1:
                raise UserError(f"Two columns are named {name!r}. Rename one of them.")
        grouped = [name for group in self.groups for name in group]
        settings = {
            "known": self.known,
            "groups": grouped,
            "costs": self.costs,
            "always": self.always,
            "ask_if": [*self.ask_if, *(rule.column for rule in self.ask_if.values())],
        }
        for setting, names in settings.items():
            for name in names:
                if name not in self.by_name:
                    raise UserError(
                        f"{setting} names {name!r}, which is not a column. "
                        f"Choose from: {', '.join(self.by_name)}."
                    )
        for name, count in Counter(grouped).items():
            if count > 1:
                raise UserError(f"{name!r} is grouped twice. Put it in one group only.")
        if set(self.by_name) <= set(self.known):
            raise UserError("There is nothing to ask. Leave at least one column that is not known.")

    def _check_rules(self) -> None:
        for name, rule in self.ask_if.items():
            gate = self.by_name[rule.column]
            bounded = rule.low is not None or rule.high is not None
            if gate.kind == "number" and (rule.one_of or not bounded):
                raise UserError(
                    f"ask_if for {name!r}: {gate.name!r} is a number, so give low or high."
                )
            if gate.kind != "number" and (
                bounded or not rule.one_of or not set(rule.one_of) <= set(gate.options)
            ):
                raise UserError(
                    f"ask_if for {name!r}: list options of {gate.name!r}. "
                    f"Choose from: {', '.join(gate.options)}."
                )
            if name in self.known and gate.name not in self.known:
                raise UserError(
                    f"{name!r} is known at the start, but its ask_if rule waits for {gate.name!r}. "
                    "Make both known, or neither."
                )
        try:
            _ = self.rule_order, self.gates
        except CycleError as error:
            circle = " -> ".join(map(str, error.args[1]))
            raise UserError(f"The ask_if rules form a circle ({circle}). Remove one.") from None

    def _check_amounts(self) -> None:
        if self.budget < 1:
            raise UserError(f"The budget is {self.budget}. Allow at least one question.")
        needed = sum(question[0] not in self.known for question in self.required)
        if needed > self.budget:
            raise UserError(
                f"{needed} questions are always asked, but the budget is {self.budget}. "
                "Raise the budget, or always ask fewer."
            )
        for name, cost in self.costs.items():
            if not 0 <= cost < math.inf:
                raise UserError(f"The cost of {name!r} is {cost}. Use a number from 0 up.")

    def _check_outcomes(self) -> None:
        tasks = {self.task} if isinstance(self.task, str) else set(self.task.values())
        if self.stop is not None and len(tasks) > 1:
            raise UserError(
                "stop is a probability for classes and a margin for a number, so it cannot serve "
                "outcomes of both kinds. Leave it out."
            )
        if self.stop is not None and "classes" in tasks and not 0 < self.stop <= 1:
            raise UserError(f"stop is {self.stop}. Use a probability, such as 0.9.")
        if self.stop is not None and not 0 < self.stop < math.inf:
            raise UserError(f"stop is {self.stop}. Use a margin above 0, in the target's unit.")
        if self.positive is not None and "classes" not in tasks:
            raise UserError("positive names a class, but the outcome is a number. Leave it out.")
        if self.sensitivity is not None and self.positive is None:
            raise UserError("A sensitivity needs the class to catch. Name it with positive.")
        if self.sensitivity is not None and not 0 < self.sensitivity < 1:
            raise UserError(f"sensitivity is {self.sensitivity}. Use a share below 1, such as 0.9.")
