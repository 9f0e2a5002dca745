"""Timing contenders side by side: CPU time, latency and memory."""

import os
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import psutil

ROUNDS = 10


@dataclass(frozen=True)
class Contender:
    name: str
    work: Callable[[], object]
    """One unit of the work, such as a request. It raises if the work was not done."""
    pids: Sequence[int] = field(default_factory=lambda: [os.getpid()])
    """The processes that do the work. Their children count too, such as a private Redis."""
    share: float = 1
    """Of the repeats, so that a much slower contender can do fewer."""


@dataclass(frozen=True)
class Figures:
    name: str
    cpu_ms: float
    p50_ms: float
    p99_ms: float
    memory_mb: float


def compare(contenders: Sequence[Contender], repeats: int) -> list[Figures]:
    """Run each contender about `repeats` times, after a round to warm up.

    They take turns in short rounds, so that other load on the machine falls on all alike. The
    system counts CPU time in steps of 10 ms, so give each contender a second or more in all.
    """
    for contender in contenders:
        _round(contender, repeats)
    rounds = [[_round(contender, repeats) for contender in contenders] for _ in range(ROUNDS)]
    return [
        _figures(contender, results)
        for contender, results in zip(contenders, zip(*rounds, strict=True), strict=True)
    ]


def table(figures: Iterable[Figures]) -> str:
    """The figures as a Markdown table."""
    rows = [
        f"| {f.name} | {f.cpu_ms:.2f} | {f.p50_ms:.2f} | {f.p99_ms:.2f} | {f.memory_mb:.0f} |"
        for f in figures
    ]
    return "\n".join(["| | CPU ms | p50 ms | p99 ms | MB |", "|---|--:|--:|--:|--:|", *rows])


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def memory_mb(pids: Sequence[int]) -> float:
    return sum(process.memory_info().rss for process in family(pids)) / 1e6


def family(pids: Sequence[int]) -> set[psutil.Process]:
    parents = [psutil.Process(pid) for pid in pids]
    return {member for parent in parents for member in (parent, *parent.children(recursive=True))}


def _round(contender: Contender, repeats: int) -> tuple[float, list[float]]:
    processes = family(contender.pids)
    before, latencies = cpu_seconds(processes), []
    for _ in range(max(round(repeats * contender.share / ROUNDS), 1)):
        start = time.perf_counter()
        contender.work()
        latencies.append(time.perf_counter() - start)
    return cpu_seconds(processes) - before, latencies


def _figures(contender: Contender, rounds: Sequence[tuple[float, list[float]]]) -> Figures:
    latencies = [seconds * 1000 for _, each in rounds for seconds in each]
    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
    cpu_ms = 1000 * sum(cpu for cpu, _ in rounds) / len(latencies)
    return Figures(
        contender.name, cpu_ms, percentiles[49], percentiles[98], memory_mb(contender.pids)
    )
