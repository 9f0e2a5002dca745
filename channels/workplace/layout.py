"""What Slack's and Teams's layouts share, such as cutting a reply into messages that fit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from askfew.assistant.config.words import Words
from askfew.assistant.config.workplace import WorkplacePhrases
from askfew.assistant.messages import Button, Reply

FENCE = "```"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class WorkplaceLayout:
    phrases: WorkplacePhrases
    link_label: str
    words: Words

    def caption(self, reply: Reply) -> str:
        """The skill that answered, or how far the questionnaire is, or nothing."""
        if reply.skill or reply.prompt is None:
            return reply.skill or ""
        step, steps = str(reply.prompt.step), str(reply.prompt.steps)
        return self.phrases.progress.replace("{step}", step).replace("{steps}", steps)


def split_reply(reply: Reply, fits: Callable[[Reply], bool]) -> Iterator[Reply]:
    """Cut a long text until each part fits. The link and the buttons go with the last part."""
    if fits(reply):
        yield reply
        return
    head, tail = _halves(reply.text)
    yield from split_reply(Reply(head, skill=reply.skill), fits)
    yield from split_reply(replace(reply, text=tail), fits)


def _halves(text: str) -> tuple[str, str]:
    third = len(text) // 3
    cuts = (text.rfind(gap, third, 2 * third) for gap in ("\n\n", "\n", " "))
    cut = next((each for each in cuts if each > 0), len(text) // 2)
    head, tail = text[:cut], text[cut:]
    if head.count(FENCE) % 2:
        return f"{head}\n{FENCE}", f"{FENCE}\n" + tail.lstrip("\n")
    return head, tail.lstrip()


def shorten(text: str, length: int) -> str:
    """A long label loses its middle: options that start alike differ at the end."""
    keep = (length - 1) // 2
    return text if len(text) <= length else f"{text[:keep]}…{text[-keep:]}"


def batches(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def with_role(reply: Reply, role: str) -> list[Button]:
    return [button for button in reply.buttons if button.role == role]


def done_and_controls(reply: Reply) -> tuple[Button | None, list[Button]]:
    """A question with several answers has a Done button, as the first of its controls."""
    controls = with_role(reply, "control")
    if reply.prompt and reply.prompt.kind == "multi":
        return controls[0], controls[1:]
    return None, controls
