"""YAML files checked against a schema, with errors that give the file, the line and the fix."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo
from pydantic_core import ErrorDetails

from askfew.inputs.errors import UserError
from askfew.inputs.text import decode, read_bytes
from askfew.inputs.yaml_tree import Malformed, Node, parse

MAX_BYTES = 5_000_000
MAX_PROBLEMS = 20

_MAPPINGS = ("dict_type", "model_type", "model_attributes_type")
_SCALARS = {"int": "a whole number", "float": "a number", "bool": "true or false"}
_LISTS = ("list_type", "tuple_type", "set_type", "frozen_set_type")


class Section(BaseModel):
    """A mapping in a user's YAML file. Unknown keys are errors."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        hide_input_in_errors=True,
    )


def folder_of(info: ValidationInfo) -> Path:
    """The folder of the file being checked, or the working directory when there is no file."""
    return Path((info.context or {}).get("folder") or Path.cwd())


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    written = Path(str(path).replace("\\", "/"))
    return folder_of(info) / (written.expanduser() if written.parts[:1] == ("~",) else written)


FilePath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A path relative to the YAML file that names it. It need not exist."""

S = TypeVar("S", bound=BaseModel)


def load_yaml(path: Path, schema: type[S]) -> S:
    """Read and check a file, or raise one UserError that lists all its problems.

    Validators find the file's folder in `info.context["folder"]`.
    """
    root, mistakes = _read(path)
    while True:
        try:
            data = {} if root.value is None else root.value
            loaded = schema.model_validate(data, context={"folder": path.resolve().parent})
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
            if not sum(_reread(error, root) for error in errors):
                raise _report(path, [*mistakes, *_describe_all(errors, root, schema)]) from None
        else:
            if mistakes:
                raise _report(path, mistakes)
            return loaded


def line_of(path: Path, keys: Sequence[str | int]) -> int:
    """The line on which the value at `keys` stands or, if it is absent, the section around it."""
    trail = _read(path)[0].trail(keys)
    return trail[-1][1].line if trail else 1


def _read(path: Path) -> tuple[Node, list[Malformed]]:
    try:
        return parse(decode(read_bytes(path, MAX_BYTES), path))
    except Malformed as mistake:
        raise _report(path, [mistake]) from None


def _report(path: Path, mistakes: Sequence[Malformed]) -> UserError:
    found = sorted(dict.fromkeys((m.line, str(m)) for m in mistakes), key=lambda pair: pair[0])
    lines = [f"line {line}: {message}" for line, message in found[:MAX_PROBLEMS]]
    if len(found) == 1:
        return UserError(f"{path}, {lines[0]}")
    if len(found) > MAX_PROBLEMS:
        lines.append(f"and {len(found) - MAX_PROBLEMS} more")
    return UserError("\n  ".join([f"{path} has {len(found)} problems:", *lines]))


def _reread(error: ErrorDetails, root: Node) -> bool:
    """Take a value as the schema wants it: `true` as text, and nothing as an empty section."""
    trail = [("", root), *root.trail(error["loc"])]
    key, node = trail[-1]
    if len(trail) == 1 or not isinstance(node.value, bool | None):
        return False
    if error["type"] == "string_type" and node.written:
        node.value = node.written
    elif node.value is None and error["type"] in _MAPPINGS + _LISTS:
        node.value = {} if error["type"] in _MAPPINGS else []
    else:
        return False
    parent = trail[-2][1].value
    parent[key if isinstance(parent, list) else str(key)] = node.value
    return True


def _describe_all(errors: list[ErrorDetails], root: Node, schema: type[S]) -> Iterator[Malformed]:
    """One sentence a place. A misspelt key is not also reported as a missing one."""
    said = set()
    for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
        location, trail = error["loc"], root.trail(error["loc"])
        keys, node = [key for key, _ in trail], trail[-1][1] if trail else root
        place = location if error["type"] in ("missing", "extra_forbidden") else tuple(keys)
        if place in said:
            continue
        said.add(place)
        if error["type"] == "extra_forbidden":
            valid, keys = sorted(set(_keys_at(schema, location[:-1]))), keys[:-1]
            # A sample only: matching costs time, and the report shows few.
            nearest = _nearest(str(location[-1]), valid) if len(said) < 1000 else None
            said.add((*location[:-1], nearest or ""))
            message = _unknown_key(str(location[-1]), nearest, valid)
        else:
            message = _describe(error, node)
        where = ".".join(str(key) for key in keys if isinstance(key, str))
        yield Malformed(node.line, f"{where}: {message}" if where else message)


def _unknown_key(key: str, nearest: str | None, valid: Sequence[str]) -> str:
    if not re.fullmatch(r"[\w -]{1,30}", key):
        # Probably `key:value`, whose value must not be shown.
        return "Unknown key. A key needs a colon and a space after it, as in `key: value`."
    if nearest:
        return f"Unknown key `{key}`. Did you mean `{nearest}`?"
    return f"Unknown key `{key}`. Check its indent; the keys here are {', '.join(valid)}."


def _describe(error: ErrorDetails, node: Node) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "missing":
        return f"`{error['loc'][-1]}` is missing. Add it."
    if kind == "union_tag_not_found":
        key = context["discriminator"].strip("'")
        typo = _nearest(key, [str(name) for name in node.children])
        return f"`{key}` is missing. " + (f"Is `{typo}` meant to be it?" if typo else "Add it.")
    if kind in ("union_tag_invalid", "literal_error"):
        expected = context.get("expected_tags") or context["expected"]
        subject = context.get("discriminator", "This")
        nearest = _nearest(context.get("tag", node.written), re.findall("'(.*?)'", expected))
        hint = f" Did you mean `{nearest}`?" if nearest else ""
        return f"{subject} must be one of {expected}.".replace("'", "`") + hint
    if stem := _SCALARS.get(kind.partition("_")[0]):
        return f"This should be {stem}."
    if kind in _MAPPINGS:
        return "Expected `key: value` lines here, with a space after each colon."
    if kind in _LISTS:
        return "Expected a list: `[a, b]`, or lines that start with `- `."
    if kind == "string_type" and node.value is None:
        return "This is empty. Write a text, in quotes if it starts with #."
    if kind == "string_type":
        return "Expected one text. Put it in quotes if it holds a colon or brackets."
    if kind == "too_short":
        return f"This needs at least {context['min_length']} item(s)."
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "This should")
    return message[0].upper() + message[1:] + ("" if message.endswith((".", "?")) else ".")


def _nearest(word: str, valid: Collection[str]) -> str | None:
    word = word[:40].lower()
    inside = (name for name in valid if word in name.split("_"))
    return next(iter(get_close_matches(word, valid, n=1, cutoff=0.65)), next(inside, None))


def _keys_at(annotation: Any, location: Sequence[str | int]) -> Iterator[str]:
    """The keys that the schema allows in the mapping at one of pydantic's error locations."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        yield from _keys_at(arguments[0], location)
    elif origin in (Union, UnionType):
        for member in arguments:
            yield from _keys_at(member, location)
    elif origin and location:
        for member in arguments:
            yield from _keys_at(member, location[1:])
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {f.alias or name: f.annotation for name, f in annotation.model_fields.items()}
        tags = [tag for field in fields.values() for tag in get_args(field)]
        if not location:
            yield from fields
        elif location[0] in tags or annotation.__name__ in str(location[0]):
            yield from _keys_at(annotation, location[1:])
        elif location[0] in fields:
            yield from _keys_at(fields[str(location[0])], location[1:])
