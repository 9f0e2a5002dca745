"""The few fields of Rasa's tracker that our actions read. The history is never parsed."""

from typing import Annotated, Any

import msgspec

from askfew.actions.names import ACTIONS, LISTEN, LISTENING_FLOW, WAITING_SLOT

UNCLAIMED_INTENTS = (None, "nlu_fallback", "ask_skill")
"""The host bot has nothing of its own to say to these."""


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


class ActiveLoop(msgspec.Struct):
    name: str | None = None
    rejected: bool | None = False


class StackFrame(msgspec.Struct):
    flow_id: str | None = None


class Tracker(msgspec.Struct):
    sender_id: Annotated[str, msgspec.Meta(min_length=1)] | int
    slots: dict[str, Any] | None = None
    latest_message: LatestMessage | None = None
    active_loop: ActiveLoop | None = None
    latest_action_name: str | None = None
    latest_input_channel: str | None = None
    stack: list[StackFrame] | None = None

    @property
    def flow(self) -> str | None:
        """The flow of Rasa Pro that runs this action, if one does."""
        return self.stack[-1].flow_id if self.stack else None

    @property
    def message(self) -> LatestMessage:
        return self.latest_message or LatestMessage()

    @property
    def loop(self) -> ActiveLoop:
        if not self.flow:
            return self.active_loop or ActiveLoop()
        waiting = (self.slots or {}).get(WAITING_SLOT)
        return ActiveLoop(waiting if self.flow == LISTENING_FLOW and waiting in ACTIONS else None)

    @property
    def intent(self) -> str | None:
        return self.message.intent.name if self.message.intent else None

    @property
    def claimed(self) -> bool:
        """The host may have an answer of its own. A flow that calls us has none."""
        return self.intent not in UNCLAIMED_INTENTS and not self.flow

    @property
    def entities(self) -> dict[str | None, Any]:
        return {found.entity: found.value for found in self.message.entities or ()}

    @property
    def already_acted(self) -> bool:
        """Another action has run since the latest message."""
        return self.latest_action_name not in (None, LISTEN, "action_unlikely_intent")
