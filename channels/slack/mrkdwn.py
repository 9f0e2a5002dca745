"""Slack's own markup, both ways. Only `<...>` can ping, and no text of ours can write one."""

import re
from urllib.parse import quote
from xml.sax.saxutils import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_PARSER = MarkdownIt("js-default", {"maxNesting": 20}).disable("table")
_MARKS = {"strong": "*", "heading": "*", "em": "_", "s": "~"}
_ADDRESS = re.compile(r"""(https?://[^\s<>"]*[^\s<>".,;:!?)'])""")


def typed(text: str, bot: str | None) -> str:
    """What the person typed, without the mention that called us or the markup Slack added."""
    text = re.sub(rf"<@{bot}(\|[^<>]*)?>[:,]? ?", "", text)
    return unescape(re.sub(r"<(?:[^<>|]*\|)?([^<>]*)>", r"\1", text)).strip()


def from_markdown(text: str) -> str:
    return _render(SyntaxTreeNode(_PARSER.parse(text)))


def _render(node: SyntaxTreeNode, open_marks: str = "") -> str:
    if node.type in ("link", "image"):
        label = _words(node)
        return _link(str(node.attrs.get("href") or node.attrs.get("src") or ""), label)
    mark = _mark(node, open_marks)
    parts = [_render(child, open_marks + mark) for child in node.children]
    match node.type:
        case "text":
            pieces = enumerate(_ADDRESS.split(node.content))
            return "".join(_link(piece, "") if i % 2 else escape(piece) for i, piece in pieces)
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return escape(node.content if "`" in node.content else f"`{node.content}`")
        case "fence" | "code_block":
            return f"```\n{escape(node.content)}```"
        case "bullet_list":
            return "\n".join(f"• {part}" for part in parts)
        case "ordered_list":
            numbered = enumerate(parts, int(node.attrs.get("start", 1)))
            return "\n".join(f"{number}. {part}" for number, part in numbered)
        case "list_item":
            return "\n".join(parts).replace("\n", "\n    ")
        case "blockquote":
            return "> " + "\n".join(parts).replace("\n", "\n> ")
        case "root":
            return "\n\n".join(filter(None, parts))
    # A mark holds for one line only, and must touch its words.
    return re.sub(r"\S(.*\S)?", lambda words: f"{mark}{words[0]}{mark}", "".join(parts))


def _mark(node: SyntaxTreeNode, open_marks: str) -> str:
    """The node's mark, or none where Slack would show the mark itself: inside the same mark,
    around text that holds it, or within a word."""
    mark = _MARKS.get(node.type, "")
    if not mark or mark in open_marks or mark in _words(node):
        return ""
    before, after = _words(node.previous_sibling)[-1:], _words(node.next_sibling)[:1]
    return "" if node.type != "heading" and (before.isalnum() or after.isalnum()) else mark


def _words(node: SyntaxTreeNode | None) -> str:
    leaves = (each for each in node.walk() if not each.children) if node else ()
    return "".join(" " if leaf.type.endswith("break") else leaf.content for leaf in leaves)


def _link(address: str, label: str) -> str:
    # `[x](!channel)` would otherwise come out as a mention.
    if not re.match(r"https?://|mailto:|tel:", address, re.IGNORECASE):
        return escape(label)
    address = escape(quote(address, safe="%/:?#[]@!$&'()*+,;="))
    return f"<{address}|{escape(label)}>" if label else f"<{address}>"
