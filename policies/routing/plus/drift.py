"""Noticing that a skill has stopped being right where it used to be, and starting it over."""

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import Memory
from askfew.policies.routing.plus.signals import Signals, verdicts
from askfew.policies.routing.plus.targets import SkillStats, TargetTable


def raise_alarms(
    table: TargetTable, known: Memory, memory: Memory, signals: Signals, now: int
) -> bool:
    """Mark each skill whose answers got much worse. True if that changed the memory.

    It goes on trial without its earlier successes, unless the router picks its entries: their
    examples cannot be about anything else. Remarks raise no alarm, as content people say nothing.
    """
    rows, before = memory.rows, known.rows["doubted"].copy()
    skills, verdict = table.skill_of[rows["candidates"]["target"][:, 0]], verdicts(rows)
    rated = np.where(verdict > 0, np.log(tuning.ODDS["good"]), -np.log(tuning.UNPOPULAR))
    odds = np.exp(verdict * rated + signals.of_engagement(table, rows))
    recent, stale = (rows["turn"] > now - tuning.SPAN) & (odds != 1), np.zeros(len(rows), bool)
    for number, skill in enumerate(table.skills):
        own = np.flatnonzero(recent & (skills == number) & (rows["turn"] > skill.alarm_turn))
        start = None if skill.on_trial or skill.alarmed else _change_point(rows, own, odds[own])
        if start is not None:
            table.skills[number] = SkillStats(
                skill.name, skill.active, skill.has_examples, skill.has_entries,
                skill.observations, alarm_turn=now,
            )  # fmt: skip
            if not skill.has_entries:
                known.rows["doubted"] |= table.skill_of[known.rows["lesson"]["right"]] == number
                stale |= _set_aside(rows, table.skill_of == number, rows["turn"][own[start]])
        elif skill.alarm_turn:
            _reinstate(known, memory, table.skill_of == number)
    memory.drop(stale)
    is_new = any(skill.alarm_turn == now > 0 for skill in table.skills)
    return is_new or bool((before != known.rows["doubted"]).any())


def _change_point(rows: Array, own: Array, odds: Array) -> int | None:
    """Return the place in `own` of the turn at which a skill's answers got worse, by CUSUM."""
    _, which, counts = np.unique(sources := rows["source"][own], False, True, True)
    shares = np.where(sources == 0, 1, np.minimum(tuning.PER_SOURCE / counts[which], 1))
    expected = np.minimum(rows["candidates"]["chance"][own, 0], 0.95)
    steady, changed = (1 + p * (odds - 1) for p in (expected, tuning.REMAINING * expected))
    evidence = np.log(changed / steady) * shares
    # A skill may be doing well on new ground while it fails on all that its examples cover.
    evidence = np.stack([evidence, evidence * rows["covered"][own]])
    since = np.cumsum(evidence[:, ::-1], axis=1)[:, ::-1].max(axis=0)
    return int(since.argmax()) if since.max(initial=0) > tuning.ALARM else None


def _set_aside(rows: Array, is_skill: Array, changed_at: int) -> Array:
    """Doubt the turns that spoke for a skill, and return those from before it changed."""
    lesson = rows["lesson"]
    about = is_skill[rows["candidates"]["target"][:, 0]] | is_skill[lesson["right"]]
    lesson["success"][is_skill[lesson["right"]]] *= tuning.DOUBTED
    rows["revisited"][about] = rows["covered"][about] = 0
    stale: Array = about & (rows["turn"] < changed_at)
    return stale


def _reinstate(known: Memory, memory: Memory, is_skill: Array) -> None:
    """Trust a doubted example again once the skill has done well on a query like it."""
    doubted = np.flatnonzero(known.rows["doubted"] & is_skill[known.rows["lesson"]["right"]])
    lesson = memory.rows["lesson"]
    proved = is_skill[lesson["right"]] & (lesson["success"] > 0.8) & (lesson["failure"] == 0)
    nearest = (known.points[doubted] @ memory.points[proved].T).max(axis=1, initial=0)
    known.rows["doubted"][doubted[nearest > tuning.ALIKE]] = False
