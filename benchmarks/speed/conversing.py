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
        text: str | None = START
        while text:
            messages = send(sender, text)
            if messages[0]["text"] == PHRASES.sorry or (
                text == START and not messages[-1].get("buttons")
            ):
                raise RuntimeError(f"The questionnaire broke off: {messages}")
            yield
            text = reply_to(messages, chance)


def reply_to(messages: list[dict[str, Any]], chance: random.Random) -> str | None:
    """A random answer, or None once the run has ended."""
    asking = next((each for each in reversed(messages) if each.get("buttons")), {})
    buttons = {button["title"]: button["payload"] for button in asking.get("buttons", ())}
    if options := [payload for title, payload in buttons.items() if title not in CONTROLS]:
        return str(chance.choice(options))
    if PHRASES.skip in buttons:
        return "someone@example.org" if "reach you" in asking["text"] else "2"
    return None
