"""The survey's own skip logic, read from where its answers are missing."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askfew.surveys.spelling import fold
from askfew.surveys.tables.cells import Indices, Mask
from askfew.surveys.tables.kinds import FoundQuestion
from askfew.surveys.tables.values import read_values
from askfew.surveys.wording import Condition

_FEWEST_ROWS = 20
_PROBED_ROWS = 10
_LEAST_ANSWERED = 0.5
_CHANCE_OF_A_RULE, _CHANCE_OF_AN_OPTION = 1e-9, 1e-3
_STRAY = 0.05
_FEW_OPTIONS = 5
_NOT_APPLICABLE = re.compile(r"n[./]? ?a\.?|not applicable|does(n't| not) apply|not asked|-+")


@dataclass(frozen=True, eq=False)
class _Answers:
    """A question's distinct answers, numbers in rising order, and each row's place among them."""

    question: FoundQuestion
    values: NDArray[Any]
    codes: NDArray[Any]

    @classmethod
    def of(cls, question: FoundQuestion) -> "_Answers":
        wording = question.wording
        cells, _ = read_values(question.fields, wording.column(question.name), wording)
        if wording.kind == "number":
            values, codes = np.unique(cells, return_inverse=True)
        else:
            values, codes = _distinct(cells, question)
        return cls(question, values, codes.astype(np.min_scalar_type(len(values))))

    @cached_property
    def rows(self) -> Indices:
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def given(self) -> Mask:
        if self.values.dtype == object:
            return np.array([value is not None for value in self.values])
        return np.asarray(~np.isnan(self.values))

    @cached_property
    def real(self) -> Mask:
        """The values that say something: no gap, empty list or "N/A"."""
        if self.values.dtype != object:
            return self.given
        return np.array(
            [bool(v) and not _NOT_APPLICABLE.fullmatch(fold(str(v))) for v in self.values]
        )

    def readings(self) -> Iterator[tuple[Mask, bool]]:
        """The rows that were put this question, and whether that takes 0 or "N/A" for a gap."""
        number = self.values.dtype != object
        written = self.given if number else self.values.astype(bool)
        yield written[self.codes], False
        meant = self.given & (self.values != 0) if number else self.real
        if (meant != written).any():
            yield meant[self.codes], True

    def probes(self) -> list[Indices]:
        """A few rows of each option, or of each end. A rule must shut out one such set in full."""
        order = np.argsort(self.codes, kind="stable")
        starts = self.rows.cumsum() - self.rows
        if self.values.dtype == object:
            starts = starts[self.given & (self.rows >= _PROBED_ROWS)]
        else:
            given = self.rows[self.given].sum()
            starts = np.array([0, given - _PROBED_ROWS] if given >= _PROBED_ROWS else [], int)
        return [order[start : start + _PROBED_ROWS].copy() for start in starts]


def _distinct(cells: NDArray[Any], question: FoundQuestion) -> tuple[NDArray[Any], Indices]:
    """Each spelling is looked up once, unless the answers are spread over several fields."""
    spelled = question.fields[0].cells.codes if len(question.fields) == 1 else np.arange(len(cells))
    examples = np.zeros(spelled.max() + 1, np.intp)
    examples[spelled] = np.arange(len(cells))
    places: dict[object, int] = {}
    codes = np.array([places.setdefault(value, len(places)) for value in cells[examples]])
    return np.fromiter(places, object, len(places)), codes[spelled]


def with_conditions(
    questions: Sequence[FoundQuestion], known: Collection[str] = ()
) -> list[FoundQuestion]:
    """Give `ask_if` to each question that only people with certain other answers were put.

    The `known` questions are never asked, so they get no rule.
    """
    columns = list(map(_Answers.of, questions))
    probed = [(place, rows) for place, gate in enumerate(columns) for rows in gate.probes()]
    owners = np.array([place for place, _ in probed], np.intp)
    probes = np.array([rows for _, rows in probed], np.intp).reshape(-1, _PROBED_ROWS)
    multis = [place for place, one in enumerate(questions) if one.wording.kind == "multi"]
    gate_of: dict[int, int] = {}
    conditioned = list(questions)
    for place, one in enumerate(questions):
        for answered, filled in columns[place].readings() if one.name not in known else ():
            if not 0 < answered.sum() <= len(answered) - _FEWEST_ROWS:
                continue
            gates = {*owners[~answered[probes].any(axis=1)].tolist(), *multis}
            rows, rules = np.flatnonzero(answered), []
            for gate in (gate for gate in gates if not _waits_for(gate, place, gate_of)):
                if not (rule := _rule(columns[gate], rows)):
                    continue
                condition, holds = rule
                if not filled or _is_filler(columns[place], columns[gate], holds):
                    asked = columns[gate].rows[holds].sum()
                    rules.append(((gate > place, asked, abs(gate - place)), gate, condition))
            if rules:  # An earlier question before a later, then the tightest, then the nearest.
                _, gate_of[place], condition = min(rules, key=lambda rule: rule[0])
                wording = one.wording.model_copy(update={"ask_if": condition})
                conditioned[place] = replace(one, wording=wording)
                break
    return conditioned


def _waits_for(gate: int, place: int, gate_of: dict[int, int]) -> bool:
    while gate != place and gate in gate_of:
        gate = gate_of[gate]
    return gate == place


def _rule(gate: _Answers, answered: Indices) -> tuple[Condition, Mask] | None:
    """The condition that all who answered meet, and the gate's values for which it holds."""
    hits = np.bincount(gate.codes[answered], minlength=len(gate.values))
    if hits[~gate.given].sum() > _STRAY * len(answered):
        return None
    hits[~gate.given] = 0
    kind = gate.question.wording.kind
    find = _threshold if kind == "number" else _ticks if kind == "multi" else _options
    condition, holds = find(gate, hits)
    asked, shut_out = gate.rows[holds].sum(), gate.rows[gate.real & ~holds].sum()
    if min(asked, shut_out) < _FEWEST_ROWS or hits[~holds].any():
        return None
    rate = hits.sum() / asked
    clear = rate >= _LEAST_ANSWERED and (1 - rate) ** shut_out < _CHANCE_OF_A_RULE
    return (Condition(question=gate.question.name, **condition), holds) if clear else None


