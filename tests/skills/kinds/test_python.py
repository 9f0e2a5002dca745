import asyncio
import sys

import pytest

from askfew.inputs.errors import UserError
from askfew.skills import Answer, Bid, Declined, Request
from askfew.skills.values import SkillFailed, TimedOut
from tests.support.skills import unembedded

MODULE = """
import threading

import numpy as np

from askfew.skills import Answer, Bid, Declined

class Dice:
    examples = ["roll a die"]

    def __init__(self, sides=6):
        self.sides = sides

    def answer(self, request):
        if request.text == "hang":
            threading.Event().wait(2)
        if request.text == "cheat":
            raise Declined
        return f"{self.sides // int(request.text)}"

class Echo:
    async def bid(self, text):
        return Bid("echo", np.float32(0.5))

    async def answer(self, request):
        return Answer(request.text, keep=True)
"""


@pytest.fixture
def load(harness, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (harness.folder / "games.py").write_text(MODULE)
    yield lambda name, **more: harness.open(bot={"kind": "python", "class": name, **more})
    sys.modules.pop("games", None)


async def test_a_class_beside_the_config_needs_only_examples_and_an_answer(load):
    skills = await load("games:Dice", options={"sides": 20})
    assert (await skills.bids(unembedded("Roll a die!"))).bids == {"bot": Bid("general", 1.0)}
    assert await skills.answer("bot", Request("2", "c")) == Answer("10")


async def test_methods_may_be_async(load):
    skills = await load("games.Echo")
    assert (await skills.bids(unembedded("hi"))).bids == {"bot": Bid("echo", 0.5)}
    assert await skills.answer("bot", Request("hi", "c")) == Answer("hi", keep=True)


async def test_an_exception_is_located_without_quoting_the_query(load):
    with pytest.raises(SkillFailed, match=r"raised ValueError at .*games.py, line \d+$"):
        await (await load("games:Dice")).answer("bot", Request("my secret", "c"))


async def test_declining_is_no_failure_and_blocking_meets_the_deadline(load):
    skills = await load("games:Dice", answer_timeout=0.5)
    for _ in range(4):
        with pytest.raises(Declined):
            await skills.answer("bot", Request("cheat", "c"))
    with pytest.raises(TimedOut):
        await skills.answer("bot", Request("hang", "c"))


@pytest.mark.parametrize("name", ["games:Dyce", "gamez:Dice", "threading:Event"])
async def test_a_class_that_cannot_serve_is_named(load, name):
    with pytest.raises(UserError, match=name):
        await load(name)


async def test_one_persons_stuck_calls_leave_threads_for_others(load):
    skills = await load("games:Dice", answer_timeout=0.5)
    stuck = (skills.answer("bot", Request("hang", str(n)), "ann") for n in range(300))
    await asyncio.gather(*stuck, return_exceptions=True)
    assert await skills.answer("bot", Request("2", "c"), "bob") == Answer("3")
