"""True outcomes, which arrive after a questionnaire has finished."""

import msgspec
from aiohttp import web

from askfew.assistant.assistant import Assistant
from askfew.assistant.questionnaires.catalogue import Catalogue
from askfew.channels.requests import read_json
from askfew.inputs.errors import UserError
from askfew.store.archive import Archive
from askfew.store.records import FinishedRun


class TrueOutcome(msgspec.Struct):
    run: str
    outcome: str | float | bool | dict[str, str | float | bool]


class UnknownRun(UserError):
    pass


def mount(app: web.Application, assistant: Assistant) -> None:
    async def receive(request: web.Request) -> web.Response:
        given, archive = await read_json(request, TrueOutcome), assistant.archive
        try:
            run, truth = await checked(archive, assistant.catalogue, given)
        except UserError as error:
            status = 404 if isinstance(error, UnknownRun) else 400
            return web.json_response({"error": str(error)}, status=status)
        await archive.set_truth(run, truth)
        return web.json_response({"run": run.id, "outcome": truth})

    app.router.add_post("/outcomes", receive)


async def checked(
    archive: Archive, catalogue: Catalogue, given: TrueOutcome
) -> tuple[FinishedRun, str | float | dict[str, str | float]]:
    """The finished run, and the outcome as its questionnaire spells it."""
    run = await archive.run(given.run)
    if not run or run.questionnaire not in catalogue:
        raise UnknownRun("No finished run has that id. Use the `run` of a questionnaire's result.")
    return run, catalogue[run.questionnaire].current.read_truth(given.outcome)
