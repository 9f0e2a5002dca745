"""The repository's own bot, on real Rasa."""

import json
import shutil
import subprocess
import tarfile

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from tests.support.action_servers import askfew_serve
from tests.support.browser import browser  # noqa: F401
from tests.support.outcomes import screened, staff, trained
from tests.support.rasa import ROOT, Chat, fetch, run, train

pytestmark = pytest.mark.rasa

TOKEN = "a-token-that-only-these-tests-use"
WEBCHAT = "rasa-webchat-1.0.1.tgz"
DESK = """
outcome: {classes: [good, bad]}
questions: {smoke: {kind: yesno}}
collect: [email, details]
red_flags: [{question: smoke, answer: yes, say: Unplug it.}]
"""
PAGE = """<!doctype html><meta charset="utf-8"><body><script src="/webchat.js"></script><script>
WebChat.default({socketUrl: "%s", customData: {stickers: "no"}}, null)
</script>"""


@pytest.fixture(scope="module")
def bot(project, tmp_path_factory):
    config = json.loads((project / "askfew.yml").read_text())
    for name, rows, targets in [
        ("staff", staff(), ["strain", "plan"]),
        ("heart", screened(), "heart_disease"),
    ]:
        folder = trained(tmp_path_factory.mktemp(name), rows, targets)
        config["questionnaires"][name] = {"path": str(folder)}
    desk = tmp_path_factory.mktemp("desk")
    (desk / "questionnaire.yml").write_text(DESK)
    config["questionnaires"]["desk"] = {"path": str(desk)}
    (project / "askfew.yml").write_text(json.dumps(config))
    with (
        askfew_serve(project, env={"ASKFEW_TOKEN": TOKEN}) as askfew,
        run(
            train(ROOT),
            project,
            actions_url=f"{askfew.url}/webhook",
            token=TOKEN,
            selective_domain=True,
        ) as bot,
    ):
        yield bot


@pytest.fixture
def chat(bot, request):
    return Chat(bot, request.node.name)


def test_a_questionnaire_with_an_interruption_then_a_routed_query_and_a_rating(chat):
    assert "Does it turn on?" in chat.start()
    assert chat.say("are you a bot?") == "I am a bot, made with Rasa and askfew.\nDoes it turn on?"
    assert "How old" in chat.click("Yes")
    assert "Flights" in chat.say("book a flight")
    assert "How old" in chat.text
    assert "type one number" in chat.say("purple")
    assert chat.say("about eight").startswith("worn out")
    assert chat.slots["askfew_outcome"] == "worn out"
    assert chat.slots["askfew_answers"] == {"powers_on": "yes", "age": 8}

    assert "Payday is the 25th." in chat.say("when is payday")
    assert chat.click("★★★★★") == "Thank you for the feedback."
    assert chat.say("hello").startswith("Hello! Ask me")


def test_several_outcomes_and_a_risk_reach_the_slots(chat):
    assert "Plan: leave" in chat.start("staff", hours=55, mood="bad", floor="east")
    assert chat.slots["askfew_outcome"]["plan"] == "leave"
    low, high = chat.slots["askfew_result"]["outcomes"]["strain"]["interval"]
    assert low < chat.slots["askfew_outcome"]["strain"] < high

    assert "higher than average" in chat.start("heart", smoker="yes", coast="no")
    result = chat.slots["askfew_result"]
    assert (result["risk"]["raised"], result["sure"]) == (True, False)
    assert result["probabilities"]["1"] == result["risk"]["probability"]


def test_a_flag_and_then_its_correction_with_a_ticket_reach_the_slots(chat):
    chat.start("desk", site="York", email="ann@example.com")
    assert chat.say("yes") == "Unplug it."
    assert chat.slots["askfew_result"]["red_flag"]["question"] == "smoke"
    chat.click("Back")
    assert chat.say("no") == "Details?"
    chat.say("are you a bot?")
    result = chat.slots["askfew_result"]
    assert (result["red_flag"], result["revision"]) == (None, 1)
    assert result["collected"] == {"email": "ann@example.com", "details": "are you a bot?"}
    assert result["metadata"] == {"site": "York", "email": "ann@example.com"}


def test_free_text_leads_to_the_questionnaire(chat):
    assert "Shall we start?" in chat.say("my laptop is broken")
    assert "Does it turn on?" in chat.say("yes")
    assert "Which light" in chat.say("no")


