"""Where a page is published, and where its links lead."""

import posixpath
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urljoin, urlsplit

MARKDOWN_SUFFIXES = (".md", ".markdown")
PAGE_SUFFIXES = (*MARKDOWN_SUFFIXES, ".html", ".htm")
_INDEXES = ("index", "_index", "readme")
_SCHEMES = ("http", "https", "mailto", "tel")


@dataclass(frozen=True, slots=True)
class Location:
    path: PurePosixPath
    """Of the page's file, within its folder."""
    base_url: str | None

    @property
    def is_index(self) -> bool:
        return self.path.stem.lower() in _INDEXES

    @property
    def link(self) -> str | None:
        """The base and the path, less its suffix. An index page has its folder's address."""
        dropped = self.path.name if self.is_index else self.path.suffix
        return self.base_url and self.base_url + quote(str(self.path).removesuffix(dropped))

    def resolve(self, href: str) -> str | None:
        """The whole address of a link on this page, if it has one that a chat can show."""
        try:
            address = self._absolute(href.strip())
            shown = urlsplit(address).scheme in _SCHEMES
        except ValueError:
            return None
        return quote(address, safe="%/:?#@!$&'+,;=") if shown else None

    def _absolute(self, href: str) -> str:
        parts, base = urlsplit(href), self.base_url
        if parts.scheme or not base:
            return href
        target = PurePosixPath(
            posixpath.normpath(self.path.parent / unquote(parts.path)) if parts.path else self.path
        )
        is_ours = not (parts.netloc or target.is_absolute() or ".." in target.parts)
        if is_ours and target.suffix.lower() in PAGE_SUFFIXES:
            return f"{Location(target, base).link}{'#' * bool(parts.fragment)}{parts.fragment}"
        return urljoin(base + quote(str(self.path)), href)


def leads_to_a_page(href: str) -> bool:
    """Whether a link stays on the site, and is not to a download."""
    path = href.partition("#")[0].partition("?")[0]
    return ":" not in path and posixpath.splitext(path)[1].lower() in ("", *PAGE_SUFFIXES)
