"""Floods of one shard, whose part of the smallest bound is small enough to fill quickly."""

import asyncio
import secrets
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askfew.store import stream
from askfew.store.conversations import NoRoom
from askfew.store.events import Expired, Labelled
from askfew.store.keys import SHARDS, Address
from askfew.store.ledger import POOLS
from askfew.store.records import (
    Answered,
    Delivery,
    Doubt,
    FinishedRun,
    LoggedDecision,
    PendingDecision,
    Run,
)
from askfew.store.retention import DAY, Retention
from askfew.store.store import Store
from askfew.store.stream import START

ADA, BOB = Address("00ada", "home"), Address("00bob", "home")


@pytest.fixture
async def store(open_store):
    return await open_store(megabytes=10)


def stranger():
    return Address("00" + secrets.token_hex(15), secrets.token_hex(16))


async def ask(store, address, size=16_000, source=None):
    """Leave all that a routed query can, and return its decision's id."""
    id, words = secrets.token_hex(8), bytes(size)
    logged = {"id": id, "person": address.person, "at": time.time()}
    async with store.conversations.transaction(address) as transaction:
        transaction.source = source or transaction.source
        transaction.keep(PendingDecision(id=id, decision=words, skill="payroll"))
        transaction.keep_reply(id, words[:2000])
        transaction.log(LoggedDecision(decision=words[:5000], **logged))
        transaction.log(Doubt(text="x" * min(size, 4000), **logged))
        transaction.emit(
            Labelled(text="x" * min(size, 4000), skill="payroll", person=address.person)
        )
        transaction.remind(f"link:{id}", time.time() + 900)
        transaction.conversation.contexts["payroll"] = words
        await transaction.commit()
    return id


async def start(store, address, source=None, answers=1):
    async with store.conversations.transaction(address) as transaction:
        transaction.source = source or transaction.source
        given = [Answered("age", 8)] * answers
        transaction.conversation.runs["triage"] = Run(
            "00" + secrets.token_hex(7), "triage", "1", given
        )
        await transaction.commit()


async def finish(store, address, source=None):
    async with store.conversations.transaction(address) as transaction:
        transaction.source = source or transaction.source
        id, now = transaction.conversation.runs.pop("triage").id, time.time()
        shared = {"questionnaire": "triage", "at": now}
        run = {"version": "1", "answers": [], "outcome": None, "sure": False}
        transaction.archive(FinishedRun(id=id, person=address.person, **shared, **run))
        transaction.owe(Delivery(run=id, body=bytes(300), **shared))
        await transaction.commit()
    return id


async def flood_with_runs(store, source=None):
    with pytest.raises(NoRoom):
        for number in range(200):
            await start(store, address := stranger(), source)
            if number % 2:
                await finish(store, address, source)


async def memory(store):
    keys = await store.database.keys(store.keys.shard(0, "*"))
    return sum([await store.database.call("MEMORY", "USAGE", key, "SAMPLES", 0) for key in keys])


async def remembers(store, address, id):
    async with store.conversations.transaction(address) as transaction:
        return bool(
            await transaction.find(PendingDecision, id) and transaction.conversation.contexts
        )


@pytest.mark.parametrize("size", [10, 16_000])
@pytest.mark.parametrize("sender", [stranger, lambda: BOB])
async def test_a_flood_stays_in_its_shards_part_and_wipes_no_run(open_store, size, sender):
    store = await open_store(megabytes=32)
    await start(store, BOB)
    finished = await finish(store, BOB)
    await start(store, ADA)
    with suppress(NoRoom):
        while True:
            await start(store, stranger())
    for _ in range(20):
        await asyncio.gather(*(ask(store, stranger(), size) for _ in range(5)))
        for _ in range(5):
            await ask(store, sender(), size)

    assert await memory(store) < 32_000_000 / SHARDS
    assert await remembers(store, newcomer := stranger(), await ask(store, newcomer, 100))
    assert await store.archive.run(finished) and await store.reminders.owed() == 1
    assert await store.archive.run(await finish(store, ADA))


