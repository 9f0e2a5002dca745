"""All the configured skills: their bids, the winner's answer, and their health."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Literal

import aiohttp

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Bid, Query
from askfew.policies.routing.encoders import Encoder
from askfew.skills.config import SkillConfig
from askfew.skills.endpoint import open_session
from askfew.skills.guarded import GuardedSkill
from askfew.skills.kinds.a2a import A2aSkill
from askfew.skills.kinds.docs import DocsSkill
from askfew.skills.kinds.faq import FaqSkill
from askfew.skills.kinds.http import HttpSkill
from askfew.skills.kinds.openai import OpenAiSkill
from askfew.skills.kinds.python import PythonSkill
from askfew.skills.kinds.rasa import RasaSkill
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Bids, Request, SkillFailed


class SkillSet:
    """The skills by name. The rest of askfew calls a skill only through this."""

    def __init__(self, skills: Iterable[GuardedSkill]) -> None:
        self._skills = {guarded.name: guarded for guarded in skills}
        self.recovered = asyncio.Event()
        """Set when a skill comes back. An agent's card may then have added to `examples`."""
        for guarded in self._skills.values():
            guarded.on_recovery = self.recovered.set

    @classmethod
    @asynccontextmanager
    async def open(cls, configs: Mapping[str, SkillConfig]) -> AsyncIterator["SkillSet"]:
        """Load the skills. A skill that is down delays this by one bid's deadline at most.

        Raises UserError for mistakes on this side: a bad file, a missing secret or class.
        """
        async with open_session() as session:
            skills = _guard_all(configs, session)
            try:
                await asyncio.gather(*(guarded.start() for guarded in skills))
                yield cls(skills)
            finally:
                await asyncio.gather(*(guarded.stop() for guarded in skills))

    @property
    def examples(self) -> dict[str, dict[str, list[str]]]:
        return {
            name: {intent: list(texts) for intent, texts in guarded.skill.examples.items()}
            for name, guarded in self._skills.items()
        }

    @property
    def titles(self) -> dict[str, str]:
        return {
            name: guarded.skill.title or name.replace("_", " ").capitalize()
            for name, guarded in self._skills.items()
        }

    @property
    def entries(self) -> Mapping[str, Mapping[str, str]]:
        """For each skill that has entries, their titles by name."""
        return {n: each.skill.entries for n, each in self._skills.items() if each.skill.entries}

    @property
    def searching(self) -> list[str]:
        """The skills that must be asked to bid on every query."""
        return [name for name, guarded in self._skills.items() if guarded.skill.searches]

    async def use_encoder(self, encoder: Encoder) -> None:
        """Give the skills the encoder of the queries that they will be asked to bid on."""
        for guarded in self._skills.values():
            await guarded.skill.build_index(encoder)

    def menu_text(self, name: str) -> str | None:
        return self._skills[name].skill.menu_text if name in self._skills else None

    def available(self) -> list[str]:
        return [name for name, guarded in self._skills.items() if guarded.is_available]

    def breakers(self) -> dict[str, Literal["closed", "open"]]:
        return {
            name: "closed" if guarded.is_available else "open"
            for name, guarded in self._skills.items()
        }

    async def bids(
        self, query: Query, among: Iterable[str] | None = None, source: str = ""
    ) -> Bids:
        """Ask for all bids at once. A skill with no way to bid has no entry, and has not failed.

        `source` is who sent the query. One source's failures never open a breaker.
        """
        names = list(self._skills if among is None else filter(self._skills.__contains__, among))
        bids: dict[str, Bid] = {}
        failures = {name: outage for name in names if (outage := self._skills[name].outage)}

        async def collect(name: str) -> None:
            try:
                if (bid := await self._skills[name].bid(query, source)) is not None:
                    bids[name] = bid
            except SkillFailed as failure:
                failures[name] = failure

        async with asyncio.TaskGroup() as group:
            for name in names:
                if name in failures:
                    continue
                if self._skills[name].skill.bids_itself:
                    group.create_task(collect(name))
                else:
                    await collect(name)
        # In the order asked, so that a decision does not depend on who was quickest.
        return Bids({name: bids[name] for name in names if name in bids}, failures)

    def bid_from_examples(self, name: str, text: str) -> Bid | None:
        """How like a skill's examples the text is, with no call to it. None if it has none."""
        return self._skills[name].skill.bid_from_examples(text) if name in self._skills else None

    async def answer(self, name: str, request: Request, source: str = "") -> Answer:
        """Raises SkillFailed."""
        if name not in self._skills:
            raise SkillFailed("is no longer configured", may_have_acted=False)
        return await self._skills[name].answer(request, source)

    async def check(self) -> list[str]:
        """Reach every skill, with no side effect, and return each problem with its fix."""
        problems = await asyncio.gather(*(guarded.problem() for guarded in self._skills.values()))
        return [problem for problem in problems if problem]


def _guard_all(
    configs: Mapping[str, SkillConfig], session: aiohttp.ClientSession
) -> list[GuardedSkill]:
    skills, mistakes = [], []
    for name, config in configs.items():
        try:
            skills.append(GuardedSkill(name, _build(config, session), config))
        except UserError as mistake:
            mistakes.append(f"Skill `{name}`: {mistake}")
    if mistakes:
        raise UserError("\n".join(mistakes))
    return skills


def _build(config: SkillConfig, session: aiohttp.ClientSession) -> Skill:
    match config.kind:
        case "faq":
            return FaqSkill(config)
        case "docs":
            return DocsSkill(config)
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
