import secrets

import pytest

from askfew.store.retention import Retention
from askfew.store.store import Store


@pytest.fixture
def open_store(stack, redis_url, tmp_path):
    """Each call gives one more replica's view of the same data. Keywords are retention's."""
    namespace = secrets.token_hex(4)

    def open(**retention):
        opening = Store.open(redis_url, tmp_path, namespace, Retention(**retention))
        return stack.enter_async_context(opening)

    return open


@pytest.fixture
async def store(open_store):
    return await open_store()


@pytest.fixture
def send_twice(monkeypatch):
    """Make a store send each command twice, as it does when the first reply is lost."""

    def patch(store):
        call = store.database.call

        async def twice(*command, **options):
            await call(*command, **options)
            return await call(*command, **options)

        monkeypatch.setattr(store.database, "call", twice)

    return patch
