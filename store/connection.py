"""One way to talk to a Redis server or a Redis Cluster."""

import asyncio
import hashlib
import re
import ssl
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import (
    AuthenticationError,
    NoPermissionError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

from askfew.inputs.errors import UserError
from askfew.store.primary import Argument as Argument
from askfew.store.primary import Primary

TIMEOUT_SECONDS = 3.0
BULK_TIMEOUT_SECONDS = 60.0
CONNECTIONS = 16
FAILURES = (RedisError, RedisClusterException, OSError)
RIGHTS = "+@all -@dangerous"

Client = Redis | RedisCluster
_past_maxmemory = ContextVar("past_maxmemory", default=False)


class StoreDown(Exception):
    """Redis did not answer or refused a command. A write may or may not have been applied."""


class CommandRefused(StoreDown):
    """Redis answered with an error."""


class Script:
    """A Lua script, joined from files in this package's `lua` folder.

    redis-py's `register_script` would go around `Primary`. It also loads a script on every primary
    of a cluster, where EVAL needs only the one that holds the keys.
    """

    def __init__(self, *names: str) -> None:
        folder = files("askfew.store") / "lua"
        source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self.usual, self.past_maxmemory = (
            (text, hashlib.sha1(text, usedforsecurity=False).hexdigest())
            for text in (source, b"#!lua flags=allow-oom\n" + source)
        )


COMPACT = Script("compact")


@contextmanager
def past_maxmemory() -> Iterator[None]:
    """Let the scripts that run inside write to a full Redis, as erasing has to."""
    token = _past_maxmemory.set(True)
    try:
        yield
    finally:
        _past_maxmemory.reset(token)


class Database:
    """A command whose connection breaks is sent again, so every write must be safe to repeat."""

    def __init__(self, client: Client, bulk_client: Client) -> None:
        self._client: Any = client
        self._quick: Any = Primary(client) if isinstance(client, Redis) else client
        self._bulk: Any = self._quick if bulk_client is client else bulk_client
        # Both kinds of client fail rather than wait when their connections run out.
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def call(self, *command: Argument, bulk: bool = False, **node: object) -> Any:
        """Run a command. `bulk` allows the time that a snapshot or a model takes to travel."""
        client = self._bulk if bulk else self._quick
        seconds = BULK_TIMEOUT_SECONDS if bulk else TIMEOUT_SECONDS
        try:
            async with asyncio.timeout(seconds) as deadline, self._free:
                # A command that gives up drops its connection. If those that had queued gave up
                # early, their TLS handshakes alone would keep a slow Redis from recovering.
                deadline.reschedule(asyncio.get_running_loop().time() + seconds)
                return await client.execute_command(*command, **node)
        except NoScriptError:
            raise
        except FAILURES as error:
            raise _failure(error, command[0]) from None

    async def run(
        self, script: Script, keys: Sequence[str], *arguments: Argument, bulk: bool = False
    ) -> Any:
        source, digest = script.past_maxmemory if _past_maxmemory.get() else script.usual
        rest = (len(keys), *keys, *arguments)
        try:
            return await self.call("EVALSHA", digest, *rest, bulk=bulk)
        except NoScriptError:
            return await self.call("EVAL", source, *rest, bulk=bulk)

    async def keys(self, pattern: str) -> list[str]:
        """Every key that matches, on every node."""
        try:
            async with asyncio.timeout(BULK_TIMEOUT_SECONDS):
                found = {key.decode() async for key in self._client.scan_iter(pattern, count=5000)}
        except FAILURES as error:
            raise _failure(error, "SCAN") from None
        return sorted(found)

    async def compact(self, stream: str) -> None:
        await self.run(COMPACT, [stream], bulk=True)

    async def evicts(self) -> bool:
        """Whether any node would make room by dropping keys, as far as it tells us."""
        try:
            reports = [await self.call("INFO", "memory", **node) for node in self._nodes()]
        except CommandRefused:
            return False
        return any(
            r.get("maxmemory") and r.get("maxmemory_policy") != "noeviction" for r in reports
        )

    async def rewrite_files(self) -> bool:
        """Have each node drop erased data from its append-only file. False if one does not."""
        try:
            return all([await self._rewrite_file(node) for node in self._nodes()])
        except StoreDown:
            return False

    async def _rewrite_file(self, node: dict[str, Any]) -> bool:
        # A rewrite that is under way began before the erasure, so it does not count.
        if not (await self._between_rewrites(node)).get("aof_enabled"):
            return True
        await self.call("BGREWRITEAOF", **node)
        return bool((await self._between_rewrites(node))["aof_last_bgrewrite_status"] == "ok")

    async def _between_rewrites(self, node: dict[str, Any]) -> Any:
        while True:
            report = await self.call("INFO", "persistence", **node)
            if not (report.get("aof_rewrite_in_progress") or report.get("aof_rewrite_scheduled")):
                return report
            await asyncio.sleep(0.05)

    def _nodes(self) -> list[dict[str, Any]]:
        """For each node, the options that send a command to it."""
        if isinstance(self._client, RedisCluster):
            return [{"target_nodes": node} for node in self._client.get_nodes()]
        return [{}]


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Database]:
    """Connect to the server at `url`, or to the whole cluster if it is part of one."""
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(3 * TIMEOUT_SECONDS):
                client: Client = await stack.enter_async_context(_server(url))
                bulk_client = client
                if await _is_cluster(client):
                    client = await stack.enter_async_context(_cluster(url, TIMEOUT_SECONDS))
                    bulk_client = await stack.enter_async_context(
                        _cluster(url, BULK_TIMEOUT_SECONDS)
                    )
        except (*FAILURES, ValueError, TypeError) as error:
            raise UserError(f"Cannot use the Redis in ASKFEW_REDIS_URL: {_why(error)}") from None
        yield Database(client, bulk_client)


