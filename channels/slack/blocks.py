"""Replies as Block Kit messages."""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from askfew.assistant.messages import Button, Reply
from askfew.channels.replies import exclusive_options
from askfew.channels.slack.clicks import ONLY, Json, SlackClick
from askfew.channels.slack.mrkdwn import from_markdown
from askfew.channels.workplace.layout import (
    WorkplaceLayout,
    batches,
    done_and_controls,
    shorten,
    split_reply,
    with_role,
)

SECTION_LENGTH = 3000
LABEL_LENGTH = 75
URL_LENGTH = 3000
BLOCK_ELEMENTS = 25
CHECKBOXES = 10
BUTTONS_BEFORE_A_MENU = 8


class SlackLayout(WorkplaceLayout):
    def messages(self, reply: Reply, owner: str) -> Iterator[Json]:
        """A block's id names its part of the message and the person whom the buttons are for."""
        for piece in split_reply(reply, _fits):
            blocks = self._content(piece)
            for part, elements in self._rows(piece):
                for row in batches(elements, BLOCK_ELEMENTS):
                    block_id = f"{part}:{owner}:{len(blocks)}"
                    blocks.append({"type": "actions", "block_id": block_id, "elements": row})
            if blocks:
                notification = _plain(piece.text.strip() or self.link_label, SECTION_LENGTH)
                yield {"text": notification["text"], "blocks": blocks}

    def answered(self, click: SlackClick, label: str | None) -> Json:
        """The clicked message, with the choice where its buttons were."""
        gone = f"{click.part}:"
        kept = [b for b in click.message["blocks"] if not b.get("block_id", "").startswith(gone)]
        choice = _context(f"✓ {label or click.label or self.phrases.none}")
        return {"text": click.message["text"], "blocks": [*kept, choice]}

    def _content(self, reply: Reply) -> list[Json]:
        blocks = []
        if caption := self.caption(reply):
            blocks.append(_context(caption))
        if (body := _body(reply))["text"].strip():
            blocks.append({"type": "section", "text": body})
        return blocks

    def _rows(self, reply: Reply) -> Iterator[tuple[str, list[Json]]]:
        if reply.link and len(reply.link) <= URL_LENGTH:
            link = {"type": "button", "action_id": "link", "text": _plain(self.link_label)}
            yield "link", [link | {"url": reply.link}]
        options = with_role(reply, "option")
        done, controls = done_and_controls(reply)
        if done:
            alone = exclusive_options(reply, self.words)
            yield "choice", _checkboxes(options, alone)
            only = [_button(options[n - 1].title, options[0].payload, f"{ONLY}{n}") for n in alone]
            send = _button(done.title, done.payload, "done") | {"style": "primary"}
            yield "choice", [send, *only, *_buttons(controls)]
        else:
            long = reply.prompt and len(options) > BUTTONS_BEFORE_A_MENU
            yield "choice", [_menu(options, self.phrases.choose)] if long else _buttons(options)
            yield "choice", _buttons(controls)
        yield "stars", _buttons(with_role(reply, "star"))


def _body(reply: Reply) -> Json:
    if reply.skill:
        # Unless verbatim, Slack itself turns a bare @here into a mention.
        return {"type": "mrkdwn", "text": from_markdown(reply.text), "verbatim": True}
    return {"type": "plain_text", "text": escape(reply.text), "emoji": False}


def _fits(reply: Reply) -> bool:
    return len(reply.text) <= SECTION_LENGTH and len(_body(reply)["text"]) <= SECTION_LENGTH


def _plain(text: str, length: int = LABEL_LENGTH) -> Json:
    room = length
    while len(label := escape(shorten(text, room))) > length:
        room = room * 9 // 10
    return {"type": "plain_text", "text": label, "emoji": False}


def _context(text: str) -> Json:
    return {"type": "context", "elements": [_plain(text, SECTION_LENGTH)]}


def _button(title: str, payload: str, action_id: str) -> Json:
    return {"type": "button", "action_id": action_id, "text": _plain(title), "value": payload}


def _buttons(buttons: Sequence[Button]) -> list[Json]:
    return [_button(each.title, each.payload, f"b{i}") for i, each in enumerate(buttons)]


def _items(options: Sequence[Button]) -> list[Json]:
    return [{"text": _plain(each.title), "value": str(n)} for n, each in enumerate(options, 1)]


def _checkboxes(options: Sequence[Button], left_out: Sequence[int]) -> list[Json]:
    """An actions block cannot hold a multi-select menu, so a long list is more checkboxes."""
    items = [item for item in _items(options) if int(item["value"]) not in left_out]
    return [
        {"type": "checkboxes", "action_id": f"ticks{index}", "options": group}
        for index, group in enumerate(batches(items, CHECKBOXES))
    ]


def _menu(options: Sequence[Button], placeholder: str) -> Json:
    """The items' values are their numbers, and the first one's payload names the question."""
    payload, items = options[0].payload, _items(options)
    menu = {"type": "static_select", "action_id": payload, "placeholder": _plain(placeholder)}
    return menu | {"options": items}
