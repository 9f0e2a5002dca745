"""In-house names, which are all that one network address can teach a skill with examples.

Nothing tells an office from one visitor with many conversations. So what a network teaches alone
reaches only queries with a word that nothing else in the memory holds, and takes no answer away.
"""

import re
import zlib
from collections import Counter

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.encoders import words_of
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.knowledge import Knowledge
from askfew.policies.routing.plus.signals import said_of
from askfew.policies.routing.plus.targets import TargetTable
from askfew.policies.routing.plus.weights import softmax

CAPITALISED = re.compile(r"(?<=[\w,] )[^\W\d_a-z]\w+")


def taught(knowledge: Knowledge, text: str, point: Array) -> list[tuple[int, float, bool]]:
    """Find the targets that visitors agree on for a word of this text which is otherwise unknown.

    Returns each with its share of their votes, and whether they write the word as a name.
    """
    turns, table = knowledge.turns.rows, knowledge.table
    if not len(visits := np.flatnonzero(turns["sender"] != turns["source"])):
        return []
    words = list(dict.fromkeys(words_of(text)))
    keys = np.array([zlib.crc32(word.encode()) for word in words], np.uint32)
    held = turns["words"][visits]
    for place in np.flatnonzero(knowledge.stats.count(keys) < 0.5).tolist():
        rows = visits[(held == keys[place]).nonzero()[0]][-tuning.PER_SENDER :]
        if len(rows) < tuning.NAME_VOTES:
            continue
        written = " . ".join(knowledge.turns.texts[row] for row in rows)
        is_name = words[place] in map(str.lower, CAPITALISED.findall(written))
        if not is_name:  # An ordinary word says nothing of a query about something else.
            rows = rows[knowledge.turns.points[rows] @ point > tuning.ALIKE]
        votes = _votes(turns.take(rows), table.active)
        skills = Counter(table.skill_of[list(votes.values())].tolist())
        for skill, count in skills.most_common(1):
            if count >= tuning.NAME_VOTES and count > 2 / 3 * len(votes):
                targets = Counter(t for t in votes.values() if table.skill_of[t] == skill)
                return [(target, n / count, is_name) for target, n in targets.most_common(3)]
    return []


def lift(
    table: TargetTable, votes: list[tuple[int, float, bool]], targets: Array, scores: Array
) -> Array:
    """Return what the votes add to each score.

    They give an answer where there was none. A word written as a name also settles a menu, and
    where another target would have answered, it puts both on a menu.
    """
    if not votes:
        return np.zeros(len(scores))
    chances, shares = softmax(scores), np.zeros(len(scores))
    for target, share, _ in votes:
        own = chances * ((targets == target) | (table.whole[targets] == target))
        shares += share * own / (own.sum() or 1)
    leader, is_name = chances.argmax(), votes[0][2]
    if not shares.any() or (chances[leader] >= tuning.LIKELY and not is_name):
        return np.zeros(len(scores))
    is_taken = chances[leader] >= tuning.SURE and not shares[leader]
    odds = tuning.NAME_ODDS[int(is_taken)] * (1 + np.exp(scores).sum())
    lifts: Array = np.log1p(odds * shares / np.exp(scores))
    return lifts


def _votes(turns: Array, active: Array) -> dict[int, int]:
    """Return what each sender last picked or praised, from the network that was first."""
    candidates, said = turns["candidates"], said_of(turns)
    liked = candidates["picked"] > 0
    liked[:, 0] |= said[:, 0] + said[:, 2] > 0
    liked[:, 0] &= said[:, 1] + said[:, 3] == 0
    rows, places = (liked & active[candidates["target"]]).nonzero()
    is_first = turns["source"][rows] == turns["source"][rows[:1]]
    senders, targets = turns["sender"][rows], candidates["target"][rows, places]
    return dict(zip(senders[is_first].tolist(), targets[is_first].tolist(), strict=True))
