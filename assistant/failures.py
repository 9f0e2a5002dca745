"""Logging a failure without logging what anybody typed."""

import logging
import traceback

from askfew.inputs.errors import UserError
from askfew.store.connection import StoreDown

logger = logging.getLogger("askfew")


def log_failure(what: str, error: BaseException) -> None:
    """Log the kind and the place. Other libraries' messages may quote their input."""
    if isinstance(error, StoreDown):
        logger.error("%s failed: Redis is unavailable (%s)", what, error)
    elif isinstance(error, UserError):
        logger.error("%s failed: %s", what, error)
    else:
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s failed: %s\n%s", what, type(error).__name__, frames)
