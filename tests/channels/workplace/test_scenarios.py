"""What must hold in both Slack and Teams, through their SDKs."""

import asyncio
import sys
import time
from unittest.mock import patch

import pytest
from aiohttp import web

from askfew.app.server import Listening, serving
from askfew.channels import slack, teams
from askfew.inputs.errors import UserError
from tests.support.bots import Bot
from tests.support.forms import AWKWARD, START, numbered, one_question, watch_answers
from tests.support.slack import slack_service
from tests.support.teams import teams_service
from tests.support.workplace import replies_sent


@pytest.fixture(params=[slack_service, teams_service], ids=["slack", "teams"])
async def office(request, stack, monkeypatch):
    return await stack.enter_async_context(request.param(monkeypatch))


@pytest.fixture
def install(office, open_server):
    async def install(**sections):
        server = await open_server(**{"channels": office.channels} | sections)
        office.bot = server.public
        return watch_answers(server.assistant)

    return install


@pytest.fixture
def bank(stack):
    async def start(*answers, delay=0):
        return {"bank": await Bot(("card",), list(answers), delay).start(stack)}

    return start


async def test_a_questionnaire_is_finished_by_buttons(office, install):
    finished = await install()
    [greeting] = await office.say("U1", "")
    [first] = await office.click("U1", greeting, "Laptop check")
    assert first.text == "Question 1 of at most 2\nDoes it turn on?"
    [second] = await office.click("U1", first, "No")
    [closing] = await office.click("U1", second, "none")
    assert closing.text.startswith("charger")
    assert finished == [{"powers_on": "no", "light": "none"}]


async def test_a_questionnaire_is_finished_by_typing(office, install):
    finished = await install()
    for text in (START % "triage", "yep", "about seven"):
        await office.say("U1", text)
    assert finished == [{"powers_on": "yes", "age": 7}]


async def test_an_opening_in_a_thread_is_heard_in_private_and_corrected_after_the_outcome(
    office, install
):
    finished = await install(router={"encoder": "minilm"})
    [offer] = await office.say("U1", "my laptop is broken, it has stickers", thread="1.0")
    await office.click("U1", offer, "Yes")
    noted, question = office.shown(office.private("U1"))
    assert noted.text == "Noted: Does it have stickers? Yes"
    await office.click("U1", question, "Yes")
    [closing] = await office.say("U1", "8")
    [again] = await office.click("U1", closing, "Change")
    await office.click("U1", again, "No")
    assert [answers["stickers"] for answers in finished] == ["yes", "no"]


async def test_one_of_hundreds_of_options_is_typed_and_picked_from_a_menu(
    office, install, tmp_path
):
    sites = [f"The {team} department of the regional office" for team in ("sales", "legal")]
    options = [f"{site} in {town}" for site in sites for town in ("Leeds", "York")] + numbered(200)
    form = one_question(tmp_path, options=options)
    finished = await install(questionnaires=form, router={"encoder": "minilm"})
    [question] = await office.say("U1", START % "form")
    assert list(question.buttons) == ["Skip", "Stop"] and not question.options
    [menu] = await office.say("U1", "legal department")
    choose = office.pick if menu.options else office.click
    second = list(menu.options or menu.buttons)[1]
    await choose("U1", menu, second)
    assert finished == [{"q": second}]


async def test_answered_buttons_give_way_to_the_choice(office, install):
    await install()
    [question] = await office.say("U1", START % "triage")
    await office.click("U1", question, "No")
    answered = office.messages[question.id]
    assert answered.text.endswith("Does it turn on?\n✓ No")
    assert answered.buttons == {}


async def test_a_routed_answer_is_followed_and_rated(office, install):
    await install(public_url="https://bot.example.com")
    answer, stars = await office.say("U1", "when is payday")
    assert "Payday is the 25th." in answer.text
    link = answer.link.replace("https://bot.example.com", office.bot)
    async with office.http.get(link, allow_redirects=False) as redirect:
        assert redirect.headers["Location"] == "https://example.com/payday"
    [thanks] = await office.click("U1", stars, "★★★★")
    assert thanks.text == "Thank you for the feedback."
    assert office.messages[stars.id].text.endswith("✓ ★★★★")
    assert office.messages[answer.id].link == answer.link


async def test_a_skills_own_buttons_reach_it_and_its_text_stays(office, install, bank):
    buttons = [{"title": title, "payload": title} for title in numbered(10)]
    await install(skills=await bank({"text": "Which card?", "buttons": buttons}, {"text": "Gone"}))
    asked = await office.say("U1", "cancel my card")
    menu = next(each for each in asked if "Option 10" in each.buttons)
    assert "Gone" in (await office.click("U1", menu, "Option 10"))[0].text
    assert any("Which card?" in each.text for each in office.shown(office.private("U1")))


