"""The user's own actions, run by rasa_sdk's executor inside `askfew serve`."""

import asyncio
import sys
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
    cause = f"Cannot load the actions in {package!r}: {type(error).__name__}: {error}."
    if not isinstance(error, ModuleNotFoundError):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = "" if frame.filename.startswith("<") else f" in {frame.filename}:{frame.lineno}"
        return f"{cause} Correct that{place}."
    if f"{package}.".startswith(f"{error.name}."):
        return f"{cause} Start askfew in the folder that holds it, and give a name such as actions."
    return f"{cause} Install it for askfew's Python: {sys.executable} -m pip install PACKAGE"
