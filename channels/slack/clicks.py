"""What a person chose on one of our messages."""

from dataclasses import dataclass
from typing import Any
from xml.sax.saxutils import unescape

Json = dict[str, Any]
ONLY = "only"
"""With an option's number, the id of a button that sends that option and no other."""


@dataclass(frozen=True, slots=True)
class SlackClick:
    payload: str
    ticked: tuple[int, ...] | None
    label: str
    part: str
    owner: str
    at: str
    message: Json


def read_click(body: Json) -> SlackClick | None:
    """None for what is not yet an answer: a followed link, or a tick."""
    action = body["actions"][0]
    picked: list[Json] | None
    if action["type"] == "static_select":
        payload, picked = action["action_id"], [action["selected_option"]]
    elif action["action_id"] == "done":
        payload, picked = action["value"], _ticks(body)
    elif action["action_id"].startswith(ONLY):
        option = {"text": action["text"], "value": action["action_id"].removeprefix(ONLY)}
        payload, picked = action["value"], [option]
    elif "value" in action:
        payload, picked = action["value"], None
    else:
        return None
    part, _, rest = action["block_id"].partition(":")
    chosen = [action] if picked is None else picked
    return SlackClick(
        payload=payload,
        ticked=None if picked is None else tuple(int(option["value"]) for option in picked),
        label=unescape(", ".join(each["text"]["text"] for each in chosen)),
        part=part,
        owner=rest.partition(":")[0],
        at=action["action_ts"],
        message=body["message"],
    )


def _ticks(body: Json) -> list[Json]:
    blocks = body.get("state", {}).get("values", {}).values()
    inputs = [each for block in blocks for each in block.values()]
    return [option for each in inputs for option in each.get("selected_options", ())]
