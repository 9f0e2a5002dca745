"""Redis as it is rented: behind an address that moves, sharded out of sight, with few rights."""

import asyncio

import pytest

from tests.faults.rig import START, is_apology, question_in
from tests.support.assistants import eventually
from tests.support.redis_servers import PATIENCE, Forwarder, RedisServer, lasting_port

pytestmark = pytest.mark.faults
PEOPLE = [f"person{number}" for number in range(20)]


async def everything_works(site):
    replica = await site.serve()
    await replica.teach("ada", "payday wages zebra")
    await replica.say("ada", START)
    assert await replica.finish("ada", 11, 12, 13, 14) == [11, 12, 13, 14]
    assert "FAILED" not in await site.run("check")
    assert "Erased 0" not in await site.run("forget", "ada")
    await site.run("rollback", "router", "--to", "fresh")
    assert await replica.health() == 200
    assert "failed" not in site.log


async def use_as(site, nodes, *rights):
    for node in nodes:
        await node.call("ACL", "SETUSER", "app", "reset", "on", ">sesame", "~askfew:*", *rights)
    site.env["ASKFEW_REDIS_URL"] = nodes[0].url.replace(f":{nodes[0].password}@", "app:sesame@")


async def test_no_turn_fails_after_a_failover_that_leaves_connections_open(site, redis, stack):
    follow = {"password": redis.password, "replicaof": f"127.0.0.1 {redis.port}"}
    standby = await stack.enter_async_context(RedisServer(redis.folder / "standby", **follow))
    address = await stack.enter_async_context(Forwarder(redis))
    site.use(address)
    replica = await site.serve()
    await asyncio.gather(*(replica.say(person, START) for person in PEOPLE))

    for number, old, new in [(11, redis, standby), (12, standby, redis)]:
        await old.call("SET", f"mark{number}", 1)
        await eventually(lambda: new.call("KEYS", f"mark{number}"), PATIENCE)  # noqa: B023
        await new.call("REPLICAOF", "NO", "ONE")
        address.server = new
        await old.call("REPLICAOF", "127.0.0.1", new.port)
        for replies in await asyncio.gather(*(replica.post(p, str(number)) for p in PEOPLE)):
            assert not is_apology(replies) and question_in(replies)
    assert await replica.finish(PEOPLE[0], 13, 14) == [11, 12, 13, 14]
    assert await replica.health() == 200


async def test_slots_are_respected_behind_an_endpoint_that_hides_them(site, stack, tmp_path):
    node = RedisServer(tmp_path / "node", cluster_enabled="yes", cluster_port=lasting_port())
    await stack.enter_async_context(node)
    await node.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383)

    async def is_up():
        return b"cluster_state:ok" in await node.call("CLUSTER", "INFO")

    def hide(reply):
        return reply.replace(b"cluster_enabled:1", b"cluster_enabled:0")

    await eventually(is_up, PATIENCE)
    site.use(await stack.enter_async_context(Forwarder(node, hide)))
    await everything_works(site)
    assert "errorstat_CROSSSLOT" not in await node.call("INFO", "errorstats")


async def test_a_user_needs_no_dangerous_command(site, redis):
    await use_as(site, [redis], "+@all", "-@dangerous")
    await everything_works(site)


async def test_such_a_user_still_finds_the_whole_cluster(site, cluster):
    await use_as(site, cluster.nodes, "+@all", "-@dangerous")
    await everything_works(site)


@pytest.mark.parametrize("taken", ["-@scripting", "-hsetnx", "-scan", "resetkeys"])
async def test_a_right_that_is_missing_is_named(site, redis, taken):
    await use_as(site, [redis], "+@all", "-@dangerous", taken)
    printed = await site.run("forget", "ada", status=2)
    assert "lacks permission" in printed
    assert "Start Redis" not in printed and "sesame" not in printed


async def test_a_person_is_forgotten_on_a_full_redis(site, redis):
    replica = await site.serve()
    await replica.teach("ada", "payday wages zebra")
    await replica.teach("bob", "payday wages giraffe")
    await site.run("forget", "nobody")  # Which leaves a snapshot.
    await replica.teach("ada", "plane trip zebra")
    await replica.say("ada", START)

    async def everything():
        return b"".join([await redis.call("DUMP", k) or b"" for k in await redis.call("KEYS", "*")])

    assert b"zebra" in await redis.call("DUMP", "askfew:{router}:snapshots")
    await redis.call("CONFIG", "SET", "maxmemory", 1)
    assert "did not" not in await site.run("forget", "ada")
    kept = await everything()
    assert b"zebra" not in kept and b"giraffe" in kept
    assert "it is full" in await site.run("check", status=2)
