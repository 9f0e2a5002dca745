"""What a workplace channel needs before it can start."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from askfew.inputs.errors import UserError


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Turn a failed import of the vendor's SDK into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UserError(
            f"channels.{name} is configured, but {error.name} is not installed. "
            f"Run: pip install 'askfew[{name}]'"
        ) from None


def secret(variable: str, meaning: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise UserError(f"The environment variable {variable} is not set. Set it to {meaning}.")
    return value
