"""The limits on what a skill may hand to the router and to people."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import TypeGuard

from msgspec import json, msgpack
from yarl import URL

from askfew.policies.routing.decision import Bid
from askfew.skills.values import Answer, SkillFailed

MAX_TEXT = 12_000
MAX_PREVIEW = 500
MAX_LINK = 2_000
MAX_BUTTONS = 25
MAX_TITLE = 150
MAX_PAYLOAD = 1_000
MAX_CONTEXT = 16_000
MAX_EXTRA_BYTES = 32_000
MAX_EXTRA_DEPTH = 32
MAX_INTENT = 100
MAX_NEW_INTENTS = 200

# Terminal escapes, overrides of the writing direction, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


def printable(text: str, limit: int) -> str:
    text = _UNPRINTABLE.sub("", text).strip()
    return text if len(text) <= limit else text[: limit - 1] + "…"


def web_address(link: object) -> str | None:
    """The link, if it is an http or https address with a host and no password."""
    if not isinstance(link, str):
        return None
    link = link.strip().replace(" ", "%20")
    try:
        url = URL(link)
        sound = url.scheme in ("http", "https") and url.host and "@" not in url.raw_authority
    except ValueError:
        return None
    return link if sound and link.isprintable() and len(link) <= MAX_LINK else None


def clean_answer(answer: Answer) -> Answer:
    """Cut long texts and drop unusable parts. An answer with nothing left fails."""
    titled = ((printable(title, MAX_TITLE), payload) for title, payload in answer.buttons)
    buttons = [
        (title, payload)
        for title, payload in titled
        if title and 0 < len(payload) <= MAX_PAYLOAD and not _UNPRINTABLE.search(payload)
    ]
    link = web_address(answer.link)
    text = printable(answer.text, MAX_TEXT)
    extras = _clean_extras(answer.extras)
    if not (text or link or buttons or extras):
        raise SkillFailed("sent an empty answer")
    if len(answer.context or b"") > MAX_CONTEXT:
        raise SkillFailed(f"sent a context of more than {MAX_CONTEXT:,} bytes")
    return replace(
        answer, text=text, link=link, buttons=tuple(buttons[:MAX_BUTTONS]), extras=extras
    )


def _clean_extras(extras: Mapping[str, object]) -> dict[str, object]:
    plain = {name: _plain_json(extras.get(name)) for name in ("attachment", "custom")}
    return {name: value for name, value in plain.items() if value}


def _plain_json(value: object) -> object:
    """The value, if it is within the limits and can be both sent as JSON and stored."""
    try:
        encoded = json.encode(value)
        if len(encoded) > MAX_EXTRA_BYTES:
            return None
        value = json.decode(encoded)
        msgpack.encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError):
        return None
    return value if _nests_within(value, MAX_EXTRA_DEPTH) else None


def _nests_within(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_nests_within(part, levels - 1) for part in parts)


class BidFilter:
    """Cleans one skill's bids. Each intent is a weight in the router, so they are rationed."""

    def __init__(self, intents: Iterable[str]) -> None:
        self._intents = set(intents)
        self._room = len(self._intents) + MAX_NEW_INTENTS

    def clean(self, bid: Bid) -> Bid:
        intent = printable(bid.intent, MAX_INTENT) if isinstance(bid.intent, str) else None
        if intent and len(self._intents) < self._room:
            self._intents.add(intent)
        preview = printable(bid.preview, MAX_PREVIEW) if isinstance(bid.preview, str) else None
        return Bid(
            intent if intent in self._intents else None,
            min(float(bid.confidence), 1.0) if _is_confidence(bid.confidence) else None,
            preview or None,
        )


def _is_confidence(value: object) -> TypeGuard[float]:
    # Clipping would turn a skill's 87, meant as a percentage, or its infinity into the top bid.
    return isinstance(value, Real) and not value < 0 and value <= 1.001
