"""Bringing a router's stored state up to today's format."""

from typing import Any

import numpy as np
from numpy.lib.recfunctions import assign_fields_by_name

from askfew.policies.routing.decision import MAX_TEXT
from askfew.policies.routing.plus.memory import ROW, TAUGHT, text_key


def from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew no networks, and only ilinucb-plus kept its labels."""
    learners, labels = state["learners"], []
    if plus := learners.get("ilinucb-plus"):
        memory = plus["memory"]
        texts = [text[:MAX_TEXT] for text in memory["texts"]]
        rows = np.zeros(len(texts), ROW)
        assign_fields_by_name(rows, memory["rows"])
        rows["source"] = rows["voice"] = rows["sender"]
        rows["text"] = np.array([text_key(text) for text in texts], np.uint64)
        memory["texts"], memory["rows"] = texts, rows
        labels = [
            {
                "text": texts[index],
                "skill": plus["slots"][rows["lesson"]["right"][index]]["name"],
                "sender": int(rows["sender"][index]),
                "at": float(rows["at"][index]),
            }
            for index in np.flatnonzero(rows["kind"] == TAUGHT)
        ]
    learners = {name: {"strict": learned, "lenient": None} for name, learned in learners.items()}
    return state | {"learners": learners, "labels": labels}
