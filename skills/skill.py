"""What every kind of skill does."""

from abc import ABC, abstractmethod
from functools import cached_property

from askfew.policies.routing.decision import Bid
from askfew.skills.config import GENERAL, CommonConfig
from askfew.skills.matcher import Matcher
from askfew.skills.values import Answer, Examples, Request

PROBE_TEXT = "hello"


class Skill(ABC):
    """A bot that can answer. Calls may raise SkillFailed; the panel sets their deadlines."""

    bids_itself = False
    """If so, `bid` asks the bot. If not, the examples bid, which takes no waiting."""

    def __init__(self, config: CommonConfig) -> None:
        self.title = config.title
        self._configured = dict(config.examples)
        if config.description:
            self._configured[GENERAL] = (*config.examples.get(GENERAL, ()), config.description)
        self.examples: Examples = self._configured

    def add_examples(self, found: Examples) -> None:
        """Put what the bot says of itself beside the config's examples."""
        self.examples = {
            intent: (*found.get(intent, ()), *self._configured.get(intent, ()))
            for intent in {**found, **self._configured}
        }
        vars(self).pop("matcher", None)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.examples)

    def bid_from_examples(self, text: str) -> Bid | None:
        best = self.matcher.rank(text, 1)
        if not best:
            return None
        intent, confidence = best[0]
        return Bid(intent if confidence else None, confidence)

    async def bid(self, text: str) -> Bid | None:
        """Say how well the text fits, with no side effect."""
        return self.bid_from_examples(text)

    @abstractmethod
    async def answer(self, request: Request) -> Answer: ...

    async def probe(self) -> None:
        """Raise SkillFailed unless the bot is up. This has no side effect on it."""
        await self.bid(PROBE_TEXT)

    async def check(self) -> None:
        """As `probe`, but may also look for mistakes in the config."""
        await self.probe()
