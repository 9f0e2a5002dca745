import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.channels.slack.emoji import with_emoji


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        (":+1: :thumbsup: :-1:", "👍 👍 👎"),
        (":+1::skin-tone-3:", "👍🏼"),
        ("done:white_check_mark::x:", "done✅❌"),
        (":one: :star::star:", "1\ufe0f\u20e3 ⭐⭐"),
        ("at 10:30:15, a:b:c :our_logo:", "at 10:30:15, a:b:c :our_logo:"),
    ],
)
def test_a_name_becomes_its_emoji(sent, typed):
    assert with_emoji(sent, []) == typed


def test_the_blocks_give_what_only_slack_calls_so():
    elements = [
        {"type": "emoji", "name": "large_green_circle", "unicode": "1f7e2"},
        {"type": "emoji", "name": "the_horns", "unicode": "1f918-1f3fd", "skin_tone": 4},
        {"type": "emoji", "name": "our_logo"},
    ]
    section = {"type": "rich_text_section", "elements": elements}
    text = ":large_green_circle: :the_horns::skin-tone-4: :our_logo:"
    assert with_emoji(text, [{"type": "rich_text", "elements": [section]}]) == "🟢 🤘🏽 :our_logo:"


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["1", "05", "30", "100", "1234"]), min_size=1).map(":".join))
def test_times_and_ratios_stay(text):
    assert with_emoji(text, []) == text
