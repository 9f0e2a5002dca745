"""`askfew export` and `evaluate`: reading what an assistant has logged."""

import sys
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from askfew.app.commands.options import Config, run, use_one_thread
from askfew.inputs.errors import UserError

Since = Annotated[
    str | None,
    typer.Option(
        metavar="TIME", help="From 2027-01-31 or 2027-01-31T09:00, in UTC unless it says."
    ),
]
FORMATS_BY_SUFFIX = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", "": "csv"}


class Records(StrEnum):
    runs = "runs"
    decisions = "decisions"


class ExportFormat(StrEnum):
    csv = "csv"
    jsonl = "jsonl"


def export(
    what: Annotated[Records, typer.Argument(help="Finished questionnaires, or routed queries.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: standard output]")
    ] = None,
    format: Annotated[
        ExportFormat | None, typer.Option(help="[default: as --out ends, else csv]")
    ] = None,
    questionnaire: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this questionnaire's runs.")
    ] = None,
    since: Since = None,
    config: Config = None,
) -> None:
    """Write finished questionnaires or routing decisions as CSV or JSON Lines."""
    from askfew.app import exporting
    from askfew.assistant.config.settings import load_settings

    if not (chosen := format or FORMATS_BY_SUFFIX.get(out.suffix.lower() if out else "")):
        raise UserError(f"{out} ends in neither .csv nor .jsonl. Rename it, or give --format.")
    if questionnaire is not None and what is Records.decisions:
        raise UserError("--questionnaire goes with `runs`. Leave it out to export decisions.")
    settings, as_csv, start = load_settings(config), chosen == "csv", _seconds(since)
    if what is Records.runs:
        lines = run(exporting.run_lines(settings, as_csv, start, questionnaire))
    else:
        lines = run(exporting.decision_lines(settings, as_csv, start))
    if out:
        exporting.check_target(out, what, lines)
    exporting.write(lines, out)
    if out:
        print(f"Wrote {len(lines) - as_csv:,} {what} to {out}.", file=sys.stderr)


def evaluate(
    replay: Annotated[
        list[str] | None,
        typer.Option(metavar="ALGORITHM", help="Also replay the log through a fresh router."),
    ] = None,
    since: Since = None,
    simulated: Annotated[
        bool, typer.Option("--simulated", help="Use the made-up traffic, and not the real.")
    ] = False,
    config: Config = None,
) -> None:
    """Estimate from the log what other routing policies would have earned."""
    use_one_thread()
    from askfew.app.evaluating import report
    from askfew.assistant.config.settings import load_settings

    print(run(report(load_settings(config), replay or (), _seconds(since), simulated)))


def _seconds(since: str | None) -> float:
    if since is None:
        return 0.0
    try:
        moment = datetime.fromisoformat(since.strip())
    except ValueError:
        raise UserError(
            f"--since is {since!r}. Write it as 2027-01-31 or 2027-01-31T09:00."
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
