"""The few fields of Rasa's tracker that our actions read. The history is never parsed."""

from typing import Annotated, Any

import msgspec

from askfew.actions.names import LISTEN


class Named(msgspec.Struct):
    name: str | None = None


class Entity(msgspec.Struct):
    entity: str | None = None
    value: Any = None


class LatestMessage(msgspec.Struct):
    text: str | None = None
    intent: Named | None = None
    entities: list[Entity] | None = None
    message_id: str | int | None = None
    metadata: Any = None


class Loop(msgspec.Struct):
    name: str | None = None
    rejected: bool | None = False


class Tracker(msgspec.Struct):
    sender_id: Annotated[str, msgspec.Meta(min_length=1)] | int
    slots: dict[str, Any] | None = None
    latest_message: LatestMessage | None = None
    active_loop: Loop | None = None
    latest_action_name: str | None = None
    latest_input_channel: str | None = None

    @property
    def message(self) -> LatestMessage:
        return self.latest_message or LatestMessage()

    @property
    def loop(self) -> Loop:
        return self.active_loop or Loop()

    @property
    def intent(self) -> str | None:
        return self.message.intent.name if self.message.intent else None

    @property
    def entities(self) -> dict[str | None, Any]:
        return {found.entity: found.value for found in self.message.entities or ()}

    @property
    def already_acted(self) -> bool:
        """Another action has run since the latest message."""
        return self.latest_action_name not in (None, LISTEN, "action_unlikely_intent")
