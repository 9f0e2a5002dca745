"""What our own server tells a caller, and its log, about requests that go wrong."""

import asyncio
import io
import logging
from urllib.parse import urlsplit

import aiohttp
import pytest

from askfew.app.access import is_loopback
from askfew.app.logs import Lines

REST = b"POST /webhooks/rest/webhook"
LOCAL = b" HTTP/1.1\r\nHost: localhost:PORT\r\nConnection: close\r\n"
BODY = b'Content-Length: 36\r\n\r\n{"sender": "a", "message": "zebra!"}'
MALFORMED = [
    b"GET /console?token=zebra nonsense HTTP/1.1\r\n\r\n",
    b"GET /?token=zebra" + b"a" * 10_000 + b" HTTP/1.1\r\n\r\n",
    REST + LOCAL + b"Authorization: Bearer zebra\x01\r\n\r\n",
    REST + LOCAL + b"Authorization Bearer zebra\r\n\r\n",
    REST + LOCAL + b"Transfer-Encoding: chunked\r\n\r\nzebra\r\n",
    REST + LOCAL + b"Content-Encoding: gzip\r\nContent-Length: 12\r\n\r\nzebra, zebra",
    REST + LOCAL + b'Content-Length: 21\r\n\r\n{"sender": ["zebra"]}',
    b"POST /webhook" + LOCAL + b'Content-Length: 20\r\n\r\n{"tracker": "zebra"}',
    b'{"message": "zebra"}\r\n\r\n',
]


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(Lines(structured=True))
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


async def exchange(url, request):
    port = urlsplit(url).port
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request.replace(b"PORT", b"%d" % port))
    response = await asyncio.wait_for(reader.read(), 30)
    writer.close()
    return int(response.split()[1]), response.decode()


async def test_a_malformed_request_is_quoted_in_neither_the_reply_nor_the_log(server, log):
    for url in (server.public, server.private):
        for request in MALFORMED:
            status, response = await exchange(url, request)
            assert 400 <= status < 500 and "zebra" not in response, request
    assert log.getvalue() and "zebra" not in log.getvalue()


async def test_a_failure_inside_a_turn_does_not_log_what_was_typed(server, log, monkeypatch):
    async def fail(text, *_):
        raise ValueError(text)

    monkeypatch.setattr(server.assistant.skills, "bids", fail)
    _, response = await exchange(server.public, REST + LOCAL + BODY)
    assert server.assistant.settings.phrases.sorry in response
    assert "ValueError" in log.getvalue() and "zebra" not in log.getvalue()


async def test_a_bare_nginx_in_front_needs_the_token(server):
    forwarded = REST + LOCAL.replace(b"1.1", b"1.0") + BODY
    assert (await exchange(server.public, forwarded))[0] == 401


@pytest.mark.parametrize("port", [b"", b":8080", b":1PORT"])
async def test_a_request_that_was_sent_to_another_port_needs_the_token(server, port):
    forwarded = LOCAL.replace(b":PORT", port)
    assert (await exchange(server.public, REST + forwarded + BODY))[0] == 401
    assert (await exchange(server.private, b"GET /console" + forwarded + b"\r\n"))[0] == 401


async def test_a_config_that_counts_proxies_needs_the_token(open_server):
    server = await open_server(limits={"proxies": 1})
    assert (await exchange(server.public, REST + LOCAL + BODY))[0] == 401


def test_only_names_of_this_machine_are_loopback():
    assert all(map(is_loopback, ["localhost", "127.0.0.1:5055", "::1", "[::1]:5055"]))
    assert not any(map(is_loopback, ["", "0.0.0.0", "::", "localhost.example.com", "["]))


async def test_the_consoles_cookie_opens_nothing_else(write_config, open_server, monkeypatch):
    monkeypatch.setenv("ASKFEW_TOKEN", "secret")
    server = await open_server()
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as http:
        assert not (await http.get(server.private + "/console?token=wrong")).cookies
        opened = await http.get(server.private + "/console?token=secret")
        [cookie] = opened.cookies.values()
        assert opened.status == 200 and cookie["httponly"] and cookie["samesite"] == "Lax"
        assert "secret" not in cookie.output()

        sent = {"Cookie": f"{cookie.key}={cookie.value}"}
        for status, method, url, headers in [
            (200, "POST", server.private + "/console/labels", {}),
            (403, "POST", server.private + "/console/labels", {"Sec-Fetch-Site": "same-site"}),
            (401, "GET", server.private + "/console", {"Cookie": f"{cookie.key}=é"}),
            (401, "GET", server.private + "/metrics", {}),
            (401, "POST", server.private + "/outcomes", {}),
            (401, "POST", server.public + "/webhooks/rest/webhook", {}),
        ]:
            assert (await http.request(method, url, headers=sent | headers)).status == status
