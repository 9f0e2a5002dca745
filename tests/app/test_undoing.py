import pytest

from askfew.app import undoing
from askfew.inputs.errors import UserError
from askfew.store.stream import START
from tests.support.assistants import Person, eventually, write_triage


async def teach(assistant, text, sender="rest:a"):
    person = Person(assistant, sender)
    await person.say(text)
    await person.click("★★★★★")
    position = assistant.learner.position
    await eventually(lambda: assistant.learner.position > position)


async def state(assistant):
    await assistant.learner.follow()
    return await assistant.learner.consult(lambda router: router.snapshot())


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
        await replica.learner.save()
    await teach(second, "plane trip")
    third = await open_assistant()
    assert await state(first) == await state(second) == await state(third)
    assert await third.store.database.call("XLEN", third.store.keys.router("events")) == 2


async def test_a_changed_set_of_skills_keeps_what_the_others_learned(open_assistant):
    first = await open_assistant()
    await teach(first, "payday wages")
    second = await open_assistant(skills={"pay": {"kind": "faq", "path": "payroll.yml"}})
    health = await second.learner.consult(lambda router: router.health())
    assert {name: each.observations for name, each in health.items()} == {"pay": 1, "triage": 0}


async def test_a_rollback_reaches_running_replicas(assistant):
    await teach(assistant, "payday wages")
    await assistant.learner.save()
    before = await state(assistant)
    await teach(assistant, "plane trip")
    await assistant.learner.save()
    assert await state(assistant) != before

    await undoing.roll_back_router(assistant.settings, None)
    assert await state(assistant) == before


async def test_a_damaged_snapshot_is_named_kept_and_can_be_rolled_back(assistant, open_assistant):
    for text in ("payday wages", "plane trip"):
        await teach(assistant, text)
        await assistant.learner.save()
    store = assistant.store
    place = (store.keys.router("snapshots"), str(await store.snapshots.newest()))
    await store.database.call("HSET", *place, b"damaged")
    with pytest.raises(UserError, match="askfew rollback"):
        await open_assistant()

    await undoing.roll_back_router(assistant.settings, None)
    assert (await open_assistant()).learner.position > START
    assert await store.database.call("HGET", *place) == b"damaged"


async def test_a_questionnaire_rolls_back_to_its_earlier_model(assistant, tmp_path):
    shelf = assistant.catalogue["triage"]
    old = shelf.current.version
    with pytest.raises(UserError, match="no earlier version"):
        await undoing.roll_back_questionnaire(assistant.settings, "triage", None)
    write_triage(tmp_path / "triage", seed=1)
    await eventually(lambda: shelf.current.version != old)
    await undoing.roll_back_questionnaire(assistant.settings, "triage", None)
    await eventually(lambda: shelf.current.version == old)


async def test_a_forgotten_person_is_gone_everywhere_also_after_a_rollback(assistant):
    await teach(assistant, "payday wages zebra", "rest:gone")
    await teach(assistant, "payday wages giraffe", "rest:stays")
    await assistant.learner.save()
    oldest = await assistant.store.snapshots.newest()
    await teach(assistant, "plane trip zebra", "rest:gone")
    person = Person(assistant, "rest:gone")
    for text in ("zebra", '/start_questionnaire{"name": "triage"}', "yes", "8"):
        await person.say(text, id=text)
    assert b"zebra" in await state(assistant)

    await undoing.forget(assistant.settings, "gone")
    stored = await everything(assistant)
    assert "zebra" not in stored and "giraffe" in stored
    assert await assistant.store.archive.run(person.turn.result.run) is None
    assert b"zebra" not in await state(assistant)
    await undoing.roll_back_router(assistant.settings, str(oldest))
    assert b"zebra" not in await state(assistant) and b"giraffe" in await state(assistant)
