"""Every later release must open `fixtures/`. Add files for new versions, and change none."""

import json
from pathlib import Path

import pytest
from msgspec import msgpack

from askfew.assistant.messages import TurnResult
from askfew.assistant.replica.router_state import Snapshot
from askfew.inputs.errors import UserError
from askfew.store import events, records
from askfew.store.keys import Address
from askfew.store.store import FORMAT
from askfew.store.stream import START

FIXTURES = Path(__file__).with_name("fixtures")
RECORDS = {
    tag: stored
    for path in sorted(FIXTURES.glob("records-*.json"))
    for tag, stored in json.loads(path.read_text()).items()
}
KINDS = {kind.__struct_config__.tag: kind for kind in records.Record.__subclasses__()}
ADA = Address("00ada", "home")


def is_within(old, new):
    """Whether nothing of a record was lost or changed. Fields may have been added."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) <= len(new) and all(map(is_within, old, new))
    return old == new


@pytest.fixture
async def old_store(open_store, store):
    """What the first release left in Redis for one person, key by key."""
    for command, key, *arguments in json.loads((FIXTURES / "redis-1.json").read_text()):
        key = key.replace("askfew", store.keys.namespace, 1)
        await store.database.call(command, key, *(each.encode("latin-1") for each in arguments))
    return await open_store()


def test_every_kind_of_record_has_a_fixture():
    assert KINDS.keys() <= RECORDS.keys() and Snapshot in KINDS.values()


@pytest.mark.parametrize("tag", RECORDS)
def test_a_record_is_read_whole_and_a_newer_one_is_refused(tag):
    stored, decoder = RECORDS[tag].encode("latin-1"), msgpack.Decoder(KINDS[tag])
    fields = msgpack.decode(stored)
    assert is_within(fields, msgpack.decode(msgpack.encode(records.read(stored, decoder))))
    for unknown in (msgpack.encode(fields | {"format": f"{tag}00"}), stored[:-1]):
        with pytest.raises(UserError, match="newer askfew, or is damaged"):
            records.read(unknown, decoder)


async def test_the_first_releases_keys_are_all_found(old_store):
    store, signer = old_store, old_store.signer
    person = signer.digest("person", "rest:ada")
    address = Address(person, signer.digest("place", person))
    async with store.conversations.transaction(address, "message") as transaction:
        assert transaction.conversation.runs["triage"].answers[0].value == 8
        assert (await transaction.find(records.PendingDecision, "d1")).skill == "payroll"
        assert msgpack.decode(transaction.earlier_reply, type=TurnResult).replies[0].text == "Hello"
    [run] = [run async for run in store.archive.runs()]
    assert await store.archive.run(run.id) == run
    assert len([entry async for entry in store.archive.entries("decisions")]) == 2
    shards, [reminder] = await anext(store.reminders.sweep(now=2))
    assert shards == [address.shard]
    assert (await store.reminders.delivery(reminder)).run == run.id
    assert await store.snapshots.load(await store.snapshots.newest()) == b"snapshot"
    await store.stream.relay(address.shard)
    kinds = [type(event) for _, event in await store.stream.read(START)]
    assert kinds == [events.Configured, events.Feedback]
    [published] = await store.models.history("triage")
    assert await store.models.fetch("triage", published.version) == b"model"


async def test_a_newer_conversation_is_not_overwritten(store):
    key = store.keys.conversation(ADA, "state")
    stored = bytes(12) + msgpack.encode({"format": "conversation/2"})
    await store.database.call("SET", key, stored)
    with pytest.raises(UserError, match="Upgrade askfew"):
        async with store.conversations.transaction(ADA) as transaction:
            await transaction.commit()
    assert await store.database.call("GET", key) == stored


async def test_a_newer_store_is_refused_untouched(store, open_store):
    key = store.keys.shared("identity")
    await store.database.call("DEL", key)
    await store.database.call("HSET", key, "format", FORMAT + 1)
    with pytest.raises(UserError, match="Upgrade askfew"):
        await open_store()
    assert await store.database.call("HKEYS", key) == [b"format"]
