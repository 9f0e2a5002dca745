"""Small real parts from which tests put an assistant together."""

import asyncio
import json
import time
from dataclasses import dataclass, field

import numpy as np

from askfew.assistant.messages import Message

FAQS = {
    "payroll": {
        "payday": {
            "examples": ["when is payday", "when is my salary paid", "wages payday"],
            "answer": "Payday is the 25th.",
            "link": "https://example.com/payday",
        },
    },
    "travel": {
        "flight": {
            "examples": ["book a flight", "flight and hotel", "plane trip"],
            "answer": "Flights are booked in the portal.",
        },
    },
}
TOPICS = [
    "payday salary paid wages payslip",
    "flight hotel plane trip book",
    "laptop broken screen battery computer",
    "card bank cancel transfer balance",
    "weather rain sunny forecast umbrella",
]
QUESTIONS = {
    "powers_on": {"text": "Does it turn on?"},
    "light": {"text": "Which light shows?"},
    "age": {"text": "How old is it?", "unit": "years"},
    "stickers": {"text": "Does it have stickers?"},
}


def write_glove(path):
    """Word vectors in which the words of a topic point the same way."""
    random, lines = np.random.default_rng(0), []
    for topic in TOPICS:
        direction = random.normal(size=32)
        for word in topic.split():
            vector = direction + 0.25 * random.normal(size=32)
            lines.append(" ".join([word, *(f"{x:.4f}" for x in vector)]))
    for number in range(400):
        lines.append(" ".join([f"filler{number}", *(f"{x:.4f}" for x in random.normal(size=32))]))
    path.write_text("\n".join(lines) + "\n")
    return path


def write_triage(folder, seed=0):
    """Two questions: one that turns on is asked its age, and one that does not, its light."""
    from askfew.policies.questionnaire.design import Column, Design
    from askfew.policies.questionnaire.training.train import train
    from askfew.surveys.questionnaire import MODEL_FILE, WORDING_FILE, Questionnaire
    from askfew.surveys.wording import Wording

    random, rows = np.random.default_rng(seed), 600
    table = {
        "powers_on": random.choice(["yes", "no"], rows).tolist(),
        "light": random.choice(["green", "amber", "none"], rows).tolist(),
        "age": random.integers(0, 10, rows).astype(float),
        "stickers": random.choice(["yes", "no"], rows).tolist(),
    }
    causes = [
        ("worn out" if age > 4 else "software") if on == "yes" else
        ("charger" if light == "none" else "display")
        for on, light, age, _ in zip(*table.values(), strict=True)
    ]  # fmt: skip
    columns = (
        Column("powers_on", "choice", ("yes", "no")),
        Column("light", "choice", ("green", "amber", "none")),
        Column("age", "number", low=0, high=9),
        Column("stickers", "choice", ("yes", "no")),
    )
    design = Design(columns, "classes", budget=2, always=("powers_on",))
    wording = {"title": "Laptop check", "budget": 2, "always": ["powers_on"]}
    wording |= {"outcome": {"name": "cause"}, "questions": QUESTIONS}
    policy = train(design, table, causes, seed=seed, effort=0.3)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WORDING_FILE).write_text(json.dumps(wording, indent=1))
    (folder / MODEL_FILE).write_bytes(Questionnaire(policy, Wording(**wording)).pack())
    return folder


async def eventually(check, seconds=8):
    """Wait until `check`, plain or async, gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while True:
        found = check()
        if found := await found if asyncio.iscoroutine(found) else found:
            return found
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.02)


@dataclass
class Person:
    """Someone who talks to an assistant, and remembers its latest turn."""

    assistant: object
    sender: str = "test:a"
    defaults: dict = field(default_factory=dict)
    turn: object = None

    async def say(self, text, **fields):
        self.turn = await self.assistant.handle(
            Message(self.sender, text, **self.defaults | fields)
        )
        assert not self.turn.failed
        return self.text

    async def click(self, title, **fields):
        return await self.say(self.buttons[title], **fields)

    async def start(self, name="triage", **fields):
        return await self.say(f'/start_questionnaire{{"name": "{name}"}}', **fields)

    @property
    def text(self):
        return "\n".join(reply.text for reply in self.turn.replies)

    @property
    def buttons(self):
        return {b.title: b.payload for reply in self.turn.replies for b in reply.buttons}
