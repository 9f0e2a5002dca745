"""What the Slack and Teams mocks share, so that one scenario runs on both."""

import asyncio
from dataclasses import dataclass, field


@dataclass
class Shown:
    """A bot's message, as a person in the conversation sees it."""

    id: str
    place: str
    text: str = ""
    link: str | None = None
    buttons: dict[str, dict] = field(default_factory=dict)
    """By title, what the client needs for a click."""
    options: dict[str, dict] = field(default_factory=dict)
    """The same for the items of a menu or of checkboxes."""
    raw: dict = field(default_factory=dict)


class Workplace:
    """A service's side of the conversation. `faults` lists the limits that were broken."""

    def __init__(self):
        self.bot = None
        """The address of the replica that gets the next delivery."""
        self.messages = {}
        self.faults = []
        self.troubles = []
        """(status, Retry-After) for the next posts to be turned away with."""
        self.private_chats_allowed = True

    def shown(self, place):
        return [each for each in self.messages.values() if each.place == place]

    def require(self, holds, fault):
        if not holds:
            self.faults.append(fault)

    async def play(self, delivery):
        """Deliver, wait for the bot to finish, and return its new messages."""
        before = set(self.messages)
        status = await self.deliver(delivery)
        assert status in (200, 202), status
        await replies_sent()
        return [each for id, each in self.messages.items() if id not in before]

    async def say(self, user, text, thread=None):
        return await self.play(self.saying(user, text, thread))

    async def click(self, user, shown, title):
        return await self.play(self.clicking(user, shown, title))

    async def pick(self, user, shown, *titles):
        return await self.play(self.picking(user, shown, titles))


async def replies_sent():
    replying = [task for task in asyncio.all_tasks() if task.get_name().startswith("reply in ")]
    await asyncio.gather(*replying)


def objects_in(value):
    """Every JSON object within a value, in the order of the document."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item)
