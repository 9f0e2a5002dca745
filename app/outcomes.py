"""True outcomes, which arrive after a questionnaire has finished."""

import math

import msgspec
from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.channels.requests import read_json
from askfew.inputs.errors import UserError
from askfew.store.archive import Archive
from askfew.store.records import FinishedRun
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.spelling import fold, yes_or_no


class TrueOutcome(msgspec.Struct):
    run: str
    outcome: str | float | bool


class UnknownRun(UserError):
    pass


def mount(app: web.Application, assistant: Assistant) -> None:
    async def receive(request: web.Request) -> web.Response:
        given, archive = await read_json(request, TrueOutcome), assistant.archive
        try:
            run, truth = await checked(archive, assistant.catalogue, given.run, given.outcome)
        except UserError as error:
            status = 404 if isinstance(error, UnknownRun) else 400
            return web.json_response({"error": str(error)}, status=status)
        await archive.set_truth(run, truth)
        return web.json_response({"run": run.id, "outcome": truth})

    app.router.add_post("/outcomes", receive)


async def checked(
    archive: Archive, catalogue: Catalogue, run_id: str, outcome: str | float
) -> tuple[FinishedRun, str | float]:
    """The finished run, and the outcome as its questionnaire spells it."""
    run = await archive.run(run_id)
    if not run or run.questionnaire not in catalogue:
        raise UnknownRun("No finished run has that id. Use the `run` of a questionnaire's result.")
    form = catalogue[run.questionnaire].current
    return run, _class(outcome, form) if form.policy.classes else _number(outcome)


def _class(outcome: str | float, form: Questionnaire) -> str:
    classes = form.policy.classes
    text = f"{outcome:.15g}" if isinstance(outcome, float) else str(outcome)
    names = {yes_or_no(name): name for name in classes if yes_or_no(name)}
    names |= {fold(form.outcome_label(name)): name for name in classes}
    names |= {fold(name): name for name in classes}
    if not (found := names.get(fold(text)) or names.get(yes_or_no(text))):
        raise UserError(f"That outcome is not one of the questionnaire's: {', '.join(classes)}.")
    return found


def _number(outcome: str | float) -> float:
    try:
        if math.isfinite(number := float(outcome)):
            return number
    except ValueError:
        pass
    raise UserError("This questionnaire predicts a number, so the outcome must be one.")
