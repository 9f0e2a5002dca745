"""Buttons' payloads, in the form that Rasa also reads: `/intent{"entity":"value"}`."""

import re
from dataclasses import dataclass
from typing import Literal, cast

import msgspec

Intent = Literal["start_questionnaire", "answer", "rate", "choose_skill"]
_PAYLOAD = re.compile(r"/(start_questionnaire|answer|rate|choose_skill)\s*(\{.*)?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Entities:
    name: str | None = None
    token: str = ""
    stars: float | None = None


@dataclass(frozen=True, slots=True)
class Click:
    intent: Intent
    entities: Entities | None
    """None if they were malformed."""


def payload(intent: Intent, **entities: str | int) -> str:
    return f"/{intent}{msgspec.json.encode(entities).decode()}"


def read_click(text: str) -> Click | None:
    """The click that `text` stands for, or None if it is ordinary text."""
    if not (match := _PAYLOAD.fullmatch(text)):
        return None
    try:
        entities = msgspec.json.decode(match[2] or "{}", type=Entities, strict=False)
    except (msgspec.DecodeError, RecursionError):
        entities = None
    return Click(cast(Intent, match[1]), entities)
