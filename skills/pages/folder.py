"""A folder of help pages: which files count, and what each page is called."""

import hashlib
import inspect
import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import dropwhile
from pathlib import Path, PurePosixPath

import msgspec

from askfew.inputs.errors import UserError
from askfew.inputs.text import read_bytes
from askfew.skills.pages import blocks, content, links
from askfew.skills.pages.blocks import TextBlock
from askfew.skills.pages.cache import ContentCache
from askfew.skills.pages.content import PageContent, read_content
from askfew.skills.pages.links import MARKDOWN_SUFFIXES, PAGE_SUFFIXES, Location
from askfew.skills.pages.page import HelpPage
from askfew.skills.sanitising import MAX_TITLE, printable

MAX_PAGES = 10_000
MAX_PAGE_BYTES = 5_000_000
MAX_CHARACTERS = 50_000_000
MAX_LISTED = 10

_NOT_PUBLISHED = ("node_modules", "_drafts")
_TITLE_PARTS = re.compile(r" (?:[|\u2013\u2014\u00b7\u00bb-]|::) ")
_STEP = re.compile(r" *\d+\. ")

log = logging.getLogger(__name__)


def read_folder(folder: Path, base_url: str | None, parsed: ContentCache) -> dict[str, HelpPage]:
    """The pages that have text, by their paths less the suffix. Raises UserError."""
    contents = _contents(folder, base_url, parsed)
    html = [c for at, c in contents.items() if at.path.suffix.lower() not in MARKDOWN_SUFFIXES]
    site_names = _on_most([_TITLE_PARTS.split(each.title) for each in html], at_least=2)
    site_text = _on_most([[block.markdown for block in each.blocks] for each in html], at_least=3)
    pages: dict[str, HelpPage] = {}
    seen = set()
    for location, each in contents.items():
        is_html = location.path.suffix.lower() not in MARKDOWN_SUFFIXES
        body = _trimmed(each.blocks, site_text) if is_html else each.blocks
        heading = next((block.text for block in body if block.level and block.text), "")
        title = _own_title(each.title, heading, site_names) if is_html else each.title
        title = title or heading or each.title or _from_file_name(location, folder)
        page = HelpPage(printable(title, MAX_TITLE), location.link, body)
        copy = (page.title, *(block.text for block in body))
        if any(block.text and not block.level for block in body) and copy not in seen:
            seen.add(copy)
            name = str(location.path.with_suffix(""))
            pages[str(location.path) if name in pages else name] = page
    if not pages:
        raise UserError(
            f"{folder} holds no page with text. Point `path` at a folder of .md or .html files."
        )
    return pages


def distinct_titles(pages: Mapping[str, HelpPage]) -> dict[str, str]:
    """Pages of one title are told apart by their folders, or else by their paths."""
    titles = {name: page.title for name, page in pages.items()}
    for detail in (lambda name: PurePosixPath(name).parent.name, str):
        counts = Counter(title.casefold() for title in titles.values())
        for name, title in titles.items():
            if counts[title.casefold()] > 1 and detail(name):
                titles[name] = f"{printable(pages[name].title, 45)} ({detail(name)})"
    return titles


def _contents(
    folder: Path, base_url: str | None, parsed: ContentCache
) -> dict[Location, PageContent]:
    contents, problems, characters = {}, [], 0
    for file in _files(folder):
        # A name that is not UTF-8 could go into neither a link nor the router's records.
        path = os.fsencode(file.relative_to(folder).as_posix()).decode(errors="replace")
        location = Location(PurePosixPath(unicodedata.normalize("NFC", path)), base_url)
        try:
            contents[location] = each = _content(file, location, parsed)
            characters += sum(len(block.markdown) for block in each.blocks)
        except UserError as problem:
            problems.append(str(problem))
        if characters > MAX_CHARACTERS:
            raise UserError(
                f"{folder} holds more than {MAX_CHARACTERS:,} characters of text. "
                "Split it among several skills."
            )
        if len(problems) == MAX_LISTED:
            break
    if problems:
        raise UserError("\n".join(problems))
    return contents


def _content(file: Path, location: Location, parsed: ContentCache) -> PageContent:
    data = read_bytes(file, MAX_PAGE_BYTES)
    source = f"{_reader_version()} {location.base_url} {location.path}\0".encode() + data
    if stored := parsed.get(source):
        return msgspec.msgpack.decode(stored, type=PageContent)
    found = read_content(data, file, location)
    parsed.put(source, msgspec.msgpack.encode(found))
    return found


@cache
def _reader_version() -> str:
    """Changes with the code that reads a page, so that no upgrade meets an outdated result."""
    code = "".join(inspect.getsource(module) for module in (blocks, content, links))
    return hashlib.sha256(code.encode()).hexdigest()


def _files(folder: Path) -> list[Path]:
    files, inside = [], folder.resolve()
    for file in _walk(folder):
        if not Path(os.path.realpath(file)).is_relative_to(inside):
            log.warning("%s is left out, as it links to a file outside %s.", file, folder)
        elif file.is_file():
            files.append(file)
        if len(files) > MAX_PAGES:
            raise UserError(
                f"{folder} holds more than {MAX_PAGES:,} pages. Split it among several skills."
            )
    return sorted(files, key=lambda file: (file.is_symlink(), file))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise UserError(
            f"Cannot read {error.filename}: {error.strerror}. `path` must name a folder of pages."
        )

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if name[0] != "." and name not in _NOT_PUBLISHED]
        for name in names:
            if name[0] != "." and name.lower().endswith(PAGE_SUFFIXES):
                yield Path(parent, name)


def _on_most(pages: list[list[str]], at_least: int) -> set[str]:
    """The texts that three pages in four have, and which are therefore the site's."""
    counts = Counter(text for texts in pages for text in set(texts))
    return {text for text, count in counts.items() if count >= max(at_least, 0.75 * len(pages))}


def _trimmed(body: list[TextBlock], site_text: set[str]) -> list[TextBlock]:
    """Without the site's menus, and its text at either end. A repeated step is still a step."""

    def is_the_sites(block: TextBlock) -> bool:
        return block.markdown in site_text and not _STEP.match(block.markdown)

    kept = [block for block in body if block.text or block.level or not is_the_sites(block)]
    for _ in ("end", "start"):
        kept = list(dropwhile(is_the_sites, reversed(kept)))
    return kept or body


def _own_title(title: str, heading: str, site_names: set[str]) -> str:
    """A `<title>` less the site's name."""
    parts = _TITLE_PARTS.split(title)
    own = [part for part in parts if part not in site_names]
    return heading if heading in own else title if own == parts else " - ".join(own)


def _from_file_name(location: Location, folder: Path) -> str:
    path = location.path
    name = (path.parent.name or folder.resolve().name) if location.is_index else path.stem
    words = " ".join(re.split(r"[\s_-]+", name)).strip() or path.name
    return words[0].upper() + words[1:]
