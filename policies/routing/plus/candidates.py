"""The targets that are weighed for a query, and those that a turn remembers."""

import math
from collections.abc import Sequence

import numpy as np

from askfew.policies.routing.decision import Bid, Target
from askfew.policies.routing.learner import Array, Observation, RoutingContext
from askfew.policies.routing.plus.memory import CANDIDATE, CANDIDATES, intent_bucket
from askfew.policies.routing.plus.targets import NOTHING, TargetTable

NO_BID = Bid()
BLANK = np.array([(NOTHING, 0, 0, None, None, None, 0)], CANDIDATE)
UNLISTED = 0.002
"""The least chance that a skill's own search can give an entry, or "none of mine"."""


def weighed(table: TargetTable, context: RoutingContext, likeness: Array, near: Array) -> Array:
    """Return each skill, or else its entries that have the most `likeness` or are among `near`."""
    wanted = np.zeros(len(table.targets), bool)
    wanted[near] = True
    wanted[[table.numbers[target] for target in context.named]] = True
    wanted[likeness.argpartition(-min(CANDIDATES, len(likeness)))[-CANDIDATES:]] = True
    numbers: list[int] = []
    for name in context.candidates:
        whole = table.numbers[Target(name)]
        if (entries := table.entries.get(name)) is None:
            numbers.append(whole)
            continue
        for entry in context.bids.get(name, NO_BID).entries:
            wanted[table.numbers[Target(name, entry)]] = True
        is_sought = wanted[whole] or len(context.candidates) == 1
        count = min(CANDIDATES if is_sought else 1, len(entries))
        wanted[entries[likeness[entries].argpartition(-count)[-count:]]] = True
        numbers += entries[wanted[entries]].tolist()
    return _described(table, context, numbers)


def remembered(
    table: TargetTable, context: RoutingContext, seen: Observation, before: Array | None
) -> Array:
    """Return a turn's candidates: the first, those that a person judged, and the likeliest others.

    `before` are those that an earlier signal on the same decision left.
    """
    target, shown = table.number(seen.target), [table.number(each) for each in seen.shown]
    chances = {table.number(each): chance for each, chance in seen.chances.items()}
    picked = {} if before is None else {t: p for t, p in before[["target", "picked"]].tolist() if p}
    picked |= dict.fromkeys(shown, -1) | ({target: 1} if shown and target else {})
    first = (target or shown[0]) if before is None else int(before["target"][0])
    rivals = (number for number in chances if not table.is_group[number])
    judged = sorted(picked, key=picked.__getitem__, reverse=True)
    numbers = list(dict.fromkeys([first, *judged, *rivals]))[:CANDIDATES]
    numbers += [NOTHING] * (CANDIDATES - len(numbers))
    candidates = _described(table, context, numbers)
    candidates["picked"] = [picked.get(number, 0) for number in numbers]
    candidates["chance"] = [chances.get(number, 0.0) for number in numbers]
    return candidates


def _described(table: TargetTable, context: RoutingContext, numbers: Sequence[int]) -> Array:
    cells = BLANK.repeat(len(numbers))
    cells["target"] = numbers
    for place, number in enumerate(numbers if context.bids else ()):
        target = table.targets[number]
        if (bid := context.bids.get(target.skill)) and target.entry is None:
            relevance = context.relevance.get(target.skill)
            cells[place] = number, intent_bucket(bid.intent), 0, bid.confidence, relevance, None, 0
        elif bid and bid.entries and target.entry is not None:
            none = max(1 - sum(bid.entries.values()), UNLISTED)
            cells["search"][place] = math.log(
                max(bid.entries.get(target.entry, 0) / none, UNLISTED)
            )
    return cells