@pytest.mark.parametrize("options", [AWKWARD, numbered(15), numbered(60)], ids=len)
async def test_any_option_can_be_chosen(office, install, tmp_path, options):
    finished = await install(questionnaires=one_question(tmp_path, options=options))
    for option in options[:2] + options[-3:]:
        [question] = await office.say("U1", START % "form")
        choose = office.pick if question.options else office.click
        await choose("U1", question, option)
        assert finished.pop() == {"q": option}


async def test_long_options_that_start_alike_stay_apart(office, install, tmp_path):
    options = [f"{'Research & development, ' * 10}site {number}" for number in range(60)]
    finished = await install(questionnaires=one_question(tmp_path, options=options))
    [question] = await office.say("U1", START % "form")
    assert len(question.options) == 60
    await office.pick("U1", question, list(question.options)[-1])
    assert finished == [{"q": options[-1]}]


@pytest.mark.parametrize("picked", [[], [AWKWARD[1], "Option 55"]], ids=len)
async def test_several_options_are_sent_together(office, install, tmp_path, picked):
    form = one_question(tmp_path, kind="multi", options=AWKWARD + numbered(55))
    finished = await install(questionnaires=form)
    [question] = await office.say("U1", START % "form")
    await office.pick("U1", question, *picked)
    assert finished == [{"q": picked}]
    answered = office.messages[question.id]
    assert answered.text.endswith("Option 55" if picked else "None of these")
    assert not answered.options and not answered.buttons


async def test_none_is_a_button_and_no_box_to_tick(office, install, tmp_path):
    form = one_question(tmp_path, kind="multi", options=["Cough", "None", "Fever", "Don't know"])
    finished = await install(questionnaires=form)
    [question] = await office.say("U1", START % "form")
    assert list(question.options) == ["Cough", "Fever"]
    await office.click("U1", question, "None")
    assert office.messages[question.id].text.endswith("✓ None")
    [question] = await office.say("U1", START % "form")
    await office.pick("U1", question, "Fever")
    assert finished == [{"q": ["None"]}, {"q": ["Fever"]}]


async def test_a_typed_done_does_not_store_that_nothing_is_ticked(office, install, tmp_path):
    finished = await install(questionnaires=one_question(tmp_path, kind="multi", options=AWKWARD))
    [question] = await office.say("U1", START % "form")
    await office.say("U1", "done")
    await office.pick("U1", question, "3")
    assert finished == [{"q": ["3"]}]


async def test_a_second_rating_shows_the_one_that_is_stored(office, install):
    await install()
    _, stars = await office.say("U1", "when is payday")
    await office.say("U1", "3")
    [notice] = await office.click("U1", stars, "★★★★★")
    assert "already" in notice.text
    assert office.messages[stars.id].text.endswith("✓ ★★★")


async def test_an_old_list_does_not_answer_a_newer_question(office, install, tmp_path):
    finished = await install(questionnaires=one_question(tmp_path, kind="multi", options=AWKWARD))
    [old] = await office.say("U1", START % "form")
    await office.say("U1", "skip")
    await office.say("U1", START % "form")
    await office.pick("U1", old, "3")
    assert office.messages[old.id] == old
    assert finished == [{"q": None}]


async def test_a_mention_is_answered_in_its_thread(office, install, stack):
    bot = Bot(("card",), [{"text": "Cancelled"}])
    await install(skills={"bank": await bot.start(stack)})
    replies = await office.say("U1", "cancel my card & <more>", thread="17.1")
    assert bot.asked == ["cancel my card & <more>"]
    assert {each.place for each in replies} == {office.shared("17.1")}


async def test_a_questionnaire_moves_out_of_a_shared_place(office, install):
    finished = await install()
    [offer] = await office.say("U1", "my laptop is broken", thread="17.1")
    question, notice = await office.click("U1", offer, "Yes")
    assert (question.place, notice.place) == (office.private("U1"), office.shared("17.1"))
    await office.click("U1", question, "No")
    await office.say("U1", "amber")
    assert finished == [{"powers_on": "no", "light": "amber"}]
    assert len(office.shown(office.shared("17.1"))) == 2


async def test_with_no_private_chat_no_question_is_asked_in_public(office, install):
    await install()
    office.private_chats_allowed = False
    [notice] = await office.say("U1", START % "triage", thread="17.1")
    assert notice.text.startswith("I could not write to you in private")


async def test_another_persons_click_neither_rates_nor_takes_the_buttons(office, install):
    await install()
    _, stars = await office.say("U1", "when is payday", thread="17.1")
    await office.click("U2", stars, "★")
    assert office.messages[stars.id] == stars
    [thanks] = await office.click("U1", stars, "★★★★★")
    assert thanks.text == "Thank you for the feedback."


