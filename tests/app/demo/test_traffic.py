import asyncio
import random

from askfew.app.demo import traffic
from askfew.app.demo.setup import FILES
from askfew.policies.routing.decision import Decision
from tests.support.assistants import Person, eventually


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


async def test_the_nine_names_are_learned_and_the_console_shows_the_mistakes(open_console):
    skills = {
        n: {"kind": "faq", "path": str(FILES / "skills" / f"{n}.yml")} for n in traffic.JARGON
    }
    operator = await open_console(skills=skills, questionnaires={}, router={"encoder": "minilm"})
    assistant, rng = operator.server.assistant, random.Random(0)

    async def known():
        await assistant.maintenance.learn()
        titles, found = assistant.bidder.titles(), set()
        for skill, (name, _) in traffic.JARGON.items():
            person = Person(assistant, f"test:{rng.random()}")
            await person.say(f"how do I use {name}")
            found |= {skill} if person.turn.replies[0].skill == titles[skill] else set()
        return found

    assert len(await known()) <= 4
    wishes = (wish for wish in traffic.wishes(rng) if wish[0] != traffic.TRIAGE)
    for number, wish in zip(range(500), wishes, strict=False):
        await traffic.Visitor(assistant, f"simulated:{number % traffic.PEOPLE}", rng, 0).visit(
            *wish
        )
    assert await known() == traffic.JARGON.keys()

    overview, review = await operator.open(), await operator.open("/console/review")
    mistakes = [overview.row(title)[1] for title in assistant.bidder.titles().values()]
    assert "Worst" in overview.text and set(mistakes) != {"0"}
    assert sum(name in review.text for name, _ in traffic.JARGON.values()) >= 5
