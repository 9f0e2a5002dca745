from tests.support.skills import harness  # noqa: F401
