from tests.support.console import open_console  # noqa: F401
