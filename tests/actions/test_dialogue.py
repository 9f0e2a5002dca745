"""Our three actions, called over HTTP with hand-made trackers."""

import json

import pytest

from askfew.actions.dialogue import run_action
from askfew.actions.names import QUESTIONNAIRE, ROUTE
from askfew.actions.tracker import LatestMessage, Tracker
from tests.support.action_servers import Caller
from tests.support.bots import Bot

LISTENING = {"latest_action_name": "action_listen"}
IN_LOOP = LISTENING | {"active_loop": {"name": QUESTIONNAIRE}}
REJECTED = {"active_loop": {"name": QUESTIONNAIRE, "rejected": True}}


@pytest.fixture
def rasa(server):
    return Caller(server.private)


async def test_a_questionnaire_takes_the_loop_and_ends_by_setting_slots(rasa):
    assert "Does it turn on?" in await rasa.start()
    assert rasa.events("active_loop") == [QUESTIONNAIRE]

    assert "How old" in await rasa.run("questionnaire", rasa.buttons["Yes"], **IN_LOOP)
    assert rasa.body["events"] == [{"event": "followup", "name": "action_listen"}]

    assert "worn out" in await rasa.run("questionnaire", "eight years", **IN_LOOP)
    assert rasa.events("active_loop") == [None]
    assert rasa.slots["askfew_outcome"] == "worn out"
    assert rasa.slots["askfew_answers"] == {"powers_on": "yes", "age": 8}
    assert rasa.slots["askfew_result"]["questionnaire"] == "triage"


async def test_a_tracker_with_no_dialogue_state_is_enough(rasa):
    await rasa.start()
    await rasa.run("questionnaire", "no", "deny")
    assert "charger" in await rasa.run("questionnaire", "none", "inform")


async def test_an_intent_with_entities_stands_for_its_payload(rasa):
    def entities(**values):
        return {"entities": [{"entity": key, "value": value} for key, value in values.items()]}

    def entities_of(title):
        return json.loads("{" + rasa.buttons[title].partition("{")[2])

    await rasa.run("route", "when is payday")
    as_grpc_sends_it = entities(**entities_of("★★★★") | {"stars": 4.0})
    assert "Thank you" in await rasa.run("rate", None, "rate", as_grpc_sends_it)

    said = await rasa.run("questionnaire", None, "start_questionnaire", entities(name="nope"))
    assert "of that name" in said
    await rasa.run("questionnaire", None, "start_questionnaire", entities(name="triage"))
    yes = entities(**entities_of("Yes"))
    assert "How old" in await rasa.run("questionnaire", "EXTERNAL: answer", "answer", yes)


async def test_a_rule_of_the_host_starts_the_questionnaire_named_like_its_intent(open_server):
    forms = {"other": {"path": "triage"}, "laptop_broken": {"path": "triage"}}
    rasa = Caller((await open_server(questionnaires=forms)).private)
    assert "turn on?" in await rasa.run("questionnaire", "it died", "laptop_broken", **LISTENING)
    await rasa.run("questionnaire", "yes", **IN_LOOP)
    await rasa.run("questionnaire", "1", **IN_LOOP)
    assert rasa.slots["askfew_result"]["questionnaire"] == "laptop_broken"


async def test_an_answer_wins_over_whatever_the_host_takes_it_for(rasa):
    await rasa.start()
    assert "Which light" in await rasa.run("questionnaire", "nope", "goodbye", **IN_LOOP)


async def test_the_host_interrupts_and_the_question_is_put_again(rasa):
    await rasa.start()
    await rasa.run("questionnaire", "are you a bot", "bot_challenge", **IN_LOOP)
    assert (rasa.status, rasa.body["action_name"]) == (400, QUESTIONNAIRE)

    after_the_host = REJECTED | {"latest_action_name": "utter_iamabot"}
    said = await rasa.run("questionnaire", "are you a bot", "bot_challenge", **after_the_host)
    assert said == "Does it turn on?"


async def test_interruptions_can_be_limited_except_for_the_hosts_buttons(open_server):
    rasa = Caller((await open_server(rasa={"interruptions": ["goodbye"]})).private)
    await rasa.start()
    assert "yes or no" in await rasa.run("questionnaire", "purple", "mood_great", **IN_LOOP)
    for text, intent in [("bye", "goodbye"), ("/mood_great", "mood_great")]:
        await rasa.run("questionnaire", text, intent, **IN_LOOP)
        assert rasa.status == 400


async def test_what_nobody_understands_is_asked_again_with_a_hint(rasa):
    await rasa.start()
    assert "yes or no" in await rasa.run("questionnaire", "purple", "nlu_fallback", **IN_LOOP)


async def test_after_a_restart_typed_text_is_no_answer_but_the_run_can_be_resumed(rasa):
    await rasa.start()
    assert "Which light" not in await rasa.run("route", "no", **LISTENING)
    assert rasa.events("active_loop") == []
    assert await rasa.run("route", "resume", **LISTENING) == "Does it turn on?"
    assert rasa.events("active_loop") == [QUESTIONNAIRE]


