import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies.routing.decision import Query
from askfew.skills import Answer, Request
from tests.support.skills import unembedded

PAYROLL = """\
title: Pay
intents:
  payday:
    examples: [When is payday?, what day do we get paid]
    answer: On the 25th.
  payslip:
    examples: |
      - Where is my payslip?
      - download a salary statement
    answer: In the portal.
    link: https://example.com/payslips
"""
PAYSLIP = Answer("In the portal.", "https://example.com/payslips")


@pytest.fixture
async def skills(harness):
    (harness.folder / "payroll.yml").write_text(PAYROLL)
    return await harness.open(
        payroll={"kind": "faq", "path": "payroll.yml", "description": "Wages"}
    )


async def test_the_nearest_intent_bids_and_answers(skills):
    assert skills.titles == {"payroll": "Pay"}
    assert skills.examples["payroll"]["payslip"][0] == "Where is my payslip?"
    assert (await skills.bids(unembedded("my last payslip"))).bids["payroll"].intent == "payslip"
    assert await skills.answer("payroll", Request("my last payslip", "c")) == PAYSLIP


async def test_with_nothing_near_it_offers_its_questions_and_does_not_guess(skills):
    offer = await skills.answer("payroll", Request("wages", "c"))
    clicked = dict(offer.buttons)["Where is my payslip?"]
    assert await skills.answer("payroll", Request(clicked, "c")) == PAYSLIP


class TwoTopics:
    name, dimension = "two-topics", 2

    def encode(self, text):
        paper = any(word in text for word in ("slip", "statement", "stub"))
        return np.array([paper, not paper], np.float32)


async def test_the_routers_encoder_finds_an_intent_that_shares_no_word(skills):
    encoder = TwoTopics()
    await skills.use_encoder(encoder)
    vector = encoder.encode("stub").astype("<f2").tobytes()
    same, other = (
        Request("stub", "c", query=Query("stub", vector, n)) for n in (encoder.name, "x")
    )
    assert await skills.answer("payroll", same) == PAYSLIP
    assert (await skills.answer("payroll", other)).buttons


async def test_the_mistakes_of_all_files_come_in_one_message(harness):
    (harness.folder / "a.yml").write_text(PAYROLL.replace("answer: On", "anwser: On"))
    with pytest.raises(UserError, match=r"(?s)a.yml, line 5.*mean `answer`.*Cannot read.*b.yml"):
        await harness.open(a={"kind": "faq", "path": "a.yml"}, b={"kind": "faq", "path": "b.yml"})
