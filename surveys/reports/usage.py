"""What a model asks the people in a table: how often each question, and along which paths."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.policies.questionnaire.design import Column, Table
from askfew.policies.questionnaire.model.classes import Classes
from askfew.policies.questionnaire.model.predictions import Replay
from askfew.policies.questionnaire.model.several import SingleTarget
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.surveys.outcome_kinds import OutcomeKind, parts_of
from askfew.surveys.question import Question
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.reports.cases import raised
from askfew.surveys.reports.figures import share
from askfew.surveys.spelling import shortened
from askfew.surveys.units import in_digits, with_unit

FEWEST_PEOPLE = 10
"""Answers are shown only for so many people together."""

_REPLAYED_ROWS = 4_000
_MOST_PATHS, _MOST_STEPS, _MOST_KNOWN, _MOST_OPTIONS = 8, 20, 4, 3
_MOST_PEOPLE = 0.8
"""A step shows the answers that this share of the path's people gave."""


@dataclass(frozen=True)
class PathStep:
    question: str
    answer: str
    known: bool


@dataclass(frozen=True)
class CommonPath:
    """People who got the same questions and a like outcome.

    whole: whether the steps reach the end. If not, too few people share what follows.
    outcomes: what they were told, by the outcome's name.
    """

    share: float
    steps: tuple[PathStep, ...]
    whole: bool
    outcomes: Mapping[str, str]


@dataclass(frozen=True)
class Usage:
    """asked: the share of people who are asked each column, commonest first."""

    asked: Mapping[str, float]
    paths: tuple[CommonPath, ...]


def measure_usage(
    questionnaire: Questionnaire, table: Table, texts: Embedded | None = None
) -> Usage:
    """Questions a sample of the table's rows. Any trained model will do."""
    step = len(next(iter(table.values()))) // _REPLAYED_ROWS + 1
    sample = {name: cells[::step] for name, cells in table.items()}
    replay = questionnaire.policy.replay(sample, texts and texts[::step])
    counts = Counter(name for path in replay.asked for name in path)
    return Usage(
        {name: count / len(replay.asked) for name, count in counts.most_common()},
        _ReplayedRows(questionnaire, sample, replay).commonest(),
    )


@dataclass(frozen=True)
class _Told:
    """What each row was told of one outcome."""

    kind: OutcomeKind
    target: SingleTarget
    replay: Replay

    @cached_property
    def risks(self) -> tuple[NDArray[Any], float] | None:
        """Each row's risk and the usual one, if there are cases."""
        target = self.target
        if not isinstance(target, Classes) or not target.cases.any() or not target.base_rates:
            return None
        usual = float(np.array(target.base_rates) @ target.cases)
        return np.asarray(self.replay.probabilities) @ target.cases, usual

    def endings(self) -> list[object]:
        """Equal for like outcomes: a class and whether its risk is raised, or a tertile."""
        values = self.replay.predictions
        if self.replay.probabilities is None:
            return list(np.searchsorted(np.quantile(values, [1 / 3, 2 / 3]), values))
        if self.risks is None or not isinstance(self.target, Classes):
            return list(values)
        return list(zip(values, raised(self.target, self.replay.probabilities), strict=True))

    def described(self, rows: list[int]) -> str:
        values = self.replay.predictions[rows]
        if self.replay.probabilities is None:
            return _between(*map(self.kind.label, _middle(values)))
        ((value, count),) = Counter(values).most_common(1)
        label = "mostly " * (count < len(rows)) + shortened(self.kind.label(value), 80)
        if self.risks is None:
            return label
        risks, usual = self.risks
        return f"{label}, risk {_between(*map(share, _middle(risks[rows])))} (usual {share(usual)})"


