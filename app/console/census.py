"""What all the finished runs add up to: their lengths, outcomes and accuracy.

True outcomes come late and may be corrected, so these are read from the runs and not tallied.
"""

import asyncio
import math
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from askfew.store.archive import Archive
from askfew.store.records import FinishedRun
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.wording import SOLE

PATIENCE_SECONDS = 0.5
REST = 50
"""A count is kept for this many times as long as it took, which bounds its share of the CPU."""
QUICK_SECONDS = 0.05
"""A count that took less than this is not worth keeping."""


@dataclass
class Accuracy:
    """Of one outcome. A run with a true outcome is `known`, and `scored` if it has a prediction."""

    known: int = 0
    scored: int = 0
    right: int = 0
    squared_error: float = 0.0

    def add(self, predicted: str | float | None, truth: str | float) -> None:
        self.known += 1
        self.scored += predicted is not None
        self.right += predicted == truth
        if not isinstance(predicted, str | None) and not isinstance(truth, str):
            self.squared_error += (error := predicted - truth) * error

    @property
    def rmse(self) -> float:
        return math.sqrt(self.squared_error / self.scored)


@dataclass
class VersionRuns:
    """The real or the simulated runs of one model version."""

    runs: int = 0
    latest: float = 0.0
    accuracy: defaultdict[str, Accuracy] = field(default_factory=lambda: defaultdict(Accuracy))
    """By the outcome's name."""

    def add(self, run: FinishedRun) -> None:
        self.runs, self.latest = self.runs + 1, max(self.latest, run.at)
        predicted = _by_name(run.outcome, run.outcomes)
        for name, truth in _by_name(run.truth, run.truths).items():
            self.accuracy[name].add(predicted.get(name), truth)


def _by_name(sole: str | float | None, several: dict[str, str | float]) -> dict[str, str | float]:
    return several if sole is None else {SOLE: sole}


@dataclass
class Results:
    """Of one questionnaire."""

    lengths: Counter[int] = field(default_factory=Counter)
    predicted: defaultdict[str, Counter[str | float]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """By the outcome's name."""
    versions: defaultdict[tuple[str, bool], VersionRuns] = field(
        default_factory=lambda: defaultdict(VersionRuns)
    )
    """By model version, and whether the runs were simulated."""
    red_flags: Counter[str] = field(default_factory=Counter)
    """By the question that raised them."""

    def add(self, run: FinishedRun) -> None:
        self.lengths[sum(answer.asked for answer in run.answers)] += 1
        if run.red_flag:
            self.red_flags[run.red_flag] += 1
        self.versions[run.version, run.simulated].add(run)
        for name, value in _by_name(run.outcome, run.outcomes).items():
            self.predicted[name][value] += 1

    @property
    def runs(self) -> int:
        return self.lengths.total()

    @property
    def simulated(self) -> int:
        return sum(each.runs for (_, simulated), each in self.versions.items() if simulated)

    @property
    def mean_length(self) -> float:
        return sum(length * runs for length, runs in self.lengths.items()) / self.runs

    def outcomes(self, form: Questionnaire, name: str = SOLE) -> list[tuple[str, int]]:
        """How often each class came out, or each band of a number."""
        return form.outcome_kinds[name].distribution(self.predicted[name])


class Census:
    """Counts in the background, so that no page waits long however many runs are kept."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._results: dict[str, Results] | None = None
        self._counting: asyncio.Task[None] | None = None
        self._due = 0.0

    async def results(self) -> dict[str, Results] | None:
        """The latest count by questionnaire, or None while the first is under way."""
        if not self._counting or (self._counting.done() and time.monotonic() >= self._due):
            self._counting = asyncio.create_task(self._count())
        counting = self._counting
        await asyncio.wait([counting], timeout=PATIENCE_SECONDS)
        if counting.done():
            counting.result()
        return self._results

    async def close(self) -> None:
        if self._counting:
            self._counting.cancel()
            await asyncio.gather(self._counting, return_exceptions=True)

    async def _count(self) -> None:
        started = time.monotonic()
        results: defaultdict[str, Results] = defaultdict(Results)
        async for run in self._archive.runs():
            results[run.questionnaire].add(run)
        took = time.monotonic() - started
        self._results, self._due = dict(results), started + REST * took * (took > QUICK_SECONDS)
