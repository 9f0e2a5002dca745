import asyncio
import secrets
import time

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askfew.store import conversations
from askfew.store.conversations import Conflict
from askfew.store.events import Expired
from askfew.store.keys import Address
from askfew.store.records import (
    Answered,
    Conversation,
    Delivery,
    Doubt,
    FinishedRun,
    LoggedSignal,
    PendingDecision,
    Run,
)
from askfew.store.retention import DAY, Retention
from askfew.store.store import Store
from askfew.store.stream import START
from tests.support.assistants import Person, eventually

ADA, BOB = Address("00ada", "home"), Address("00bob", "home")


async def note(store, word, address=ADA):
    async with store.conversations.transaction(address) as transaction:
        transaction.conversation.stars.append(word)
        await transaction.commit()


async def notes(store, address=ADA):
    async with store.conversations.transaction(address) as transaction:
        return transaction.conversation.stars


async def drop_lease(store, address=ADA):
    await store.database.call("DEL", store.keys.conversation(address, "lease"))


async def leave_every_kind_of_record(store, address):
    id, person, now = address.person[:2] + secrets.token_hex(4), address.person, time.time()
    run = {"questionnaire": "triage", "version": "1", "answers": [], "outcome": None, "sure": False}
    async with store.conversations.transaction(address) as transaction:
        transaction.keep(PendingDecision(id=id, decision=b"", skill="payroll"))
        transaction.keep_reply("message", b"hello")
        transaction.log(LoggedSignal(id=id, person=person, at=now))
        transaction.log(Doubt(id=id, person=person, at=now, text=f"words of {person}"))
        transaction.archive(FinishedRun(id=id, person=person, at=now, **run))
        transaction.owe(Delivery(run=id, questionnaire="triage", body=b"", at=now))
        await transaction.commit()


async def test_turns_of_one_conversation_wait_for_each_other_across_replicas(open_store):
    stores = [await open_store(), await open_store()]
    await asyncio.gather(*(note(stores[n % 2], str(n)) for n in range(10)))
    assert sorted(await notes(stores[0])) == list("0123456789")


async def test_a_turn_that_was_overtaken_writes_nothing(store):
    async with store.conversations.transaction(ADA) as slow:
        await drop_lease(store)
        await note(store, "quick")
        slow.conversation.stars.append("slow")
        slow.emit(Expired(before=1))
        with pytest.raises(Conflict):
            await slow.commit()
    await store.stream.relay(ADA.shard)
    assert await notes(store) == ["quick"] and await store.stream.read(START) == []


async def test_a_slow_turn_keeps_its_lease(store, monkeypatch):
    monkeypatch.setattr(conversations, "LEASE_SECONDS", 2)
    lease = store.keys.conversation(ADA, "lease")

    async def is_renewed():
        return await store.database.call("PTTL", lease) <= 2000

    async with store.conversations.transaction(ADA):
        await store.database.call("PEXPIRE", lease, 60_000)
        await eventually(is_renewed)
    assert not await store.database.call("EXISTS", lease)


async def test_commands_that_are_sent_twice_count_once(store, send_twice):
    send_twice(store)
    for number in range(2):
        async with store.conversations.transaction(ADA) as transaction:
            transaction.emit(Expired(before=number))
            await transaction.commit()
        await store.stream.relay(ADA.shard)
    assert [event.before for _, event in await store.stream.read(START)] == [0, 1]


async def test_a_turn_is_two_round_trips(assistant, monkeypatch):
    person, call, turn = Person(assistant), assistant.store.database.call, asyncio.current_task()
    await person.start()
    commands = []

    def counting(*command, **options):
        commands.extend([command] * (asyncio.current_task() is turn))
        return call(*command, **options)

    monkeypatch.setattr(assistant.store.database, "call", counting)
    for text in ("yes", "8", "when is payday"):
        await person.say(text, id=text)
    assert len(commands) == 6


async def test_a_turn_in_progress_cannot_bring_back_an_erased_conversation(store):
    await note(store, "zebra")
    async with store.conversations.transaction(ADA) as transaction:
        await store.conversations.erase(ADA.person)
        with pytest.raises(Conflict):
            await transaction.commit()
    assert await notes(store) == []


async def test_all_that_is_kept_of_a_person_expires(open_store):
    store = await open_store(conversation_days=1, rating_days=2, decision_days=3, run_days=4)
    await leave_every_kind_of_record(store, ADA)
    days = {
        key.split(":")[5 if ":person:" in key else 2]: await store.database.call("TTL", key) / DAY
        for key in await store.database.keys(store.keys.shard(ADA.shard, "*"))
        if ":ledger:" not in key
    }
    del days["reminders"]  # Each one is removed when it has been dealt with.
    wanted = {"state": 1, "reply": 1 / 24, "PendingDecision": 2, "decisions": 3, "doubts": 3}
    assert days == pytest.approx(wanted | {"runs": 4, "delivery": 4}, abs=0.01)


async def test_old_entries_go_while_newer_ones_keep_their_log_alive(open_store):
    store = await open_store(decision_days=3, run_days=4)
    await leave_every_kind_of_record(store, ADA)
    for days, logged, runs in [(2.9, 1, 1), (3.1, 0, 1), (4.1, 0, 0)]:
        await store.archive.expire(time.time() + days * DAY)
        for log in ("decisions", "doubts"):
            assert len([entry async for entry in store.archive.entries(log)]) == logged
        assert len([run async for run in store.archive.runs()]) == runs


async def test_erasing_spares_a_neighbour_in_the_same_shard(store):
    for address in (ADA, BOB):
        await leave_every_kind_of_record(store, address)
    assert await store.conversations.erase(ADA.person) + await store.archive.erase(ADA.person) == 7
    await store.reminders.erase(ADA.person)
    await store.archive.compact(ADA.shard)

    _, due = await anext(store.reminders.sweep(time.time()))
    assert [reminder.address for reminder in due] == [BOB]
    assert [each.person async for each in store.archive.entries("doubts")] == [BOB.person]
    assert await store.database.call("TTL", store.keys.shard(ADA.shard, "doubts")) > 0


values = st.none() | st.floats(allow_nan=False) | st.text() | st.tuples(st.text(), st.text())
answers = st.lists(st.builds(Answered, st.text(), values, st.floats(0, 1), st.booleans()))
runs = st.builds(Run, st.text(), st.text(), st.text(), answers=answers, proposal=values)
states = st.builds(
    Conversation,
    runs=st.dictionaries(st.text(), runs, max_size=2),
    contexts=st.dictionaries(st.text(), st.binary(), max_size=2),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
@given(turns=st.lists(st.tuples(states, st.sampled_from(["commit", "leave", "lose"])), max_size=4))
def test_a_conversation_is_always_what_its_last_commit_made_it(redis_url, turns):
    async def scenario():
        async with Store.open(redis_url, None, secrets.token_hex(4), Retention()) as store:
            committed = Conversation()
            for state, ending in [*turns, (committed, "leave")]:
                async with store.conversations.transaction(ADA) as transaction:
                    assert transaction.conversation == committed
                    transaction.conversation = state
                    if ending == "lose":  # With nobody else about, a lost lease does no harm.
                        await drop_lease(store)
                    if ending != "leave":
                        await transaction.commit()
                        committed = state

    asyncio.run(scenario())
