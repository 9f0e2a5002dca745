"""`askfew train` and `askfew predict`."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from askfew.app.commands.options import use_one_thread
from askfew.inputs.errors import UserError

if TYPE_CHECKING:
    from askfew.surveys.tables.source import TableFormat
    from askfew.surveys.wording import Kind


def _columns(flag: str, help: str, metavar: str = "COL") -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar=metavar, help=help)
    return option


Names = list[str] | None
Data = Annotated[
    Path, typer.Argument(help="A row for each person: CSV, xlsx, SPSS, Stata or Parquet.")
]
Dictionary = Annotated[Path | None, typer.Option(help="A REDCap data dictionary.")]
Encoding = Annotated[str | None, typer.Option(help="The file's encoding, such as cp1252.")]
Separator = Annotated[str | None, typer.Option(help="The character between cells, or 'tab'.")]
Decimal = Annotated[str | None, typer.Option(help="The decimal mark: . or ,")]
SheetName = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
HeaderLine = Annotated[int | None, typer.Option(min=1, help="The line that holds the header.")]
PadRows = Annotated[bool, typer.Option("--pad-rows", help="Take a short row to end in gaps.")]


def train(
    data: Data,
    target: Annotated[list[str], _columns("--target", "A column to predict.")],
    budget: Annotated[int, typer.Option(metavar="Q", help="The most questions to ask a person.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    known: Annotated[Names, _columns("--known", "Known at the start, free of budget.")] = None,
    text: Annotated[
        str | None, _columns("--text", "Free text that is known at the start, as a description.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="What reads --text: minilm (default), glove or a path.")
    ] = None,
    group: Annotated[
        Names, _columns("--group", "Columns that count as one question.", "A,B")
    ] = None,
    always: Annotated[Names, _columns("--always", "Ask this of everyone.")] = None,
    cost: Annotated[
        Names, _columns("--cost", "Ask only where it removes this share of the error.", "COL=0.05")
    ] = None,
    stop: Annotated[
        float | None, typer.Option(help="Stop at this probability, or margin for a number.")
    ] = None,
    positive: Annotated[
        str | None, typer.Option(metavar="CLASS", help="The class whose risk people are told.")
    ] = None,
    sensitivity: Annotated[
        float | None, typer.Option(help="The share of that class's cases to catch, such as 0.9.")
    ] = None,
    report_by: Annotated[Names, _columns("--report-by", "Report on each of its groups.")] = None,
    ignore: Annotated[Names, _columns("--ignore", "Leave this column out.")] = None,
    ask: Annotated[Names, _columns("--ask", "Keep a column that would be left out.")] = None,
    number: Annotated[Names, _columns("--number", "Read it as an amount.")] = None,
    choice: Annotated[Names, _columns("--choice", "Read it as options, or classes.")] = None,
    multi: Annotated[Names, _columns("--multi", "Read it as lists of ticked options.")] = None,
    dictionary: Dictionary = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Same seed, same model.")] = 0,
    encoding: Encoding = None,
    separator: Separator = None,
    decimal: Decimal = None,
    sheet: SheetName = None,
    header_line: HeaderLine = None,
    pad_rows: PadRows = False,
) -> None:
    """Learn a questionnaire from a table of past answers.

    Flags that name a column can be repeated. The file's format is recognised unless you give it.
    """
    from askfew.surveys.instructions import Instructions, agreed
    from askfew.surveys.questionnaire import MODEL_FILE, REPORT_FILE, WORDING_FILE
    from askfew.surveys.training import train_folder

    flagged: dict[Kind, Names] = {"number": number, "choice": choice, "multi": multi}
    kinds = agreed(((n, kind) for kind, names in flagged.items() for n in names or ()), "--{}")
    for flag, amount in {"--stop": stop, "--sensitivity": sensitivity}.items():
        if amount is not None and not math.isfinite(amount):
            raise UserError(f"{flag} is {amount}. Use a number, such as 0.9.")
    instructions = Instructions(
        known=known or (),
        groups=[names.split(",") for names in group or ()],
        always=always or (),
        costs=agreed(map(_cost, cost or ()), "--cost {}"),
        stop=stop,
        ignore=ignore or (),
        kinds={**dict.fromkeys(ask or ()), **kinds},
        positive=positive,
        sensitivity=sensitivity,
        report_by=report_by or (),
        text=text,
        encoder=encoder,
    )
    with _progress_bar() as stage:
        summary = train_folder(
            data,
            target,
            budget,
            out,
            instructions=instructions,
            format=_format(encoding, separator, decimal, sheet, header_line, pad_rows),
            dictionary=dictionary,
            seed=seed,
            progress=stage("Training"),
            embedding=stage("Embedding"),
        )
    typer.echo(
        f"{summary}\n\n"
        f"Wording, to edit:  {out / WORDING_FILE}\n"
        f"Evidence:          {out / REPORT_FILE}\n"
        f"Model:             {out / MODEL_FILE}"
    )


def predict(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder from `askfew train`.")],
    data: Data,
    keep: Annotated[Names, _columns("--keep", "Copy this column, such as an id.")] = None,
    confidence: Annotated[
        bool, typer.Option("--confidence", help="Add probabilities, or the 90% interval.")
    ] = False,
    dictionary: Dictionary = None,
    encoding: Encoding = None,
    separator: Separator = None,
    decimal: Decimal = None,
    sheet: SheetName = None,
    header_line: HeaderLine = None,
    pad_rows: PadRows = False,
) -> None:
    """Question each row of a table, and print its prediction as CSV."""
    use_one_thread()  # Rows are shared out among the cores, which beats splitting each matrix.
    from askfew.surveys.predicting import predict_table

    format = _format(encoding, separator, decimal, sheet, header_line, pad_rows)
    with _progress_bar() as stage:
        predictions = predict_table(
            folder, data, format, keep=keep or (), confidence=confidence, dictionary=dictionary,
            embedding=stage("Embedding"),
        )  # fmt: skip
    for note in predictions.notes:
        typer.echo(f"askfew: {note}", err=True)
    typer.echo(predictions.as_csv().encode(), nl=False)


def _format(
    encoding: str | None,
    separator: str | None,
    decimal: str | None,
    sheet: str | None,
    header_line: int | None,
    pad_rows: bool,
) -> "TableFormat":
    from askfew.surveys.tables.source import TableFormat

    separator = "\t" if separator in ("tab", r"\t") else separator
    return TableFormat(encoding, separator, decimal, sheet, header_line, pad_rows)


def _cost(given: str) -> tuple[str, float]:
    name, _, amount = given.rpartition("=")
    try:
        if name and 0 <= float(amount) < math.inf:
            return name, float(amount)
    except ValueError:
        pass
    raise UserError(f"--cost is {given!r}. Give a column and a number from 0 up, as in age=0.05.")


@contextmanager
def _progress_bar() -> Iterator[Callable[[str], Callable[[float], None]]]:
    """A bar on a terminal, which disappears when done. Logs and pipes get nothing."""
    if not sys.stderr.isatty():
        yield lambda _: lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield (
            lambda stage: lambda done: bar.update(task, description=stage, total=1, completed=done)
        )
