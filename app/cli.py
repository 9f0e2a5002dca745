"""The `askfew` command."""

import sys

import typer

from askfew.inputs.errors import UserError

cli = typer.Typer(
    help="Chatbots that ask less and learn more.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        cli()
    except UserError as error:
        print(f"askfew: {error}", file=sys.stderr)
        sys.exit(2)
