import os
import signal

import pytest

from askfew.store.stream import START
from tests.faults.storm import Storm

pytestmark = pytest.mark.faults
SEED = int(os.environ.get("FAULTS_SEED", 0))


async def test_nothing_acknowledged_is_lost_or_doubled_and_nothing_forks(site, redis):
    await site.serve_many(3)
    storm = Storm(site, [redis], SEED)
    faults = [storm.kill_replica, storm.stall_replica, storm.kill_redis] * 2
    faults += [storm.kill_snapshot_writer, storm.stall_redis, storm.drain_replica]
    await storm.run(faults, people=200, turns=10_000)

    counts, history = storm.crowd.counts, storm.crowd.history
    print(dict(counts), len(history.runs), "runs,", len(history.ratings), "ratings")
    assert await storm.verdict() == []
    assert counts["turns"] >= 10_000 and len(history.ratings) > 2000 and len(history.runs) > 500
    assert counts["apologies"] and counts["unanswered"]
    async with site.store() as store:
        assert await store.snapshots.newest() > START
    assert "payday" not in site.log and redis.password not in site.log


async def test_the_same_holds_on_a_cluster(site, cluster):
    await site.serve_many(3)
    storm = Storm(site, cluster.nodes, SEED)
    faults = [storm.kill_replica, storm.kill_redis, storm.stall_redis]
    await storm.run(faults, people=30, turns=1000)
    assert await storm.verdict() == []
    assert all([await node.call("DBSIZE") > 10 for node in cluster.nodes])


async def test_the_checker_notices_a_redis_that_loses_writes(site, redis):
    await site.serve()
    storm = Storm(site, [redis], SEED)
    await storm.run([], people=10, turns=200)
    assert await storm.verdict() == []

    await redis.stop(signal.SIGKILL)
    [log] = redis.folder.glob("appendonlydir/*.incr.aof")
    os.truncate(log, log.stat().st_size // 2)
    await redis.start()
    kinds = {fault.partition(":")[0] for fault in await storm.verdict(seconds=0)}
    assert kinds >= {"answers", "lost"}
