"""Erasing all that one person said."""

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import VISITOR_TOKEN
from askfew.assistant.opening import open_served_replica
from askfew.assistant.operations.lock import open_alone
from askfew.inputs.errors import UserError
from askfew.store.connection import past_maxmemory
from askfew.store.events import Forgotten
from askfew.store.keys import shard_of
from askfew.store.store import Store

CHANNELS = ("rasa", "rest", "slack", "teams", "terminal", "widget")


async def forget(settings: Settings, sender: str) -> str:
    """Erase a person. A sender with no channel before it is erased on every channel."""
    with past_maxmemory():
        async with open_alone(settings) as store:
            # A visitor has no name, only the token that their browser keeps.
            sender = store.signer.verify(VISITOR_TOKEN, sender) or sender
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