def test_an_opening_is_heard_and_the_last_answer_is_corrected_after_the_outcome(chat):
    chat.say("my laptop is broken, it has stickers")
    assert chat.click("Yes").startswith("Noted: Does it have stickers? Yes")
    chat.click("Yes")
    assert chat.say("1").startswith("software")
    run = chat.slots["askfew_result"]["run"]
    assert "How old" in chat.click("Back")
    assert chat.say("2").startswith("software")
    assert "worn out" in chat.say("oops, I meant 8")
    assert chat.slots["askfew_answers"] == {"stickers": "yes", "powers_on": "yes", "age": 8}
    assert chat.slots["askfew_result"]["run"] == run
    assert "Payday is the 25th." in chat.say("when is payday")


def test_a_second_click_changes_nothing(chat):
    chat.start()
    yes, no = chat.buttons["Yes"], chat.buttons["No"]
    for payload in (yes, yes, no):
        assert "How old" in chat.say(payload)


def test_a_typed_rating_leaves_the_first_question_open(chat):
    chat.say("book a flight")
    assert chat.say("5") == "Thank you for the feedback."
    assert "Does it turn on?" in chat.start()


def test_a_second_questionnaire_sets_the_first_aside(chat):
    chat.start()
    chat.say("yes")
    assert chat.start("ticket") == "Does it turn on?"
    assert "How old" in chat.start()


def test_an_intent_without_a_rule_gets_one_answer_and_the_next_message_works(chat):
    chat.say("/out_of_scope")
    assert len(chat.messages) == 1
    assert "Flights" in chat.say("book a flight")


@pytest.mark.parametrize("text", ["", "🙂", '/answer{"token": ', '/rate{"token":"x","stars":99}'])
def test_an_odd_message_gets_one_reply(chat, bot, text):
    assert len(bot.say(f"odd{len(text)}", text)) == 1


def test_a_restart_ends_the_loop_and_the_answers_can_be_taken_up_again(chat):
    chat.start()
    chat.say("yes")
    chat.say("/restart")
    assert "worn out" not in chat.say("8")
    assert "How old" in chat.say("/start_questionnaire")


def test_metadata_prefills_an_answer(chat):
    assert "How old" in chat.start(powers_on="yes")


def test_the_api_can_start_a_questionnaire(chat, bot):
    intent = {"name": "start_questionnaire", "entities": {"name": "triage"}}
    fetch(f"{bot.url}/conversations/{chat.sender}/trigger_intent", intent)
    assert "How old" in chat.say("yes")


def test_the_bot_keeps_talking_after_it_could_not_reach_askfew(tmp_path):
    with run(train(ROOT), tmp_path) as bot_without_actions:
        chat = Chat(bot_without_actions, "ada")
        for lost in ("/out_of_scope", "when is payday", "/start_questionnaire", "/rate"):
            assert chat.say(lost) == ""
            assert chat.say("hello").startswith("Hello!")


@pytest.fixture(scope="module")
def webchat_script():
    """The widget's ready-made bundle, which needs none of the package's dependencies."""
    folder = ROOT / ".rasa"
    folder.mkdir(exist_ok=True)
    if not (folder / WEBCHAT).exists():
        command = [shutil.which("npm") or "npm", "pack", "--silent", "rasa-webchat@1.0.1"]
        subprocess.run(command, cwd=folder, check=True)
    with tarfile.open(folder / WEBCHAT) as package:
        return package.extractfile("package/lib/index.js").read()


async def test_rasa_webchat_completes_a_questionnaire(bot, browser, webchat_script, stack):  # noqa: F811
    async def serve(request):
        if request.path == "/webchat.js":
            return web.Response(body=webchat_script, content_type="text/javascript")
        return web.Response(text=PAGE % bot.url, content_type="text/html")

    site = web.Application()
    site.router.add_get("/{path:.*}", serve)
    server = await stack.enter_async_context(TestServer(site))
    page = await browser.new_page()
    await page.route(lambda url: "//127.0.0.1:" not in url, lambda route: route.abort())
    await page.goto(str(server.make_url("/")))

    async def type_in(text):
        await page.locator(".rw-new-message").fill(text)
        await page.keyboard.press("Enter")

    async def click(title):
        await page.locator(".rw-reply").get_by_text(title, exact=True).first.click()

    await page.locator(".rw-launcher").click()
    await page.get_by_text("How can I help?").wait_for()
    await type_in("my laptop is broken")
    await click("Yes")
    await page.get_by_text("Does it turn on?").wait_for()
    await click("Yes")
    await page.get_by_text("How old is it?").wait_for()
    await type_in("eight")
    await page.get_by_text("worn out").wait_for()

    await type_in("when is payday")
    await click("★★★★")
    await page.get_by_text("Thank you for the feedback.").wait_for()
    await expect(page.locator('a[href="https://example.com/payday"]')).to_have_count(1)
