import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.skills import Answer
from askfew.skills.sanitising import MAX_BUTTONS, MAX_TEXT, clean_answer, web_address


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
