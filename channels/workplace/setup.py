"""The vendors' SDKs, which are optional extras."""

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
