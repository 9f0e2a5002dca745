import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.actions.portable import to_responses
from askfew.assistant.messages import Button, Prompt, Reply
from askfew.assistant.typed.numbered import as_list

CONTROLS = (Button("Skip", "/skip", "control"), Button("Back", "/back", "control"))


def options(*titles):
    return tuple(Button(title, f"/pick{number}") for number, title in enumerate(titles))


def titles(response):
    return [button["title"] for button in response["buttons"]]


@given(st.lists(st.text(min_size=1, max_size=90), max_size=20))
def test_any_options_can_be_answered_within_the_limits_of_every_connector(labels):
    [response] = to_responses([Reply("Which?", options(*labels) + CONTROLS)], "rest")
    assert len(response["buttons"]) <= 5
    assert all(len(title) <= 75 for title in titles(response))
    listed = response["text"] == "\n".join(["Which?", *as_list(labels)])
    assert listed or titles(response)[: len(labels)] == labels


def test_controls_take_the_room_that_options_leave():
    [four] = to_responses([Reply("Which?", options(*"abcd") + CONTROLS)], None)
    assert (four["text"], titles(four)) == ("Which?", [*"abcd", "Skip"])
    [six] = to_responses([Reply("Which?", options(*"abcdef") + CONTROLS)], None)
    assert titles(six) == ["Skip", "Back"]


def test_a_question_with_several_answers_keeps_its_done_button():
    buttons = (*options(*"abcde"), Button("Done", "/done", "control"), *CONTROLS)
    [response] = to_responses([Reply("Which?", buttons, prompt=Prompt("multi", 1, 3))], None)
    assert titles(response)[0] == "Done"
    assert response["text"].endswith("5. e")


def test_a_link_has_its_own_message_and_buttons_come_last():
    link = "https://example.com"
    plain = to_responses([Reply("See", link=link)], None)
    assert [response["text"] for response in plain] == ["See", link]
    first, last = to_responses([Reply("", options("More"), link, skill="Travel")], None)
    assert (first["text"], last["text"], titles(last)) == (link, "Travel", ["More"])


def test_text_cannot_ping_a_slack_channel():
    [response] = to_responses([Reply("<!channel> R&D")], "slack")
    assert response["text"] == "&lt;!channel&gt; R&amp;D"


def test_a_teams_button_sends_its_payload_back():
    [response] = to_responses([Reply("Which?", options("a"))], "botframework")
    [button] = response["buttons"]
    assert (button["type"], button["text"]) == ("messageBack", "/pick0")


def test_lines_stay_lines_where_text_is_read_as_markdown():
    [response] = to_responses([Reply("One\nTwo\n\nThree")], "socketio")
    assert response["text"] == "One  \nTwo\n\nThree"


CARD = {"blocks": [{"type": "divider"}], "channel": "C2", "room": "all"}


@pytest.mark.parametrize(
    ("channel", "extras", "sent"),
    [
        ("rest", {"custom": [1], "attachment": "a"}, [{"custom": [1]}, {"attachment": "a"}]),
        ("socketio", {"custom": CARD}, [{"custom": {"data": CARD}}]),
        ("socketio", {"custom": {"data": 1}}, [{"custom": {"data": 1}}]),
        ("slack", {"custom": [CARD, CARD]}, [{"custom": {"blocks": CARD["blocks"]}}] * 2),
        ("slack", {"attachment": ["a", {"text": "b"}]}, [{"attachment": {"text": "b"}}]),
        ("botframework", {"custom": CARD}, []),
    ],
)
def test_extras_take_the_connectors_form_and_come_before_buttons(channel, extras, sent):
    *before, last = to_responses([Reply("Which?", options("A"), extras=extras)], channel)
    assert (before, titles(last)) == (sent, ["A"])


def test_extras_alone_need_no_text_unless_the_connector_cannot_show_them():
    reply = Reply("", skill="Maps", extras={"custom": {"map": 1}})
    assert to_responses([reply], "rest") == [{"custom": {"map": 1}}]
    assert to_responses([reply], "slack") == [{"text": "Maps", "buttons": []}]
