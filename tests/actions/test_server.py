"""The action protocol: odd, large and malformed calls."""

import json
import subprocess
import sys
import zlib

import aiohttp

from askfew.actions import server as action_server
from askfew.actions.names import ROUTE
from tests.support.action_servers import post


def call(**tracker):
    tracker = {"sender_id": "ada", "latest_message": {"text": "book a flight"}, **tracker}
    return json.dumps({"next_action": ROUTE, "tracker": tracker}).encode()


async def answer(server, body, **options):
    status, result = await post(server.private, data=body, **options)
    assert status == 200
    return result["responses"][0]["text"]


async def test_a_tracker_of_seven_megabytes_is_answered_plain_or_deflated(server):
    body = call(events=[{"event": "bot", "text": "x" * 100}] * 55_000)
    assert len(body) > 7e6
    assert "Flights" in await answer(server, body)
    assert "Flights" in await answer(server, body, compress="deflate")


async def test_what_rasa_writes_beyond_strict_json_is_accepted(server):
    body = call(slots={"ratio": float("nan"), "half": "\ud83d"}, events=[{"text": "\ud83d"}])
    assert "Flights" in await answer(server, body)


async def test_a_body_that_inflates_past_the_limit_is_refused(server, monkeypatch):
    monkeypatch.setattr(action_server, "MAX_BYTES", 1_000_000)
    bomb = zlib.compress(call(events=["x" * 5_000_000]))
    status, _ = await post(server.private, data=bomb, headers={"Content-Encoding": "deflate"})
    assert status == 413


async def test_a_malformed_call_gets_a_400_that_quotes_none_of_it(server):
    deep = call(events="DEEP").replace(b'"DEEP"', b"[" * 100_000 + b"]" * 100_000)
    bodies = [b"", b"null", b"[]", b"{}", b"secret", b'"\xff"', call()[:-5], deep]
    bodies += [call(sender_id=None), call(sender_id=""), call(latest_message="secret")]
    bodies += [call(slots=["secret"]), call(latest_message={"text": "X"}).replace(b"X", b"\xff")]
    for body in bodies:
        status, result = await post(server.private, data=body)
        assert status == 400, body[:80]
        assert "secret" not in result["error"]


async def test_a_body_that_is_not_deflated_as_it_claims_is_refused(server):
    options = {"data": b"not deflated", "headers": {"Content-Encoding": "deflate"}}
    async with aiohttp.request("POST", f"{server.private}/webhook", **options) as response:
        assert response.status == 400


def test_serving_does_not_import_the_sdk():
    script = "import sys, askfew.actions.server; sys.exit('rasa_sdk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
