"""All the configured skills: their bids, the winner's answer, and their health."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Literal

import aiohttp

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Bid
from askfew.policies.routing.encoders import Encoder, Glove
from askfew.skills.config import SkillConfig
from askfew.skills.endpoint import open_session
from askfew.skills.kinds.a2a import A2aSkill
from askfew.skills.kinds.faq import FaqSkill
from askfew.skills.kinds.http import HttpSkill
from askfew.skills.kinds.openai import OpenAiSkill
from askfew.skills.kinds.python import PythonSkill
from askfew.skills.kinds.rasa import RasaSkill
from askfew.skills.seat import Seat
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Bids, Request, SkillFailed


class Panel:
    def __init__(self, seats: Iterable[Seat]) -> None:
        self._seats = {seat.name: seat for seat in seats}
        self.recovered = asyncio.Event()
        """Set when a skill comes back. An agent's card may then have added to `examples`."""
        for seat in self._seats.values():
            seat.on_recovery = self.recovered.set

    @classmethod
    @asynccontextmanager
    async def open(cls, configs: Mapping[str, SkillConfig]) -> AsyncIterator["Panel"]:
        """Load the skills. A skill that is down delays this by one bid's deadline at most.

        Raises UserError for mistakes on this side: a bad file, a missing secret or class.
        """
        async with open_session() as session:
            seats = _seat_all(configs, session)
            try:
                await asyncio.gather(*(seat.start() for seat in seats))
                yield cls(seats)
            finally:
                probes = [seat.probing for seat in seats if seat.probing]
                for probe in probes:
                    probe.cancel()
                await asyncio.gather(*probes, return_exceptions=True)

    @property
    def examples(self) -> dict[str, dict[str, list[str]]]:
        return {
            name: {intent: list(texts) for intent, texts in seat.skill.examples.items()}
            for name, seat in self._seats.items()
        }

    @property
    def titles(self) -> dict[str, str]:
        return {
            name: seat.skill.title or name.replace("_", " ").capitalize()
            for name, seat in self._seats.items()
        }

    def use_encoder(self, encoder: Encoder) -> None:
        """Let FAQ files choose their answers by meaning too, for requests that carry a query."""
        if isinstance(encoder, Glove):
            return  # Mean word vectors are too coarse to tell one skill's intents apart.
        for seat in self._seats.values():
            if isinstance(seat.skill, FaqSkill):
                seat.skill.use_encoder(encoder)

    def available(self) -> list[str]:
        return [name for name, seat in self._seats.items() if not seat.breaker.failure]

    def breakers(self) -> dict[str, Literal["closed", "open"]]:
        return {
            name: "open" if seat.breaker.failure else "closed" for name, seat in self._seats.items()
        }

    async def bids(self, text: str, among: Iterable[str] | None = None, source: str = "") -> Bids:
        """Ask for all bids at once. A skill with no way to bid has no entry, and has not failed.

        `source` is who sent the text. One source's failures never open a breaker.
        """
        names = list(self._seats if among is None else filter(self._seats.__contains__, among))
        seats = [self._seats[name] for name in names]
        result = Bids({}, {seat.name: outage for seat in seats if (outage := seat.outage)})

        async def collect(seat: Seat) -> None:
            try:
                if (bid := await seat.bid(text, source)) is not None:
                    result.bids[seat.name] = bid
            except SkillFailed as failure:
                result.failures[seat.name] = failure

        async with asyncio.TaskGroup() as group:
            for seat in seats:
                if seat.name in result.failures:
                    continue
                if seat.skill.bids_itself:
                    group.create_task(collect(seat))
                else:
                    await collect(seat)
        # In the order asked, so that a decision does not depend on who was quickest.
        return Bids({n: result.bids[n] for n in names if n in result.bids}, result.failures)

    def bid_from_examples(self, name: str, text: str) -> Bid | None:
        """How like a skill's examples the text is, with no call to it. None if it has none."""
        return self._seats[name].skill.bid_from_examples(text) if name in self._seats else None

    async def answer(self, name: str, request: Request, source: str = "") -> Answer:
        """Raises SkillFailed."""
        if name not in self._seats:
            raise SkillFailed("is no longer configured", may_have_acted=False)
        return await self._seats[name].answer(request, source)

    async def check(self) -> list[str]:
        """Reach every skill, with no side effect, and return each problem with its fix."""
        problems = await asyncio.gather(*(seat.problem() for seat in self._seats.values()))
        return [problem for problem in problems if problem]


def _seat_all(configs: Mapping[str, SkillConfig], session: aiohttp.ClientSession) -> list[Seat]:
    seats, mistakes = [], []
    for name, config in configs.items():
        try:
            seats.append(Seat(name, _build(config, session), config))
        except UserError as mistake:
            mistakes.append(f"Skill `{name}`: {mistake}")
    if mistakes:
        raise UserError("\n".join(mistakes))
    return seats


def _build(config: SkillConfig, session: aiohttp.ClientSession) -> Skill:
    match config.kind:
        case "faq":
            return FaqSkill(config)
        case "http":
            return HttpSkill(config, session)
        case "rasa":
            return RasaSkill(config, session)
        case "openai":
            return OpenAiSkill(config, session)
        case "a2a":
            return A2aSkill(config, session)
        case "python":
            return PythonSkill(config)
