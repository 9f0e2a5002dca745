"""The part of a message's metadata that is the caller's own, and goes with the result."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress

from msgspec import json

from askfew.surveys.spelling import as_words

MOST_BYTES, MOST_DEPTH = 4000, 8
OURS = frozenset({"skill", "exclude_skills", "answers"})
"""Under Rasa, `answers` holds every slot."""
LEFT_OUT = "askfew_left_out"
"""The key that says how many others did not fit."""

_SECRET = re.compile(
    r"(?:token|secret|passw(?:or)?d|authorization|cookie|jwt|credential|signature|\bauth"
    r"|(?:api|access|private|secret|session)\W?key)s?(?:\W?\d+)?$"
)


def kept_metadata(metadata: Mapping[str, object]) -> bytes:
    """As JSON, without secrets. Where not all fits, the smallest entries stay."""
    entries: dict[str, object] = {}
    own = [k for k in metadata if not (k in OURS or k.startswith("askfew_") or _is_secret(k))]
    sizes: dict[str, int] = {}
    for key in own:
        with suppress(TypeError, ValueError):
            entries[key] = _cleaned(metadata[key], MOST_DEPTH)
            sizes[key] = len(json.encode({key: entries[key]}))
    room, fitting = MOST_BYTES, set()
    for key in sorted(sizes, key=sizes.__getitem__):
        if (room := room - sizes[key]) >= 0:
            fitting.add(key)
    kept = {key: entries[key] for key in own if key in fitting}
    if len(kept) < len(own):
        kept[LEFT_OUT] = len(own) - len(kept)
    return json.encode(kept) if kept else b""


def with_answers(metadata: Mapping[str, object], names: Container[str]) -> bytes:
    """As `kept_metadata`, and the `answers` of these names, for a run that has yet to start."""
    kept, answers = read_metadata(kept_metadata(metadata)), metadata.get("answers")
    if isinstance(answers, Mapping):
        wanted = kept_metadata({name: value for name, value in answers.items() if name in names})
        kept |= {"answers": read_metadata(wanted)} if wanted else {}
    return json.encode(kept) if kept else b""


def read_metadata(stored: bytes) -> dict[str, object]:
    return json.decode(stored or b"{}", type=dict[str, object])


def _cleaned(value: object, depth: int) -> object:
    if depth < 0:
        raise ValueError
    match value:
        case Mapping():
            return {k: _cleaned(v, depth - 1) for k, v in value.items() if not _is_secret(str(k))}
        case list() | tuple():
            return [_cleaned(item, depth - 1) for item in value]
        case int() if value.bit_length() > 63:
            return str(value)  # MessagePack could not hold it.
    return value


def _is_secret(key: str) -> bool:
    return bool(_SECRET.search(as_words(key[-100:]).lower()))
