"""`askfew check`, `retrain`, `rollback` and `forget`: looking after an assistant."""

from pathlib import Path
from typing import Annotated

import typer

from askfew.app.commands.options import Config, run
from askfew.inputs.errors import UserError


def check(config: Config = None) -> None:
    """Check the config, Redis, the models and every skill."""
    from askfew.app.checkup import examine
    from askfew.assistant.config.settings import config_path

    findings = run(examine(config_path(config)))
    for finding in findings:
        print(f"{'FAILED' if finding.problem else 'ok':6}  {finding.subject}")
    if problems := [finding.problem for finding in findings if finding.problem]:
        raise UserError("\n  ".join(["Mend this:", *problems]))


def retrain(
    name: Annotated[
        str | None, typer.Argument(help="The questionnaire, if the config has several.")
    ] = None,
    outcomes: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="True outcomes to record first: columns run, outcome."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A full table to learn from as well.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Same seed, same model.")] = 0,
    config: Config = None,
) -> None:
    """Learn from finished runs; promote a new model if it is better."""
    from askfew.assistant.config.settings import load_settings
    from askfew.assistant.operations.retrain import retrain_questionnaire

    run(retrain_questionnaire(load_settings(config), name, outcomes, data, seed, say=print))


def rollback(
    what: Annotated[
        str | None,
        typer.Argument(help="`router`, or a questionnaire's name. With neither, list versions."),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="VERSION", help="Or `fresh`, for the router. [default: the previous]"),
    ] = None,
    config: Config = None,
) -> None:
    """Go back to an earlier router or questionnaire model."""
    from askfew.assistant.config.settings import load_settings
    from askfew.assistant.operations import rollback as rolling_back

    if what is None and to is not None:
        raise UserError("--to needs what to roll back: `router`, or a questionnaire's name.")
    settings = load_settings(config)
    if what is None:
        print(*run(rolling_back.list_versions(settings)), sep="\n")
    elif what == "router":
        print(run(rolling_back.roll_back_router(settings, to)))
    else:
        print(run(rolling_back.roll_back_questionnaire(settings, what, to)))


def forget(
    sender: Annotated[str, typer.Argument(help="The sender's id, as their channel knows it.")],
    config: Config = None,
) -> None:
    """Erase a person everywhere, the router's memory included."""
    from askfew.assistant.config.settings import load_settings
    from askfew.assistant.operations import forget as forgetting

    print(run(forgetting.forget(load_settings(config), sender)))
