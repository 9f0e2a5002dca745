"""Model-written messages, read with the real encoder."""

import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.config.words import Words
from askfew.assistant.typed.answers import read_answer
from askfew.assistant.typed.listening.clauses import MOST_CLAUSES
from askfew.assistant.typed.listening.listener import Listener
from askfew.assistant.typed.readings import (
    Accepted,
    Commanded,
    Denied,
    FoundAnswer,
    Proposed,
    Shortlist,
    Unclear,
    Understood,
)
from askfew.policies.routing.encoders import load_encoder, unit
from askfew.surveys.question import Option, Question
from tests.assistant.typed import test_answers, test_intents


def yesno(name, text):
    return Question(name, text, "yesno", (Option("yes", "Yes"), Option("no", "No")))


def choice(name, text, kind="choice", **labels):
    return Question(name, text, kind, tuple(Option(*pair) for pair in labels.items()))


def number(name, text, low, high, unit=None):
    return Question(name, text, "number", unit=unit, low=low, high=high)


TROUBLE = choice(
    "trouble", "What is the main trouble?", power="Power or battery", slow="It is slow",
    network="Internet or network", screen="Screen or monitor",
)  # fmt: skip
LAPTOP = [
    TROUBLE,
    yesno("spill", "Has anything been spilled on it lately?"),
    yesno("keys", "Do any keys stick or type the wrong thing?"),
    number("hours", "About how many hours does a full battery last?", 0, 24, "hours"),
    number("years", "About how many years old is the laptop?", 0, 15, "years"),
    number("tabs", "About how many browser tabs do you keep open?", 0, 300),
]
HEALTH = [
    number("age", "How old are you?", 18, 100),
    yesno("smoke", "Do you smoke?"),
    yesno("fever", "Do you have a fever?"),
    yesno("cough", "Do you have a cough?"),
    yesno("sleep", "Do you have trouble sleeping?"),
    choice("asthma", "Do you have asthma?", y="Yes", n="No", dk="Don't know"),
    number("high", "What is your systolic blood pressure?", 80, 260),
    number("low", "What is your diastolic blood pressure?", 40, 150),
    choice("since", "How long have you felt ill?", a="Under a day", b="1-6 days",
           c="1 week or more"),
    choice("sports", "Which sports do you do?", "multi", run="Running", swim="Swimming",
           golf="Golf"),
    choice("sad", "How often were you sad?", a="Rarely or none of the time (less than 1 day)",
           b="Some of the time (1-4 days)", c="Most or all of the time (5-7 days)"),
]  # fmt: skip


@pytest.fixture(scope="module")
def encoder():
    return load_encoder("minilm")


@pytest.fixture(scope="module")
def laptop(encoder):
    return Listener(LAPTOP, encoder)


@pytest.fixture(scope="module")
def health(encoder):
    return Listener(HEALTH, encoder, groups=[("high", "low")])


def stored(understood):
    return {each.question: each.value for each in understood.findings if each.sure}


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("I'm 54 and I smoke", {"age": 54, "smoke": "yes"}),
        ("I don't smoke", {"smoke": "no"}),
        ("a cough with no fever", {"cough": "yes", "fever": "no"}),
        ("I have neither a fever nor a cough", {"fever": "no", "cough": "no"}),
        ("no fever, cough or asthma", {"fever": "no", "cough": "no", "asthma": "n"}),
        ("I can't sleep", {"sleep": "yes"}),
        ("I have no trouble sleeping", {"sleep": "no"}),
        ("I have felt ill for three days", {"since": "b"}),
        ("I've been ill for two weeks", {"since": "c"}),
        ("my blood pressure is 170/100", {"high": 170, "low": 100}),
        ("I do swimming and golf, but not running", {"sports": ("swim", "golf")}),
        ("My wife has a fever. I have a cough.", {"cough": "yes"}),
    ],
)
def test_an_opening_answers_questions(health, text, answers):
    assert stored(health.read(text)) == answers


@pytest.mark.parametrize(
    "text",
    [
        "my wife smokes",
        "I think my wife has asthma",
        "I'm asking for my mother who smokes",
        "I used to smoke",
        "I smoked for years",
        "I want to quit smoking",
        "could it be a fever?",
        "do I have asthma",
        "what if I get a cough",
        "I don't smoke much",
        "it's not true that I smoke",
        "my car is 25 years old",
        "I had a cough but it went away",
        "I'm over 50",
        "see you at 12:30",
        "hello there",
    ],
)
def test_what_is_not_plainly_stated_is_not_sure(health, text):
    assert stored(health.read(text)) == {}