def _options(gate: _Answers, hits: Indices) -> tuple[dict[str, Any], Mask]:
    """An option stays in the rule unless too many people chose it for their gaps to be chance."""
    skipping = max(1 - hits.sum() / gate.rows[hits > 0].sum(), 0.1)
    chance = skipping**gate.rows * len(gate.values)
    holds = gate.given & ((hits > 0) | (chance > _CHANCE_OF_AN_OPTION))
    shut_out = set(gate.values[~holds])
    return {"answer": [o for o in gate.question.wording.options if o not in shut_out]}, holds


def _ticks(gate: _Answers, hits: Indices) -> tuple[dict[str, Any], Mask]:
    """The boxes that bring the question on, even where none of the likelier ones is ticked."""
    lists: dict[str, list[int]] = {}
    for place, ticked in enumerate(gate.values):
        for option in ticked or ():
            lists.setdefault(option, []).append(place)
    holds, chosen = np.zeros(len(hits), bool), set()
    for option in sorted(lists, key=lambda o: -hits[lists[o]].sum() / gate.rows[lists[o]].sum()):
        new = [place for place in lists[option] if not holds[place]]
        if new and hits[new].sum() >= _LEAST_ANSWERED * gate.rows[new].sum():
            holds[new] = True
            chosen.add(option)
    return {"answer": [o for o in gate.question.wording.options if o in chosen]}, holds


def _threshold(gate: _Answers, hits: Indices) -> tuple[dict[str, Any], Mask]:
    values, holds, ends = gate.values, gate.given.copy(), {}
    first, last = np.flatnonzero(hits)[[0, -1]]
    if gate.rows[:first].sum() >= _FEWEST_ROWS:
        ends["low"] = _roundest(values[first - 1], values[first])
        holds[:first] = False
    if (gate.rows * gate.given)[last + 1 :].sum() >= _FEWEST_ROWS:
        ends["high"] = 0 - _roundest(-values[last + 1], -values[last])
        holds[last + 1 :] = False
    return ends, holds


def _roundest(above: float, up_to: float) -> float:
    """The number with the fewest digits in this range. Next to 0, the rule means "any at all"."""
    digits = -math.floor(math.log10(up_to - above)) - 1 if above else 0
    while (bound := round((math.floor(above * 10**digits) + 1) / 10**digits, digits)) > up_to:
        digits += 1
    return float(bound if bound > above else up_to)


def _is_filler(question: _Answers, gate: _Answers, holds: Mask) -> bool:
    """Whether 0 or "N/A" stands for "not asked" in a whole group, as for the pregnancies of men.

    Either is an answer that people can give, and a rule makes the question cost two. So the groups
    must be few. And if nobody else has a 0, as with the cigarettes of non-smokers, the one question
    tells both answers.
    """
    wording = gate.question.wording
    if wording.kind not in ("yesno", "choice") or len(wording.options) > _FEW_OPTIONS:
        return False
    if question.values.dtype == object:
        return True
    return bool((question.values[question.codes[holds[gate.codes]]] == 0).mean() > _STRAY)
