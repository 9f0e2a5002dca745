"""Rasa's tracker as a message to the assistant."""

import zlib
from collections.abc import Collection

from askfew.actions.names import ACTIONS, QUESTIONNAIRE, ROUTE
from askfew.actions.tracker import Tracker
from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import NOT_TYPED, Message, State
from askfew.assistant.payloads import Intent, payload, read_click

START: Intent = "start_questionnaire"
TOKEN_INTENTS: tuple[Intent, ...] = ("answer", "rate", "choose_skill")


def is_return(tracker: Tracker) -> bool:
    """Whether our loop runs again because the host has answered a message that we left to it."""
    return tracker.loop.name in ACTIONS and bool(tracker.loop.rejected) and tracker.already_acted


def read_message(action: str, tracker: Tracker, settings: Settings) -> Message:
    sender, loop = f"rasa:{tracker.sender_id}", tracker.loop
    if is_return(tracker):
        return Message(sender, "")  # Which puts the open question again.

    # /restart and a new session end our loop without telling us. A caller that keeps no
    # dialogue state names no latest action.
    waiting = loop.name in ACTIONS or tracker.latest_action_name is None
    claimed = tracker.claimed
    text, opening = _click(tracker) or tracker.message.text or "", ""
    if action == QUESTIONNAIRE or (tracker.flow and tracker.intent == START):
        sent_by_host = not waiting and (claimed or tracker.flow or tracker.already_acted)
        if not read_click(text) and (sent_by_host or tracker.intent == START):
            opening = "" if text.startswith(NOT_TYPED) else text
            text = _start(tracker, settings.questionnaires)
        hand_back = claimed and loop.name == QUESTIONNAIRE and _may_interrupt(tracker, settings)
    else:
        host_can_answer = settings.rasa.out_of_scope is not None or (claimed and loop.name == ROUTE)
        hand_back = host_can_answer and loop.name != QUESTIONNAIRE

    over = {State.AT_QUESTION: action != QUESTIONNAIRE, State.WITH_SKILL: loop.name is None}
    delivery = tracker.message.message_id
    return Message(
        sender,
        text,
        id=f"{delivery}:{zlib.crc32(ascii(text).encode())}" if delivery else None,
        metadata=_metadata(tracker),
        hand_back=hand_back,
        ruled_out=frozenset() if waiting else frozenset(s for s in over if over[s]),
        tracks_links=settings.public_url is not None,
        opening=opening,
    )


def _may_interrupt(tracker: Tracker, settings: Settings) -> bool:
    """The host's own buttons and reminders always may, since no classifier guessed at them."""
    allowed, text = settings.rasa.interruptions, tracker.message.text or ""
    return allowed is None or tracker.intent in allowed or text.startswith(NOT_TYPED)


def _click(tracker: Tracker) -> str | None:
    """The payload for an intent that came without one, as through Rasa's trigger_intent API."""
    entities = tracker.entities
    if tracker.intent not in TOKEN_INTENTS or read_click(tracker.message.text or ""):
        return None
    values = {key: entities[key] for key in ("token", "stars") if key in entities}
    return payload(tracker.intent, **values) if "token" in values else None


def _start(tracker: Tracker, questionnaires: Collection[str]) -> str:
    """The payload for the questionnaire that the entity `name`, intent or flow names."""
    entity = tracker.entities.get("name")
    if isinstance(entity, str) and (entity in questionnaires or tracker.intent == START):
        return payload(START, name=entity)
    for name in (tracker.flow, tracker.intent):
        if name and name in questionnaires:
            return payload(START, name=name)
    return payload(START)


def _metadata(tracker: Tracker) -> dict[str, object]:
    """The channel's metadata, with the slots as answers wherever it gives none itself."""
    slots = {name: value for name, value in (tracker.slots or {}).items() if value is not None}
    metadata = _mapping(slots.get("session_started_metadata")) | _mapping(tracker.message.metadata)
    answers = {name: value for name, value in slots.items() if name not in metadata}
    return metadata | {"answers": answers | _mapping(metadata.get("answers"))}


def _mapping(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}
