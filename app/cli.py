"""The `askfew` command."""

import sys
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from askfew.app.commands import init, labelled, operate, records, serve, simulate, train
from askfew.inputs.errors import UserError


class StrictCommand(TyperCommand):
    """Refuses a second value for an option that takes one. The parser would drop the first."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            single = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if single and count > 1:
                raise UserError(
                    f"{option.opts[0]} takes one value, but is given {count} times. Keep one."
                )
        return super().parse_args(ctx, args)


cli = typer.Typer(
    help="Chatbots that ask less and learn more.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

for command in (
    serve.demo,
    init.init,
    train.train,
    train.predict,
    operate.check,
    serve.serve,
    serve.chat,
    labelled.teach,
    labelled.test,
    simulate.simulate,
    operate.retrain,
    records.evaluate,
    records.export,
    operate.rollback,
    operate.forget,
):
    cli.command(cls=StrictCommand)(command)


def main() -> None:
    try:
        cli()
    except UserError as error:
        print(f"askfew: {error}", file=sys.stderr)
        sys.exit(2)
