"""Real Redis servers on loopback that a test may stop, kill and start again."""

import asyncio
import random
import secrets
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import hiredis
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from askfew.store.embedded import server_program
from tests.support.assistants import eventually

PATIENCE = 120
"""Seconds. Only a test that is failing waits this long."""
_ports = iter(random.SystemRandom().sample(range(20_000, 30_000), 10_000))


def lasting_port():
    """Below the range of outgoing connections, one of which could take it during a restart."""
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def write_certificate(folder):
    """A key and a self-signed certificate for 127.0.0.1, in one file."""
    path = folder / "redis.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    command += " -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout - -out -"
    path.write_bytes(subprocess.run(command.split(), capture_output=True, check=True).stdout)
    return path


def logged_commands(folder):
    """Every write since the append-only file in `folder` was last rewritten."""
    reader = hiredis.Reader()
    for path in sorted(folder.glob("appendonlydir/*.incr.aof")):
        reader.feed(path.read_bytes())
    return list(iter(reader.gets, False))


def files_holding(folder, word):
    return [p.name for p in folder.rglob("*") if p.is_file() and word.encode() in p.read_bytes()]


class RedisServer:
    """Hands each write to the operating system before it answers, so kill -9 loses nothing."""

    def __init__(self, folder, *, password=None, certificate=None, **options):
        self.folder, self.port = folder, lasting_port()
        self.password = password or secrets.token_hex(8)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        self.options = {
            "bind": "127.0.0.1", "port": self.port, "save": "", "rdbcompression": "no",
            "appendonly": "yes", "appendfsync": "no", "auto_aof_rewrite_percentage": 0,
            "requirepass": self.password, "masterauth": self.password, "logfile": "redis.log",
            "repl_diskless_sync_delay": 0,
        } | options  # fmt: skip
        if certificate:
            self.url = f"{self.url.replace('redis', 'rediss', 1)}?ssl_ca_certs={certificate}"
            self.options |= {f"tls_{part}_file": certificate for part in ("cert", "key", "ca_cert")}
            self.options |= {"port": 0, "tls_port": self.port, "tls_auth_clients": "no"}
            self.options |= {"tls_cluster": "yes", "tls_replication": "yes"}
        folder.mkdir(parents=True, exist_ok=True)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def start(self):
        words = [w for k, v in self.options.items() for w in (f"--{k.replace('_', '-')}", str(v))]
        self.process = await asyncio.create_subprocess_exec(
            server_program(), *words, cwd=self.folder
        )
        await eventually(self._is_ready, PATIENCE)

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        await self.process.wait()

    async def call(self, *command):
        options = {"protocol": 2, "socket_timeout": PATIENCE, "retry": Retry(NoBackoff(), 0)}
        async with Redis.from_url(self.url, **options) as client:
            return await client.execute_command(*command)

    async def _is_ready(self):
        assert self.process.returncode is None, (self.folder / "redis.log").read_text()
        with suppress(RedisError):
            return await self.call("PING")


class Forwarder:
    """One address before a server. Connections that are open stay with the one that they reached.

    `edit` may change each piece of the server's replies.
    """

    def __init__(self, server, edit=lambda reply: reply):
        self.server, self._edit, self._writers = server, edit, []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._forward, "127.0.0.1", 0)
        port = self._listener.sockets[0].getsockname()[1]
        self.url = f"redis://:{self.server.password}@127.0.0.1:{port}"
        return self

    async def __aexit__(self, *_):
        for each in (self._listener, *self._writers):
            each.close()

    async def _forward(self, requests, client):
        async def copy(reader, writer, edit):
            with suppress(OSError):
                while piece := await reader.read(65_536):
                    writer.write(edit(piece))
            writer.close()

        replies, server = await asyncio.open_connection("127.0.0.1", self.server.port)
        self._writers += (client, server)
        await asyncio.gather(copy(requests, server, bytes), copy(replies, client, self._edit))


@asynccontextmanager
async def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGCONT)


class Cluster:
    """Three primaries with TLS and a password."""

    def __init__(self, folder, stack):
        self.folder, self.nodes, self._stack = folder, [], stack
        self._secrets = {"password": secrets.token_hex(8), "certificate": write_certificate(folder)}

    async def start(self):
        for first, last in [(0, 5460), (5461, 10_922), (10_923, 16_383)]:
            node = await self._add_node()
            await node.call("CLUSTER", "ADDSLOTSRANGE", first, last)
        self.url = self.nodes[0].url
        await self.settled()
        return self

    async def settled(self):
        async def agree():
            reports = [await node.call("CLUSTER", "INFO") for node in self.nodes]
            wanted = (b"cluster_state:ok", b"cluster_known_nodes:%d" % len(self.nodes))
            return all(line in report for report in reports for line in wanted)

        await eventually(agree, PATIENCE)

    async def add_standby(self, primary):
        standby, id = await self._add_node(), await primary.call("CLUSTER", "MYID")

        async def follows():
            with suppress(RedisError):  # Until it has heard of the primary.
                return await standby.call("CLUSTER", "REPLICATE", id)

        await eventually(follows, PATIENCE)
        await self.settled()
        return standby

    async def _add_node(self):
        node = RedisServer(
            self.folder / f"node{len(self.nodes)}", **self._secrets, cluster_enabled="yes",
            cluster_port=lasting_port(), cluster_announce_ip="127.0.0.1",
        )  # fmt: skip
        await self._stack.enter_async_context(node)
        for other in self.nodes:
            await node.call(
                "CLUSTER", "MEET", "127.0.0.1", other.port, other.options["cluster_port"]
            )
        self.nodes.append(node)
        return node
