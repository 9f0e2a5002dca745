"""Noticing that a skill has stopped being right where it used to be, and starting it over."""

import numpy as np

from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import TURN, Memory
from askfew.policies.routing.plus.neighbours import ALIKE
from askfew.policies.routing.plus.raters import shares
from askfew.policies.routing.plus.signals import Signals, verdicts
from askfew.policies.routing.plus.skill_table import SkillStats, SkillTable

THRESHOLD = 12.0
"""In log-likelihood: a steady skill passes it about once in e^12 of its turns."""
REMAINING = 0.15
"""The share of its former successes that a changed skill is supposed to keep."""
UNPOPULAR = 0.4
"""The share of bad ratings that a skill may get for right answers, and still count as steady."""
SOURCE_LIMIT = 2.0
"""The turns that one person or network counts for, however many it has."""
SPAN = 2000
DOUBTED = 0.001
"""The share of their weight left to a changed skill's examples, until feedback bears them out."""


def raise_alarms(memory: Memory, table: SkillTable, signals: Signals, now: int) -> None:
    """Put each skill whose answers got much worse on trial, without its earlier successes."""
    rows = memory.rows
    recent = np.flatnonzero((rows["kind"] == TURN) & (rows["turn"] > now - SPAN))
    turns, stale = rows.take(recent), np.zeros(len(rows), bool)
    likelihoods = signals.likelihoods_given(turns, verdicts(turns), UNPOPULAR)
    for number, slot in enumerate(table.slots):
        own = (turns["lesson"]["tried"] == number) & (turns["turn"] > slot.alarm_turn)
        own = np.flatnonzero(own)
        start = None if slot.on_trial else _change_point(turns.take(own), likelihoods[own])
        if start is not None:
            table.slots[number] = SkillStats(
                slot.name, slot.active, slot.has_examples, slot.observations, alarm_turn=now
            )
            stale |= _set_aside(rows, number, turns["turn"][own[start]])
        elif slot.alarm_turn:
            _reinstate(memory, number)
    memory.drop(stale)


def _change_point(turns: Array, likelihoods: Array) -> int | None:
    """Return the index of the turn at which one skill's answers got worse, by a CUSUM test."""
    if_right, if_wrong = likelihoods.T
    expected = np.minimum(turns["expected"], 0.95)
    steady = expected * if_right + (1 - expected) * if_wrong
    changed = REMAINING * expected * if_right + (1 - REMAINING * expected) * if_wrong
    evidence = np.log(changed / steady) * shares(turns["source"], SOURCE_LIMIT)
    # A skill may be doing well on new ground while it fails on all that its examples cover.
    evidence = np.stack([evidence, evidence * turns["covered"]])
    since = np.cumsum(evidence[:, ::-1], axis=1)[:, ::-1].max(axis=0)
    return int(since.argmax()) if since.max(initial=0) > THRESHOLD else None


def _set_aside(rows: Array, skill: int, changed_at: int) -> Array:
    """Doubt all that spoke for a skill, and return its turns from before it changed."""
    lesson, turns = rows["lesson"], rows["kind"] == TURN
    lesson["success"][lesson["right"] == skill] *= DOUBTED
    about = turns & ((lesson["tried"] == skill) | (lesson["right"] == skill))
    rows["revisited"][about] = rows["covered"][about] = 0
    stale: Array = about & (rows["turn"] < changed_at)
    return stale


def _reinstate(memory: Memory, skill: int) -> None:
    """Trust a doubted example again once the skill has done well on a query like it."""
    rows = memory.rows
    lesson, turns = rows["lesson"], rows["kind"] == TURN
    own = lesson["right"] == skill
    doubted = np.flatnonzero(own & ~turns & (lesson["success"] < rows["weight"]))
    proved = own & turns & (lesson["success"] > 0.8) & (lesson["evidence"] > 0)
    nearest = (memory.points[doubted] @ memory.points[proved].T).max(axis=1, initial=0)
    reinstated = doubted[nearest > ALIKE]
    lesson["success"][reinstated] = rows["weight"][reinstated]
