"""Going back to an earlier router, or to a questionnaire's earlier model."""

import time
from datetime import UTC, datetime

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_replica, open_store
from askfew.assistant.operations.lock import open_alone
from askfew.inputs.errors import UserError
from askfew.store.stream import START, Position

FRESH = "fresh"


async def list_versions(settings: Settings) -> list[str]:
    async with open_store(settings) as store:
        snapshots = [(str(p), p.time / 1000) for p in await store.snapshots.positions()]
        lines = ["router", f"  {FRESH}  nothing learned", *_listed(snapshots, "newest")]
        for name in settings.questionnaires:
            history = await store.models.history(name)
            lines += [name, *_listed([(each.version, each.at) for each in history], "current")]
    return lines


async def roll_back_router(settings: Settings, to: str | None) -> str:
    """Go back to a snapshot: by default the one before the newest. The skills stay as they are."""
    async with open_alone(settings) as store:
        position = START
        if to != FRESH:
            kept = [str(each) for each in await store.snapshots.positions()]
            position = Position.parse(_pick("router", kept, to).encode())
        async with open_replica(settings, store) as replica:
            snapshot = await replica.checked(position)
        await store.snapshots.roll_back(snapshot)
    if to == FRESH:
        return "The router starts afresh, from the skills' examples."
    return f"The router is back at {position}, from {_when(position.time / 1000)}."


async def roll_back_questionnaire(settings: Settings, name: str, to: str | None) -> str:
    if name not in settings.questionnaires:
        known = ", ".join(["router", *settings.questionnaires])
        raise UserError(f"There is nothing named {name!r} to roll back. Choose from: {known}.")
    async with open_store(settings) as store:
        version = _pick(name, [each.version for each in await store.models.history(name)], to)
        if not (model := await store.models.fetch(name, version)):
            raise UserError(f"Version {version} of {name} has expired. Choose a later one.")
        await store.models.publish(name, version, model, time.time())
    return f"New runs of {name} use version {version}."


def _pick(name: str, versions: list[str], wanted: str | None) -> str:
    if wanted in versions:
        return wanted
    if wanted is None and len(versions) > 1:
        return versions[-2]
    problem = f"has no version {wanted}" if wanted else "has no earlier version"
    raise UserError(f"{name} {problem}. `askfew rollback` lists what is kept; --to picks one.")


def _listed(versions: list[tuple[str, float]], last: str) -> list[str]:
    lines = [f"  {version}  {_when(at)}" for version, at in versions]
    return [*lines[:-1], f"{lines[-1]}  ({last})"] if lines else ["  nothing is kept yet"]


def _when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"
