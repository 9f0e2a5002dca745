from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.channels.requests import PROXIES, address_of

APP = web.Application()
APP[PROXIES] = 1
quick = settings(max_examples=25, derandomize=True, deadline=None)


def seen(forwarded):
    headers = {"X-Forwarded-For": f"198.51.100.9, {forwarded}"}
    return address_of(make_mocked_request("GET", "/", headers, app=APP))


@quick
@given(st.ip_addresses(v=4), st.integers(1, 65535))
def test_every_spelling_of_an_ipv4_address_is_that_address(ip, port):
    spellings = [ip, f"{ip}:{port}", f"::ffff:{ip}", f"[::FFFF:{ip}]:{port}"]
    assert set(map(seen, spellings)) == {str(ip)}


@quick
@given(st.ip_addresses(network="2001:db8:0:1::/64"))
def test_an_ipv6_network_is_one_address(ip):
    spellings = [ip, ip.exploded.upper(), f"[{ip}]", f"[{ip}]:443", f"{ip}%eth0"]
    assert set(map(seen, spellings)) == {seen("2001:db8:0:1::1")} != {seen("2001:db8:0:2::1")}


def test_a_direct_caller_is_named_in_the_same_way():
    request = make_mocked_request("GET", "/", app=web.Application())
    assert address_of(request.clone(remote="2001:db8::7")) == seen("2001:db8::8")


def test_what_is_no_address_is_kept_short():
    assert [seen("unknown"), seen("[:"), seen("x" * 500)] == ["unknown", "[:", "x" * 64]
