"""A questionnaire turn beside a turn of a real Rasa form, early and late in a conversation.

The form calls no action server. A turn through Rasa to askfew does, and Rasa spends four fifths of
it checking its own schema for an action's result, as it does for any custom action.

python -m benchmarks.speed.rasa_form
"""

import json
import shutil
from collections.abc import Iterator
from itertools import islice, repeat
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.speed.conversing import Send, demo_folder, new_senders, respondent, rest_channel
from benchmarks.speed.measure import Contender, Figures, compare, table
from tests.support.action_servers import askfew_serve
from tests.support.rasa import ROOT, RasaBot, fetch, run, train

SLOTS = [f"question_{number}" for number in range(5)]
LATE = 1000
"""Events of Rasa's tracker, or turns of ours."""
RASA_SHARE = 0.04
RULES = """
version: "3.1"
rules:
  - rule: start the form
    steps: [{intent: fill}, {action: survey}, {active_loop: survey}]
  - rule: submit the form
    condition: [{active_loop: survey}]
    steps: [{action: survey}, {active_loop: null}, {action: utter_goodbye}]
"""


def write_bot(folder: Path) -> Path:
    """The root bot with a plain form, which calls no action server."""
    shutil.copytree(ROOT / "data", folder / "data")
    shutil.copy(ROOT / "config.yml", folder)
    (folder / "data" / "form.yml").write_text(RULES)
    domain = YAML(typ="safe").load(ROOT / "domain.yml")
    domain["intents"].append("fill")
    domain["forms"] = {"survey": {"required_slots": SLOTS}}
    buttons = [{"title": title, "payload": "/answer"} for title in ("Yes", "No")]
    for slot in SLOTS:
        asked = {
            "type": "from_text",
            "conditions": [{"active_loop": "survey", "requested_slot": slot}],
        }
        domain["slots"][slot] = {"type": "any", "mappings": [asked]}
        domain["responses"][f"utter_ask_{slot}"] = [{"text": "Is it so?", "buttons": buttons}]
    (folder / "domain.yml").write_text(json.dumps(domain))
    return folder


def form_filler(send: Send, senders: Iterator[str]) -> Iterator[None]:
    """Each step is one turn. Answers are clicked, which spares Rasa its classifier."""
    for sender in senders:
        for text in ["/fill", *["/answer"] * len(SLOTS)]:
            messages = send(sender, text)
            yield
        if messages[0]["text"] != "Goodbye!":
            raise RuntimeError(f"The form did not finish: {messages}")


def old_senders(bot: RasaBot, prefix: str, count: int) -> Iterator[str]:
    """Conversations that each have LATE events behind them, and an empty form."""
    for _ in form_filler(rest_channel(bot.url), iter([f"{prefix}-model"])):
        pass
    run_events = bot.tracker(f"{prefix}-model")["events"][3:]  # After the session's start.
    events = [*run_events, {"event": "reset_slots"}] * round(LATE / (len(run_events) + 1))
    events = [{key: value for key, value in e.items() if key != "timestamp"} for e in events]
    senders = list(islice(new_senders(prefix), count))
    for sender in senders:
        fetch(f"{bot.url}/conversations/{sender}/tracker/events?include_events=NONE", events)
    return iter(senders)


def measure(repeats: int = 4000) -> list[Figures]:
    with (
        demo_folder() as folder,
        askfew_serve(folder) as ours,
        run(train(write_bot(folder / "bot")), folder, actions_url=f"{ours.url}/webhook") as bot,
    ):
        rasa, askfew = rest_channel(bot.url), rest_channel(ours.public)
        form_early = form_filler(rasa, new_senders("form"))
        form_late = form_filler(rasa, old_senders(bot, "old", 2 + int(repeats * RASA_SHARE / 5)))
        through_rasa = respondent(rasa, new_senders("through"))
        early, late = respondent(askfew, new_senders("new")), respondent(askfew, repeat("old"))
        for _ in range(LATE):
            next(late)
        both = [bot.pid, ours.pid]
        contenders = [
            Contender("Rasa form, new conversation", form_early.__next__, [bot.pid], RASA_SHARE),
            Contender(
                f"Rasa form, after {LATE:,} events", form_late.__next__, [bot.pid], RASA_SHARE
            ),
            Contender(
                "askfew through Rasa, new conversation", through_rasa.__next__, both, RASA_SHARE
            ),
            Contender("askfew REST, new conversation", early.__next__, [ours.pid]),
            Contender(f"askfew REST, after {LATE:,} turns", late.__next__, [ours.pid]),
        ]
        return compare(contenders, repeats)


if __name__ == "__main__":
    print(table(measure()))
