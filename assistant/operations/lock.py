"""Keeping apart the operations that rewrite the router's snapshots."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from askfew.assistant.config.settings import Settings
from askfew.assistant.opening import open_store
from askfew.inputs.errors import UserError
from askfew.store.conversations import Conflict
from askfew.store.keys import Address
from askfew.store.store import Store

OPERATOR = Address("00", "operator")


@asynccontextmanager
async def open_alone(settings: Settings) -> AsyncIterator[Store]:
    """One command at a time, or each could write back a snapshot that the other has just purged."""
    try:
        async with open_store(settings) as store, store.conversations.transaction(OPERATOR):
            yield store
    except Conflict:
        raise UserError("Another forget or rollback is running. Try again after it.") from None
