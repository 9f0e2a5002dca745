"""One action call under our server and under the stock one.

python -m benchmarks.speed.actions
"""

import json
import secrets
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML

from askfew.actions.names import QUESTIONNAIRE
from benchmarks.speed.conversing import Send, demo_folder, new_senders, post, respondent
from benchmarks.speed.measure import Contender, Figures, compare, table
from tests.support.action_servers import askfew_serve, stock_server
from tests.support.rasa import ROOT

NOTHING = """
from rasa_sdk import Action

class Nothing(Action):
    def name(self):
        return "action_nothing"

    async def run(self, dispatcher, tracker, domain):
        return []
"""
IDS = {"model_id": "0" * 32, "assistant_id": "askfew"}


def parse_data(text: str) -> dict[str, Any]:
    intent = {"name": "answer", "confidence": 1.0}
    return {
        "intent": intent,
        "entities": [],
        "text": text,
        "message_id": secrets.token_hex(16),
        "metadata": {},
        "intent_ranking": [intent],
    }


def history(length: int) -> list[dict[str, Any]]:
    """Events in the shapes that Rasa 3.6 sends."""
    action = {"policy": "RulePolicy", "confidence": 1.0, "action_text": None}
    empty = dict.fromkeys(["elements", "quick_replies", "buttons", "attachment", "image", "custom"])
    turn: list[dict[str, Any]] = [
        {"event": "user", "text": "yes", "parse_data": parse_data("yes"), "input_channel": "rest"},
        {"event": "user_featurization", "use_text_for_featurization": False},
        {"event": "action", "name": QUESTIONNAIRE, "hide_rule_turn": False, **action},
        {"event": "bot", "text": "Does the battery light come on?", "data": empty},
        {"event": "action", "name": "action_listen", "hide_rule_turn": False, **action},
    ]
    return [turn[n % 5] | {"timestamp": 1.7e9 + n / 7, "metadata": IDS} for n in range(length)]


def action_channel(url: str, action: str, events: int) -> Send:
    domain = json.dumps(YAML(typ="safe").load(ROOT / "domain.yml"))
    state = {
        "slots": {},
        "active_loop": {"name": QUESTIONNAIRE},
        "latest_action_name": "action_listen",
        "events": history(events),
    }
    tail = f'{json.dumps(state)[1:]}, "domain": {domain}, "version": "3.6.21"}}'.encode()

    def send(sender: str, text: str) -> list[dict[str, Any]]:
        tracker = {"sender_id": sender, "latest_message": parse_data(text)}
        head = json.dumps({"next_action": action, "tracker": tracker})[:-2] + ","
        responses: list[dict[str, Any]] = post(f"{url}/webhook", head.encode() + tail)["responses"]
        return responses

    return send


def measure(repeats: int = 3000) -> list[Figures]:
    with demo_folder() as folder, TemporaryDirectory() as scratch:
        # Each server gets a folder, and so a Redis, of its own.
        beside = shutil.copytree(folder, Path(scratch, "stock"))
        (folder / "nothing.py").write_text(NOTHING)
        with (
            askfew_serve(folder) as ours,
            stock_server(folder, "nothing") as idle,
            stock_server(beside, "askfew.actions") as stock,
        ):
            contenders = []
            for events in (10, 1000):
                nothing = action_channel(idle.url, "action_nothing", events)
                label = f"{events:,} events"
                work = partial(nothing, "someone", "yes")
                contenders.append(
                    Contender(f"{label}: stock server, empty action", work, [idle.pid])
                )
                for name, server in {"stock server": stock, "askfew serve": ours}.items():
                    send = action_channel(server.url, QUESTIONNAIRE, events)
                    turns = respondent(send, new_senders(label))
                    name = f"{label}: {name}, our action"
                    contenders.append(Contender(name, turns.__next__, [server.pid]))
            return compare(contenders, repeats)


if __name__ == "__main__":
    print(table(measure()))
