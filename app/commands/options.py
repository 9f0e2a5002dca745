"""Options that several commands share, and running a command's coroutine."""

import os
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from askfew.inputs.errors import UserError

Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The config. [default: ASKFEW_CONFIG, else askfew.yml]"),
]

T = TypeVar("T")


def use_one_thread() -> None:
    """Call before numpy loads. Our matrices are small, and idle BLAS threads spin."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def run(work: Coroutine[Any, Any, T]) -> T:
    import uvloop

    from askfew.store.connection import StoreDown

    try:
        return uvloop.run(work)
    except StoreDown as error:
        raise UserError(f"Redis is unavailable ({error}). Check it, and try again.") from None
