"""`askfew teach` and `askfew test`: tables of queries, with what should answer each."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfew.app.commands.options import Config, run, use_one_thread
from askfew.app.commands.train import Encoding, PadRows, SheetName

if TYPE_CHECKING:
    from askfew.assistant.operations.labelled_table import LabelledTable

COLUMNS = "A table with the columns text and skill, and optionally intent and conversation."


def teach(
    table: Annotated[Path, typer.Argument(help=COLUMNS)],
    config: Config = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
    pad_rows: PadRows = False,
) -> None:
    """Teach the router a table of queries, as operators' labels.

    An empty skill means that none should answer. Running servers follow, and teaching a
    table again changes nothing.
    """
    use_one_thread()
    from askfew.assistant.config.settings import load_settings
    from askfew.assistant.operations.teach_table import teach_table

    settings, read = load_settings(config), read_table(table, encoding, sheet, pad_rows)
    print(*run(teach_table(settings, read)), sep="\n")


def test(
    cases: Annotated[Path, typer.Argument(help=COLUMNS)],
    fail_under: Annotated[
        float,
        typer.Option(min=0, max=100, help="The share that must pass, as 0.95 or 95. 1 is all."),
    ] = 1,
    config: Config = None,
    encoding: Encoding = None,
    sheet: SheetName = None,
    pad_rows: PadRows = False,
) -> None:
    """Check what people would get for a table of queries. Exits 1 if cases fail.

    It needs no server, and teaches and logs nothing. For a single query, skills are only asked to
    bid. In a conversation of several rows they really answer each turn, and so may act on it.
    """
    use_one_thread()
    from askfew.assistant.config.settings import load_settings
    from askfew.assistant.operations.testing import run_cases

    results = run(run_cases(load_settings(config), read_table(cases, encoding, sheet, pad_rows)))
    print(results)
    if results.share < (fail_under / 100 if fail_under > 1 else fail_under):
        raise typer.Exit(1)


def read_table(path: Path, encoding: str | None, sheet: str | None, pad: bool) -> "LabelledTable":
    from askfew.assistant.operations.labelled_table import LabelledTable
    from askfew.surveys.tables.source import TableFormat

    return LabelledTable(path, TableFormat(encoding, sheet=sheet, pad_rows=pad))
