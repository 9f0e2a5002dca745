"""Replies in the form that survives every one of Rasa's connectors.

Its Slack connector drops all buttons when there are more than five, and every link on a button.
Whatever has no button here can still be typed.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from askfew.assistant.messages import MAX_BUTTONS, MAX_TITLE, Button, Reply, fit_everywhere
from askfew.assistant.typed.numbered import as_list

CUSTOM_FIELDS = {
    "slack": ("text", "blocks", "attachments"),
    "botframework": ("text", "attachments", "attachmentLayout", "suggestedActions"),
}
"""What these connectors can show of a `custom` payload."""


def to_responses(replies: Iterable[Reply], channel: str | None) -> list[dict[str, Any]]:
    """Rasa's responses for `replies`, on the input channel of that name."""
    return [response for reply in replies for response in _responses(reply, channel)]


def _responses(reply: Reply, channel: str | None) -> list[dict[str, Any]]:
    def message(text: str, buttons: Sequence[Button] = ()) -> dict[str, Any]:
        return {"text": _text(text, channel), "buttons": [_button(b, channel) for b in buttons]}

    text, buttons = _fit(reply)
    rest = [*([message(reply.link)] if reply.link else []), *_extras(reply, channel)]
    if buttons:
        # Widgets remove buttons at the next message, and connectors fail on buttons without text.
        return [*rest, message(text or reply.skill or "…", buttons)]
    return (
        [message(text or reply.skill or "…"), *rest]
        if text or (reply.extras and not rest)
        else rest
    )


def _extras(reply: Reply, channel: str | None) -> Iterator[dict[str, Any]]:
    """A connector raises at a shape that it does not expect, which loses the rest of the turn."""
    for kind, value in reply.extras.items():
        if channel not in ("socketio", *CUSTOM_FIELDS):
            yield {kind: value}
            continue
        for each in value if isinstance(value, list) else [value]:
            if shaped := _custom(each, channel) if kind == "custom" else _attachment(each, channel):
                yield {kind: shaped}


def _attachment(value: object, channel: str) -> object:
    return value if channel != "slack" or isinstance(value, dict) else None


def _custom(value: object, channel: str) -> object:
    """Connectors pass its keys on as arguments, some of which would choose another recipient."""
    fields = value if isinstance(value, dict) else {}
    if channel == "socketio":
        return value if fields.keys() == {"data"} else {"data": value}
    return {key: fields[key] for key in CUSTOM_FIELDS[channel] if key in fields}


def _fit(reply: Reply) -> tuple[str, list[Button]]:
    """Options become a numbered list unless all fit. Controls take the room that is left."""
    options = [button for button in reply.buttons if button.role != "control"]
    controls = [button for button in reply.buttons if button.role == "control"]
    # Ticking several options needs Done, which is the first control.
    room = MAX_BUTTONS - (reply.prompt is not None and reply.prompt.kind == "multi")
    text = reply.text
    if not fit_everywhere([option.title for option in options], room):
        lines = as_list([option.title for option in options])
        text, options = "\n".join([text, *lines]).lstrip(), []
    return text, [*options, *controls][:MAX_BUTTONS]


def _text(text: str, channel: str | None) -> str:
    if channel == "slack":
        return html.escape(text, quote=False)  # Or else <!channel> would ping everyone.
    if channel in ("socketio", "botframework"):
        return re.sub(r"(?<=\S)\n(?=\S)", "  \n", text)  # Their Markdown joins other lines.
    return text


def _button(button: Button, channel: str | None) -> dict[str, str]:
    fields = {"title": button.title[:MAX_TITLE], "payload": button.payload}
    if channel == "botframework":
        # Rasa hands buttons to Teams unchanged, and Teams knows no `payload`.
        fields |= {"type": "messageBack", "text": button.payload, "displayText": fields["title"]}
    return fields
