"""Checking and tidying what callers hand to the router."""

import math
from collections.abc import Iterable, Mapping

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import MAX_TEXT, Bid
from askfew.policies.routing.learner import Skills, texts_of

MAX_INTENT = 100


def clean_examples(skill: str, intents: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    if not isinstance(intents, Mapping) or any(isinstance(e, str) for e in intents.values()):
        raise UserError(f'Give the skill {skill!r} as {{"intent": ["example", ...]}}, or as {{}}.')
    return {
        clip(intent, MAX_INTENT): sorted({clip(text, MAX_TEXT) for text in texts})
        for intent, texts in sorted(intents.items())
    }


def renames(old: Skills, new: Skills) -> dict[str, str]:
    """Pair each skill that left with one that arrived with the same examples."""
    arrived = {texts_of(new[name]): name for name in new if name not in old}
    left = {texts_of(old[name]): name for name in old if name not in new}
    return {name: arrived[texts] for texts, name in left.items() if texts and texts in arrived}


def clean_bid(bid: Bid) -> Bid:
    """Return a bid whose intent is short and whose confidence is in [0, 1] or missing."""
    intent, confidence = bid.intent, bid.confidence
    is_plain = intent and len(intent) <= MAX_INTENT and intent.isascii() and bid.preview is None
    if is_plain and type(confidence) is float and 0 <= confidence <= 1:
        return bid
    if confidence is not None:
        confidence = min(max(float(confidence), 0.0), 1.0) if math.isfinite(confidence) else None
    return Bid(clip(intent, MAX_INTENT) if intent else None, confidence)


def clip(text: str, length: int) -> str:
    # JSON can carry half of a surrogate pair, which no encoder or store accepts.
    return text[:length].encode(errors="replace").decode()


def check_shares(**values: float | None) -> None:
    for name, value in values.items():
        if value is not None and not 0 <= value <= 1:
            raise UserError(f"{name} is {value}, but must be between 0 and 1.")
