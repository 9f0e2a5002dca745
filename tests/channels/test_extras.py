"""A Rasa skill's `attachment` and `custom`, on their way out."""

import pytest
from aiohttp import ClientSession

from askfew.assistant.messages import Reply, TurnResult
from tests.support.slack import slack_service
from tests.support.teams import teams_service

FILE = "https://example.com/slip.pdf"
NOT_SHOWN = "Bank sent something that I cannot show here."
PING = {"blocks": [{"type": "section", "text": {"type": "mrkdwn", "text": "<!channel>"}}]}


def answer_with(server, text="", link=None, **extras):
    async def handle(message, address=None):
        return TurnResult((Reply(text, link=link, skill="Bank", extras=extras),))

    server.assistant.handle = handle


@pytest.mark.parametrize(
    ("reply", "messages"),
    [
        ({"custom": [1]}, [{"custom": [1]}]),
        (
            {"text": "Here", "attachment": FILE, "custom": {"a": 1}},
            [{"text": "Here"}, {"custom": {"a": 1}}, {"attachment": FILE}],
        ),
        ({"custom": {"a": 1, "askfew_result": {"outcome": "x"}}}, [{"custom": {"a": 1}}]),
    ],
)
async def test_rest_sends_each_as_a_message_as_rasa_does(server, reply, messages):
    answer_with(server, **reply)
    async with ClientSession(server.public) as http:
        response = await http.post("/webhooks/rest/webhook", json={"sender": "a", "message": "x"})
        assert await response.json() == [{"recipient_id": "a", **each} for each in messages]


@pytest.mark.parametrize(
    ("reply", "text", "link"),
    [
        ({"custom": PING}, NOT_SHOWN, None),
        ({"text": "Here", "custom": PING}, "Here", None),
        ({"attachment": "javascript:alert(1)"}, NOT_SHOWN, None),
        ({"attachment": {"type": "video", "payload": {"src": FILE}}}, "", FILE),
        ({"attachment": FILE, "link": "https://example.com"}, FILE, "https://example.com"),
    ],
)
async def test_the_widget_gets_a_link_or_a_notice(server, reply, text, link):
    answer_with(server, **reply)
    async with ClientSession(server.public) as http:
        visit = await (await http.post("/widget/conversations")).json()
        response = await http.post("/widget/messages", json=visit | {"id": "1", "text": "x"})
        [shown] = (await response.json())["replies"]
    assert (shown["text"], shown["link"], "extras" in shown) == (text, link, False)


@pytest.mark.parametrize("service", [slack_service, teams_service], ids=["slack", "teams"])
async def test_a_workplace_gets_a_link_or_a_notice(service, stack, monkeypatch, open_server):
    office = await stack.enter_async_context(service(monkeypatch))
    server = await open_server(channels=office.channels)
    office.bot = server.public
    answer_with(server, custom=PING)
    assert [each.text for each in await office.say("U1", "x")] == [f"Bank\n{NOT_SHOWN}"]
    answer_with(server, attachment=FILE)
    assert [each.link for each in await office.say("U1", "x")] == [FILE]