async def test_another_person_starts_a_questionnaire_of_their_own(office, install):
    await install()
    [greeting] = await office.say("U1", "", thread="17.1")
    question, _ = await office.click("U2", greeting, "Laptop check")
    assert question.place == office.private("U2")
    assert office.messages[greeting.id] == greeting


async def test_a_rest_caller_cannot_name_a_workplace_conversation(office, install):
    finished = await install()
    await office.say("U1", START % "triage")
    await office.say("U1", "no")
    body = {"sender": office.sender("U1"), "message": "green"}
    async with office.http.post(f"{office.bot}/webhooks/rest/webhook", json=body) as response:
        assert response.status == 200
    await office.say("U1", "amber")
    assert finished == [{"powers_on": "no", "light": "amber"}]


async def test_three_deliveries_to_two_replicas_get_one_reply(office, install, bank):
    skills = await bank({"text": "Cancelled"}, delay=4)
    replicas = []
    for _ in range(2):
        await install(skills=skills)
        replicas.append(office.bot)
    event = office.saying("U1", "cancel my card")
    for office.bot in [*replicas, replicas[0]]:
        assert await office.deliver(event) in (200, 202)
    assert office.messages == {}
    await replies_sent()
    assert sum("Cancelled" in each.text for each in office.messages.values()) == 1


async def test_a_rate_limit_is_waited_out_and_replies_keep_their_order(office, install):
    await install(router={"ask_share": 0})
    office.troubles, started = [(429, 1)], time.monotonic()
    await office.deliver(office.saying("U1", "when is payday"))
    await office.say("U1", "book a flight")
    first, second = office.messages.values()
    assert time.monotonic() - started >= 1
    assert "Payday" in first.text and "Flights" in second.text


async def test_a_long_answer_arrives_whole_and_pings_no_one(office, install, bank):
    lines = [f"<!here> <at>All</at> [x](!channel) & line{number}." for number in range(160)]
    await install(skills=await bank({"text": "\n".join(lines)}))
    *parts, _ = await office.say("U1", "cancel my card")
    assert len(parts) > 1
    assert all(f"line{n}." in "".join(part.text for part in parts) for n in range(160))


async def test_a_message_past_the_limit_is_told_so(office, install):
    await install()
    [notice] = await office.say("U1", "x" * 5000)
    assert "too long" in notice.text


async def test_after_an_apology_the_buttons_still_work(office, open_server):
    server = await open_server(channels=office.channels)
    office.bot = server.public
    [question] = await office.say("U1", START % "triage")
    with patch.object(server.assistant.store.conversations, "transaction", side_effect=OSError):
        [apology] = await office.click("U1", question, "No")
    assert apology.text == server.assistant.settings.phrases.sorry
    [following] = await office.click("U1", office.messages[question.id], "No")
    assert "Which light" in following.text


async def test_phrases_can_be_translated(office, install):
    phrases = {"phrases": {"progress": "Frage {step} von {steps}"}}
    await install(channels={name: each | phrases for name, each in office.channels.items()})
    [question] = await office.say("U1", START % "triage")
    assert question.text.startswith("Frage 1 von 2")


async def test_shutdown_finishes_what_was_acknowledged(office, open_assistant, bank):
    skills = await bank({"text": "Cancelled"}, delay=0.3)
    assistant = await open_assistant(channels=office.channels, skills=skills)
    async with serving(assistant, Listening(port=0, private_port=0)) as server:
        office.bot = server.public
        await office.deliver(office.saying("U1", "cancel my card"))
        await asyncio.sleep(0)
    assert "Cancelled" in office.shown(office.private("U1"))[0].text


async def test_a_failed_post_is_logged_without_anyones_words(office, install, caplog):
    await install()
    office.troubles = [(403, 0)]
    with caplog.at_level("INFO"):
        assert await office.say("U1", "when is payday") == []
    assert "A reply did not reach" in caplog.text
    assert "payday" not in caplog.text.lower()


async def test_a_missing_secret_is_named(office, install, monkeypatch):
    variable = "SLACK_SIGNING_SECRET" if "slack" in office.channels else "TEAMS_APP_SECRET"
    monkeypatch.delenv(variable)
    with pytest.raises(UserError, match=f"{variable} is not set"):
        await install()


@pytest.mark.parametrize(("name", "channel"), [("slack", slack), ("teams", teams)])
async def test_a_missing_sdk_names_the_extra(open_assistant, monkeypatch, name, channel):
    assistant = await open_assistant(channels={name: None})
    for module in list(sys.modules):
        if module.startswith(f"{channel.__name__}."):
            monkeypatch.delitem(sys.modules, module)
    for module in ("slack_bolt.adapter.aiohttp", "microsoft_agents.activity"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UserError, match=rf"pip install 'askfew\[{name}\]'"):
        channel.mount(web.Application(), assistant)
