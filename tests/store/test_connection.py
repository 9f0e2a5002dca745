import asyncio
import signal
import socket

import pytest
import uvloop

from askfew.inputs.errors import UserError
from askfew.store.connection import CONNECTIONS, StoreDown, connect
from tests.support.redis_servers import RedisServer


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:sesame@127.0.0.1:{port}", "no working connection"),
        ("redis://:sesame#1@127.0.0.1:{port}", "percent-encoded"),
        ("redis://:sesame/1@127.0.0.1:{port}", "percent-encoded"),
        ("redis://:sesame@127.0.0.1:{port}?sesame=1", "malformed"),
        ("sesame@127.0.0.1:{port}", "malformed"),
        ("rediss://:sesame@127.0.0.1:{port}?ssl_ca_certs={folder}/absent", "does not exist"),
    ],
)
async def test_a_url_that_fails_is_explained_without_its_password(url, cause, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=cause) as refusal:
            async with connect(url.format(port=closed.getsockname()[1], folder=tmp_path)):
                pass
    assert "sesame" not in str(refusal.value)


async def test_a_refused_command_is_not_quoted(store):
    with pytest.raises(StoreDown) as failure:
        await store.database.call("NONSENSE", "zebra")
    assert "zebra" not in str(failure.value) and failure.value.__suppress_context__


def test_no_command_fails_on_a_connection_from_before_a_restart(tmp_path):
    async def scenario():
        async with RedisServer(tmp_path) as server, connect(server.url) as database:
            for _ in range(2):
                pings = (database.call("PING") for _ in range(3 * CONNECTIONS))
                assert all(await asyncio.gather(*pings))
                await server.stop(signal.SIGKILL)
                await server.start()

    uvloop.run(scenario())
