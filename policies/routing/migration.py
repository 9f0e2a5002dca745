"""Bringing a router's stored state up to today's format."""

from typing import Any

import numpy as np

from askfew.policies.routing import tuning
from askfew.policies.routing.decision import MAX_TEXT
from askfew.policies.routing.learner import Array
from askfew.policies.routing.plus.memory import KNOWN, TURN, text_key, word_keys
from askfew.policies.routing.plus.signals import Signals
from askfew.policies.routing.plus.weights import Weights
from askfew.policies.routing.rulings import label_id

EXAMPLE, LABEL, PAST_TURN = range(3)


def from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew no entries or networks, and only ilinucb-plus kept its labels."""
    learners = state["learners"]
    labels: list[dict[str, Any]] = []
    if plus := learners.pop("ilinucb-plus", None):
        plus, labels = _neighbours(plus)
    for learned in learners.values():  # Their regressions hold the labels already.
        learned |= {"recent": [], "labels": [(each["skill"], each["text"]) for each in labels]}
    index = {"skills": state["skills"], "former_names": state["former_names"]}
    learners |= {"ilinucb-plus": plus} if plus else {}
    return state | {"index": index, "labels": labels}


def _neighbours(old: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Each skill becomes a target. The weights are estimated again from the same turns."""
    memory, names = old["memory"], [slot["name"] for slot in old["slots"]]
    rows, texts = memory["rows"], [text[:MAX_TEXT] for text in memory["texts"]]

    def converted(index: Array, dtype: np.dtype[Any]) -> dict[str, Any]:
        new, lesson = np.zeros(len(index), dtype), rows["lesson"][index]
        for row, text in zip(new, (texts[each] for each in index), strict=True):
            row["words"], row["text"] = word_keys(text), text_key(text)
        for name in ("intent", "success", "failure"):
            new["lesson"][name] = lesson[name]
        new["lesson"]["right"], new["lesson"]["tried"] = lesson["right"] + 1, lesson["tried"] + 1
        new["lesson"]["success"] *= lesson["right"] >= 0
        return {"texts": [texts[i] for i in index], "rows": new, "points": memory["points"][index]}

    is_label = (rows["kind"] == LABEL) & (rows["lesson"]["right"] >= 0)
    labelled = list({label_id(texts[i]): i for i in np.flatnonzero(is_label).tolist()}.values())
    index = np.append(np.flatnonzero(rows["kind"] == EXAMPLE), np.array(labelled, int))
    known = converted(index, KNOWN)
    known["rows"]["is_label"] = is_label[index]
    known["rows"]["doubted"] = rows["lesson"]["success"][index] < rows["weight"][index]
    known["rows"]["lesson"]["tried"] = 0

    index = np.flatnonzero(rows["kind"] == PAST_TURN)
    turns, past = converted(index, TURN), rows[index]
    new, bids = turns["rows"], past["bids"]
    for name in ("sender", "at", "turn", "rating", "engagement"):
        new[name] = past[name]
    new["source"], new["decision"] = past["sender"], past["turn"]
    new["candidates"]["search"], new["candidates"]["chance"][:, 0] = np.nan, past["expected"]
    candidates = new["candidates"][:, : bids.shape[1]]
    candidates["target"] = bids["skill"] + 1
    for name in ("intent", "confidence", "relevance"):
        candidates[name] = bids[name]
    if len(known["texts"]):
        cosines = turns["points"].astype("f4") @ known["points"].astype("f4").T
        owners = known["rows"]["lesson"]["right"][cosines.argmax(axis=1)]
        new["covered"] = (owners == new["lesson"]["tried"]) & (
            cosines.max(axis=1) >= tuning.COVERED
        )

    labels = [
        {
            "text": texts[index],
            "skill": names[rows["lesson"]["right"][index]],
            "sender": int(rows["sender"][index]),
            "at": float(rows["at"][index]),
        }
        for index in labelled
    ]
    weights, signals = Weights.prior(), Signals.prior()
    return {
        "skills": [{"name": ""}, *old["slots"]],
        "targets": [(name, None) for name in ["", *names]],
        "known": known,
        "turns": turns,
        "weights": {"shared": weights.shared, "own": weights.own},
        "signals": {"engagement": signals.engagement, "said": signals.said},
        "counts": (old["turns"], len(new), 0),
    }, labels