@dataclass(frozen=True)
class _ReplayedRows:
    questionnaire: Questionnaire
    table: Table
    replay: Replay

    @cached_property
    def told(self) -> list[_Told]:
        targets = parts_of(self.questionnaire.policy.model.target)
        return [
            _Told(kind, targets[name], self.replay.parts.get(name, self.replay))
            for name, kind in self.questionnaire.outcome_kinds.items()
        ]

    def commonest(self) -> tuple[CommonPath, ...]:
        """Each ending's commonest path comes before any ending's second, so that rare ones show."""
        by_ending = defaultdict(list)
        for row, ending in enumerate(self.told[0].endings()):
            by_ending[ending].append(row)
        ranked = [
            (rank, self._interest(*path), path)
            for alike in by_ending.values()
            for rank, path in enumerate(
                sorted(self._shared(alike, 0), key=lambda path: self._interest(*path))
            )
        ]
        paths = (self._path(*path) for *_, path in sorted(ranked)[:_MOST_PATHS])
        return tuple(sorted(paths, key=lambda path: -path.share))

    def _interest(self, rows: list[int], depth: int) -> tuple[bool, int]:
        """Paths that reach the end come first, and then those with the most people."""
        return not self._whole(rows, depth), -len(rows)

    def _whole(self, rows: list[int], depth: int) -> bool:
        return all(len(self.replay.asked[row]) == depth for row in rows)

    def _shared(self, rows: list[int], depth: int) -> Iterator[tuple[list[int], int]]:
        """Groups of these rows, each with the number of columns that it was asked alike."""
        by_next = defaultdict(list)
        for row in rows:
            following = self.replay.asked[row][depth : depth + 1]
            by_next[*((name, _given(self.table[name][row])) for name in following)].append(row)
        large = {key: group for key, group in by_next.items() if len(group) >= FEWEST_PEOPLE}
        if large and depth < _MOST_STEPS:
            for step, group in large.items():
                yield from self._shared(group, depth + 1) if step else [(group, depth)]
        elif depth:
            yield rows, depth

    def _path(self, rows: list[int], depth: int) -> CommonPath:
        asked, known = self.replay.asked, self.questionnaire.policy.design.known
        questions = self.questionnaire.questions
        steps = (
            PathStep(questions[name].text, self._answer(questions[name], rows), name in known)
            for name in (*known[:_MOST_KNOWN], *asked[rows[0]][:depth])
            if name in self.table
        )
        outcomes = {told.kind.name: told.described(rows) for told in self.told}
        return CommonPath(len(rows) / len(asked), tuple(steps), self._whole(rows, depth), outcomes)

    def _answer(self, question: Question, rows: list[int]) -> str:
        cells = self.table[question.name]
        given = [cell for row in rows if _given(cell := cells[row])]
        if len(given) < FEWEST_PEOPLE:
            return "skipped" if not given else "various"
        if question.kind == "number":
            return _range(question, np.array(given, float))
        column = self.questionnaire.policy.design.by_name[question.name]
        return _span(question, column, given) if column.ordered else _options(question, given)


def _given(cell: object) -> bool:
    return cell is not None and cell == cell


def _span(question: Question, scale: Column, given: Sequence[Any]) -> str:
    labels = {option.value: shortened(option.label, 40) for option in question.options}
    ends = _middle(np.array([scale.options.index(value) for value in given]))
    return _between(*(labels[scale.options[round(end)]] for end in ends))


def _range(question: Question, numbers: NDArray[np.float64]) -> str:
    """Without the extremes and rounded outwards, so that no end is one person's answer."""
    low, high = _middle(numbers)
    if low == high:
        return with_unit(f"{low:z.12g}", question.unit or "")
    decimals = -math.floor(math.log10((high - low) / 5))
    decimals = min(decimals, 0) if (numbers % 1 == 0).all() else decimals
    scale = 10.0**decimals
    ends = math.floor(low * scale + 1e-9) / scale, math.ceil(high * scale - 1e-9) / scale
    return with_unit(_between(*(in_digits(end, decimals) for end in ends)), question.unit or "")


def _options(question: Question, given: Sequence[Any]) -> str:
    labels = {option.value: shortened(option.label, 40) for option in question.options}
    if question.kind == "multi":
        ticks = Counter(value for cell in given for value in cell).most_common(_MOST_OPTIONS)
        usual = [labels.get(value, value) for value, count in ticks if count > len(given) / 2]
        return " and ".join(usual) or ("various" if ticks else "none")
    chosen, people = set(), 0
    for value, count in Counter(given).most_common(min(_MOST_OPTIONS, len(labels) - 1)):
        chosen.add(value)
        if (people := people + count) >= _MOST_PEOPLE * len(given) and chosen <= labels.keys():
            return " or ".join(label for value, label in labels.items() if value in chosen)
    return "various"


def _middle(values: NDArray[Any]) -> list[float]:
    tail = (1 - _MOST_PEOPLE) / 2
    return [float(end) for end in np.quantile(values, [tail, 1 - tail])]


def _between(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"
