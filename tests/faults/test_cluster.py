"""A three-node Redis Cluster with TLS and a password."""

import pytest

from tests.faults.history import router_of
from tests.faults.rig import START
from tests.support.assistants import eventually
from tests.support.redis_servers import PATIENCE, files_holding, frozen

pytestmark = pytest.mark.faults
PEOPLE = [f"person{number}" for number in range(24)]


async def test_check_forget_and_rollback_reach_every_node(site, cluster, tmp_path):
    first, second = await site.serve_many(2)
    for number, person in enumerate(PEOPLE):
        await first.teach(person, f"payday wages {'giraffe' if number else 'zebra'}")
    await second.say(PEOPLE[0], "zebra")
    assert files_holding(tmp_path, "zebra")

    assert "did not" not in await site.run("forget", PEOPLE[0])
    assert files_holding(tmp_path, "zebra") == []
    assert all(files_holding(node.folder, "giraffe") for node in cluster.nodes)

    async def changes():
        return {(await router_of(store, replica))[0] for replica in (first, second)}

    async def are_fresh():
        return await changes() == {1}

    async with site.store() as store:
        assert min(await changes()) > len(PEOPLE)
        await site.run("rollback", "router", "--to", "fresh")
        await eventually(are_fresh, PATIENCE)

    assert "FAILED" not in await site.run("check")
    await cluster.nodes[2].call(
        "CONFIG", "SET", "maxmemory", "1gb", "maxmemory-policy", "allkeys-lru"
    )
    assert "noeviction" in await site.run("check", status=2)


async def test_a_wrong_password_or_an_unknown_certificate_is_named(site, cluster):
    password = cluster.nodes[0].password
    site.env["ASKFEW_REDIS_URL"] = cluster.url.replace(password, "sesame")
    printed = await site.run("rollback", status=2)
    assert "refuses the password" in printed and "sesame" not in printed
    site.env["ASKFEW_REDIS_URL"] = cluster.url.partition("?")[0]
    printed = await site.run("rollback", status=2)
    assert "certificate is not trusted" in printed and password not in printed


async def test_conversations_carry_on_when_a_standby_replaces_a_frozen_primary(site, cluster):
    primary = cluster.nodes[0]
    standby = await cluster.add_standby(primary)
    replica = await site.serve()
    for person in PEOPLE:
        await replica.say(person, START)
        await replica.say(person, "11")
    await primary.call("SET", "{b}mark", 1)  # Its slot is the first node's.

    async def has_caught_up():
        return await standby.call("KEYS", "{b}mark")

    await eventually(has_caught_up, PATIENCE)
    async with frozen(primary.process):
        await replica.until_health(503)
        await standby.call("CLUSTER", "FAILOVER", "TAKEOVER")
        await replica.until_health(200)
        for person in PEOPLE:
            assert await replica.finish(person, 12, 13, 14) == [11, 12, 13, 14]
