from tests.support.skills import stage  # noqa: F401
