"""The flows that `askfew init` writes for Rasa Pro, stepped through by a stand-in."""

import pytest
from ruamel.yaml import YAML

from askfew.app.starter.additions import TEMPLATES
from tests.support.flows import FlowBot

START = '/start_questionnaire{"name": "triage"}'


@pytest.fixture
def bot(server):
    return FlowBot(server.private)


async def test_a_questionnaire_takes_clicks_typed_answers_and_an_aside(bot):
    assert "Does it turn on?" in await bot.say(START)
    assert "How old" in await bot.click("Yes")
    aside = await bot.say("book a flight")
    assert "Flights" in aside and "How old" in aside
    assert "worn out" in await bot.say("eight years")
    assert (bot.slots["askfew_outcome"], bot.stack) == ("worn out", [])
    assert set(bot.slots) <= set(YAML().load(TEMPLATES / "calm" / "domain.yml")["slots"])


@pytest.mark.parametrize("pattern", ["pattern_search", "pattern_chitchat", "pattern_cannot_handle"])
async def test_what_the_bot_cannot_handle_is_routed_and_can_be_rated(bot, pattern):
    assert "Payday is the 25th." in await bot.say("when is payday", pattern)
    assert not bot.stack
    assert "Thank you" in await bot.click("★★★★★")


async def test_free_text_leads_to_the_questionnaire(bot):
    assert "Shall we start?" in await bot.say("my laptop is broken")
    assert "Does it turn on?" in await bot.say("yes")
    assert "Which light" in await bot.say("no")


async def test_an_intent_sent_through_the_api_starts_a_questionnaire(bot):
    assert "turn on?" in await bot.say(
        "EXTERNAL: start_questionnaire", intent="start_questionnaire"
    )


async def test_a_flow_of_the_host_runs_its_namesake_and_goes_on(open_server):
    forms = {
        "other": {"path": "triage"},
        "repair": {"path": "triage", "on_finish": {"action": "action_ticket"}},
    }
    steps = [
        {"action": "action_askfew_questionnaire"},
        {"call": "askfew_listen"},
        {"action": "utter_bye"},
    ]
    bot = FlowBot((await open_server(questionnaires=forms)).private, {"repair": {"steps": steps}})
    assert "turn on?" in await bot.say("it died", "repair")
    await bot.say("yes")
    assert not bot.ran
    await bot.say("8")
    assert bot.slots["askfew_result"]["questionnaire"] == "repair"
    assert bot.ran == ["action_ticket", "utter_bye"]


async def test_a_slot_that_outlived_its_flow_makes_no_answer_of_the_next_message(bot):
    await bot.say(START)
    bot.stack.clear()
    assert "How old" not in await bot.say("yes")
    assert (bot.slots["askfew_waiting"], bot.stack) == (None, [])


async def test_a_query_that_no_skill_fits_goes_back_to_the_host(open_server):
    bot = FlowBot((await open_server(rasa={"out_of_scope": "action_search"})).private)
    assert await bot.say("rain forecast", intent="weather") == ""
    assert (bot.ran, bot.stack) == (["action_search"], [])
