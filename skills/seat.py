"""One skill behind its deadlines, its breaker and its limits."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable
from typing import TypeVar

from askfew.policies.routing.decision import Bid
from askfew.skills.breaker import Breaker, Stage
from askfew.skills.config import CommonConfig
from askfew.skills.sanitising import BidFilter, clean_answer
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Declined, Request, SkillFailed, TimedOut

FIRST_PAUSE = 0.25
LONGEST_PAUSE = 4.0
PROBE_SECONDS = 5.0

log = logging.getLogger(__name__)
T = TypeVar("T")


class Seat:
    def __init__(self, name: str, skill: Skill, config: CommonConfig) -> None:
        self.name = name
        self.skill = skill
        self.breaker = Breaker()
        self.recovery: asyncio.Task[None] | None = None
        self.on_recovery: Callable[[], None] = lambda: None
        self._config = config
        self._filter = BidFilter(skill.examples)
        # A skill that bids is only well again once it bids in time.
        self._probe_seconds = config.bid_timeout
        if not skill.bids_itself:
            self._probe_seconds = max(config.bid_timeout, PROBE_SECONDS)

    async def start(self) -> None:
        """Find out whether the skill is up, within the deadline of a bid."""
        try:
            await _within(self._config.bid_timeout, self.skill.probe(), "bid")
        except SkillFailed as failure:
            self._failed("bid", failure)

    async def bid(self, text: str) -> Bid | None:
        if not self.skill.bids_itself:
            return self.skill.bid_from_examples(text)
        bid = await self._counted("bid", self._config.bid_timeout, self.skill.bid(text))
        return None if bid is None else self._filter.clean(bid)

    async def answer(self, request: Request) -> Answer:
        async def cleaned() -> Answer:
            return clean_answer(await self.skill.answer(request))

        if self.breaker.failure:
            raise SkillFailed(str(self.breaker.failure), may_have_acted=False)
        return await self._counted("answer", self._config.answer_timeout, cleaned())

    async def problem(self) -> str | None:
        """What is wrong with the skill right now, and the fix."""
        try:
            await _within(self._probe_seconds, self.skill.check(), "bid")
        except SkillFailed as failure:
            return f"Skill `{self.name}` {failure}. {failure.fix}"
        return None

    async def _counted(self, stage: Stage, seconds: float, call: Awaitable[T]) -> T:
        try:
            result = await _within(seconds, call, stage)
        except Declined:
            raise
        except SkillFailed as failure:
            self._failed(stage, failure)
            raise
        self.breaker.succeeded(stage)
        return result

    def _failed(self, stage: Stage, failure: SkillFailed) -> None:
        if not self.breaker.failure:
            log.warning("Skill `%s` %s. %s", self.name, failure, failure.fix)
        if self.breaker.failed(stage, failure):
            self.recovery = asyncio.create_task(self._recover())

    async def _recover(self) -> None:
        await asyncio.sleep(self.breaker.rest)
        pause = FIRST_PAUSE
        while True:
            try:
                await _within(self._probe_seconds, self.skill.probe(), "bid")
                break
            except SkillFailed:
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
        self.breaker.close()
        log.info("Skill `%s` is back.", self.name)
        self.on_recovery()


async def _within(seconds: float, call: Awaitable[T], stage: Stage) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await call
    except SkillFailed:
        raise
    except TimeoutError:
        fix = f"See why it is slow, or raise `{stage}_timeout`."
        raise TimedOut(f"did not reply within {seconds:g} s", fix=fix) from None
    except Exception as error:
        # Not the error's text, which may quote the query.
        place = traceback.extract_tb(error.__traceback__)[-1]
        reason = f"raised {type(error).__name__} at {place.filename}, line {place.lineno}"
        raise SkillFailed(reason, fix="Look at that line.") from None
