"""The short ways in which questionnaire.yml may write a list or a mapping."""

from typing import Annotated, TypeVar

from pydantic import BeforeValidator

from askfew.inputs.yaml_files import Section


def _listed(value: object) -> object:
    items = value if isinstance(value, list | tuple) else [] if value is None else [value]
    return [str(item).lower() if isinstance(item, bool) else item for item in items]


def _keyed(value: object) -> object:
    """Let a list stand for a mapping whose values take their defaults."""
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return dict.fromkeys(value)
    return {} if value is None else value


def shorthand(key: str) -> BeforeValidator:
    """Let a bare text stand for a mapping with only `key`."""
    return BeforeValidator(
        lambda value: value if isinstance(value, dict | Section) else {key: value}
    )


T = TypeVar("T")
Keyed = Annotated[dict[str, T], BeforeValidator(_keyed)]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
