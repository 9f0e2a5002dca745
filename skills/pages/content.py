"""A Markdown or HTML file's title and text, without the site around it."""

import re
import textwrap
from itertools import accumulate
from pathlib import Path

import msgspec
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from askfew.inputs.errors import UserError
from askfew.inputs.text import decode
from askfew.skills.pages.blocks import BlockWriter, TextBlock, one_line
from askfew.skills.pages.links import MARKDOWN_SUFFIXES, Location

MAX_DEPTH = 150

_MARKDOWN = MarkdownIt("js-default", {"html": True})
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+) *\n(?=(?:#.*\n|\n)*(?:[\w-]+ *[:=]|\1))((?:.*\n)*?)(?:\1|\.\.\.) *$", re.M
)
_FIELD = re.compile(
    r"^(title|draft|published) *[:=] *(?:[>|][+-]?)?(.*(?:\n[ \t].*)*)", re.M | re.I
)
_ADMONITION = re.compile(r'^(?:!!!|\?\?\?\+?|===) (?=["\w])(\w*) ?(.*)\n((?: {4}.*\n|\n)*)', re.M)
_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]+)""", re.I)
_NESTING = re.compile(r"<(/?)(?:div|section|blockquote|ul|ol|dl|span|b|i)\b", re.I)

_NEVER_CONTENT = """script, style, noscript, template, svg, iframe, object, video, audio, canvas,
    select, textarea, input, dialog, nav, footer, del, s, [role=navigation], [role=contentinfo],
    [role=search], [role=dialog], [role=alertdialog], .headerlink, .hash-link, .sr-only,
    .visually-hidden, .linenos"""
_AROUND_CONTENT = "header, aside, [role=banner], [role=complementary]"
_PART_OF_A_SITE = re.compile(
    r"""(?:^|[\s_-])(?:cookies?|consent|gdpr|onetrust|nav|navbar|navigation|breadcrumbs?|sidebar|
    footer|masthead|toc|skip|share|social|related|feedback|votes|newsletter|pagination)(?![a-z])""",
    re.X,
)
_STATE_CLASS = re.compile(r"\b(?:has|with|no|is|tag|category)[_-]\S+")
_FOLDED = re.compile("accordion|collaps|panel|answer|faq|tab|region")


class PageContent(msgspec.Struct, frozen=True, array_like=True):
    title: str
    """From the front matter or the `<title>`, where it may include the site's name. Or empty."""
    blocks: list[TextBlock]


def read_content(data: bytes, file: Path, location: Location) -> PageContent:
    """A draft has no blocks. Raises UserError for what is not text, or is nested too deeply."""
    is_markdown = file.suffix.lower() in MARKDOWN_SUFFIXES
    text = decode(data, file, None if is_markdown else _declared_encoding(data))
    if "\0" in text:
        raise UserError(f"{file} is not text. Save it as UTF-8, or move it out of the folder.")
    fields, text = _front_matter(re.sub(r"\r\n?", "\n", text) + "\n")
    if fields.get("draft", "").lower() == "true" or fields.get("published", "").lower() == "false":
        return PageContent("", [])
    document = _parse(_MARKDOWN.render(_plain_markdown(text)) if is_markdown else text, file)
    title = fields.get("title") or one_line("".join(t.text() for t in document.css("head > title")))
    root = _without_the_site(document, is_markdown)
    return PageContent(title, BlockWriter(location).write(root) if root else [])


