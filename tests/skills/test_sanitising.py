import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.skills import Answer
from askfew.skills.sanitising import MAX_BUTTONS, MAX_TEXT, clean_answer, web_address
from askfew.skills.values import SkillFailed


@pytest.mark.parametrize(
    "link",
    [
        "javascript:alert(1)",
        " JavaScript://example.com/%0aalert(1)",
        "data:text/html,hi",
        "//example.com",
        "https://",
        "https://example.com@example.org/",
        "https://example.com/\r\nSet-Cookie: a=b",
        "https://example.com:port/",
    ],
)
def test_only_a_web_address_survives_as_a_link(link):
    assert clean_answer(Answer("See this.", link)) == Answer("See this.")


def test_long_texts_are_cut_and_unusable_buttons_dropped():
    buttons = (("", "a"), ("a", "x" * 5000), *[("Fine", "fine")] * 100)
    cleaned = clean_answer(Answer("\x1b[2J\ud800" + "é" * 50_000, buttons=buttons))
    assert cleaned.text == "[2J" + "é" * (MAX_TEXT - 4) + "…"
    assert cleaned.buttons == (("Fine", "fine"),) * MAX_BUTTONS


@given(st.sampled_from(["", "http://", "https://a", "http:", "http://["]), st.text(max_size=20))
def test_a_link_is_fit_for_a_header_or_dropped(start, rest):
    link = web_address(start + rest)
    assert link is None or (link.lower().startswith("http") and link.isprintable())


def test_extras_stand_in_for_a_text():
    extras = {"custom": {"map": [1.5, float("nan")]}, "attachment": None, "recipient_id": "other"}
    assert clean_answer(Answer("", extras=extras)).extras == {"custom": {"map": [1.5, None]}}


@pytest.mark.parametrize(
    "custom", [["x" * 32_000], json.loads("[" * 33 + "]" * 33), ["\ud800"], [2**70], [object()]]
)
def test_an_extra_that_is_too_large_too_deep_or_cannot_be_stored_is_dropped(custom):
    answer = Answer("", extras={"custom": custom, "attachment": "a.pdf"})
    assert clean_answer(answer).extras == {"attachment": "a.pdf"}
    with pytest.raises(SkillFailed, match="empty"):
        clean_answer(Answer("", extras={"custom": custom}))
