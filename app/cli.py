"""The `askfew` command."""

import sys

import typer

from askfew.app.commands import init, operate, records, serve, simulate, train
from askfew.inputs.errors import UserError

cli = typer.Typer(
    help="Chatbots that ask less and learn more.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

cli.command()(serve.demo)
cli.command()(init.init)
cli.command()(train.train)
cli.command()(train.predict)
cli.command()(operate.check)
cli.command()(serve.serve)
cli.command()(serve.chat)
cli.command()(simulate.simulate)
cli.command()(operate.retrain)
cli.command()(records.evaluate)
cli.command()(records.export)
cli.command()(operate.rollback)
cli.command()(operate.forget)


def main() -> None:
    try:
        cli()
    except UserError as error:
        print(f"askfew: {error}", file=sys.stderr)
        sys.exit(2)
