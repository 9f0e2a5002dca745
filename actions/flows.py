"""Our actions inside Rasa Pro's flows, which know no loops.

The flow `askfew_listen` collects the next message for as long as a slot names one of our actions.
That slot stands in for the active loop, and the flow, not the action, decides when to listen.
"""

from collections.abc import Sequence
from typing import Any

from askfew.actions.names import LISTEN, WAITING_SLOT

Event = dict[str, Any]


def for_flow(events: Sequence[Event], loop: str | None) -> list[Event]:
    """What `events` mean to a flow, in which `loop` was waiting before them."""
    kept = []
    for event in events:
        if event["event"] == "active_loop":
            loop = event["name"]
        elif event != {"event": "followup", "name": LISTEN}:
            kept.append(event)
    # Set every time, since the slot outlives a flow that was cancelled or whose session ended.
    return [{"event": "slot", "name": WAITING_SLOT, "value": loop}, *kept]
