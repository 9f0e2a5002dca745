"""What every kind of skill does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextvars import ContextVar
from typing import TypeVar

import msgspec

from askfew.policies.routing.decision import Bid, Query
from askfew.policies.routing.encoders import Encoder
from askfew.skills.config import GENERAL, CommonConfig
from askfew.skills.matcher import Matcher
from askfew.skills.values import Answer, Examples, Request

PROBE_TEXT = "hello"
SOURCE: ContextVar[str | None] = ContextVar("source", default=None)
"""Who sent the message that a skill is being called about. None in a probe."""

_COURTESY = re.compile(
    r"\b(any|some)thing else\b|\b(other|more|further) questions\b|\bhelp( you)?\?", re.I
)

C = TypeVar("C", bound=msgspec.Struct)


class Skill(ABC):
    """A bot that can answer. Calls may raise SkillFailed; GuardedSkill sets their deadlines."""

    bids_itself = False
    """If so, `bid` asks the bot. If not, the examples bid, which takes no waiting."""
    acts = True
    """Whether an answer can have side effects, so that asking twice might do it twice."""
    searches = False
    """If so, `search` bids, and on every query: the examples do not show what the skill covers."""

    def __init__(self, config: CommonConfig) -> None:
        self.title = config.title
        self.entries: Mapping[str, str] = {}
        """The answers that the router picks among, each with its title for a menu's button."""
        self.menu_text: str | None = None
        """What introduces a menu of its entries, if not the usual phrase."""
        self._configured = dict(config.examples)
        if config.description:
            self._configured[GENERAL] = (*config.examples.get(GENERAL, ()), config.description)
        self.add_examples({})

    def add_examples(self, found: Examples) -> None:
        """Put what the bot says of itself beside the config's examples."""
        self.examples: Examples = {
            intent: (*found.get(intent, ()), *self._configured.get(intent, ()))
            for intent in {**found, **self._configured}
        }
        self.matcher = Matcher(self.examples)

    def bid_from_examples(self, text: str) -> Bid | None:
        return self.matcher.bid(text)

    async def bid(self, text: str) -> Bid | None:
        """Say how well the text fits, with no side effect."""
        return self.bid_from_examples(text)

    async def build_index(self, encoder: Encoder) -> None:
        """Get ready to search for queries that `encoder` has embedded."""
        return

    async def search(self, query: Query) -> Bid | None:
        """Bid with the chances of the likeliest entries."""
        return self.bid_from_examples(query.text)

    @abstractmethod
    async def answer(self, request: Request) -> Answer: ...

    async def probe(self) -> None:
        """Raise SkillFailed unless the bot is up. This has no side effect on it."""
        await self.bid(PROBE_TEXT)

    async def check(self) -> None:
        """As `probe`, but may also look for mistakes in the config."""
        await self.probe()

    async def probe_answer(self) -> None:
        """Raise SkillFailed unless the bot answers a text of ours, if it is harmless to ask."""
        return


def asks_back(text: str) -> bool:
    """Whether a reply ends with a real question, and not one such as "Anything else?"."""
    last = re.split(r"[.!?]\s|\n", text[-300:].rstrip("*_) \n"))[-1]
    return last.endswith(("?", "\uff1f")) and not _COURTESY.search(last)


def recall(request: Request, shape: type[C]) -> C:
    """The request's context, or a fresh one if it is absent or was left by another kind."""
    try:
        return msgspec.json.decode(request.context or b"", type=shape)
    except msgspec.DecodeError:
        return shape()
