import pytest

from askfew.inputs.errors import UserError
from askfew.skills import Answer, Request
from tests.support.skills import unembedded

PAYROLL = """\
title: Pay
intents:
  payday:
    examples: [When is payday?, what day do we get paid]
    answer: On the 25th.
  payslip:
    title: Payslips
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


async def test_it_gives_the_entry_that_was_picked(skills):
    assert await skills.answer("payroll", Request("payday", "c", intent="payslip")) == PAYSLIP
    assert await skills.answer("payroll", Request("faq:payslip", "c")) == PAYSLIP


async def test_an_entry_is_titled_by_its_title_or_else_its_first_example(skills):
    assert skills.entries == {"payroll": {"payday": "When is payday?", "payslip": "Payslips"}}


async def test_the_mistakes_of_all_files_come_in_one_message(harness):
    (harness.folder / "a.yml").write_text(PAYROLL.replace("answer: On", "anwser: On"))
    with pytest.raises(UserError, match=r"(?s)a.yml, line 5.*mean `answer`.*Cannot read.*b.yml"):
        await harness.open(a={"kind": "faq", "path": "a.yml"}, b={"kind": "faq", "path": "b.yml"})
