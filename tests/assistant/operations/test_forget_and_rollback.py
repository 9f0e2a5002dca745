import asyncio

import pytest

from askfew.assistant.operations import forget, rollback
from askfew.assistant.replica import router_replica
from askfew.inputs.errors import UserError
from askfew.store.events import Feedback
from askfew.store.stream import START
from tests.support.assistants import Person, eventually, write_triage
from tests.support.redis_servers import RedisServer, files_holding


async def teach(assistant, text, sender="rest:a"):
    person = Person(assistant, sender)
    await person.say(text)
    await person.click("★★★★★")
    await assistant.store.stream.relay(assistant.address(sender).shard)
    await assistant.router.follow()


async def state(assistant):
    await assistant.router.follow()
    return await assistant.router.consult(lambda router: router.snapshot())


async def everything(assistant):
    """The name and content of every key, uncompressed."""
    database, found = assistant.store.database, []
    readers = {b"string": ["GET"], b"hash": ["HGETALL"], b"stream": ["XRANGE", "-", "+"]}
    for key in await database.keys(f"{assistant.settings.namespace}:*"):
        command, *rest = readers.get(await database.call("TYPE", key), ["ZRANGE", 0, -1])
        found.append((key, await database.call(command, key, *rest)))
    return repr(found)


async def test_replicas_converge_and_a_new_one_starts_from_the_snapshot(open_assistant):
    first, second = await open_assistant(), await open_assistant()
    for replica in (first, second, first):
        await teach(replica, "payday wages")
        await replica.router.save()
    await teach(second, "plane trip")
    third = await open_assistant()
    assert await state(first) == await state(second) == await state(third)
    assert await third.store.database.call("XLEN", third.store.keys.router("events")) == 2


async def test_a_changed_set_of_skills_keeps_what_the_others_learned(open_assistant):
    first = await open_assistant()
    await teach(first, "payday wages")
    second = await open_assistant(skills={"pay": {"kind": "faq", "path": "payroll.yml"}})
    health = await second.router.consult(lambda router: router.health())
    assert {name: each.observations for name, each in health.items()} == {"pay": 1, "triage": 0}


async def test_a_rollback_reaches_running_replicas(assistant):
    await teach(assistant, "payday wages")
    await assistant.router.save()
    before = await state(assistant)
    await teach(assistant, "plane trip")
    await assistant.router.save()
    assert await state(assistant) != before

    await rollback.roll_back_router(assistant.settings, None)
    assert await state(assistant) == before


async def test_a_damaged_snapshot_is_named_kept_and_can_be_rolled_back(assistant, open_assistant):
    for text in ("payday wages", "plane trip"):
        await teach(assistant, text)
        await assistant.router.save()
    store = assistant.store
    place = (store.keys.router("snapshots"), str(await store.snapshots.newest()))
    await store.database.call("HSET", *place, b"damaged")
    with pytest.raises(UserError, match="askfew rollback"):
        await open_assistant()

    await rollback.roll_back_router(assistant.settings, None)
    assert (await open_assistant()).router.position > START
    assert await store.database.call("HGET", *place) == b"damaged"


async def test_a_questionnaire_rolls_back_to_its_earlier_model(assistant, tmp_path):
    versions = assistant.catalogue["triage"]
    old = versions.current.version
    with pytest.raises(UserError, match="no earlier version"):
        await rollback.roll_back_questionnaire(assistant.settings, "triage", None)
    write_triage(tmp_path / "triage", seed=1)
    await eventually(lambda: versions.current.version != old)
    await rollback.roll_back_questionnaire(assistant.settings, "triage", None)
    await eventually(lambda: versions.current.version == old)


async def test_each_rollback_of_a_questionnaire_goes_further_back(assistant, tmp_path):
    versions = assistant.catalogue["triage"]

    async def publish(seed):
        old = versions.current.version
        write_triage(tmp_path / "triage", seed=seed)
        await eventually(lambda: versions.current.version != old)
        await versions.publish()
        return versions.current.version

    async def back(to=None):
        return await rollback.roll_back_questionnaire(assistant.settings, "triage", to)

    first, second, third = versions.current.version, await publish(1), await publish(2)
    assert second in await back()
    await eventually(lambda: versions.current.version == second)
    await publish(3)
    assert second in await back()
    assert first in await back()
    with pytest.raises(UserError, match="no earlier version"):
        await back()
    assert third in await back(third)


async def test_a_forgotten_person_is_gone_everywhere_also_after_a_rollback(assistant):
    await teach(assistant, "payday wages zebra", "rest:gone")
    await teach(assistant, "payday wages giraffe", "rest:stays")
    await assistant.router.save()
    oldest = await assistant.store.snapshots.newest()
    await teach(assistant, "plane trip zebra", "rest:gone")
    person = Person(assistant, "rest:gone")
    for text in ("zebra", '/start_questionnaire{"name": "triage"}', "yes", "8"):
        await person.say(text, id=text)
    assert b"zebra" in await state(assistant)

    await forget.forget(assistant.settings, "gone")
    stored = await everything(assistant)
    assert "zebra" not in stored and "giraffe" in stored
    assert await assistant.store.archive.run(person.turn.result.run) is None
    assert b"zebra" not in await state(assistant)
    await rollback.roll_back_router(assistant.settings, str(oldest))
    assert b"zebra" not in await state(assistant) and b"giraffe" in await state(assistant)


