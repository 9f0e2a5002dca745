"""Queries that got no answer or a bad one: grouping them by meaning, and settling them."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from askfew.assistant.assistant import Assistant
from askfew.assistant.operations.teach import check_room, labelled
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.policies.routing.decision import Query, Target
from askfew.policies.routing.encoders import Encoder, Vector, unit
from askfew.policies.routing.learner import vector_of
from askfew.policies.routing.router import Router
from askfew.policies.routing.rulings import Ruling, wording
from askfew.store.archive import FiledDoubt
from askfew.store.keys import shard_of
from askfew.store.records import Doubt

ALIKE = 0.6
"""The least cosine between a group's central wording and each of its others."""
ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Case:
    """All the doubts with one wording, the latest first."""

    filed: list[FiledDoubt]

    @property
    def latest(self) -> Doubt:
        return self.filed[0].doubt

    @property
    def times(self) -> int:
        """How often it was asked. One answer can get both an objection and a bad rating."""
        return len({each.doubt.id for each in self.filed})

    def disputes(self, router: Router) -> Ruling | None:
        """The example or label that keeps sending this query to where it was rated badly."""
        ruling = router.ruling(self.latest.text)
        rated = (Target(d.skill, d.entry) for each in self.filed if (d := each.doubt).skill)
        return ruling if ruling and any(_covers(ruling, target) for target in rated) else None


@dataclass(frozen=True)
class Group:
    """Cases that mean much the same: the central one, then the others from the commonest."""

    cases: list[Case]
    query: Query
    """The central wording."""

    @property
    def doubts(self) -> list[Doubt]:
        return [each.doubt for case in self.cases for each in case.filed]

    @property
    def times(self) -> int:
        return sum(case.times for case in self.cases)

    @property
    def at(self) -> float:
        return max(case.latest.at for case in self.cases)

    @property
    def simulated(self) -> bool:
        return all(doubt.simulated for doubt in self.doubts)

    @property
    def unanswered(self) -> bool:
        return any(doubt.skill is None for doubt in self.doubts)

    @property
    def rated_badly(self) -> list[str]:
        return sorted({doubt.skill for doubt in self.doubts if doubt.skill})


async def groups(assistant: Assistant, encoder: Encoder) -> list[Group]:
    """Those with the most doubts from real people first, then the most in all, then the latest."""
    return await asyncio.to_thread(_group, await assistant.archive.doubts(), encoder)


async def dismiss(assistant: Assistant, ids: Collection[str]) -> int:
    """Close the cases that hold these doubts, and return how many were still open."""
    named = await _named(assistant, ids)
    for _, case in named:
        for filed in case.filed:
            await assistant.archive.settle(filed)
    return len(named)


async def assign(
    assistant: Assistant,
    replica: RouterReplica,
    ids: Collection[str],
    target: Target | None,
    *,
    keep: bool = False,
) -> list[str]:
    """Close the cases that hold these doubts with a label each, and return their wordings.

    A label expires as the person's other queries do, unless the operator chose to `keep` it.
    """
    named = await _named(assistant, ids)
    texts = [carrier.doubt.text for carrier, _ in named]
    await check_room(replica, texts)
    for carrier, case in named:
        # Only the named doubt carries the label, so two clicks at once teach it once.
        doubt = carrier.doubt
        label = labelled(doubt.text, target, doubt.person, None if keep else doubt.at)
        await assistant.archive.settle(carrier, label)
        for filed in case.filed:
            if filed is not carrier:
                await assistant.archive.settle(filed)
    for shard in {shard_of(carrier.doubt.person) for carrier, _ in named}:
        await assistant.store.stream.relay(shard)
    await assistant.maintenance.learn()
    return texts


def cluster(points: NDArray[np.float32], weights: NDArray[np.int64]) -> list[list[int]]:
    """Split unit vectors into groups, each with its centre first.

    The point with the most weight near it takes all of that, then the next among those left.
    """
    near = np.eye(len(points), dtype=bool)
    around = np.zeros(len(points), np.int64)
    for start in range(0, len(points), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        near[rows] |= points[rows] @ points.T >= ALIKE
        around += weights[rows] @ near[rows]
    free, found = np.ones(len(points), bool), []
    while free.any():
        centre = int(np.where(free, around, -1).argmax())
        members = np.flatnonzero(free & near[centre])
        free[members] = False
        around -= weights[members] @ near[members]
        found.append([centre, *members[members != centre].tolist()])
    return found


def _group(filed: Sequence[FiledDoubt], encoder: Encoder) -> list[Group]:
    cases = sorted(_cases(filed), key=lambda case: -case.times)
    queries = [_query(case.latest, encoder) for case in cases]
    points = np.array([unit(encoder.spread(vector_of(query))) for query in queries])
    found = [
        Group([cases[index] for index in members], queries[members[0]])
        for members in cluster(points, np.array([case.times for case in cases]))
    ]
    return sorted(found, key=_urgency, reverse=True)


def _urgency(group: Group) -> tuple[int, int, float]:
    return len({doubt.id for doubt in group.doubts if not doubt.simulated}), group.times, group.at


def _cases(filed: Sequence[FiledDoubt]) -> list[Case]:
    by_wording: defaultdict[str, list[FiledDoubt]] = defaultdict(list)
    for each in filed:
        by_wording[wording(each.doubt.text)].append(each)
    return [*map(Case, by_wording.values())]


async def _named(assistant: Assistant, ids: Collection[str]) -> list[tuple[FiledDoubt, Case]]:
    """Each open case that holds one of these doubts, after that doubt, in the order of `ids`."""
    cases = await asyncio.to_thread(_cases, await assistant.archive.doubts())
    by_id = {filed.doubt.id: (filed, case) for case in cases for filed in case.filed}
    return list({by_id[id][1].latest.id: by_id[id] for id in ids if id in by_id}.values())


def _query(doubt: Doubt, encoder: Encoder) -> Query:
    if doubt.encoder == encoder.name:
        return Query(doubt.text, doubt.vector, encoder.name)
    return _embed(doubt.text, encoder.encode, encoder.name)


@lru_cache(maxsize=4096)
def _embed(text: str, encode: Callable[[str], Vector], name: str) -> Query:
    return Query(text, encode(text).astype("<f2").tobytes(), name)


def _covers(ruling: Ruling, target: Target) -> bool:
    return ruling.allows(target) if target.entry else target.skill in ruling.skills
