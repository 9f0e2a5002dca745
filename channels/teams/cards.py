"""Replies as Adaptive Cards, and clicks on those cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from askfew.assistant.messages import Button, Reply
from askfew.channels.replies import exclusive_options
from askfew.channels.teams.text import with_bold_headings
from askfew.channels.workplace.layout import (
    WorkplaceLayout,
    batches,
    done_and_controls,
    shorten,
    split_reply,
    with_role,
)
from askfew.store.signing import Signer

PRIMARY_ACTIONS = 6
BUTTON_LENGTH = 40
CHOICES_BEFORE_A_MENU = 10
# In characters. Teams takes about 100 kB a message, counted in UTF-16 with all of its JSON.
TEXT_LENGTH = 6000
LIST_LENGTH = 8000

Json = dict[str, Any]


class TeamsClick(msgspec.Struct, frozen=True):
    """What Teams sends back: an action's data, joined with the card's inputs."""

    payload: str
    card: str
    """The card's text, signed for its owner. Teams does not send back the card itself."""
    title: str | None = None
    """None for the button that sends what is picked."""
    picked: str = ""
    """`number:title` for each chosen option, joined by commas."""

    @property
    def choices(self) -> dict[int, str]:
        return {int(n): title for n, title in re.findall(r"(?:^|,)(\d{1,6}):([^,]*)", self.picked)}

    @property
    def ticked(self) -> tuple[int, ...] | None:
        return tuple(self.choices) if self.title is None else None


@dataclass(frozen=True, slots=True)
class TeamsLayout(WorkplaceLayout):
    signer: Signer

    def cards(self, reply: Reply, owner: str) -> Iterator[Json]:
        """A click replaces a whole card, so stars, and all that should stay, get their own."""
        for part in split_reply(reply, lambda each: len(each.text) <= TEXT_LENGTH):
            content = self._content(part)
            stars = with_role(part, "star")
            kept = part.text if _shares_a_card(part) else ""
            if content and not kept:
                yield _card(content)
                content = []
            if len(stars) < len(part.buttons):
                yield _card(content + self._choices(part, self.signer.sign(f"card:{owner}", kept)))
                content, kept = [], ""
            if stars:
                yield _card(content + _buttons(stars, self.signer.sign(f"card:{owner}", kept)))

    def answered(self, click: TeamsClick, clicker: str, label: str | None) -> Json | None:
        """The clicked card with the choice for its buttons, or None if it is someone else's."""
        text = self.signer.verify(f"card:{clicker}", click.card)
        if text is None:
            return None
        label = label or click.title or ", ".join(click.choices.values()) or self.phrases.none
        choice = _literal(f"✓ {shorten(label, TEXT_LENGTH)}", weight="Bolder", color="Accent")
        return _card([_literal(text), choice] if text else [choice])

    def _content(self, reply: Reply) -> list[Json]:
        body = []
        if caption := self.caption(reply):
            body.append(_literal(caption, size="Small", isSubtle=True))
        if reply.skill and (markdown := with_bold_headings(reply.text)).strip():
            body.append({"type": "TextBlock", "text": markdown, "wrap": True})
        elif reply.text.strip():
            body.append(_literal(reply.text))
        if reply.link:
            link = {"type": "Action.OpenUrl", "title": self.link_label, "url": reply.link}
            body.append({"type": "ActionSet", "actions": [link]})
        return body

    def _choices(self, reply: Reply, card: str) -> list[Json]:
        options = with_role(reply, "option")
        done, controls = done_and_controls(reply)
        long = len(options) > PRIMARY_ACTIONS or any(len(o.title) > BUTTON_LENGTH for o in options)
        if not (done or (reply.prompt and long)):
            return _buttons(options, card) + _buttons(controls, card)
        data = {"payload": options[0].payload, "card": card}
        send = {
            "type": "Action.Submit",
            "title": done.title if done else self.phrases.send,
            "style": "positive",
            "data": data,
        }
        items, alone = _items(options), exclusive_options(reply, self.words)
        listed = [item for number, item in items.items() if number not in alone]
        only = [_action(items[n]["title"], data | {"picked": items[n]["value"]}) for n in alone]
        rows = _rows([send, *only]) + _buttons(controls, card)
        return [self._list(listed, many=done is not None), *rows] if listed else rows

    def _list(self, items: list[Json], many: bool) -> Json:
        return {
            "type": "Input.ChoiceSet",
            "id": "picked",
            "label": self.phrases.choose_many if many else self.phrases.choose,
            "isMultiSelect": many,
            "isRequired": not many,
            "errorMessage": self.phrases.choose,
            "style": "expanded" if len(items) <= CHOICES_BEFORE_A_MENU else "filtered",
            "wrap": True,
            "choices": items,
        }


def _shares_a_card(reply: Reply) -> bool:
    """Each action carries the text back to us, so only a short and plain one joins its buttons."""
    if reply.skill or reply.link or not reply.buttons:
        return False
    actions = PRIMARY_ACTIONS if reply.prompt else len(reply.buttons)
    return actions * len(reply.text.encode()) <= TEXT_LENGTH


def _card(body: list[Json]) -> Json:
    return {"type": "AdaptiveCard", "version": "1.5", "body": body}


def _literal(text: str, **style: object) -> Json:
    """Unlike a TextBlock, a TextRun is never read as Markdown."""
    return {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": text, **style}]}


def _items(options: Sequence[Button]) -> dict[int, Json]:
    titles = [shorten(each.title, max(10, LIST_LENGTH // len(options))) for each in options]
    return {
        number: {"title": title, "value": f"{number}:{title.replace(',', ' ')}"}
        for number, title in enumerate(titles, 1)
    }


def _buttons(buttons: Sequence[Button], card: str) -> list[Json]:
    return _rows(
        [_action(b.title, {"payload": b.payload, "title": b.title, "card": card}) for b in buttons]
    )


def _action(title: str, data: Json) -> Json:
    """It sends none of the card's inputs, so it works while a required list is empty."""
    return {"type": "Action.Submit", "title": title, "associatedInputs": "none", "data": data}


def _rows(actions: list[Json]) -> list[Json]:
    return [{"type": "ActionSet", "actions": row} for row in batches(actions, PRIMARY_ACTIONS)]