async def test_one_network_pushes_out_only_its_own_queries(store):
    id = await ask(store, ADA, 10)
    for _ in range(50):
        await ask(store, stranger(), 3000, source="flood")
    assert await remembers(store, ADA, id)


async def test_a_busy_network_keeps_its_latest_queries_while_others_fill_the_room(store):
    for _ in range(20):
        await ask(store, stranger(), 10, source="office")
    for _ in range(60):
        await ask(store, stranger(), 10)
    id = await ask(store, ADA, 10, source="office")
    for _ in range(2):
        await ask(store, stranger(), 10)
    assert await remembers(store, ADA, id)


async def test_one_network_leaves_room_for_the_questionnaires_of_others(store):
    await start(store, ADA, source="flood")
    await flood_with_runs(store, source="flood")
    await finish(store, ADA, source="flood")
    for _ in range(10):
        await start(store, stranger())
    assert store.tallies.totals["no_room",] == 1


async def test_runs_that_are_only_started_lock_nobody_out(store):
    await start(store, ADA, answers=0)
    for _ in range(100):
        await start(store, stranger(), answers=0)
    await start(store, BOB, answers=0)
    for address in (BOB, ADA):
        assert await store.archive.run(await finish(store, address))


async def test_room_comes_back_when_runs_expire_are_delivered_or_are_erased(store):
    await flood_with_runs(store)
    assert (await store.backlog()).fill > 0.7
    async for _, due in store.reminders.sweep(time.time()):
        for reminder in due:
            await store.reminders.finish(reminder, await store.reminders.delivery(reminder))
    await start(store, ADA)
    await store.conversations.erase(ADA.person)
    assert not [
        k for k in await store.database.call("HKEYS", store.ledger.keys[0][1]) if b"0ada" in k
    ]

    await store.database.call("DEL", *await store.database.keys(store.keys.shard(0, "person:*")))
    await store.expire(time.time() + 366 * DAY)
    assert (await store.backlog()).fill == 0


async def test_events_wait_in_their_outbox_until_a_snapshot_makes_room(open_store, monkeypatch):
    monkeypatch.setattr(stream, "SHORTEST_STREAM", 1)
    store = await open_store(megabytes=10)

    async def emit(*numbers):
        async with store.conversations.transaction(ADA) as transaction:
            for number in numbers:
                transaction.emit(Expired(before=number))
            await transaction.commit()
        await store.stream.relay(0)

    for first in (0, 50, 100):
        await emit(*range(first, first + 50))
    events = await store.stream.read(START)
    assert len(events) == 100
    await store.snapshots.save(events[-1][0], b"snapshot")
    await emit(150)
    assert [event.before for _, event in await store.stream.read(events[-1][0])] == [
        *range(100, 151)
    ]


steps = st.tuples(st.sampled_from(["ask", "start", "finish", "erase"]), st.integers(0, 3))


@settings(max_examples=15, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(steps=st.lists(steps, max_size=25))
def test_the_ledgers_always_list_exactly_the_keys_that_exist(redis_url, steps):
    async def scenario():
        retention = Retention(megabytes=10)
        async with Store.open(redis_url, None, secrets.token_hex(4), retention) as store:
            for step, number in steps:
                address = Address(f"00{number}", "home")
                with suppress(NoRoom, KeyError):
                    if step == "erase":
                        await store.conversations.erase(address.person)
                    else:
                        await {"ask": ask, "start": start, "finish": finish}[step](store, address)
            listed = []
            for number in range(len(POOLS)):
                order, sizes, _ = store.ledger.keys[0][3 * number :][:3]
                entries = await store.database.call("HGETALL", sizes)
                assert int(entries.pop(b"total", 0)) == sum(map(int, entries.values()))
                keys = await store.database.call("ZRANGE", order, 0, -1)
                assert set(keys) == entries.keys() - {b"runs"}
                listed += map(bytes.decode, keys)
            assert sorted(listed) == await store.database.keys(store.keys.shard(0, "person:*"))

    asyncio.run(scenario())
