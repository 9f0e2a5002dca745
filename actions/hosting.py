"""The user's own actions, run by rasa_sdk's executor inside `askfew serve`."""

import asyncio
import site
import sys
import sysconfig
import traceback
from collections.abc import Sequence
from pathlib import Path

import ujson  # The stock server's library, which also writes Decimal.
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import ActionExecutionRejection, ActionMissingDomainException

from askfew.assistant.failures import log_failure
from askfew.assistant.loop_thread import LoopThread
from askfew.inputs.errors import UserError


class HostedActions:
    """Imports `packages` from the working folder, as `python -m rasa_sdk` does."""

    def __init__(self, packages: Sequence[str]) -> None:
        sys.path.insert(0, str(Path.cwd()))
        self._executor = ActionExecutor()
        self._thread = LoopThread("actions")
        try:
            # What a module opens at import, such as SQLite, may be bound to the importing thread.
            self._thread.submit(self._register(packages)).result()
        except UserError:
            self.close()
            raise
        self.names = tuple(self._executor.actions)

    async def run(self, body: bytes) -> tuple[int, str]:
        """The status and JSON with which the stock server answers the call in `body`."""
        return await asyncio.wrap_future(self._thread.submit(self._run(body)))

    def close(self) -> None:
        self._thread.stop()

    async def _register(self, packages: Sequence[str]) -> None:
        for package in packages:
            try:
                # `register_package` alone would end the process at an ImportError.
                self._executor._import_submodules(package)
                self._executor.register_package(package)
            except Exception as error:
                raise UserError(_cannot_import(package, error)) from None

    async def _run(self, body: bytes) -> tuple[int, str]:
        call = ujson.loads(body)
        name = call["next_action"]
        if call.get("domain") is None and not call.get("domain_digest"):
            # Rasa 3.6 leaves the domain out when told to, and never sends it on request.
            call["domain"] = self._executor.domain = {}
            self._executor.domain_digest = None
        try:
            result = await self._executor.run(call)
            return 200, ujson.dumps(result and result.model_dump())
        except ActionExecutionRejection as error:
            status, text, name = 400, error.message, error.action_name
        except ActionMissingDomainException as error:
            status, text = 449, error.message
        except Exception as error:
            status, text = 500, f"{name} raised {type(error).__name__}."
            log_failure(name, error)
        return status, ujson.dumps({"error": text, "action_name": name})


def _cannot_import(package: str, error: Exception) -> str:
    cause = f"Cannot load the actions in {package!r}: {type(error).__name__}: {error}"
    place = _place(package, error)
    cause += f", at {place}." if place else "."
    if not isinstance(error, ModuleNotFoundError):
        return f"{cause} Correct that."
    if f"{package}.".startswith(f"{error.name}."):
        return f"{cause} Start askfew in the folder that holds it, and give a name such as actions."
    if str(error.name).partition(".")[0] in sys.modules:
        return f"{cause} Correct that import."
    return f"{cause} Install it for askfew's Python: {sys.executable} -m pip install PACKAGE"


def _place(package: str, error: Exception) -> str | None:
    """The last line of the user's own code on the way to `error`, which a library may raise."""
    libraries = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
    places = [
        f"{frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] == package.partition(".")[0]
        or not frame.f_code.co_filename.startswith(("<", __file__, *libraries))
    ]
    if isinstance(error, SyntaxError) and not str(error.filename).startswith(("<", *libraries)):
        places.append(f"{error.filename}:{error.lineno}")
    return places[-1] if places else None
