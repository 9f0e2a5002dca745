"""Skills' addresses, kept as given. Decoded and encoded again, `%2F` would become a slash."""

import re
from urllib.parse import quote, urlsplit

from yarl import URL

_UNSENDABLE = re.compile(r"[^A-Za-z0-9\-._~!$&'()*+,;=:@/?\[\]%]|%(?![0-9A-Fa-f]{2})")


def as_given(address: str) -> URL:
    """Escape only what cannot be sent as it is, such as a space."""
    parts = urlsplit(address)
    return on_host(URL(address), _escaped(parts.path), _escaped(parts.query))


def on_host(url: URL, path: str, query: str) -> URL:
    """Another path and query, both escaped already."""
    return URL.build(
        scheme=url.scheme, authority=url.raw_authority, path=path, query_string=query, encoded=True
    )


def under(url: URL, path: str, *, instead_of: str = "") -> URL:
    """`path`, escaped already, below `url` and with its query."""
    base = url.raw_path.rstrip("/").removesuffix(instead_of)
    return on_host(url, base + path, url.raw_query_string)


def _escaped(text: str) -> str:
    return _UNSENDABLE.sub(lambda match: quote(match[0]), text)
