"""Taking things back: an earlier router, an earlier model, or all that one person said."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_replica, open_served_replica, open_store
from askfew.channels.widget import routes as widget
from askfew.inputs.errors import UserError
from askfew.store.connection import past_maxmemory
from askfew.store.conversations import Conflict
from askfew.store.events import Forgotten
from askfew.store.keys import Address, shard_of
from askfew.store.store import Store
from askfew.store.stream import START, Position

CHANNELS = ("rasa", "rest", "slack", "teams", "terminal", "widget")
FRESH = "fresh"
OPERATOR = Address("00", "operator")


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
    async with _alone(settings) as store:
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


async def forget(settings: Settings, sender: str) -> str:
    """Erase a person. A sender with no channel before it is erased on every channel."""
    with past_maxmemory():
        async with _alone(settings) as store:
            # A visitor has no name, only the token that their browser keeps.
            sender = store.signer.verify(widget.PURPOSE, sender) or sender
            senders = {sender, *(f"{channel}:{sender}" for channel in CHANNELS)}
            people = [store.signer.digest("person", each) for each in sorted(senders)]
            erased = sum([await _erase_records(store, person) for person in people])
            await _erase_from_router(settings, store, people)
            rewritten = await store.database.rewrite_files()
    lines = [f"Erased {erased} records of that sender, and whatever the router remembered of them."]
    if not erased:
        lines.append(
            "If you expected some, check the id. Slack's is TEAM:USER, Teams' TENANT:USER."
        )
    if not rewritten:
        lines.append("Redis did not rewrite its append-only file, which holds them until it does.")
    return "\n".join(lines)


@asynccontextmanager
async def _alone(settings: Settings) -> AsyncIterator[Store]:
    """One command at a time, or each could write back a snapshot that the other has just purged."""
    try:
        async with open_store(settings) as store, store.conversations.transaction(OPERATOR):
            yield store
    except Conflict:
        raise UserError("Another forget or rollback is running. Try again after it.") from None


async def _erase_records(store: Store, person: str) -> int:
    erased = await store.conversations.erase(person) + await store.archive.erase(person)
    await store.reminders.erase(person)
    await store.archive.compact(shard_of(person))
    await store.stream.relay(shard_of(person), urgent=True)
    return erased


async def _erase_from_router(settings: Settings, store: Store, people: list[str]) -> None:
    """Erase them from every replica's router, from the stream and from every snapshot."""
    if await store.stream.is_untouched():
        return
    event = Forgotten(people=people)
    async with open_served_replica(settings, store) as replica:
        while True:
            await store.stream.append(event)
            await replica.follow()
            if await replica.save(trim_all=True):
                break
        await store.stream.compact()
        for position in await store.snapshots.positions():
            if position < replica.position:
                try:
                    await store.snapshots.replace(position, await replica.revised(position, event))
                except UserError:
                    await store.snapshots.drop(position)  # Unreadable, but it may hold their words.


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
