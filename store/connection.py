"""One way to talk to a Redis server or a Redis Cluster."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from askfew.inputs.errors import UserError

TIMEOUT_SECONDS = 2.0
BULK_TIMEOUT_SECONDS = 60.0
CONNECTIONS = 32

Argument = bytes | str | int | float


class StoreDown(Exception):
    """Redis did not answer or refused a command. A write may or may not have been applied."""


class Script:
    """A Lua script from this package's `lua` folder."""

    def __init__(self, name: str) -> None:
        self.source = files("askfew.store").joinpath("lua", f"{name}.lua").read_bytes()
        self.digest = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class Database:
    """Sends each command up to twice, so every write must be safe to repeat."""

    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client: Any = client
        # Both clients fail rather than wait when their connections run out.
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def call(self, *command: Argument, bulk: bool = False) -> Any:
        """Run a command. `bulk` allows the time that a snapshot or a model takes to travel."""
        seconds = BULK_TIMEOUT_SECONDS if bulk else TIMEOUT_SECONDS
        for _ in range(2):
            try:
                async with asyncio.timeout(seconds), self._free:
                    return await self._client.execute_command(*command)
            except NoScriptError:
                raise
            except (RedisError, RedisClusterException, OSError) as error:
                # Only the kind: Redis's own messages can quote a command's arguments.
                cause = type(error).__name__
        raise StoreDown(cause)

    async def run(
        self, script: Script, keys: Sequence[str], *arguments: Argument, bulk: bool = False
    ) -> Any:
        rest = (len(keys), *keys, *arguments)
        try:
            return await self.call("EVALSHA", script.digest, *rest, bulk=bulk)
        except NoScriptError:
            return await self.call("EVAL", script.source, *rest, bulk=bulk)

    async def keys(self, pattern: str) -> list[str]:
        """Every key that matches, on every node."""
        return [key.decode() async for key in self._client.scan_iter(pattern, count=5000)]

    async def evicts(self) -> bool:
        """Whether Redis would make room by dropping keys."""
        memory = await self.call("INFO", "memory")
        return bool(memory.get("maxmemory")) and memory.get("maxmemory_policy") != "noeviction"

    async def rewrite_files(self) -> bool:
        """Have Redis drop erased data from its append-only file. False if it is not allowed."""
        clustered = isinstance(self._client, RedisCluster)
        options = {"target_nodes": RedisCluster.ALL_NODES} if clustered else {}
        try:
            await self._client.execute_command("BGREWRITEAOF", **options)
        except RedisError:
            return False
        return True


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Database]:
    """Connect to the server at `url`, or to the whole cluster if it is part of one."""
    options: dict[str, Any] = {
        "protocol": 2,
        "socket_timeout": None,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    client: Redis | RedisCluster
    try:
        async with asyncio.timeout(2 * TIMEOUT_SECONDS), Redis.from_url(url, **options) as client:
            clustered = (await client.info("cluster")).get("cluster_enabled")
    except (RedisError, OSError, ValueError) as error:
        raise UserError(
            f"Cannot use Redis: {str(error).rstrip('.') or 'it does not answer'}. Start it, or "
            "correct ASKFEW_REDIS_URL (redis://:PASSWORD@HOST:6379, or rediss:// for TLS)."
        ) from None
    if clustered:
        options |= {"retry": Retry(NoBackoff(), 2), "require_full_coverage": False}
    async with (RedisCluster if clustered else Redis).from_url(url, **options) as client:
        yield Database(client)
