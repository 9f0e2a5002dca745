"""The demo assistant, and a made-up person who takes its questionnaire over and over."""

import http.client
import json
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from askfew.app.demo.setup import prepare
from askfew.assistant.config.phrases import Phrases

START = '/start_questionnaire{"name": "triage"}'
PHRASES = Phrases()
CONTROLS = (PHRASES.skip, PHRASES.back, PHRASES.change, PHRASES.stop, PHRASES.restart)

Send = Callable[[str, str], list[dict[str, Any]]]
"""Delivers a sender's text, and returns the bot's messages."""


@contextmanager
def demo_folder() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        with prepare(Path(folder)).open("a") as config:
            config.write("\nlimits: {sender_messages: 10000000, address_requests: 10000000, ")
            config.write("address_conversations: 10000000}\n")
        yield Path(folder)


def post(url: str, body: bytes) -> Any:
    """POST on a new connection, as Rasa does."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc)
    try:
        connection.request("POST", parts.path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{url} answered {response.status}")
        return json.load(response)
    finally:
        connection.close()


def rest_channel(url: str) -> Send:
    def send(sender: str, text: str) -> list[dict[str, Any]]:
        body = json.dumps({"sender": sender, "message": text}).encode()
        messages: list[dict[str, Any]] = post(f"{url}/webhooks/rest/webhook", body)
        return messages

    return send


def new_senders(prefix: str) -> Iterator[str]:
    return (f"{prefix}-{number}" for number in count())


def respondent(send: Send, senders: Iterator[str]) -> Iterator[None]:
    """Each step is one turn. Each run is by the next sender, with random answers."""
    chance = random.Random(0)
    for sender in senders:
        text = START
        while True:
            messages = send(sender, text)
            buttons = {b["title"]: b["payload"] for b in messages[-1].get("buttons", ())}
            if not buttons and (text == START or messages[0]["text"] == PHRASES.sorry):
                raise RuntimeError(f"The questionnaire broke off: {messages}")
            yield
            if options := [payload for title, payload in buttons.items() if title not in CONTROLS]:
                text = chance.choice(options)
            elif PHRASES.skip in buttons:
                text = "someone@example.org" if "reach you" in messages[-1]["text"] else "2"
            else:
                break
