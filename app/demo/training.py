"""Trains the triage in the folder that is named on the command line."""

import sys
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from askfew.app.demo.triage import BUDGET, TARGET, write_tickets
from askfew.inputs.errors import UserError

EFFORT = 0.5  # Someone is waiting for the first start.


def train_triage(folder: Path) -> None:
    console = Console(stderr=True)
    console.print("First start: training the laptop triage on synthetic tickets.")
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task("Training", total=1)
        from askfew.surveys.training import train_folder  # Slow, so the bar comes first.

        tickets = folder / "synthetic-tickets.csv"
        write_tickets(tickets)
        train_folder(
            tickets,
            TARGET,
            BUDGET,
            folder,
            effort=EFFORT,
            progress=lambda done: bar.update(task, completed=done),
        )


if __name__ == "__main__":
    try:
        train_triage(Path(sys.argv[1]))
    except UserError as mistake:
        sys.exit(str(mistake))
    except KeyboardInterrupt:
        sys.exit(130)
