"""Running the server as a process, until it is told to stop."""

import asyncio
import gc
import signal
from collections.abc import Sequence

from askfew.app.logs import start_logging
from askfew.app.server import Listening, serving
from askfew.assistant.assistant import Assistant
from askfew.assistant.config.settings import Settings


async def serve_until_stopped(
    settings: Settings, at: Listening, actions: Sequence[str] = ()
) -> None:
    start_logging()
    stop = asyncio.Event()
    async with Assistant.open(settings) as assistant, serving(assistant, at, actions) as server:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        gc.freeze()  # Otherwise each full collection walks every import, and stalls all turns.
        print(f"Chat at    {server.public}", flush=True)
        print(f"Console at {server.private}/console", flush=True)
        await stop.wait()
