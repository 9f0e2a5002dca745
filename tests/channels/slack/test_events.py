import asyncio
import os
from importlib.resources import files

import pytest
from ruamel.yaml import YAML

from tests.support.forms import START
from tests.support.slack import APP_TOKEN, slack_service


@pytest.fixture
async def service(stack, monkeypatch):
    return await stack.enter_async_context(slack_service(monkeypatch))


@pytest.fixture
async def slack(service, open_server):
    service.bot = (await open_server(channels=service.channels)).public
    return service


async def test_slack_can_verify_the_address(slack):
    assert await slack.deliver({"type": "url_verification", "challenge": "abc"}) == 200
    assert "abc" in slack.answer


@pytest.mark.parametrize("flaw", [{"secret": "another"}, {"age": 600}])
async def test_a_forged_or_old_request_is_refused(slack, flaw):
    assert await slack.deliver(slack.saying("U1", "when is payday"), **flaw) == 401
    assert slack.methods == set()


@pytest.mark.parametrize("body", [b"", b"{", b"\xff", b"[" * 100_000])
async def test_an_unsigned_body_is_not_even_parsed(slack, body):
    async with slack.http.post(f"{slack.bot}/webhooks/slack/webhook", data=body) as response:
        assert response.status == 401


@pytest.mark.parametrize(
    "change",
    [
        {"bot_id": "B2"},
        {"user": "UBOT"},
        {"subtype": "message_changed"},
        {"channel": "C1", "channel_type": "channel"},
        {"type": "app_mention", "channel": "C1", "channel_type": None, "edited": {"ts": "1"}},
    ],
    ids=["a bot", "ourselves", "an edit", "not for us", "an edited mention"],
)
async def test_what_no_person_just_said_to_us_is_ignored(slack, change):
    delivery = slack.saying("U1", "when is payday")
    delivery["event"] |= change
    assert await slack.play(delivery) == []


async def test_a_mention_outside_any_thread_starts_one(slack):
    mention = slack.event(type="app_mention", channel="C1", user="U1", text="<@UBOT> payday")
    answer, _ = await slack.play(mention)
    assert answer.place == slack.shared(mention["event"]["ts"])


async def test_a_thread_in_a_direct_message_goes_on_with_the_same_questionnaire(slack):
    [question] = await slack.say("U1", START % "triage")
    delivery = slack.saying("U1", "no")
    delivery["event"]["thread_ts"] = question.id
    [following] = await slack.play(delivery)
    assert following.place == f"DU1 {question.id}"
    assert "Which light" in following.text


async def test_only_the_clicker_is_told_that_the_buttons_are_not_theirs(slack):
    _, stars = await slack.say("U1", "when is payday", thread="17.1")
    assert await slack.click("U2", stars, "★") == []
    [(user, notice)] = slack.whispers
    assert (user, notice.text) == ("U2", "That button is no longer active.")


async def test_a_click_on_the_link_is_only_acknowledged(slack):
    answer, _ = await slack.say("U1", "when is payday")
    assert await slack.click("U1", answer, "Read more") == []
    assert slack.messages[answer.id] == answer


async def test_socket_mode_needs_no_signing_secret(service, open_server, monkeypatch):
    monkeypatch.setenv("SLACK_APP_TOKEN", APP_TOKEN)
    monkeypatch.delenv("SLACK_SIGNING_SECRET")
    server = await open_server(channels=service.channels)
    await asyncio.wait_for(service.connected.wait(), 5)
    start = service.saying("U1", START % "triage")
    [question] = await service.play(start)
    assert await service.play(start) == []
    [following] = await service.click("U1", question, "No")
    assert "Which light" in following.text
    async with service.http.post(f"{server.public}/webhooks/slack/webhook") as response:
        assert response.status == 404


async def test_the_manifest_asks_for_what_is_used_and_no_more(slack):
    question, _ = await slack.say("U1", START % "triage", thread="17.1")
    await slack.click("U1", question, "No")
    manifest = YAML().load(files("askfew.channels.slack").joinpath("manifest.yml").read_text())
    needs = {"chat.postMessage": "chat:write", "chat.update": "chat:write"}
    needs |= {"conversations.open": "im:write"}
    needs |= {"app_mention": "app_mentions:read", "message.im": "im:history"}
    used = {*manifest["settings"]["event_subscriptions"]["bot_events"], *slack.methods}
    assert set(manifest["oauth_config"]["scopes"]["bot"]) == {
        needs[u] for u in used - {"auth.test"}
    }


async def test_a_thumbs_up_is_a_yes(slack):
    await slack.say("U1", START % "triage")
    [following] = await slack.say("U1", ":+1::skin-tone-3:")
    assert "How old" in following.text


async def test_oauth_secrets_in_the_environment_change_nothing(service, open_server, monkeypatch):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1.2")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "another-apps")
    service.bot = (await open_server(channels=service.channels)).public
    answer, _ = await service.say("U1", "when is payday")
    assert "Payday" in answer.text
    assert os.environ["SLACK_CLIENT_ID"] == "1.2"
