"""YAML text as plain values that remember their lines.

libyaml parses, and the values are built here, so that what people write stays as they wrote it:
`no`, `007`, `1.10` and `12:30` are text unless a schema asks for something else.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

MAX_DEPTH = 32
MAX_VALUES = 300_000

_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,18})?", re.ASCII)
_LAYOUT = re.compile(r"^[ \xa0]*(-[ \xa0]+)?([\w-]+:[ \xa0]+)?", re.MULTILINE)
_HASH_TAG = re.compile(r" #\w")
_QUOTE = "Put the text in quotes"
_TOO_DEEP = f"This is nested past the limit of {MAX_DEPTH} levels."


class Malformed(Exception):
    """The text cannot be read. The message never quotes a value, which may be a secret."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Node:
    value: Any
    line: int
    written: str = ""
    """A scalar as it stands in the file."""
    children: dict[str | int, "Node"] = field(default_factory=dict)
    quoted: bool = False

    def trail(self, keys: Sequence[str | int]) -> list[tuple[str | int, "Node"]]:
        """The steps down along `keys`, passing over any key that the file lacks."""
        steps, node = [], self
        for key in keys:
            if (child := node.children.get(key) or node.children.get(str(key))) is not None:
                steps.append((key, node := child))
        return steps


def parse(text: str) -> tuple[Node, list[Malformed]]:
    """Return the document, and the mistakes that did not stop it from being read."""
    # Text copied from a web page has no-break spaces where YAML needs ordinary ones.
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda match: match[0].replace("\xa0", " "), text)
    builder = _Builder(text)
    try:
        return builder.document(), builder.mistakes
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise Malformed(line, "There is an invisible control character. Remove it.") from None


class _Builder:
    def __init__(self, text: str) -> None:
        self.mistakes: list[Malformed] = []
        self._text = text
        self._events: Iterator[Any] = yaml.parse(text, Loader=yaml.CBaseLoader)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._size = 0

    def document(self) -> Node:
        root = Node(None, 1)
        for event in self._events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            node = self._node(next(self._events), 0)
            if root.value is None:
                root = node
            elif node.value is not None:
                raise Malformed(node.line, "A second document starts. Remove the `---` above it.")
        return root

    def _node(self, event: Any, depth: int) -> Node:
        line, size_before = event.start_mark.line + 1, self._size
        if depth > MAX_DEPTH:
            raise Malformed(line, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise Malformed(line, f"A leading ! makes a YAML tag, and tags are not read. {_QUOTE}.")
        self._grow(1, line)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = list(self._members(depth))
            node = Node([item.value for item in items], line, children=dict(enumerate(items)))
        else:
            node = self._mapping(self._members(depth), line)
        if event.anchor:
            self._anchors[event.anchor] = node, self._size - size_before
        return node

    def _members(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _grow(self, size: int, line: int) -> None:
        self._size += size
        if self._size > MAX_VALUES:
            limit = f"the limit of {MAX_VALUES:,} values, counting what aliases repeat"
            raise Malformed(line, f"The file is past {limit}. Make it smaller.")

    def _alias(self, anchor: str, line: int) -> Node:
        if anchor not in self._anchors:
            raise Malformed(line, f"A leading * refers to an anchor, and none fits. {_QUOTE}.")
        node, size = self._anchors[anchor]
        self._grow(size, line)
        return Node(node.value, line, node.written, node.children)

    def _scalar(self, event: Any, line: int) -> Node:
        text = event.value
        self._grow(len(text) // 100, line)
        if event.style or (event.tag or "").endswith(":str"):
            return Node(text, line, text, quoted=True)
        if " " in text and _HASH_TAG.match(self._text, event.end_mark.index):
            fix = f"{_QUOTE}, or a space after the # if it starts a comment"
            self.mistakes.append(Malformed(line, f"A # cuts this text short. {fix}."))
        return Node(_plain_value(text), line, text)

    def _mapping(self, members: Iterator[Node], line: int) -> Node:
        own: dict[str | int, Node] = {}
        merged: dict[str | int, Node] = {}
        for key, node in zip(members, members, strict=True):
            name, node.line = key.written, key.line
            if isinstance(key.value, list | dict):
                raise Malformed(key.line, f"Brackets stand where a key should. {_QUOTE}.")
            if name == "<<" and not key.quoted:
                for source in node.children.values() if isinstance(node.value, list) else [node]:
                    merged = source.children | merged
            elif name in own:
                twice = f"`{name}` is already on line {own[name].line}. Remove or rename one."
                self.mistakes.append(Malformed(key.line, twice))
            else:
                own[name] = node
        children = merged | own
        return Node({name: node.value for name, node in children.items()}, line, children=children)


def _plain_value(text: str) -> object:
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if not _NUMBER.fullmatch(text):
        return text
    number = float(text) if "." in text else int(text)
    return number if str(number) == text else text


def _explain(error: yaml.MarkedYAMLError, text: str) -> Malformed:
    problem, context = error.problem or "", error.context or ""
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    opened = error.context_mark.line + 1 if error.context_mark else line
    written = "".join(text.splitlines()[line - 1 : line])
    indent = written.removesuffix(written.lstrip())
    if "\t" in indent:
        return Malformed(line, "The indent has a tab. Use spaces.")
    if written.startswith("```"):
        return Malformed(line, "This is Markdown's fence around the YAML. Remove both fences.")
    if "depth" in problem:
        return Malformed(line, _TOO_DEEP)
    if "escape" in problem or "hexdecimal" in problem:
        return Malformed(line, "A backslash is special inside double quotes. Use single quotes.")
    if "quoted scalar" in context:
        return Malformed(opened, "A quote opens here and never closes. Close it.")
    if "flow" in context:
        return Malformed(
            opened, f"A bracket here lacks its end or a comma. {_QUOTE} if it is text."
        )
    if "simple key" in context:
        return Malformed(opened, "A key needs a colon and a space after it, as in `key: value`.")
    if "mapping values" in problem:
        fix = f"{_QUOTE}, or check the indent here and the colon on the line above"
        return Malformed(line, f"A colon stands inside a text. {fix}.")
    fix = "Check the indent, and put quotes around any text that starts with a symbol"
    return Malformed(line, f"This is not valid YAML ({problem}). {fix}.")
