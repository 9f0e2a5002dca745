import re
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.channels.slack.mrkdwn import from_markdown, typed

PIECES = ["<", ">", "!channel", "@U1", "|", "[", "](", ")", "&lt;", "`", "\n", "https://a.b/", "\\"]


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("**bold**, *slanted* and ~~gone~~", "*bold*, _slanted_ and ~gone~"),
        ("# Pay\nis `a<b`", "*Pay*\n\nis `a&lt;b`"),
        ("- a\n  - b\n\n3. c\n4. d", "• a\n    • b\n\n3. c\n4. d"),
        ("[A & B](https://a.b/?x=1&y=|)", "<https://a.b/?x=1&amp;y=%7C|A &amp; B>"),
        ("See https://a.b/c.", "See <https://a.b/c>."),
        ("![chart](https://a.b/c.png)", "<https://a.b/c.png|chart>"),
        ("```py\nx > 1\n```", "```\nx &gt; 1\n```"),
        ("### **Step 1**: wash", "*Step 1: wash*"),
        ("## __See__ [**it**](https://a.b) `now`", "*See <https://a.b|it> `now`*"),
        ("**a **b** c** and *d _e_ f*", "*a b c* and _d e f_"),
        ("***both***", "_*both*_"),
        ("**two\nlines**", "*two*\n*lines*"),
        ("[two\nlines](https://a.b)", "<https://a.b|two lines>"),
        ("un**believ**able", "unbelievable"),
        ("# 2 * 3\n#\n``a`b``", "2 * 3\n\na`b"),
        ("> wise", "> wise"),
        ("[all](!channel) <!here>", "all &lt;!here&gt;"),
    ],
)
def test_markdown_becomes_slacks_markup(markdown, mrkdwn):
    assert from_markdown(markdown) == mrkdwn


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_every_control_sequence_that_comes_out_is_a_link(markdown):
    assert not re.search("<(?!https://)", from_markdown(markdown))


@given(st.text())
def test_typed_text_comes_back_as_it_was_typed(text):
    assert typed(f"<@UBOT> {escape(text)}", "UBOT") == text.strip()


def test_slacks_own_links_are_taken_off():
    text = "mail <mailto:a@b.c|a@b.c> about <https://a.b> <@UBOT|askfew>"
    assert typed(text, "UBOT") == "mail a@b.c about https://a.b"
