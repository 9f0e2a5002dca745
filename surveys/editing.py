"""Bringing questionnaire.yml up to date without touching what people wrote in it."""

import io
import re
from collections.abc import Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import SingleQuotedScalarString

YamlTree = dict[str, Any]

PREAMBLE = """\
# Edit freely: training again keeps your changes and comments.
# Used at once: title, intro, text, labels (right of the colon), unit, hint, low, high, stop,
# collect, red_flags and a lower budget. Any other change is refused until `askfew train` runs.
# Leave the keys (left of the colon) as they are: they tie the wording to the table.

"""
_FIRST_KEYS = (
    "title", "intro", "budget", "stop", "positive", "sensitivity",
    "known", "always", "groups", "ignore",
)  # fmt: skip
_ABSENT = object()
_ODD_SPACES = re.compile(r"^[ \xa0]+|(?<=[:-])\xa0", re.MULTILINE)
_NEEDS_QUOTES = re.compile(r"(?i)|[\W\d].*|y|n|yes|no|on|off|true|false|null", re.DOTALL)


def merge(current: YamlTree, old_draft: YamlTree, new_draft: YamlTree) -> YamlTree:
    """The new draft, except where `current` departs from the old one: there it stays."""
    reordered = [key for key in current if key in old_draft] != [
        key for key in old_draft if key in current
    ]
    by_hand = reordered or not old_draft
    merged = {}
    for key in {**current, **new_draft} if by_hand else {**new_draft, **current}:
        own, old, new = (tree.get(key, _ABSENT) for tree in (current, old_draft, new_draft))
        # Half of one rule and half of another would be neither.
        if isinstance(own, dict) and isinstance(new, dict) and key != "ask_if":
            merged[key] = merge(own, old if isinstance(old, dict) else {}, new)
        elif (value := new if own == old else own) is not _ABSENT:
            merged[key] = value
    return merged


class _AllText(VersionedResolver):
    """Reads and writes plain scalars as they stand, so 007 and 1.10 survive a round trip."""

    @property
    def versioned_resolver(self) -> Any:
        return {
            "": [("tag:yaml.org,2002:null", re.compile("^$"))],
            "<": super().versioned_resolver["<"],
        }


def rewrite(text: str, current: YamlTree, wanted: YamlTree) -> str:
    """`text`, whose content is `current`, changed to hold `wanted`. Comments and layout stay."""
    yaml = YAML()
    yaml.Resolver, yaml.preserve_quotes, yaml.width = _AllText, True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.emitter.MAX_SIMPLE_KEY_LENGTH = 1000
    text = _ODD_SPACES.sub(lambda spaces: " " * len(spaces[0]), text.replace("\r\n", "\n"))
    document = yaml.load(text)
    stream = io.StringIO()
    if document is None:
        stream.write(f"{text.rstrip()}\n" if text.strip() else PREAMBLE)
        document = CommentedMap()
    first = {key: wanted[key] for key in _FIRST_KEYS if key in wanted}
    _apply(document, current, first | wanted)
    yaml.dump(document, stream)
    return stream.getvalue()


def _apply(node: CommentedMap, current: YamlTree, wanted: YamlTree) -> None:
    for key in current.keys() - wanted.keys():
        node.pop(key, None)
    place = 0
    for key, value in wanted.items():
        if key not in node:
            node.insert(place, _styled(key), _styled(value))
        elif value != current.get(key):
            # A mapping with an anchor is shared with other keys, which must not change with it.
            own = isinstance(node[key], CommentedMap) and not node[key].anchor.value
            if own and isinstance(value, dict):
                _apply(node[key], current.get(key, {}), value)
            else:
                node[key] = _styled(value)
        place = list(node).index(key) + 1


def _styled(value: Any) -> Any:
    if isinstance(value, Mapping):
        return CommentedMap((_styled(key), _styled(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        items = CommentedSeq(map(_styled, value))
        if len(str(value)) < 80:
            items.fa.set_flow_style()
        return items
    if isinstance(value, str):
        return SingleQuotedScalarString(value) if _NEEDS_QUOTES.fullmatch(value) else value
    return None if value is None else str(value).lower().removesuffix(".0")
