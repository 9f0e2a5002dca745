"""Made-up people for the demo. They know which skill is right, and click, rate and object to suit.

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
    "payroll": ("Paybox", "where my payslips are"),
    "travel": ("Wayfarer", "for booking flights"),
    "benefits": ("the Umbrella scheme", "our health insurance"),
    "time_off": ("Recharge days", "for requesting leave"),
    "expenses": ("Shoebox", "for submitting an expense claim"),
    "accounts": ("Keyring", "for resetting my password"),
    "office": ("the Hive", "for booking a desk"),
    "learning": ("the Academy", "where the training courses are"),
    "careers": ("Ladder", "for finding internal job openings"),
}
"""The company's own names for things, and how someone would explain each. No example has them, so
only people can teach them."""
JARGON_SHARE = 0.4
ABOUT = ("how do I use {}", "where do I find {}", "I need help with {}", "tell me about {}")
OPENINGS = ("", "", "", "hi, ", "quick question: ", "sorry, ", "hello, one thing: ")
THANKS = ("thanks, that helps", "great, thank you", "perfect")
OBJECTIONS = ("that's not what I asked", "no, that doesn't help", "wrong answer")
MOST_STEPS = 8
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


def wishes(rng: random.Random) -> Iterator[tuple[str, str, str]]:
    """Queries without end: the skill that each is for, its words, and perhaps plainer words."""
    plain = [(skill, text, "") for skill, texts in sample_queries().items() for text in texts]
    plain += [("", text, "") for text in OFF_TOPIC]
    jargon = [
        (skill, about.format(name), f"I mean {name}, {meaning}")
        for skill, (name, meaning) in JARGON.items()
        for about in ABOUT
    ]
    while True:
        skill, text, plainer = rng.choice(jargon if rng.random() < JARGON_SHARE else plain)
        yield skill, rng.choice(OPENINGS) + text + rng.choice(ENDINGS), plainer


@dataclass
class Visitor:
    assistant: Assistant
    sender: str
    rng: random.Random
    pace: float = 0.3
    """The seconds of a short read."""

    async def visit(self, skill: str, wish: str, plainer: str = "") -> None:
        """Ask one thing, and see it through. No skill is right for an empty `skill`."""
        titles = self.assistant.bidder.titles() if self.assistant.bidder else {}
        turn = await self._say(wish)
        for _ in range(MOST_STEPS):
            answer = next((reply for reply in turn.replies if reply.skill), None)
            options = _buttons(turn, "option")
            if turn.asking:
                await self._fill_in(turn)
                return
            if answer:
                right = answer.skill == titles.get(skill)
                await self._read(answer, absorbed=right or answer.skill == titles.get(ABSORBING))
                if verdict := self._verdict(turn, right):
                    turn = await self._say(verdict)
                if right or not verdict:
                    return
            elif turn.holding:  # The offer of the triage: yes, then no.
                turn = await self._say(options[skill != TRIAGE].payload)
            elif options:  # A menu, which ends in "None of these".
                fitting = (button for button in options if self._leads_to(button, skill))
                turn = await self._say(next(fitting, options[-1]).payload)
            elif plainer and self.rng.random() < 0.7:
                turn, plainer = await self._say(plainer), ""
            else:
                return

    def _verdict(self, turn: TurnResult, right: bool) -> str | None:
        """Stars, a remark or nothing."""
        stars, whim = _buttons(turn, "star"), self.rng.random()
        if stars and whim < 0.5:
            return self.rng.choice(stars[3:] if right else stars[:2]).payload
        return self.rng.choice(THANKS if right else OBJECTIONS) if whim < 0.85 else None

    def _leads_to(self, button: Button, skill: str) -> bool:
        titles = self.assistant.bidder.titles() if self.assistant.bidder else {}
        own = self.assistant.skills.entries.get(skill, {}).values() or [titles.get(skill)]
        return any(title and title in button.title for title in own)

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
            confirms = reply.prompt and reply.prompt.kind == "yesno"
            turn = await self._say(
                _typed(asked, answers) if asked else "yes" if confirms else "skip"
            )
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
