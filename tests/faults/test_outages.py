"""Redis goes away, and comes back in some state, under replicas that keep running."""

import asyncio
import shutil
import signal

import pytest

from tests.faults.history import router_of
from tests.faults.rig import START, is_apology, question_in
from tests.support.assistants import eventually
from tests.support.bots import Bot
from tests.support.redis_servers import PATIENCE, frozen

pytestmark = pytest.mark.faults


async def until_routers_agree(site, ratings):
    async def agree():
        first, *others = [await router_of(store, replica) for replica in site.replicas]
        return first[0] == 1 + ratings and all(other == first for other in others)

    async with site.store() as store:
        await eventually(agree, PATIENCE)


async def test_while_redis_is_away_people_get_an_apology_and_then_carry_on(site, redis):
    replica = await site.serve()
    await replica.say("ada", START)

    async def is_unavailable():
        assert is_apology(await replica.post("ada", "when is payday"))
        await replica.until_health(503)

    await redis.stop(signal.SIGKILL)
    await is_unavailable()
    assert "Cannot use the Redis" in await site.run(
        "serve", "--port=0", "--private-port=0", status=2
    )
    await redis.start()
    await replica.until_health(200)
    await replica.say("ada", "11")

    async with frozen(redis.process):
        await is_unavailable()
    await replica.until_health(200)
    await replica.say("ada", "12")

    await redis.call("CONFIG", "SET", "maxmemory", 1)
    await is_unavailable()
    await redis.call("CONFIG", "SET", "maxmemory", 0)
    await replica.until_health(200)
    assert await replica.finish("ada", 13, 14) == [11, 12, 13, 14]
    assert "Redis is unavailable" in site.log
    assert "payday" not in site.log and redis.password not in site.log


async def test_replicas_follow_a_redis_that_is_restored_or_comes_back_empty(site, redis, tmp_path):
    first, second = await site.serve_many(2)
    await first.teach("ada", "payday wages")
    await first.say("ada", START)
    await second.say("ada", "11")
    await until_routers_agree(site, ratings=1)
    backup, url = tmp_path / "backup.rdb", redis.url.replace("//:", "//default:")
    copying = await asyncio.create_subprocess_exec("redis-cli", "-u", url, "--rdb", backup)
    assert await copying.wait() == 0

    await first.say("ada", "99")
    await second.teach("bob", "plane trip")
    await until_routers_agree(site, ratings=2)
    await redis.stop()
    shutil.rmtree(redis.folder / "appendonlydir")
    shutil.copy(backup, redis.folder / "dump.rdb")
    redis.options["appendonly"] = "no"
    await redis.start()
    await redis.call("CONFIG", "SET", "appendonly", "yes")
    await until_routers_agree(site, ratings=1)
    assert await second.finish("ada", 12, 13, 14) == [11, 12, 13, 14]

    await redis.call("FLUSHALL")
    await eventually(lambda: redis.call("EXISTS", "askfew:{shared}:identity"), PATIENCE)
    await until_routers_agree(site, ratings=0)
    await second.teach("bob", "book flight")
    await site.serve()
    await until_routers_agree(site, ratings=1)


async def test_sigterm_lets_a_turn_in_progress_finish(site, redis, stack):
    bot = Bot(("card", "bank"), [{"text": "Your card is blocked."}], delay=4)
    site.config["skills"] = {"bank": await bot.start(stack) | {"bid_timeout": 20}}
    replica, other = await site.serve_many(2)
    message = ("ada", "cancel my bank card", "the only one")
    turn = asyncio.create_task(replica.post(*message))
    await eventually(lambda: bot.asked, PATIENCE)

    assert await replica.stop(signal.SIGTERM) == 0
    assert (await turn)[0]["text"] == "Your card is blocked."
    assert await other.post(*message) == await turn
    assert len(bot.asked) == 1


async def test_a_damaged_model_is_named_and_left_as_it_is(site, redis, triage_folder):
    shutil.copytree(triage_folder, site.folder / "triage")
    site.config["questionnaires"]["triage"] = {"path": "triage"}
    replica, model = await site.serve(), site.folder / "triage" / "model.safetensors"
    damaged = model.read_bytes()[:-100] + bytes(100)
    model.write_bytes(damaged)

    await eventually(lambda: "model.safetensors is damaged" in site.log, PATIENCE)
    [question] = await replica.say("ada", '/start_questionnaire{"name": "triage"}')
    assert "Does it turn on?" in question["text"]
    assert question_in(await replica.say("bob", START))
    printed = await site.run("serve", "--port=0", "--private-port=0", status=2)
    assert "model.safetensors is damaged" in printed
    assert model.read_bytes() == damaged
