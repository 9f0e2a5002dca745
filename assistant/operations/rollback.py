"""Going back to an earlier router, or to a questionnaire's earlier model."""

import time
from contextlib import suppress
from datetime import UTC, datetime

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_replica, open_store
from askfew.assistant.operations.lock import open_alone
from askfew.assistant.questionnaires.catalogue import QuestionnaireVersions
from askfew.inputs.errors import UserError
from askfew.store.stream import START, Position
from askfew.surveys.restoring import restore_folder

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
    entry = settings.questionnaires[name]
    async with open_store(settings) as store:
        # The folder may hold a model that no server has published yet, which must not be lost.
        with suppress(UserError):
            await QuestionnaireVersions(name, entry, store.models, edited=True).keep()
        history = [each.version for each in await store.models.history(name)]
        version = _pick(name, history if to else await store.models.lineage(name), to)
        if not (model := await store.models.fetch(name, version)):
            raise UserError(f"Version {version} of {name} has expired. Choose a later one.")
        await store.models.publish(name, version, model, time.time(), back=True)
    done = f"New runs of {name} use version {version}."
    try:
        notes = restore_folder(entry.path, model, history[-1])
    except UserError as error:
        raise UserError(
            f"{done} But its folder is not up to date: {error}\n"
            f"Then run `askfew rollback {name} --to {version}`."
        ) from None
    return " ".join([done, f"{entry.path} holds that model and its report.", *notes])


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
