"""Connections to the one address behind which a Redis primary stands."""

from dataclasses import dataclass
from typing import Any

from hiredis import pack_command
from redis.asyncio import Redis
from redis.exceptions import ConnectionError, ResponseError, TimeoutError

Argument = bytes | str | int | float
DEMOTED = ("READONLY", "MASTERDOWN", "NOREPLICAS")
"""What a server replies once it is no longer the primary."""


@dataclass(slots=True)
class Pooled:
    connection: Any
    failovers: int
    """How many had been seen when it was opened."""


class Primary:
    """Follows a failover, and takes less CPU than the client's own path (docs/figures/speed.md).

    A demoted server keeps its connections open. So when one of them shows it, all are opened
    again, also those that only read and would never find out.
    """

    def __init__(self, client: Redis) -> None:
        self._client: Any = client
        self._pool: Any = client.connection_pool
        self._idle: list[Pooled] = []
        self._failovers = 0

    async def execute_command(self, *command: Argument) -> Any:
        pooled = self._idle.pop() if self._idle else Pooled(await self._pool.get_connection(), 0)
        try:
            return await self._send(pooled, command)
        except (ConnectionError, TimeoutError, ResponseError) as error:
            if isinstance(error, ResponseError) and error.status_code not in DEMOTED:
                raise
            await pooled.connection.disconnect()
            return await self._send(pooled, command)
        finally:
            self._idle.append(pooled)  # One that failed or was cancelled has closed itself.

    async def _send(self, pooled: Pooled, command: tuple[Argument, ...]) -> Any:
        connection = pooled.connection
        if pooled.failovers != self._failovers:
            pooled.failovers = self._failovers
            await connection.disconnect()
        await self._pool.ensure_connection(connection)
        packed = pack_command(command)  # type: ignore[arg-type]  # Its stub has a tuple of one.
        await connection.send_packed_command(packed, check_health=False)
        try:
            return await self._client.parse_response(connection, command[0])
        except ResponseError as error:
            self._failovers += error.status_code in DEMOTED
            raise
