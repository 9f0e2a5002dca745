"""Going over the memory: judge old turns by what is known now, and estimate again from them.

Each review is one round of expectation-maximisation, where what is hidden is the target that was
right for each turn.
"""

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.learner import REMARKS, Array
from askfew.policies.routing.plus import raters
from askfew.policies.routing.plus.features import features
from askfew.policies.routing.plus.knowledge import Knowledge
from askfew.policies.routing.plus.memory import LESSON
from askfew.policies.routing.plus.signals import SAID, SIGNS, Signals, is_route, said_of
from askfew.policies.routing.plus.targets import NOTHING, TargetTable
from askfew.policies.routing.plus.weights import Weights, posterior, softmax

IS_REMARK = np.isin(SAID, REMARKS)


def review(
    knowledge: Knowledge, weights: Weights, signals: Signals, now: int
) -> tuple[Weights, Signals]:
    """Rewrite the turns' features and lessons, and return the improved estimates."""
    table, rows = knowledge.table, knowledge.turns.rows
    _revisit(knowledge, now)
    who, targets = raters.raters_of(table, rows), rows["candidates"]["target"]
    judged = (rows["revisited"] > 0) & table.active[targets[:, 0]]
    heard = judged & ~knowledge.is_labelled(rows)
    typical = heard & raters.latest(who, raters.in_proportion(who))
    turns = rows.take(np.flatnonzero(typical & ~table.is_group[targets].any(axis=1)))
    fit, candidates = turns["features"], turns["candidates"]

    # People choose whether to remark, so neither that nor what follows says how often we are right.
    said = said_of(turns) * ~IS_REMARK
    is_asked = (turns["remark"] == 0) | (candidates["picked"][:, 0] > 0)
    odds = signals.odds(table, turns, said, candidates["picked"] * is_asked[:, None])
    weights = weights.improved(table, fit, candidates, odds)
    scores = weights.scores(table, rows["features"], rows["candidates"])
    improved = signals.improved(table, turns, softmax(weights.scores(table, fit, candidates)))
    lessons, backing = _lessons(table, rows, softmax(tuning.TEMPER * scores), signals)
    backing = raters.backing(who, knowledge.turns.points, *backing) * heard
    for column in ("success", "failure"):
        lessons[column] *= backing
    # A turn keeps its lesson while it awaits its features, or its target's return.
    knowledge.set_lessons(np.where(judged, lessons, rows["lesson"]))
    return weights, improved


def _revisit(knowledge: Knowledge, now: int) -> None:
    """Give the stalest turns the features that they would have if each were new."""
    rows = knowledge.turns.rows
    stalest = np.lexsort((-rows["turn"], rows["revisited"]))[: tuning.REVISITS]
    own, points = rows.take(stalest), knowledge.turns.points[stalest]
    search = knowledge.stats.search
    near = search.nearest(search.cosines(points), own["decision"])
    rows["features"][stalest] = features(
        knowledge.table,
        knowledge.stats,
        near,
        points,
        own["words"],
        own["candidates"],
        own["lesson"],
    )
    rows["revisited"][stalest] = now


def _lessons(
    table: TargetTable, turns: Array, chances: Array, signals: Signals
) -> tuple[Array, tuple[Array, Array, Array, Array]]:
    """Say what each turn teaches, given its candidates' chances before the feedback.

    Also returns what it claims: about which skill and target, how firmly, and whether that
    contests the route.
    """
    candidates, each, said = turns["candidates"], np.arange(len(turns)), said_of(turns)
    targets, picked = candidates["target"], candidates["picked"]
    # Where an example covers the query, a complaint is put down to the answer, not the route.
    said *= (SIGNS > 0) | (turns["covered"][:, None] == 0)
    odds, verdict = signals.odds(table, turns, said, picked), said @ SIGNS
    chances = np.where(table.is_group[targets], candidates["chance"] / 2, chances)

    # However sure the model is, what a person says outright is heard.
    about = (picked > 0).argmax(axis=1)
    prior, stance = (
        chances[each, about],
        np.where(picked[each, about], picked[each, about], verdict),
    )
    granted = np.where(stance > 0, np.maximum(prior, tuning.HEARD), prior)
    granted = np.where(
        (stance < 0) & (turns["covered"] == 0), np.minimum(prior, 1 - tuning.HEARD / 2), granted
    )
    others = chances.sum(axis=1) - prior
    chances *= ((1 - granted) / np.maximum(1 - prior, others + 1e-12))[:, None]
    chances[each, about] = granted

    belief = posterior(chances, odds)
    belief = np.column_stack([belief, (1 - belief.sum(axis=1)) * (picked < 0).any(axis=1)])
    best, evidence = belief.argmax(axis=1), (odds - 1) / (odds + 1)
    is_turned_down = (best == 0) & ((evidence[:, 0] < 0) | (verdict < 0))
    is_vouched = (best == about) | (best == targets.shape[1])
    lessons = np.zeros(len(turns), LESSON)
    lessons["right"] = np.pad(targets, ((0, 0), (0, 1)), constant_values=NOTHING)[each, best]
    lessons["intent"] = np.pad(candidates["intent"], ((0, 0), (0, 1)))[each, best]
    lessons["success"] = belief[each, best] ** 2 * np.where(is_vouched, 1, tuning.RUNNER_UP)
    lessons["success"] *= ~is_turned_down
    lessons["tried"] = targets[:, 0]
    lessons["failure"] = (1 - belief[:, 0]).clip(0) ** 2 * (evidence[:, 0] < 0)

    target, claim = targets[each, about], evidence[each, about]
    contests = (claim < 0) | ~is_route(candidates)[each, about]
    return lessons, (table.skill_of[target], target, claim, contests)
