from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.messages import Button, Reply
from askfew.channels.workplace.layout import split_reply


def cut(reply, length):
    return list(split_reply(reply, lambda each: len(each.text) <= length))


@given(st.text("ab \n", max_size=600))
def test_pieces_fit_lose_no_word_and_end_with_the_buttons(text):
    reply = Reply(text, (Button("Go", "/go"),), link="https://example.com")
    *early, last = parts = cut(reply, 40)
    assert all(len(part.text) <= 40 for part in parts)
    assert "".join("".join(part.text.split()) for part in parts) == "".join(text.split())
    assert (last.buttons, last.link) == (reply.buttons, reply.link)
    assert not any(part.buttons or part.link for part in early)


@given(st.text("`a\n", max_size=600))
def test_cutting_ends_whatever_the_fences(text):
    assert all(len(part.text) <= 40 for part in cut(Reply(text), 40))


def test_a_cut_code_block_is_closed_and_opened_again():
    parts = cut(Reply("```\n" + "  x = 1\n" * 20 + "```"), 100)
    assert len(parts) > 1
    assert all(part.text.startswith("```\n  x") and part.text.endswith("```") for part in parts)
