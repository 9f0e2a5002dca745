import pytest

from tests.support.browser import browser, page  # noqa: F401
from tests.support.console import open_console  # noqa: F401


@pytest.fixture
async def operator(open_console):  # noqa: F811
    return await open_console()
