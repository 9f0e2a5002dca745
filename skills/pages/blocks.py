"""HTML as a list of short blocks, in the Markdown that every channel can show."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from selectolax.lexbor import LexborNode

from askfew.skills.pages.links import Location, leads_to_a_page

BLOCK_LENGTH = 400
"""In characters. With its page's title, that is about as much as an encoder reads."""
CODE_LENGTH = 1_200

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_QUESTION = 7
"""The level of what serves as a heading in a list of questions, without being one."""
_BLOCK_TAGS = {
    *_HEADINGS, "address", "article", "aside", "blockquote", "caption", "center", "dd", "details",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "form", "header", "hr", "li", "main",
    "ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr",
    "ul",
}  # fmt: skip
_ANY_BLOCK = ",".join(sorted(_BLOCK_TAGS))
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_SENTENCE_END = re.compile(r"(?<=[.?!] )(?![a-z])|(?<=[\u3002\uff01\uff1f])")
_MARKUP = re.compile(r"[*`]|\\(?![A-Za-z0-9 ])|(?<!\w)_|_(?!\w)|\](?=\()|^[#>](?=[# ])")
_TEMPLATE_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[<%][^{}]*\}\}|\{:? ?[#.][\w-]+ ?\}|\[![A-Z]+\]")


class TextBlock(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A heading, a paragraph, an item of a list or a row of a table, or a part of a long one."""

    markdown: str
    text: str
    """The words to search. A link that only leads to another page has none."""
    joint: str = "\n\n"
    """What comes between the block before and this one."""
    level: int = 0
    """From 1 for a heading. One with no text only ends the section before it."""


class _Span(NamedTuple):
    markdown: str
    text: str
    navigates: bool = False


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def one_line(text: str) -> str:
    return " ".join(_TEMPLATE_TAG.sub("", text).split())


class BlockWriter:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._blocks: list[TextBlock] = []
        self._spans: list[_Span] = []
        self._bullet = ""
        """What the next paragraph starts with, if it is the first of an item."""
        self._joint = "\n\n"
        self._list_depth = 0

    def write(self, root: LexborNode) -> list[TextBlock]:
        self._container(root)
        return self._blocks

    def _container(self, node: LexborNode) -> None:
        self._end_paragraph()
        for child in node.iter(include_text=True):
            self._node(child)
        self._end_paragraph()

    def _node(self, node: LexborNode) -> None:
        if not node.is_element_node:
            self._spans += self._inline(node)
        elif level := _heading_level(node):
            self._heading(one_line(node.text()), level)
        elif node.tag in ("ul", "ol"):
            self._list(node)
        elif node.tag == "pre":
            self._code(node.text())
        elif node.tag == "table" and not node.css_first("table table, pre, h1, h2, h3, h4"):
            self._table(node)
        elif node.tag in _BLOCK_TAGS or node.css_first(_ANY_BLOCK):
            self._container(node)
            if node.tag == "details":
                self._heading("", _QUESTION)
        else:
            self._spans += self._inline(node)

    def _heading(self, text: str, level: int) -> None:
        self._end_paragraph()
        self._bullet, self._joint = "", "\n\n"
        text = text[:BLOCK_LENGTH]
        self._blocks.append(TextBlock(text and f"**{escaped(text)}**", text, level=level))

    def _list(self, node: LexborNode) -> None:
        self._end_paragraph()
        start = node.attrs.get("start") or ""
        first = int(start) if re.fullmatch(r"[0-9]{1,6}", start) else 1
        indent = "    " * self._list_depth
        self._list_depth += 1
        number = first
        for child in node.iter(include_text=True):
            if child.tag == "li":
                self._end_paragraph()
                self._item(indent + (f"{number}. " if node.tag == "ol" else "- "), number > first)
                number += 1
            self._node(child)
        self._end_paragraph()
        self._list_depth -= 1
        self._bullet, self._joint = "", "\n\n"

    def _item(self, bullet: str, follows_another: bool) -> None:
        self._bullet = bullet
        self._joint = "\n" if follows_another or self._list_depth > 1 else "\n\n"

    def _table(self, node: LexborNode) -> None:
        """No channel shows tables, so each row becomes an item that names its columns."""
        if caption := node.css_first("caption"):
            self._container(caption)
        self._end_paragraph()
        rows = [cells for row in node.css("tr") if (cells := row.css("th, td"))]
        has_header = len(rows) > 1 and all(c.tag == "th" or not c.text().strip() for c in rows[0])
        header = [one_line(cell.text()) for cell in _by_column(rows.pop(0))] if has_header else []
        above: dict[int, list[LexborNode]] = {}
        for number, cells in enumerate(rows):
            self._item("- ", number > 0)
            for column, cell in _placed(cells, above):
                spans = self._inline(cell)
                if not any(span.markdown.strip() for span in spans):
                    continue
                name = header[column] if column < len(header) else ""
                label = [_Span(f"{escaped(name)}: ", f"{name}: ")] if name else []
                if self._spans:
                    self._spans += [_Span(" \u00b7 ", "; "), *label, *spans]
                else:  # It names the row, unless it is a number, which needs its column's name.
                    is_name = re.match(r"\W*[^\W\d]", cell.text())
                    self._spans += _stressed(spans if is_name else label + spans, "**")
            self._end_paragraph()
        self._bullet, self._joint = "", "\n\n"

    def _code(self, text: str) -> None:
        self._end_paragraph()
        lines = (
            line[at : at + CODE_LENGTH]
            for line in text.strip("\n").splitlines(keepends=True)
            for at in range(0, len(line), CODE_LENGTH)
        )
        for group in _packed((_Span(line, line) for line in lines), CODE_LENGTH):
            if code := "".join(span.text for span in group).rstrip():
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
                self._blocks.append(TextBlock(f"{fence}\n{code}\n{fence}", code))

    def _end_paragraph(self) -> None:
        spans, self._spans = self._spans, []
        is_navigation = all(span.navigates for span in spans if re.search(r"\w", span.text))
        for group in _packed(spans, BLOCK_LENGTH):
            markdown = "".join(span.markdown for span in group)
            if markdown := re.sub(" ?\n ?", "\n", re.sub(" +", " ", markdown)).strip():
                text = "" if is_navigation else one_line("".join(span.text for span in group))
                self._blocks.append(TextBlock(self._bullet + markdown, text, self._joint))
                self._bullet, self._joint = "", " "
        if self._joint == " ":
            self._joint = "\n\n"

    def _inline(self, node: LexborNode) -> list[_Span]:
        """Spans between which a paragraph may be cut."""
        if node.is_text_node:
            text = re.sub(r"\s+", " ", _TEMPLATE_TAG.sub("", node.text_content or ""))
            return [_Span(escaped(part), part) for part in _sentences(text)]
        if not node.is_element_node:
            return []
        if node.tag == "br":
            return [_Span("\n", " ")]
        if node.tag == "img":
            alt = one_line(node.attrs.get("alt") or "")
            return self._link([_Span(escaped(alt), alt)], node.attrs.get("src") or "")
        spans = [span for child in node.iter(include_text=True) for span in self._inline(child)]
        text = "".join(span.text for span in spans)
        if node.tag in _BLOCK_TAGS:
            return [*spans, _Span(" ", " ")]
        if len(text) > BLOCK_LENGTH:
            return spans
        if node.tag == "a" and (href := node.attrs.get("href")):
            linked = self._link(spans, href)
            return [span._replace(navigates=leads_to_a_page(href)) for span in linked]
        if node.tag in ("code", "kbd") and "`" not in (code := node.text()):
            return _wrapped([_Span(re.sub(r"\s+", " ", code), code)], "`", "`")
        return _stressed(spans, _MARKS[node.tag]) if node.tag in _MARKS else spans

    def _link(self, label: list[_Span], href: str) -> list[_Span]:
        if not (address := href and self._location.resolve(href)):
            return label
        text = "".join(span.text for span in label)
        bare = text.replace("[", "(").replace("]", ")").replace("\\", "")
        return _wrapped([_Span(bare, text)], "[", f"]({address})")


def _heading_level(node: LexborNode) -> int:
    if node.tag in _HEADINGS:
        return _HEADINGS[node.tag]
    if node.tag == "summary" or (node.tag == "button" and "aria-controls" in node.attrs):
        return _QUESTION
    stressed = node if node.tag == "dt" else node.tag == "p" and node.css_first("b, strong")
    asks = stressed and (text := node.text().strip()).endswith("?")
    return _QUESTION if stressed and asks and stressed.text().strip() == text else 0


def _span_of(cell: LexborNode, attribute: str) -> int:
    value = cell.attrs.get(attribute) or ""
    return int(value) if re.fullmatch(r"[1-9][0-9]?", value) else 1


def _by_column(cells: list[LexborNode]) -> list[LexborNode]:
    return [cell for cell in cells for _ in range(_span_of(cell, "colspan"))]


def _placed(
    cells: list[LexborNode], above: dict[int, list[LexborNode]]
) -> Iterator[tuple[int, LexborNode]]:
    """A row's cells with their columns. `above` holds those that reach down into later rows."""
    column, waiting = 0, cells[::-1]
    while waiting or above.get(column):
        if not above.get(column):
            above[column] = [waiting[-1]] * _span_of(waiting.pop(), "rowspan")
        yield column, (cell := above[column].pop())
        column += _span_of(cell, "colspan")


def _sentences(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text):
        if len(sentence) <= BLOCK_LENGTH:
            yield sentence
        else:
            yield from textwrap.wrap(
                sentence, BLOCK_LENGTH, drop_whitespace=False, break_on_hyphens=False
            )


def _stressed(spans: list[_Span], mark: str) -> list[_Span]:
    """Marks within marks are not shown alike everywhere, and a long span could not be cut."""
    is_plain = not any("*" in span.markdown for span in spans)
    is_short = sum(len(span.text) for span in spans) <= BLOCK_LENGTH
    return _wrapped(spans, mark, mark) if is_plain and is_short else spans


def _wrapped(spans: list[_Span], opening: str, closing: str) -> list[_Span]:
    """One span, with marks that touch its words."""
    markdown = "".join(span.markdown for span in spans).replace("\n", " ")
    if not (words := markdown.strip()):
        return spans
    marked = markdown.replace(words, opening + words + closing, 1)
    return [_Span(marked, "".join(s.text for s in spans), all(s.navigates for s in spans))]


def _packed(spans: Iterable[_Span], limit: int) -> Iterator[list[_Span]]:
    """Groups of about `limit` characters, cut after a sentence where there is one."""
    group: list[_Span] = []
    length = 0
    for span in spans:
        ended = group and group[-1].text.rstrip(" ")[-1:] in ".?!;\n\u3002"
        if group and length + len(span.text) > (limit if ended else 1.5 * limit):
            yield group
            group, length = [], 0
        group.append(span)
        length += len(span.text)
    if group:
        yield group
