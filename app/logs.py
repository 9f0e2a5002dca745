"""Logs as one JSON object a line, or as plain lines in a terminal."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime


class Lines(logging.Formatter):
    """Leaves out the text of exceptions, in which libraries quote the requests that caused them."""

    def __init__(self, structured: bool) -> None:
        super().__init__()
        self._structured = structured

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and record.exc_info[0]:
            fields["error"] = record.exc_info[0].__name__
            fields["stack"] = "".join(traceback.format_tb(record.exc_info[2]))
        return json.dumps(fields) if self._structured else " ".join(fields.values())


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Lines(structured=not sys.stderr.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("askfew").setLevel(logging.INFO)
