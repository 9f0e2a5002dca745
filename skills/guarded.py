"""One skill behind its deadlines, its breaker and its limits."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable
from typing import TypeVar

from askfew.policies.routing.decision import Bid, Query
from askfew.skills.breaker import LONGEST_REST, STRIKES, Breaker, Stage
from askfew.skills.config import CommonConfig
from askfew.skills.sanitising import BidFilter, clean_answer
from askfew.skills.skill import SOURCE, Skill
from askfew.skills.values import Answer, Declined, Request, SkillFailed, TimedOut

FIRST_PAUSE = 0.25
LONGEST_PAUSE = 4.0
LONGEST_ANSWER_PAUSE = 30.0
"""Between probes of a model's answers, which cost tokens."""
PROBE_SECONDS = 5.0

log = logging.getLogger(__name__)
T = TypeVar("T")


class GuardedSkill:
    """Makes every call to a skill, cleans what comes back, and probes it while it is down."""

    def __init__(self, name: str, skill: Skill, config: CommonConfig) -> None:
        self.name = name
        self.skill = skill
        self._breaker = Breaker()
        self._probing: asyncio.Task[None] | None = None
        self.on_recovery: Callable[[], None] = lambda: None
        self._config = config
        self._filter = BidFilter(skill.examples)
        self._failed_answers = 0
        # A skill that bids is only well again once it bids in time.
        self._probe_seconds = config.bid_timeout
        if not skill.bids_itself:
            self._probe_seconds = max(config.bid_timeout, PROBE_SECONDS)

    async def start(self) -> None:
        """Find out whether the skill is up, within the deadline of a bid."""
        if failure := await self._probe(self._config.bid_timeout):
            self._warn(failure)
            self._breaker.open(failure)
            self._probing = asyncio.create_task(self._watch())

    async def stop(self) -> None:
        if self._probing:
            self._probing.cancel()
            await asyncio.gather(self._probing, return_exceptions=True)

    @property
    def is_available(self) -> bool:
        return not self._breaker.failure

    @property
    def outage(self) -> SkillFailed | None:
        """What a call fails with while the breaker is open."""
        failure = self._breaker.failure
        return failure and SkillFailed(str(failure), may_have_acted=False, fix=failure.fix)

    async def bid(self, query: Query, source: str) -> Bid | None:
        if self.skill.searches:
            return await self.skill.search(query)
        if not self.skill.bids_itself:
            return self.skill.bid_from_examples(query.text)
        call = _within(self._config.bid_timeout, self.skill.bid(query.text), "bid")
        bid = await self._counted("bid", call, source)
        return None if bid is None else self._filter.clean(bid)

    async def answer(self, request: Request, source: str) -> Answer:
        if outage := self.outage:
            raise outage
        call = _within(self._config.answer_timeout, self._answer_with_retry(request), "answer")
        try:
            answer = await self._counted("answer", call, source)
        except SkillFailed as failure:
            self._failed_answers += not isinstance(failure, Declined)
            failure.may_have_acted &= self.skill.acts
            raise
        self._failed_answers = 0
        return answer

    async def problem(self) -> str | None:
        """What is wrong with the skill right now, and the fix."""
        try:
            await _within(self._probe_seconds, self.skill.check(), "bid")
            await _within(self._config.answer_timeout, self.skill.probe_answer(), "answer")
        except Declined:
            pass
        except SkillFailed as failure:
            return f"Skill `{self.name}` {failure}. {failure.fix}"
        return None

    async def _answer_with_retry(self, request: Request) -> Answer:
        # The last tenth of the deadline is too short for a second try.
        latest = time.monotonic() + 0.9 * self._config.answer_timeout
        try:
            return clean_answer(await self.skill.answer(request))
        except SkillFailed as failure:
            pause, unsafe = failure.retry_after, failure.may_have_acted and self.skill.acts
            if unsafe or pause is None or time.monotonic() + pause > latest:
                raise
        await asyncio.sleep(pause)
        return clean_answer(await self.skill.answer(request))

    async def _counted(self, stage: Stage, call: Awaitable[T], source: str) -> T:
        token = SOURCE.set(source)
        try:
            result = await call
        except Declined:
            raise
        except SkillFailed as failure:
            self._warn(failure)
            self._breaker.failed(stage, failure, source)
            if not self._probing or self._probing.done():
                self._probing = asyncio.create_task(self._watch())
            raise
        finally:
            SOURCE.reset(token)
        self._breaker.succeeded(stage)
        return result

    def _warn(self, failure: SkillFailed) -> None:
        if not self._breaker.failure:
            log.warning("Skill `%s` %s. %s", self.name, failure, failure.fix)

    async def _watch(self) -> None:
        """Learn by a probe whether the message failed or the skill. If the skill, await it."""
        SOURCE.set(None)
        if not self._breaker.failure and (failure := await self._probe(self._probe_seconds)):
            self._warn(failure)
            self._breaker.open(failure)
        if not self._breaker.failure:
            return
        log.warning("Skill `%s` is down, and is not called until a probe succeeds.", self.name)
        await asyncio.sleep(max(self._breaker.rest, FIRST_PAUSE))
        pause = FIRST_PAUSE
        while failure := await self._probe(self._probe_seconds):
            await asyncio.sleep(min(max(pause, failure.retry_after or 0), LONGEST_REST))
            pause = min(2 * pause, LONGEST_ANSWER_PAUSE if self._doubts_answers else LONGEST_PAUSE)
        self._breaker.close()
        log.info("Skill `%s` is back.", self.name)
        self.on_recovery()

    @property
    def _doubts_answers(self) -> bool:
        return not self.skill.acts and self._failed_answers >= STRIKES

    async def _probe(self, seconds: float) -> SkillFailed | None:
        """Why the skill is down, if it is."""
        try:
            await _within(seconds, self.skill.probe(), "bid")
            if self._doubts_answers:
                await _within(self._config.answer_timeout, self.skill.probe_answer(), "answer")
                self._failed_answers = 0
        except SkillFailed as failure:
            return None if failure.rejected else failure
        return None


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
