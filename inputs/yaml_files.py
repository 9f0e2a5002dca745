"""YAML files checked against a schema, with errors that give the file, the line and the fix."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from askfew.inputs.errors import UserError
from askfew.inputs.text import decode, read_bytes

MAX_BYTES = 5_000_000


class Section(BaseModel):
    """A mapping in a user's YAML file. Unknown keys are errors."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


S = TypeVar("S", bound=BaseModel)


def load_yaml(path: Path, schema: type[S]) -> S:
    """Read and check a file. Validators find its folder in `info.context["folder"]`."""
    try:
        data = YAML().load(decode(read_bytes(path, MAX_BYTES), path))
        return schema.model_validate(data or {}, context={"folder": path.resolve().parent})
    except (YAMLError, ValidationError) as error:
        raise UserError(f"{path}: {error}") from None


def line_of(path: Path, keys: Sequence[str | int]) -> int:
    """The line of the file on which the value at `keys` stands."""
    node: Any = YAML().load(decode(read_bytes(path, MAX_BYTES), path))
    line = 0
    for key in keys:
        line, node = node.lc.data[key][0], node[key]
    return line + 1
