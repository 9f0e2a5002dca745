"""Model-written messages that are not among the samples."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.small_talk import SmallTalkReader
from askfew.policies.routing.encoders import load_encoder

MESSAGES = {
    "objection": """you gave me the wrong information|that is unrelated to what I need|
        thanks but that doesn't help|no, wrong topic|I think you misread my question|still wrong""",
    "thanks": """super, that works|no, that's perfect thanks|that's the info I wanted|cheers mate|
        you've answered it|thanks, bye""",
    "hello": "hey!|hi, how are you today?",
    "goodbye": "ok bye|talk soon",
    "topics": "what sort of things can I ask|which topics can you help with",
    None: """talk to a human|wrong address on my order|how do I say thanks to a colleague|
        I need help with my password|goodbye party budget|what are my options for parental leave""",
}


@pytest.fixture(scope="module")
def reader():
    return SmallTalkReader(ENGLISH, load_encoder("minilm"))


@pytest.mark.parametrize(
    ("text", "kind"),
    [(text.strip(), kind) for kind, texts in MESSAGES.items() for text in texts.split("|")],
)
def test_small_talk_is_read_by_meaning(reader, text, kind):
    talk = reader.read(text, after_answer=True)
    assert (talk and (talk.kind, talk.rest)) == (kind and (kind, ""))


def test_a_query_may_follow(reader):
    talk = reader.read("No, that's not it. When is payday?", after_answer=True)
    assert (talk.kind, talk.rest) == ("objection", "When is payday?")


def test_with_no_encoder_it_knows_the_samples_of_any_language():
    reader = SmallTalkReader(Words(thanks=("danke schön",)), None)
    assert reader.read("Danke schon!").kind == "thanks" and not reader.read("thanks")


@given(st.text())
def test_what_follows_is_the_end_of_the_message(reader, text):
    talk = reader.read(text, after_answer=True)
    assert talk is None or text.rstrip().endswith(talk.rest)
