import asyncio
import random

from askfew.app.demo import traffic
from askfew.policies.routing.decision import Decision
from tests.support.assistants import eventually


async def visits(assistant, skill, wish, count):
    for number in range(count):
        visitor = traffic.Visitor(assistant, f"simulated:{number}", random.Random(number), pace=0)
        await visitor.visit(skill, wish)
    return [judged async for judged in assistant.store.archive.decisions()]


async def test_visitors_rate_by_whether_the_right_skill_answered(assistant):
    log = await visits(assistant, "travel", "when is payday", 12)
    rated = [(Decision.from_bytes(j.logged.decision).skill, j.rating) for j in log]
    liked = {(skill, rating > 0.5) for skill, rating in rated if rating is not None}
    assert ("payroll", False) in liked
    assert not liked & {("payroll", True), ("travel", False)}


async def test_visitors_finish_a_questionnaire_and_some_report_the_true_cause(assistant):
    await visits(assistant, "triage", "my laptop is broken", 8)
    runs = [run async for run in assistant.store.archive.runs()]
    assert all(run.simulated for run in runs)
    assert 0 < sum(run.truth is not None for run in runs) < len(runs)


async def test_all_that_the_simulation_logs_is_marked(assistant, caplog):
    async def logged():
        log = [judged.logged async for judged in assistant.store.archive.decisions()]
        return log if len(log) >= 5 else None

    simulation = asyncio.create_task(traffic.simulate(assistant, seed=0))
    log = await eventually(logged)
    simulation.cancel()
    assert all(decision.simulated for decision in log)
    assert "failed" not in caplog.text
