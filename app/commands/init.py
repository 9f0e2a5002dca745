"""`askfew init`."""

from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(help="A new folder, or a Rasa project.")] = Path(),
) -> None:
    """Write a starter assistant, or add one to a Rasa project. Overwrites nothing."""
    from askfew.app.starter.scaffold import scaffold

    print(scaffold(folder))
