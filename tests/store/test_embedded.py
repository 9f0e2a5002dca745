import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from askfew.inputs.errors import UserError
from askfew.store.embedded import EmbeddedRedis
from askfew.store.retention import DAY, Retention
from askfew.store.store import Store
from tests.support.redis_servers import files_holding


@pytest.fixture(params=["PATH", "wheel"], autouse=True)
def either_program(request, monkeypatch):
    if request.param == "wheel":
        monkeypatch.setenv("PATH", "")


def count(folder):
    """Start or join the server, add one to a counter, and leave."""
    with EmbeddedRedis(folder) as server, Redis.from_url(server.url, protocol=2) as client:
        return client.incr("counter")


def log_of(folder):
    [log] = folder.glob("appendonlydir/*.incr.aof")
    return log


def test_data_lasts_in_a_folder_with_a_long_and_odd_name(tmp_path):
    folder = tmp_path / ("a long name, with ü and 100%? #" * 5) / ".askfew"
    assert [count(folder), count(folder)] == [1, 2]
    assert not (folder / "redis.sock").exists()


def test_users_may_come_while_others_start_or_stop_it(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(count, [tmp_path] * 12)) == list(range(1, 13))
    assert not (tmp_path / "redis.sock").exists()


def test_a_write_that_a_power_cut_left_unfinished_is_dropped(tmp_path):
    count(tmp_path), count(tmp_path)
    os.truncate(log_of(tmp_path), log_of(tmp_path).stat().st_size - 3)
    assert count(tmp_path) == 2


def test_a_damaged_file_is_named_and_left_as_it_is(tmp_path):
    count(tmp_path), count(tmp_path)
    intact = log_of(tmp_path).read_bytes()
    damaged = intact.replace(b"*2", b"??", 1)
    log_of(tmp_path).write_bytes(damaged)
    with pytest.raises(UserError, match=r"redis\.log says why"):
        count(tmp_path)
    assert log_of(tmp_path).read_bytes() == damaged
    log_of(tmp_path).write_bytes(intact)
    assert count(tmp_path) == 3


def test_a_restored_copy_is_made_private_and_rid_of_leftovers(tmp_path):
    count(tmp_path / "old")
    folder = shutil.copytree(tmp_path / "old", tmp_path / "new")
    folder.chmod(0o755)
    (leftover := folder / "temp-rewriteaof-bg-1.aof").write_text("zebra")
    assert count(folder) == 2
    assert folder.stat().st_mode & 0o077 == 0 and not leftover.exists()


async def test_what_has_expired_leaves_its_files_within_a_day(tmp_path):
    async with Store.open(None, tmp_path, "askfew", Retention()) as store:
        await store.database.call("SET", "answer", "zebra")
        await store.database.call("EXPIRE", "answer", 0)
        await store.expire(time.time())
    assert files_holding(tmp_path, "zebra")
    async with Store.open(None, tmp_path, "askfew", Retention()) as store:
        await store.expire(time.time() + DAY)
    assert files_holding(tmp_path, "zebra") == []
