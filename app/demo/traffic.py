"""Made-up people for the demo. They know which skill is right, and rate and read accordingly.

They go through the same turns as anyone else, on the channel that marks all they leave behind.
"""

import asyncio
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

from askfew.app.demo import triage
from askfew.app.demo.setup import sample_queries
from askfew.assistant.assistant import Assistant
from askfew.assistant.messages import Button, Message, Reply, Result, TurnResult
from askfew.assistant.turn_context import SIMULATED
from askfew.surveys.questionnaire import Question

VISITS_PER_SECOND = 10.0
LINK_WINDOW_SECONDS = 10
"""Made-up people read fast, and unclicked links should count while someone is still watching."""
MOST_AT_ONCE = 50
PEOPLE = 500
ORIGIN = "http://simulated.invalid"
TRIAGE = "triage"
ABSORBING = "learning"
"""This skill's pages hold attention even when they are the wrong ones."""
OFF_TOPIC = ("what's the weather tomorrow", "tell me a joke", "who won the match last night")
JARGON = {
    "payroll": "Paybox",
    "travel": "Wayfarer",
    "benefits": "the Umbrella scheme",
    "time_off": "Recharge days",
    "expenses": "Shoebox",
    "accounts": "Keyring",
    "office": "the Hive",
    "learning": "the Academy",
    "careers": "Ladder",
}
"""The company's own names for things. No example has them, so only feedback can teach them."""
JARGON_SHARE = 0.4
ABOUT = ("how do I use {}", "where do I find {}", "I need help with {}", "tell me about {}")
OPENINGS = ("", "", "", "hi, ", "quick question: ", "sorry, ", "hello, one thing: ")
ENDINGS = ("", "", "", "?", " please", ", thanks")


async def simulate(assistant: Assistant, seed: int | None = None) -> None:
    """Send visitors until cancelled."""
    rng, room = random.Random(seed), asyncio.Semaphore(MOST_AT_ONCE)
    for number, wish in zip(itertools.cycle(range(PEOPLE)), wishes(rng)):
        await room.acquire()
        visitor = Visitor(assistant, f"{SIMULATED}:{number}", random.Random(rng.random()))
        visit = assistant.background.start("A simulated visit", visitor.visit(*wish))
        visit.add_done_callback(lambda _: room.release())
        await asyncio.sleep(1 / VISITS_PER_SECOND)


def wishes(rng: random.Random) -> Iterator[tuple[str, str]]:
    """Queries without end, each after the skill that it is for."""
    plain = [(skill, text) for skill, texts in sample_queries().items() for text in texts]
    plain += [("", text) for text in OFF_TOPIC]
    jargon = [(skill, about.format(name)) for skill, name in JARGON.items() for about in ABOUT]
    while True:
        skill, text = rng.choice(jargon if rng.random() < JARGON_SHARE else plain)
        yield skill, rng.choice(OPENINGS) + text + rng.choice(ENDINGS)


@dataclass
class Visitor:
    assistant: Assistant
    sender: str
    rng: random.Random
    pace: float = 0.3
    """The seconds of a short read."""

    async def visit(self, skill: str, wish: str) -> None:
        """Ask one thing, and see it through. No skill is right for an empty `skill`."""
        titles = self.assistant.bidder.titles() if self.assistant.bidder else {}
        turn = await self._say(wish)
        options = _buttons(turn, "option")
        if options and not (turn.asking or turn.replies[0].skill):
            if turn.holding:  # The offer of the triage: yes, then no.
                choice = options[skill != TRIAGE]
            else:  # "Did you mean", which ends in "none of these".
                choice = next((b for b in options if b.title == titles.get(skill)), options[-1])
            turn = await self._say(choice.payload)
        while answer := next((reply for reply in turn.replies if reply.skill), None):
            right = answer.skill == titles.get(skill)
            await self._read(answer, absorbed=right or answer.skill == titles.get(ABSORBING))
            if not (stars := _buttons(turn, "star")) or self.rng.random() > 0.8:
                return
            turn = await self._say(self.rng.choice(stars[3:] if right else stars[:2]).payload)
            if (next_best := _buttons(turn, "option")) and self.rng.random() < 0.5:
                turn = await self._say(next_best[0].payload)
        if turn.asking:
            await self._fill_in(turn)

    async def _read(self, answer: Reply, absorbed: bool) -> None:
        if answer.link and self.rng.random() < (0.8 if absorbed else 0.4):
            await self.assistant.follow_link(answer.link.rpartition("/")[2], counts=True)
            await asyncio.sleep(
                self.pace * self.rng.lognormvariate(0, 0.5) * (4 if absorbed else 1)
            )
            await self.assistant.came_back(self.sender)

    async def _fill_in(self, turn: TurnResult) -> None:
        cause = self.rng.choice(list(triage.CAUSES))
        answers = triage.answers_for(cause, self.rng)
        questions = self.assistant.catalogue[TRIAGE].current.questions
        while turn.asking:
            reply = turn.replies[-1]
            tiresome = reply.prompt and reply.prompt.kind == "number"
            if self.rng.random() < (0.1 if tiresome else 0.02):
                await self._say("cancel")
                return
            asked = next((q for q in questions.values() if q.text in reply.text), None)
            turn = await self._say(_typed(asked, answers) if asked else "yes")
        if turn.result and self.rng.random() < 0.6:
            await self._report(turn.result, cause)

    async def _report(self, result: Result, cause: str) -> None:
        archive = self.assistant.archive
        if run := await archive.run(result.run):
            await archive.set_truth(run, cause)

    async def _say(self, text: str) -> TurnResult:
        return await self.assistant.handle(Message(self.sender, text, origin=ORIGIN))


def _typed(question: Question, answers: dict[str, str]) -> str:
    answer = answers.get(question.name) or "skip"
    return next((option.label for option in question.options if option.value == answer), answer)


def _buttons(turn: TurnResult, role: str) -> list[Button]:
    return [button for reply in turn.replies for button in reply.buttons if button.role == role]
