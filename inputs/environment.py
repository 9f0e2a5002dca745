"""Secrets, which come from the environment and never from a file."""

import os

from askfew.inputs.errors import UserError


def secret(variable: str, meaning: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value or not value.isprintable():
        problem = "must hold one line" if value else "is not set"
        raise UserError(f"The environment variable {variable} {problem}. Set it to {meaning}.")
    return value
