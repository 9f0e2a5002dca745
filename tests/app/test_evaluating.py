import asyncio
import re

import pytest
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.inputs.errors import UserError
from tests.support.assistants import Person
from tests.support.bots import Bot
from tests.support.console import rate


@pytest.fixture
def evaluate(tmp_path):
    async def run(*arguments):
        command = ["evaluate", *arguments, "--config", str(tmp_path)]
        result = await asyncio.to_thread(CliRunner().invoke, cli, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run


def interval(report, policy):
    low, high = re.search(rf"^{policy} .* ([\d.]+) to ([\d.]+)", report, re.MULTILINE).groups()
    return float(low), float(high)


async def shadowed(open_assistant, stack, query):
    """Ask what only the bank can answer. Both skills bid high on `card`, one on `cancel`."""
    bank, boaster = Bot(("card",), [{"text": "Right"}]), Bot(("card", "cancel"), [{"text": "No"}])
    skills = {
        "bank": await bank.start(stack) | {"examples": ["bank transfer", "cancel card"]},
        "boaster": await boaster.start(stack) | {"examples": ["rain"]},
    }
    assistant, served = await open_assistant(skills=skills, router={"shadow": True}), []
    for number in range(100):
        person = Person(assistant, f"rest:{number}")
        await person.say(query)
        served.append(person.turn.replies[0].text == "Right")
        await person.click("★" * (5 if served[-1] else 1))
    await assistant.maintenance.learn()
    assert next(iter(await assistant.router.consult(lambda r: r.explain(query)))) == "bank"
    return served


async def test_the_old_rule_keeps_serving_while_the_log_shows_the_router_to_be_better(
    open_assistant, stack, evaluate
):
    served = await shadowed(open_assistant, stack, "card balance")
    assert 0.3 < sum(served[50:]) / 50 < 0.7

    report = await evaluate("--replay", "ilinucb-plus")
    assert "Routed queries: 100." in report
    low, high = interval(report, "what was served")
    assert low < sum(served) / 100 < high < low + 0.25
    for policy in ("the router's first choice", "ilinucb-plus, replayed"):
        assert interval(report, policy)[0] > 0.8
        assert re.search(f"{policy} .* Better than what was served", report)


async def test_it_cannot_tell_what_a_skill_that_was_never_tried_would_earn(
    open_assistant, stack, evaluate
):
    assert not any(await shadowed(open_assistant, stack, "cancel transfer"))
    report = await evaluate()
    assert re.search(r"first choice +\? .* The log cannot tell", report)
    assert interval(report, "the router's first choice")[1] > 0.9


async def test_only_the_routers_own_choices_for_real_people_count(assistant, evaluate):
    assert "holds no choice" in await evaluate()
    for _ in range(2):
        await rate(assistant, "book a flight", 1, "simulated:1")
    assert "Add --simulated" in await evaluate()
    await rate(assistant, "when is payday", 5)
    await Person(assistant).say("rain forecast")
    await Person(assistant).say("hotel", metadata={"skill": "payroll"})

    report = await evaluate()
    assert "Routed queries: 1." in report
    assert all(part in report for part in ("2 simulated", "1 abstained", "1 forced", "cannot tell"))
    assert "SIMULATED queries: 2.\nLeft out: 3 real." in await evaluate("--simulated")
    assert "Routed queries: 0." in await evaluate("--since", "2999-01-01")
    with pytest.raises(UserError, match="Use one of ilinucb-plus"):
        await evaluate("--replay", "linucb")