@pytest.mark.parametrize(
    "tracker",
    [
        {"slots": {"powers_on": True}},
        {"slots": {"session_started_metadata": {"powers_on": "yes"}}},
        {"slots": {"powers_on": "no"}, "message": {"metadata": {"powers_on": "yes"}}},
        {"slots": {"powers_on": "no"}, "message": {"metadata": {"answers": {"powers_on": "yes"}}}},
    ],
)
async def test_slots_and_metadata_prefill_answers(rasa, tracker):
    assert "How old" in await rasa.start(**tracker)


async def test_a_slot_of_the_host_cannot_force_a_skill(rasa):
    assert "Payday" in await rasa.run("route", "when is payday", slots={"skill": "juggling"})
    forced = {"metadata": {"skill": "travel"}}
    assert "Flights" in await rasa.run("route", "when is payday", message=forced)


async def test_a_rating_does_not_answer_the_first_question(rasa):
    await rasa.run("route", "when is payday", **LISTENING)
    assert "Thank you" in await rasa.run("route", "5", **LISTENING)
    assert "Does it turn on?" in await rasa.start(**LISTENING)


async def test_a_finished_questionnaire_runs_the_users_action_and_then_keeps_quiet(open_server):
    triage = {"path": "triage", "on_finish": {"action": "action_ticket"}}
    rasa = Caller((await open_server(questionnaires={"triage": triage})).private)
    await rasa.start()
    await rasa.run("questionnaire", "yes")
    await rasa.run("questionnaire", "8", message={"message_id": "m1"})
    assert rasa.events("followup") == ["action_ticket"]

    fallback = {"message": {"message_id": "m1"}, "latest_action_name": "action_ticket"}
    assert await rasa.run("route", "8", **fallback) == ""
    assert rasa.events("followup") == ["action_listen"]


async def test_a_skill_that_holds_the_turn_takes_the_loop_until_it_lets_go(open_server, stack):
    bank = Bot(("card",), [{"text": "Debit or credit?", "keep": True}, {"text": "Cancelled."}])
    rasa = Caller((await open_server(skills={"bank": await bank.start(stack)})).private)
    await rasa.run("route", "cancel my card", **LISTENING)
    assert rasa.events("active_loop") == [ROUTE]

    await rasa.run("route", "credit", "greet", active_loop={"name": ROUTE}, **LISTENING)
    assert bank.asked == ["cancel my card", "credit"]
    assert rasa.events("active_loop") == [None]


async def test_a_query_inside_the_hosts_own_form_returns_to_that_form(rasa):
    in_form = LISTENING | {"active_loop": {"name": "order_form", "rejected": True}}
    assert "Flights" in await rasa.run("route", "book a flight", **in_form)
    assert rasa.body["events"] == [{"event": "followup", "name": "order_form"}]


async def test_a_query_that_no_skill_fits_gets_a_sentence(rasa):
    assert "can't help" in await rasa.run("route", "weather forecast")


async def test_or_goes_back_to_a_response_of_the_host(open_server):
    rasa = Caller((await open_server(rasa={"out_of_scope": "utter_default"})).private)
    await rasa.run("route", "weather forecast")
    assert rasa.body["responses"] == [{"response": "utter_default"}]


async def test_an_unanswered_offer_does_not_keep_the_host_from_its_own_intents(open_server):
    rasa = Caller((await open_server(rasa={"out_of_scope": "utter_default"})).private)
    loop = {"name": ROUTE}
    await rasa.run("route", "my laptop is broken")
    await rasa.run("route", "sunny weather", "greet", active_loop=loop)
    assert rasa.status == 400
    returned = {"active_loop": loop | {"rejected": True}, "latest_action_name": "utter_greet"}
    assert await rasa.run("route", "sunny weather", "greet", **returned) == ""
    assert rasa.events("active_loop") == [None]

    await rasa.run("route", "my laptop is broken")
    await rasa.run("route", "sunny weather", "nlu_fallback", active_loop=loop)
    assert rasa.body["responses"] == [{"response": "utter_default"}]
    assert rasa.events("active_loop") == [None]


async def test_or_to_an_action_of_the_host_only_once(open_server):
    rasa = Caller((await open_server(rasa={"out_of_scope": "action_handoff"})).private)
    await rasa.run("route", "weather forecast")
    assert rasa.events("followup") == ["action_handoff"]
    await rasa.run("route", "weather forecast", latest_action_name="action_handoff")
    assert rasa.events("followup") == ["action_listen"]


async def test_links_are_tracked_only_with_a_public_url(rasa, open_assistant):
    assert "\nhttps://example.com/payday\n" in await rasa.run("route", "when is payday")

    public = await open_assistant(public_url="https://bot.example.com")
    tracker = Tracker("bo", latest_message=LatestMessage("when is payday"))
    link = (await run_action(public, ROUTE, tracker))["responses"][1]
    assert link["text"].startswith("https://bot.example.com/go/")


async def test_a_failure_gives_a_sentence_and_keeps_the_loop(rasa, server, monkeypatch):
    await rasa.start()
    monkeypatch.setattr(server.assistant.store.conversations, "transaction", None)
    assert "went wrong" in await rasa.run("questionnaire", "yes", **IN_LOOP)
    assert rasa.events("active_loop") == []


async def test_a_message_past_the_limit_gets_a_sentence(rasa):
    assert "too long" in await rasa.run("route", "a" * 5000)
    assert rasa.status == 200
