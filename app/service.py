"""Running the server as a process, until it is told to stop."""

import asyncio
import gc
import signal
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from askfew.app.logs import start_logging
from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import Settings
from askfew.assistant.failures import logger


async def serve_until_stopped(
    settings: Settings,
    at: Listening,
    actions: Sequence[str] = (),
    beside: Callable[[Assistant], Coroutine[Any, Any, None]] | None = None,
) -> None:
    """Serve, and run `beside` for as long."""
    start_logging()
    stop = asyncio.Event()
    asyncio.get_running_loop().set_exception_handler(_log_stray_error)
    async with Assistant.open(settings) as assistant, serving(assistant, at, actions) as server:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        gc.freeze()  # Otherwise each full collection walks every import, and stalls all turns.
        print(f"Chat at    {server.public}", flush=True)
        print(f"Console at {server.private}/console", flush=True)
        task = beside and assistant.background.start(beside.__name__, beside(assistant))
        await stop.wait()
        if task:
            task.cancel()


def _log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The default handler prints the task and its exception, which may quote a request."""
    logger.error("Unhandled error in the event loop", exc_info=context.get("exception"))
