"""What people hear when a skill fails, or when the caller bars one."""

import asyncio

import pytest
from aiohttp import web

from askfew.assistant.messages import Message, Refused
from tests.support.assistants import Person
from tests.support.bots import Bot, twin_bots
from tests.support.skills import SkillHarness, hang, status

FAQS = {name: {"kind": "faq", "path": f"{name}.yml"} for name in ("payroll", "travel")}
EXAMPLES = ["cancel my bank card", "transfer my balance"]
MODEL = {"kind": "openai", "model": "m", "examples": EXAMPLES}
COMPLETION = {"choices": [{"message": {"content": "Done"}}]}


@pytest.fixture
def serve(stack):
    return SkillHarness(stack, None).serve


def unless_poisoned(reply, poisoned):
    async def handler(request):
        if "poison" in await request.text():
            return await poisoned(request)
        return web.json_response(reply)

    return handler


async def logged(assistant):
    archive = assistant.store.archive
    return [entry for log in ("decisions", "doubts") async for entry in archive.entries(log)]


@pytest.mark.parametrize("route", ["/bid", "/answer", "/chat/completions"])
@pytest.mark.parametrize(
    "poisoned", [status(413), status(400), status(403), status(500), status(200, text="{"), hang]
)
async def test_one_visitor_switches_nothing_off(open_assistant, serve, route, poisoned):
    routes = {"/bid": {"confidence": 0.9}, "/answer": {"text": "Done"}}
    routes["/chat/completions"] = COMPLETION
    bank = MODEL if route == "/chat/completions" else {"kind": "http", "examples": EXAMPLES}
    url = await serve(routes | {route: unless_poisoned(routes[route], poisoned)})
    timeouts = {"bid_timeout": 0.3, "answer_timeout": 0.2}
    assistant = await open_assistant(skills=FAQS | {"bank": bank | timeouts | {"url": url}})
    for number in range(4):
        message = Message(f"web:{number}", "cancel my bank card poison", anonymous=True)
        turn = await assistant.handle(message, address="192.0.2.1")
        assert turn.replies[0].text.startswith("Sorry") and not turn.failed
    await asyncio.sleep(0.05)
    assert await logged(assistant) == []
    assert (await Person(assistant).say("cancel my bank card")).startswith("Done")


@pytest.mark.parametrize(("code", "fix"), [(413, ""), (401, "token_env"), (404, "Check `url`")])
async def test_a_rejection_is_the_messages_and_a_bad_key_the_operators(
    open_assistant, stack, caplog, code, fix
):
    bank = await Bot(("card", "bank"), [code]).start(stack)
    assistant = await open_assistant(skills=FAQS | {"bank": bank})
    phrases = assistant.settings.phrases
    wanted = phrases.skill_down if fix else phrases.skill_refused.format(skill="Bank")
    for name in "abcd":
        assert await Person(assistant, f"test:{name}").say("my bank card") == wanted
    assert fix in caplog.text
    assert assistant.skills.breakers()["bank"] == ("open" if fix else "closed")


@pytest.mark.parametrize("examples", [EXAMPLES, []])
@pytest.mark.parametrize("others", [["payroll"], ["payroll", "travel"]])
async def test_a_skill_that_is_down_is_called_that(open_assistant, stack, examples, others):
    bot = Bot(("card", "bank"), [{"text": "Done"}])
    bank = await bot.start(stack) | {"examples": examples}
    skills = {name: FAQS[name] for name in others} | {"bank": bank}
    assistant = await open_assistant(skills=skills, questionnaires={})
    person = Person(assistant)
    await bot.server.close()
    for text in ("cancel my bank card", "bank balance"):
        assert await person.say(text) == assistant.settings.phrases.skill_down
    assert await logged(assistant) == []
    assert "25th" in await person.say("when is my salary paid")


async def test_a_model_is_asked_again_and_a_slow_one_cannot_be_reached(open_assistant, serve):
    async def well(_):
        return web.json_response(COMPLETION)

    replies = iter([hang, status(429, headers={"Retry-After": "0"}), well])

    async def complete(request):
        return await next(replies)(request)

    bank = MODEL | {"url": await serve({"/chat/completions": complete}), "answer_timeout": 1}
    assistant = await open_assistant(skills=FAQS | {"bank": bank})
    person = Person(assistant)
    assert await person.say("cancel my bank card") == assistant.settings.phrases.skill_down
    assert (await person.say("cancel my bank card")).startswith("Done")


@pytest.mark.parametrize(
    "metadata",
    [
        {"skill": "payroll", "exclude_skills": ["payroll"]},
        {"exclude_skills": ["payrol"]},
        {"exclude_skills": "payroll,travel"},
        {"exclude_skills": {"payroll": True}},
        {"exclude_skills": [["payroll"]]},
        {"exclude_skills": [None]},
        {"exclude_skills": False},
        {"skill": ["payroll"]},
        {"skill": 0},
    ],
)
async def test_senseless_names_of_skills_are_refused(assistant, metadata):
    with pytest.raises(Refused) as refused:
        await Person(assistant).say("when is payday", metadata=metadata)
    assert refused.value.status == 400


async def test_an_earlier_button_does_not_reach_an_excluded_skill(open_assistant, stack):
    person = Person(await open_assistant(skills=await twin_bots(stack), questionnaires={}))
    await person.say("cancel my card")
    await person.click("Bank")
    await person.say("wrong answer")
    for text in (button := person.buttons["Try Cards"], "try cards", "yes"):
        await person.say(text, metadata={"exclude_skills": ["cards"]})
        assert person.turn.stale
    assert "From cards" in await person.say(button)


async def test_an_excluded_skill_gets_no_click_on_its_own_button(open_assistant, stack):
    bank = Bot(("card", "bank"), [{"text": "Which?", "buttons": ["Freeze"]}])
    person = Person(await open_assistant(skills={"bank": await bank.start(stack)}))
    await person.say("my bank card")
    await person.click("Freeze", metadata={"exclude_skills": "bank"})
    assert bank.asked == ["my bank card"]


async def test_an_offer_does_not_start_an_excluded_questionnaire(assistant):
    person = Person(assistant)
    await person.say("the laptop screen is broken")
    await person.say("yes", metadata={"exclude_skills": ["triage"]})
    assert person.turn.stale and not person.turn.asking
    await person.start(metadata={"exclude_skills": ["triage"]})
    assert not person.turn.asking


async def test_a_picked_skill_gets_the_whole_of_a_long_message(open_assistant, stack):
    bank = Bot(("card", "bank"), [{"text": "Done"}])
    text = "when is payday " * 60 + "card bank " * 200 + "the end"
    skills = {"payroll": FAQS["payroll"], "bank": await bank.start(stack)}
    person = Person(await open_assistant(skills=skills, questionnaires={}))
    await person.say(text)
    await person.click("★")
    await person.click("Try Bank")
    assert bank.asked == [text]
