import signal

import aiohttp
import pytest

from tests.faults.rig import Site
from tests.support.redis_servers import PATIENCE, Cluster, RedisServer


@pytest.fixture
async def site(tmp_path, glove):
    """It uses the private server, unless the test also asks for `redis` or `cluster`."""
    timeout, connector = aiohttp.ClientTimeout(PATIENCE), aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(timeout=timeout, connector=connector) as http:
        site = Site(tmp_path / "site", glove, http)
        yield site
        for replica in site.replicas:
            await replica.stop(signal.SIGKILL)
    if (site.folder / ".askfew" / "redis.sock").exists():
        async with site.store():
            pass  # The last to leave stops the private server.


@pytest.fixture
async def redis(tmp_path, site, stack):
    server = await stack.enter_async_context(RedisServer(tmp_path / "redis"))
    site.use(server)
    return server


@pytest.fixture
async def cluster(tmp_path, site, stack):
    cluster = await Cluster(tmp_path, stack).start()
    site.use(cluster)
    return cluster