def test_an_option_is_found_by_what_else_people_say(encoder):
    power = replace(TROUBLE.options[0], also=("won't turn on",))
    listener = Listener(
        [replace(TROUBLE, options=(power, *TROUBLE.options[1:])), *LAPTOP[1:]], encoder
    )
    said = listener.read("I spilled coffee on my laptop and now it won't turn on")
    assert stored(said) == {"spill": "yes", "trouble": "power"}
    assert stored(listener.read("nothing was spilled, and it does turn on")) == {"spill": "no"}


def test_each_number_goes_to_its_own_question(laptop):
    answers = stored(laptop.read("It's 2 years old, the battery lasts 90 minutes, 40 tabs open"))
    assert answers.items() >= {"years": 2, "hours": 1.5, "tabs": 40}.items()


@pytest.mark.parametrize(
    ("asking", "text", "value"),
    [
        ("trouble", "wifi", "network"),
        ("trouble", "no internet", "network"),
        ("trouble", "battery dies quickly", "power"),
        ("trouble", "the display flickers", "screen"),
        ("spill", "some coffee yesterday", "yes"),
    ],
)
def test_a_reply_in_ones_own_words(laptop, asking, text, value):
    reply = laptop.read(text, asking).reply
    assert (reply.values[0] if isinstance(reply, Shortlist) else reply.value) == value


@pytest.mark.parametrize("others", [[], LAPTOP[2:3], HEALTH])
def test_a_plain_statement_is_sure_among_few_questions_or_many(encoder, others):
    listener = Listener([LAPTOP[1], *others], encoder)
    assert stored(listener.read("I spilled tea on my laptop")) == {"spill": "yes"}


def test_words_of_one_scale_agree_or_rule_each_other_out(encoder):
    questions = [
        choice("sex", "Your sex?", m="Male", f="Female"),
        yesno("c", "Are your feet cold?"),
    ]
    listener = Listener(questions, encoder)
    assert listener.read("a woman", "sex").reply == Accepted("f")
    assert stored(listener.read("my feet are hot")).get("c") != "yes"


@pytest.mark.parametrize("text", ["book me a golf lesson", "I need to go swimming", "18,5"])
def test_a_request_or_bare_figures_settle_no_other_question(health, text):
    assert stored(health.read(text, "smoke")) == {}


def test_part_of_a_long_label_picks_it(health):
    assert health.read("rarely", "sad").reply == Accepted("a")


def test_a_reply_may_answer_more_than_was_asked(laptop, health):
    both = Understood(Accepted("yes"), (FoundAnswer("keys", "yes", True),))
    assert laptop.read("yes, and the keys stick", "spill") == both
    assert health.read("170/100", "high") == Understood(
        Accepted(170), (FoundAnswer("low", 100, True),)
    )


@pytest.mark.parametrize(
    "text", ["when is the canteen open?", "how many holidays do I have left", "can I get a screen?"]
)
def test_a_digression_is_no_answer(laptop, text):
    assert {laptop.read(text, question.name) for question in LAPTOP} == {Understood()}


def test_a_wish_with_a_number_is_not_stored(encoder):
    listener = Listener([number("x", "How many days have you been ill?", 0, 90, "days")], encoder)
    assert not isinstance(listener.read("I need 2 days off", "x").reply, Accepted)


def test_a_long_list_gives_a_shortlist(encoder):
    parts = ["Knee", "Ankle", "Wrist", "Back", "Neck", "Hip", "Elbow"]
    labels = [f"{part} {ill}" for part in parts for ill in ("pain", "swelling", "stiffness")]
    question = Question(
        "x", "What is your complaint?", "choice", tuple(map(Option, labels, labels))
    )
    reply = Listener([question], encoder).read("my knee", "x").reply
    assert set(reply.values[:3]) == {"Knee pain", "Knee swelling", "Knee stiffness"}


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("help", Commanded("help")),
        ("I don't get it", Commanded("help")),
        ("I'm done", Commanded("finish")),
        ("I've had enough of these questions", Commanded("finish", sure=False)),
        ("stop asking me questions", Commanded("cancel", sure=False)),
        ("help me reset my password", Unclear()),
        ("annual leave", Unclear()),
    ],
)
def test_commands_in_any_words(laptop, text, reply):
    assert laptop.read(text, "tabs").reply == reply


