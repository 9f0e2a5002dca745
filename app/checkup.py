"""Finding what would keep an assistant from working, without changing anything."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askfew.assistant.config.settings import Settings, load_settings
from askfew.assistant.opening import open_store
from askfew.assistant.questionnaires.webhooks import credentials
from askfew.assistant.routing.redirecting import check_redirects
from askfew.channels import slack, teams
from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.policies.routing.encoders import load_encoder
from askfew.skills.skill_set import SkillSet
from askfew.store.store import Store
from askfew.store.stream import START
from askfew.surveys.questionnaire import MODEL_FILE, Questionnaire


@dataclass(frozen=True)
class Finding:
    subject: str
    problem: str | None


async def examine(path: Path) -> list[Finding]:
    """Check each part in turn. Raises UserError if the config itself cannot be read."""
    settings = load_settings(path)
    checks: dict[tuple[str, ...], Callable[[], Awaitable[object]]] = {
        ("Redis",): partial(_redis, settings)
    }
    for name in settings.questionnaires:
        checks["questionnaires", name] = partial(_questionnaire, settings, name)
    for name in settings.skills:
        checks["skills", name] = partial(_skill, settings, name)
    for name, check in (("slack", slack.check), ("teams", teams.check)):
        if getattr(settings.channels, name):
            checks["channels", name] = partial(asyncio.to_thread, check)
    listens = any(entry.by_meaning for entry in settings.questionnaires.values())
    if settings.skills or settings.routed_questionnaires or listens:
        encoder = settings.router.encoder
        checks["router", "encoder"] = partial(asyncio.to_thread, load_encoder, encoder)
    results = await asyncio.gather(*(check() for check in checks.values()), return_exceptions=True)
    findings = (_finding(path, keys, result) for keys, result in zip(checks, results, strict=True))
    return [Finding(str(path), None), *findings]


def _finding(path: Path, keys: tuple[str, ...], result: object) -> Finding:
    if isinstance(result, UserError):
        place = f"{path}, line {line_of(path, keys)}: " if len(keys) > 1 else ""
        return Finding(".".join(keys), f"{place}{result}")
    if isinstance(result, BaseException):
        raise result
    return Finding(".".join(keys), None)


async def _redis(settings: Settings) -> None:
    async with open_store(settings) as store:
        if (newest := await store.snapshots.newest()) > START:
            try:
                await store.snapshots.load(newest)
            except ValueError:
                raise UserError("The newest snapshot is damaged. Run `askfew rollback`.") from None
        if await store.database.evicts():
            raise UserError(
                "Redis evicts keys when it is full, which would drop answers and ratings. "
                "Set `maxmemory-policy noeviction`."
            )
        for name, entry in settings.questionnaires.items():
            if not entry.online and await _is_published_untrained(store, name):
                raise UserError(
                    f"The live version of {name} has no model. Run `askfew rollback {name}`."
                )


async def _is_published_untrained(store: Store, name: str) -> bool:
    history = await store.models.history(name)
    packed = await store.models.fetch(name, history[-1].version) if len(history) > 1 else None
    return packed is not None and not Questionnaire.unpack(packed).policy.trained


async def _questionnaire(settings: Settings, name: str) -> None:
    entry = settings.questionnaires[name]
    credentials(entry.on_finish)
    check_redirects(settings, name, form := Questionnaire.load(entry.path))
    if not form.policy.trained and not entry.online:
        raise UserError(
            f"It has no {MODEL_FILE}, and would never learn one. Put the file back, run "
            "`askfew train`, or add `online: true`."
        )


async def _skill(settings: Settings, name: str) -> None:
    async with SkillSet.open({name: settings.skills[name]}) as skills:
        if problems := await skills.check():
            raise UserError("\n".join(problems))
