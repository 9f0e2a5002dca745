"""`askfew simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from askfew.app.commands.labelled import read_table
from askfew.app.commands.options import Config, run, use_one_thread
from askfew.app.commands.train import Encoding, PadRows, SheetName
from askfew.inputs.errors import UserError


def simulate(
    queries: Annotated[Path, typer.Argument(help="A table with the columns text and skill.")],
    config: Config = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path(
        "simulation.html"
    ),
    rated: Annotated[float, typer.Option(min=0, max=1, help="The share of answers rated.")] = 0.05,
    noise: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The share of dwell times that are random. [default: 0.5]"),
    ] = None,
    linked: Annotated[
        float, typer.Option(min=0, max=1, help="The share of answers with a link.")
    ] = 1.0,
    seed: Annotated[int, typer.Option(min=0, help="Same seed, same result.")] = 0,
    encoding: Encoding = None,
    sheet: SheetName = None,
    pad_rows: PadRows = False,
) -> None:
    """Play labelled queries against your skills' bids, and judge the router.

    Skills are only asked to bid, and the live router learns nothing from it. In the column
    skill, separate several right skills by ";", and leave it empty where none is right.
    """
    use_one_thread()
    from askfew.app import simulation, simulation_report
    from askfew.assistant.config.settings import load_settings
    from askfew.policies.routing.simulation import Audience

    if noise is not None and not linked:
        raise UserError("--noise has no effect with --linked 0: only a link has a dwell time.")
    settings = load_settings(config)
    simulation_report.check_target(out)
    audience = Audience(rated=rated, noise=0.5 if noise is None else noise, linked=linked)
    prepared = run(simulation.collect(settings, read_table(queries, encoding, sheet, pad_rows)))
    result = simulation.compare(prepared, settings.router, audience, seed)
    simulation_report.write_page(result, out)
    typer.echo(f"{result}\n\nPlot: {out}")
