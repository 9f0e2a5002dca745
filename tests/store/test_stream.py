import asyncio
import secrets
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.store.connection import StoreDown
from askfew.store.events import Expired
from askfew.store.keys import Address
from askfew.store.retention import Retention
from askfew.store.store import Store
from askfew.store.stream import BATCH, START, Gap, Position


async def emit(store, shard, *numbers):
    async with store.conversations.transaction(Address(f"{shard:02x}", "home")) as transaction:
        for number in numbers:
            transaction.emit(Expired(before=number))
        await transaction.commit()


async def grow(store, events):
    for number in range(events):
        await store.stream.append(Expired(before=number))
    return [position for position, _ in await store.stream.read(START)]


async def numbers_in(store):
    found, position = [], START
    while events := await store.stream.read(position):
        found += [event.before for _, event in events]
        position = events[-1][0]
    return found


async def relay_and_die(store, shard, commands):
    """Relay as a replica that is killed after so many commands."""
    call, left = store.database.call, iter(range(commands))

    def mortal(*command, **options):
        if next(left, None) is None:
            raise StoreDown
        return call(*command, **options)

    store.database.call = mortal
    with suppress(StoreDown):
        await store.stream.relay(shard)
    del store.database.call


async def test_replicas_that_relay_at_once_deliver_each_event_once_and_in_order(store):
    await emit(store, 0, *range(2 * BATCH + 1))
    await asyncio.gather(*(store.stream.relay(0) for _ in range(3)))
    assert await numbers_in(store) == list(range(2 * BATCH + 1))


@settings(max_examples=30)
@given(steps=st.lists(st.tuples(st.integers(0, 1), st.integers(0, 3)), max_size=10))
def test_each_event_arrives_once_wherever_relays_die(redis_url, steps):
    async def scenario():
        async with Store.open(redis_url, None, secrets.token_hex(4), Retention()) as store:
            for number, (shard, commands) in enumerate(steps):
                await emit(store, shard, number)
                await relay_and_die(store, shard, commands)
            await asyncio.gather(store.stream.relay(0), store.stream.relay(1))
            assert sorted(await numbers_in(store)) == list(range(len(steps)))

    asyncio.run(scenario())


async def test_the_stream_is_trimmed_only_behind_the_snapshot_before_the_newest(store):
    first, second, third, fourth = await grow(store, 4)
    assert await store.snapshots.save(second, b"two")
    assert len(await store.stream.read(START)) == 4
    assert await store.snapshots.save(third, b"three")
    assert [position for position, _ in await store.stream.read(second)] == [third, fourth]
    for behind in (START, first):
        with pytest.raises(Gap):
            await store.stream.read(behind)


async def test_a_late_writer_does_not_replace_a_newer_snapshot(store, send_twice):
    first, second = await grow(store, 2)
    send_twice(store)
    assert await store.snapshots.save(second, b"two")
    assert not await store.snapshots.save(first, b"one")
    assert await store.snapshots.positions() == [second]


async def test_a_position_that_redis_has_lost_is_neither_continued_nor_saved(store):
    _, lost = await grow(store, 2)
    await store.database.call("XDEL", store.keys.router("events"), str(lost))
    await store.stream.append(Expired(before=2))
    with pytest.raises(Gap):
        await store.stream.read(lost)
    assert not await store.snapshots.save(lost, b"two")


async def test_the_latest_three_snapshots_are_kept_and_one_for_each_of_seven_days(store):
    positions = [Position(half_day * 43_200_000, 0) for half_day in range(2, 22)]
    for position in positions:
        await store.database.call("XADD", store.keys.router("events"), str(position), "record", "")
        await store.snapshots.save(position, b"")
    await store.snapshots.prune()
    assert await store.snapshots.positions() == sorted({*positions[-3:], *positions[-13::2]})