async def _is_cluster(client: Any) -> bool:
    with suppress(ResponseError):
        return bool((await client.info("cluster")).get("cluster_enabled"))
    with suppress(ResponseError):  # INFO counts as dangerous, and this does not.
        return bool(await client.execute_command("CLUSTER", "SLOTS"))
    return False


def _server(url: str) -> Redis:
    return Redis.from_url(url, protocol=2, socket_timeout=None, retry=Retry(NoBackoff(), 1))


def _cluster(url: str, seconds: float) -> RedisCluster:
    """It looks for a new primary only after a timeout of its own, which must come before ours."""
    return RedisCluster.from_url(
        url,
        protocol=2,
        socket_timeout=0.75 * seconds,
        socket_connect_timeout=0.75 * TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1),
        require_full_coverage=False,
    )


def _failure(error: BaseException, command: Argument) -> StoreDown:
    """In our own words, since Redis's can quote a command's arguments."""
    if _is_forbidden(error):
        return CommandRefused(_lacks_permission(f"{command!s}, or for what that touches"))
    if isinstance(error, OutOfMemoryError):
        return CommandRefused("it is full. Raise its maxmemory")
    if isinstance(error, ReadOnlyError):
        return CommandRefused("it is read-only. Point ASKFEW_REDIS_URL at the primary")
    return (CommandRefused if isinstance(error, ResponseError) else StoreDown)(type(error).__name__)


def _is_forbidden(error: BaseException) -> bool:
    """Inside a script, a refusal has no code of its own."""
    in_script = re.match("The user executing the script|ACL failure in script", str(error))
    return isinstance(error, NoPermissionError) or bool(in_script)


def _lacks_permission(what: str) -> str:
    return f"its user lacks permission for {what}. Grant `{RIGHTS}` on the keys `~NAMESPACE:*`"


def _why(error: BaseException) -> str:
    """In our own words, since a library's can quote the password as a host or a port."""
    match error:
        case AuthenticationError():
            return "it refuses the password. Write the URL as redis://:PASSWORD@HOST:6379."
        case NoPermissionError():
            return _lacks_permission("a command that connecting needs") + "."
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({error.verify_message}). Use the name that it "
                "was issued for, and add ?ssl_ca_certs=FILE if you run your own authority."
            )
        case FileNotFoundError():
            return "it names a socket or a certificate file that does not exist. Correct the path."
        case ValueError() | TypeError():
            return (
                "the URL is malformed. Write it as redis://:PASSWORD@HOST:6379, with any "
                "punctuation in the password percent-encoded."
            )
    if cause := error.__cause__ or error.__context__:
        return _why(cause)
    return (
        f"no working connection ({type(error).__name__}). Start Redis, or correct the host, the "
        "port or the scheme: rediss:// for TLS, else redis://."
    )