@pytest.mark.parametrize(
    ("text", "asking", "understood"),
    [
        (
            "no, it's the screen",
            "spill",
            Understood(findings=(FoundAnswer("trouble", "screen", True),)),
        ),
        ("oops, I meant 10", "tabs", Understood(findings=(FoundAnswer("hours", 10, True),))),
        ("oops, I meant 10", None, Understood(findings=(FoundAnswer("hours", 10, True),))),
        ("that's wrong", "spill", Understood(Denied())),
        ("no, not the battery", "spill", Understood(Denied())),
        ("no", "spill", Understood(Accepted("no"))),
        ("no, it's dry", "spill", Understood(Accepted("no"))),
        ("sorry, 10", "tabs", Understood(Accepted(10))),
    ],
)
def test_recent_answers_can_be_corrected(laptop, text, asking, understood):
    assert laptop.read(text, asking, recent={"trouble": "power", "hours": 3.0}) == understood


def test_a_statement_corrects_a_yes_or_no(health):
    assert stored(health.read("actually I do smoke", "age", recent={"smoke": "no"})) == {
        "smoke": "yes"
    }


@pytest.mark.parametrize("by_meaning", [True, False])
def test_meaning_stores_nothing_that_the_exact_reading_refuses(encoder, by_meaning):
    tests = (
        test_answers.test_numbers, test_answers.test_yes_and_no, test_answers.test_one_option,
        test_answers.test_several_options, test_intents.test_options_that_hold_numbers,
        test_intents.test_emoji_are_yes_or_no_and_never_numbers,
    )  # fmt: skip
    differing = {
        text
        for test in tests
        for question, text, exact in test.pytestmark[0].args[1]
        for reply in [Listener([question], encoder if by_meaning else None).read(text, "x").reply]
        if reply != exact and (isinstance(reply, Accepted) or exact != Unclear())
    }
    assert differing == {"I smoke", "I don't smoke"}


def test_an_ordinal_is_a_number():
    assert read_answer("8th grade", number("x", "What grade are you in?", 1, 12)) == Accepted(8)
    assert read_answer("second floor", number("x", "Which floor?", 0, 40)) == Accepted(2)


class Hashing:
    """An encoder that knows no meanings, and counts its calls."""

    name, dimension, calls = "hashing", 8, 0

    def encode(self, text):
        self.calls += 1
        return unit(np.random.default_rng(zlib.crc32(text.encode())).random(8, np.float32))


def test_a_weak_encoder_leaves_the_words_to_decide():
    weak = Listener(HEALTH, Hashing())
    assert stored(weak.read("I smoke and I have no fever")) == {"smoke": "yes", "fever": "no"}
    assert weak.read("the printer is jammed") == Understood()


def test_an_exact_reply_needs_no_encoder(encoder, monkeypatch):
    listener = Listener(LAPTOP, encoder)
    monkeypatch.setattr(encoder, "encode_words", None)
    assert listener.read_exactly("about 137", "tabs") == Understood(Accepted(137))
    assert listener.read("about 137", "tabs") == Understood(Accepted(137))
    assert listener.read_exactly("a faint buzzing", "trouble") is None


def test_a_long_message_costs_a_bounded_number_of_encoder_calls(encoder, laptop, monkeypatch):
    calls, encode = [], encoder.encode_words
    monkeypatch.setattr(encoder, "encode_words", lambda text: calls.append(text) or encode(text))
    words = (f"z{a}{b}{c}" for a in "abcdefghij" for b in "klmnopqrst" for c in "abcdefghijklmn")
    laptop.read(" ".join(words))
    assert 0 < len(calls) <= MOST_CLAUSES


def test_an_untranslated_negation_stores_nothing(encoder):
    listener = Listener([yesno("fever", "Haben Sie Fieber?")], encoder, Words(language="de"))
    assert stored(listener.read("Ich habe kein Fieber")) == {}


PIECES = """I|my wife|no|not|can't|smoke|fever|golf|54|170/100|3 days|a week|and|but|who|
that|or|,|.|?|oops|I meant|out of|/|yo|second|👎|\ud800""".replace("\n", "").split("|")


@given(
    st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join),
    st.sampled_from([None, *(question.name for question in HEALTH)]),
    st.sampled_from([{}, {"age": 30.0, "smoke": "no", "since": "a"}]),
)
def test_any_text_gives_only_values_that_the_questions_allow(health, text, asking, recent):
    understood = health.read(text, asking, recent=recent)
    if asking and (exact := health.read_exactly(text, asking, recent=recent)):
        assert exact == understood
    answers = [(each.question, each.value, each.sure) for each in understood.findings]
    if isinstance(reply := understood.reply, Accepted | Proposed):
        answers.append((asking, reply.value, isinstance(reply, Accepted)))
    for name, value, sure in answers:
        [question] = (question for question in HEALTH if question.name == name)
        if question.kind == "number":
            assert not sure or question.low <= value <= question.high
        else:
            ticked = value if question.kind == "multi" else [value]
            assert set(ticked) <= {option.value for option in question.options}