async def test_a_snapshot_that_was_taken_before_a_forget_is_not_saved_after_it(assistant):
    await teach(assistant, "payday wages zebra", "rest:gone")
    position, late = assistant.router.position, await state(assistant)
    await forget.forget(assistant.settings, "gone")
    assert b"zebra" in late and not await assistant.store.snapshots.save(position, late)
    assert "zebra" not in await everything(assistant)


async def test_forgets_at_once_hold_while_a_replica_keeps_saving_snapshots(assistant):
    for animal in ("zebra", "okapi", "giraffe"):
        await teach(assistant, f"payday wages {animal}", f"rest:{animal}")
        await assistant.router.save()
    forgets = asyncio.gather(*(forget.forget(assistant.settings, a) for a in ("zebra", "okapi")))
    for _ in range(3):
        await teach(assistant, "plane trip")
        await assistant.router.save()
    await forgets
    stored = await everything(assistant)
    assert "zebra" not in stored and "okapi" not in stored and "giraffe" in stored


async def test_forget_reaches_the_files_of_a_redis_with_binary_dumps(
    stack, open_assistant, monkeypatch, tmp_path
):
    redis = await stack.enter_async_context(RedisServer(tmp_path / "redis"))
    monkeypatch.setenv("ASKFEW_REDIS_URL", redis.url)
    assistant = await open_assistant()
    shard = assistant.address("rest:gone").shard
    names = (f"rest:{number}" for number in range(10_000))
    neighbour = next(name for name in names if assistant.address(name).shard == shard)
    for sender, animal in [("rest:gone", "zebra"), (neighbour, "giraffe")]:
        await teach(assistant, f"payday wages {animal}", sender)
    await redis.call("CONFIG", "SET", "rdb-key-save-delay", 10_000)
    await redis.call("BGREWRITEAOF")  # One that is still under way holds the words.

    await forget.forget(assistant.settings, "gone")
    assert files_holding(redis.folder, "zebra") == [] and files_holding(redis.folder, "giraffe")


async def test_a_widgets_visitor_is_named_by_their_token(assistant):
    await teach(assistant, "payday wages zebra", "widget:visitor")
    await forget.forget(assistant.settings, assistant.signer.sign("widget", "visitor"))
    assert "zebra" not in await everything(assistant)


async def test_forgetting_nobody_says_how_ids_are_written(assistant):
    assert "check the id" in await forget.forget(assistant.settings, "U1")


async def test_an_event_that_cannot_be_applied_is_named_and_can_be_left_behind(open_assistant):
    assistant = await open_assistant()
    await assistant.store.stream.append(Feedback(decision=b"\x01?", person="", at=0, rating=1))
    with pytest.raises(UserError, match="askfew rollback"):
        await open_assistant()
    await rollback.roll_back_router(assistant.settings, "fresh")
    await teach(await open_assistant(), "payday wages")
    assert b"payday wages" in await state(assistant)


async def test_another_replica_saves_the_snapshot_if_its_writer_dies(assistant, monkeypatch):
    store, claim = assistant.store, assistant.store.keys.shared("chore:snapshot")
    assert await store.claim("snapshot", 60)
    monkeypatch.setattr(router_replica, "SNAPSHOT_EVENTS", 1)
    await assistant.router.save_if_due()
    assert await store.snapshots.newest() == START
    await store.database.call("DEL", claim)
    await eventually(store.snapshots.positions)


async def test_a_change_of_encoder_keeps_the_queries_and_none_of_their_vectors(
    open_assistant, glove, tmp_path
):
    shorter = tmp_path / "shorter.txt"
    lines = glove.read_text().splitlines()
    shorter.write_text("".join(" ".join(line.split()[:25]) + "\n" for line in lines))
    old = await open_assistant()
    await teach(old, "payday wages zebra")
    await old.router.save()
    person = Person(old)
    await person.say("plane trip okapi")

    person.assistant = new = await open_assistant(router={"encoder": str(shorter)})
    await person.click("★★★★★")
    await teach(new, "book hotel")
    await new.router.save()
    # A vector of 32 numbers among those of 24 would stop a router at once.
    for replica in (old, new, await open_assistant()):
        assert b"zebra" in await state(replica) and b"okapi" in await state(replica)
        assert "25th" in await Person(replica, "rest:b").say("when is my salary paid")


async def test_remembered_queries_expire_when_the_config_says_so(open_assistant):
    assistant = await open_assistant(retention={"query_days": 1e-9})
    await teach(assistant, "payday wages zebra")

    async def is_gone():
        await assistant.store.database.call("DEL", assistant.store.keys.shared("chore:expire"))
        await assistant.maintenance.expire()
        return b"zebra" not in await state(assistant)

    await eventually(is_gone)