def _declared_encoding(data: bytes) -> str | None:
    """What a page's `<meta>` says. An editor that saves it as UTF-8 leaves that as it was."""
    declared = _CHARSET.search(data[:4096])
    if not declared or data.decode(errors="ignore").encode() == data:
        return None
    name = declared[1].decode().lower()
    return None if name.startswith("utf") else "cp1252" if name == "iso-8859-1" else name


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    """Read line by line, which serves YAML, TOML and a title with an unquoted colon alike."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    fields = {key.lower(): _unquoted(one_line(value)) for key, value in _FIELD.findall(found[2])}
    return fields, text[found.end() :]


def _unquoted(value: str) -> str:
    if quoted := re.fullmatch(r"""(["'])(.*)\1(?: #.*)?""", value):
        return quoted[2].replace("''", "'").replace('\\"', '"')
    return value.partition(" # ")[0]


def _plain_markdown(text: str) -> str:
    """Without the boxes of MkDocs and Docusaurus, which would show as code or as colons."""

    def unboxed(box: re.Match[str]) -> str:
        title = box[2].strip('" ') or box[1].capitalize()
        return f"\n**{title}**\n\n{textwrap.dedent(box[3])}\n"

    return re.sub(r"(?m)^:::+ ?\w*", "", _ADMONITION.sub(unboxed, text))


def _parse(html: str, file: Path) -> LexborHTMLParser:
    too_deep = UserError(f"{file} nests its elements more than {MAX_DEPTH} deep. Simplify it.")
    # The parser's time grows with the square of the depth, so the worst is refused before it.
    if max(accumulate(-1 if end else 1 for end in _NESTING.findall(html)), default=0) > 5_000:
        raise too_deep
    document = LexborHTMLParser(html)
    level = document.css("body")
    for _ in range(MAX_DEPTH + 1):
        level = [child for node in level for child in node.iter() if child.is_element_node]
    if level:
        raise too_deep
    return document


def _without_the_site(document: LexborHTMLParser, is_markdown: bool) -> LexborNode | None:
    _remove(document.css(_NEVER_CONTENT))
    root = document.body
    if root and not is_markdown:
        articles = (root := root.css_first("main, [role=main]") or root).css("article")
        if len(articles) == 1 and len(articles[0].css("h1")) == len(root.css("h1")):
            root = articles[0]
        if root.tag == "body":
            within = {node.mem_id for node in root.css("article *, section *")}
            around = [node for node in root.css(_AROUND_CONTENT) if node.mem_id not in within]
            # A header with the page's only heading, and no link home, is the page's own.
            alone = len(root.css("h1")) == 1
            _remove([n for n in around if not (alone and n.css("h1") and not n.css("a"))])
    if root:
        opened = {node.attrs.get("aria-controls") for node in root.css("[aria-controls]")}
        inner = [node for node in root.css("*") if node.mem_id != root.mem_id]
        _remove([n for n in inner if _is_hidden(n, opened) or _is_part_of_the_site(n)])
    return root


def _is_hidden(node: LexborNode, opened: set[str | None]) -> bool:
    """Hidden for good. The folded answers in a list of questions are content."""
    attributes = node.attributes
    style = (attributes.get("style") or "").replace(" ", "")
    if not ("hidden" in attributes or "display:none" in style or "aria-hidden" in attributes):
        return False
    names = f"{attributes.get('class')} {attributes.get('role')}".lower()
    is_folded = _FOLDED.search(names) or (node.id and node.id in opened)
    return not is_folded and attributes.get("aria-hidden") != "false"


def _is_part_of_the_site(node: LexborNode) -> bool:
    if node.tag in ("button", "label"):
        is_named_in_text = node.parent and re.fullmatch(r"p|li|td|dt|h\d", node.parent.tag or "")
        return not (is_named_in_text or "aria-controls" in node.attrs)
    if node.tag not in ("div", "section", "aside", "ul", "ol", "p", "form", "a", "table"):
        return False
    names = f"{node.attrs.get('class') or ''} {node.id or ''}"
    names = _STATE_CLASS.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower())
    if not _PART_OF_A_SITE.search(names) or node.css_first("h1, main, article"):
        return False
    # Generators name a section after its heading, which may be about cookies or sharing.
    heading = node.css_first("h2, h3, h4, h5, h6")
    words = set(re.findall(r"[a-z]+", heading.text().lower())) if heading else set()
    named = set(re.findall(r"[a-z]+", (node.id or "").lower()))
    return not (named and named <= words and not node.css_first("button"))


def _remove(nodes: list[LexborNode]) -> None:
    for node in reversed(nodes):  # Children before their parents, which take them along.
        node.decompose()
