"""Replies in the form that survives every one of Rasa's connectors.

Its Slack connector drops all buttons when there are more than five, and every link on a button.
Whatever has no button here can still be typed.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from askfew.assistant.messages import MAX_BUTTONS, MAX_TITLE, Button, Reply, fit_everywhere


def to_responses(replies: Iterable[Reply], channel: str | None) -> list[dict[str, Any]]:
    """Rasa's responses for `replies`, on the input channel of that name."""
    return [
        {"text": _text(text, channel), "buttons": [_button(each, channel) for each in buttons]}
        for reply in replies
        for text, buttons in _messages(reply)
    ]


def _messages(reply: Reply) -> Iterator[tuple[str, Sequence[Button]]]:
    text, buttons = _fit(reply)
    # Widgets remove buttons at the next message, so the message that has them comes last.
    if reply.link and buttons:
        yield reply.link, ()
    if text or buttons:
        yield text or reply.skill or "…", buttons  # Connectors fail on buttons without text.
    if reply.link and not buttons:
        yield reply.link, ()


def _fit(reply: Reply) -> tuple[str, list[Button]]:
    """Options become a numbered list unless all fit. Controls take the room that is left."""
    options = [button for button in reply.buttons if button.role != "control"]
    controls = [button for button in reply.buttons if button.role == "control"]
    # Ticking several options needs Done, which is the first control.
    room = MAX_BUTTONS - (reply.prompt is not None and reply.prompt.kind == "multi")
    text = reply.text
    if not fit_everywhere([option.title for option in options], room):
        lines = (f"{number}. {option.title}" for number, option in enumerate(options, 1))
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
