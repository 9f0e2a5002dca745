# ruff: noqa: RUF001 (people do type curly quotes and full-width digits)
import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.config.words import ENGLISH, Words
from askfew.assistant.typed.answers import read_answer, read_prefilled
from askfew.assistant.typed.readings import Accepted, Proposed, Skipped, Unclear
from askfew.assistant.typed.replies import read_command, read_yes_no
from askfew.surveys.question import Option, Question


def number(text, **details):
    return Question("x", text, "number", **details)


def choice(*labels, kind="choice", text="Which fits best?"):
    return Question("x", text, kind, tuple(Option(label, label) for label in labels))


AGE = number("How old are you?", low=18, high=90, whole=True)
AMOUNT = number("How much?")
HEIGHT = number("How tall are you?", unit="cm", low=120, high=220)
WEIGHT = number("What do you weigh?", unit="kg")
DAILY = number("How many cigarettes per day?", low=0, high=70)
MINUTES = number("How many minutes does it take?")
FEVER = number("What is your temperature?", unit="°C")
PRICE = number("What did it cost?", unit="$")
SCORE = number("How was it?", low=0, high=10)
SMOKES = Question("x", "Do you smoke?", "yesno", (Option("yes", "Yes"), Option("no", "No")))
MOOD = choice("Satisfied", "Neutral", "Dissatisfied")
SCALE = choice("Very satisfied", "Satisfied", "Not satisfied", "Don't know")
WORK = choice("Employed", "Student", "Retired")
BANDS = choice("Under 18", "18-29", "30 to 44", "45+", text="What is your age?")
INCOME = choice("$0 - $24,999", "$25,000 - $49,999", "$50,000+")
CORES = choice("2", "4", "8")
PETS = choice("Cats", "Dogs", "Fish, reptiles and birds", "None", kind="multi")
EVERY_KIND = [AGE, AMOUNT, HEIGHT, SMOKES, MOOD, SCALE, BANDS, CORES, PETS]


def cases(*rows):
    """One case for each of a row's texts, which are separated by bars."""
    listed = [(q, text, reading) for q, texts, reading in rows for text in texts.split("|")]
    return pytest.mark.parametrize(
        ("question", "text", "reading"), listed, ids=[text for _, text, _ in listed]
    )


@cases(
    (AGE, "25|twenty five|Twenty-Five.|25 years|about 25|I'm 25|i am 25 years old", Accepted(25)),
    (AGE, '25ish|~25|25 or so|２５|٢٥|25yo|my age is 25|300 months|25.0|"25"', Accepted(25)),
    (AGE, "25?|no, 25|I turned 25 recently|24.6", Proposed(25)),
    (AGE, "250", Proposed(250, "range")),
    (AGE, "-25|minus twenty five", Proposed(-25, "range")),
    (AGE, "25 or 30|25-30|nan|inf|1e999|not 25|under 25|25+|>25|25 kg|12:30|1/2/2020", Unclear()),
    (AGE, "|🙂|old enough|no one|that one|one moment|nineteen eighty four|" + "9" * 400, Unclear()),
    (AMOUNT, "1,5|1.5|one and a half|one point five|1 1/2|1½", Accepted(1.5)),
    (AMOUNT, "1 500|1'500|1.5k|fifteen hundred|1,500.00|1.500,00|+1500", Accepted(1500)),
    (AMOUNT, "2 million|2,000,000|two million|2.000.000", Accepted(2e6)),
    (AMOUNT, ".5|0,500|half|a half", Accepted(0.5)),
    (AMOUNT, "1,500", Proposed(1500)),
    (AMOUNT, "150 lb", Proposed(150)),
    (AMOUNT, "5 ft 10|120/80|- 5|10²|1,2,3|five one hundred", Unclear()),
    (number("Rent?", low=200, high=5000), "1,500", Accepted(1500)),
    (number("Rent?", low=200, high=5000), "1.500", Proposed(1500)),
    (number("Glucose?", unit="mg/dL"), "90 mg/dl", Accepted(90)),
    (AGE, "in my 40s|30's", Unclear()),
    (AGE, "25 y/o", Accepted(25)),
    (DAILY, "10/day", Accepted(10)),
    (DAILY, "10/week", Unclear()),
    (HEIGHT, "5.10 ft", Proposed(155.448)),
    (WEIGHT, "11st 4|11 stone 4", Accepted(71.6676)),
    (MINUTES, "1.30 h", Proposed(78)),
    (MINUTES, "a quarter of an hour|0.25 h", Accepted(15)),
    (MINUTES, "just a minute", Proposed(1)),
    (PRICE, "$1.5m|USD 1500k|1.5 mn", Accepted(1.5e6)),
    (SCORE, "1,500", Proposed(1.5)),
    (SCORE, "7/10|seven out of ten", Accepted(7)),
    (SCORE, "4 out of 5", Unclear()),
    (HEIGHT, "5 ft 10|5'10\"|5’10|five foot ten|5 feet and 10 inches|70 in", Accepted(177.8)),
    (HEIGHT, "180|180cm|1.8 m|1,80m|1m80|I am 180 cm tall|180 in cm", Accepted(180)),
    (HEIGHT, "5 10|5 ft 14|70 kg|170 cm 180 cm", Unclear()),
    (WEIGHT, "11 stone 4|158 pounds", Accepted(71.6676)),
    (DAILY, "20 a day|20 cigarettes per day|I have twenty", Accepted(20)),
    (DAILY, "none|zero|0", Accepted(0)),
    (DAILY, "no|never|no cigarettes|I don't have any", Proposed(0)),
    (DAILY, "2 packs", Proposed(2)),
    (DAILY, "20 a week", Unclear()),
    (MINUTES, "90|1h30|an hour and a half|1.5 hours|1 hour 30 minutes|90m", Accepted(90)),
    (MINUTES, "half an hour|30 mins", Accepted(30)),
    (MINUTES, "an hour", Accepted(60)),
    (FEVER, "37|37°|37 °C|98.6F|98.6 degrees fahrenheit", Accepted(37)),
    (PRICE, "$50|50 dollars|fifty bucks", Accepted(50)),
    (PRICE, "€50|50 pounds", Unclear()),
)
def test_numbers(question, text, reading):
    assert read_answer(text, question) == reading


@cases(
    (
        SMOKES,
        "yep|Y|YES!|yes please|sure|of course|I do|yes I do|👍🏽|1|yes I smoke",
        Accepted("yes"),
    ),
    (SMOKES, "yes, every day|Yeah. Since school|that's right", Accepted("yes")),
    (
        SMOKES,
        "Nope.|n|never|not at all|I don't|I do not|no I don’t|2|0|no thank you",
        Accepted("no"),
    ),
    (
        SMOKES,
        "absolutely not|of course not|not really|no, I gave up|not true|nooo 😞",
        Accepted("no"),
    ),
    (
        SMOKES,
        "I think so|probably|yes?|yes, but only at parties|sometimes|I smoke|ok, I cough|yess",
        Proposed("yes"),
    ),
    (SMOKES, "maybe not|I don't think so|probably not|I don't smoke|no, I do", Proposed("no")),
    (SMOKES, "I did|I will", Proposed("yes")),
    (replace(SMOKES, text="Did you restart it?"), "I did", Accepted("yes")),
    (SMOKES, "yes and no|yeah no|not wrong|not yes|maybe|not no|I quit smoking|3|but", Unclear()),
    (SMOKES, "no internet since Monday|right click is broken|I can't log in|November", Unclear()),
    (SMOKES, "not sure|no idea|I don't know|skip|dunno, skip it|I'm not sure", Skipped()),
)
def test_yes_and_no(question, text, reading):
    assert read_answer(text, question) == reading


@cases(
    (
        MOOD,
        "SATISFIED |1|the first one|option 1|#1|1.|I'm satisfied, thanks",
        Accepted("Satisfied"),
    ),
    (MOOD, "2|two|second|number two", Accepted("Neutral")),
    (MOOD, "the last one|I feel dissatisfied", Accepted("Dissatisfied")),
    (MOOD, "satisfed|very satisfied|satisfied?|no, satisfied", Proposed("Satisfied")),
    (MOOD, "disatisfied", Proposed("Dissatisfied")),
    (MOOD, "not satisfied|unsatisfied|far from satisfied|anything but satisfied", Unclear()),
    (MOOD, "I'm not very satisfied|less than satisfied|satisfied... not|dis-satisfied", Unclear()),
    (MOOD, "satisfied or neutral|4|0|not the first|no one|the one|2 flights", Unclear()),
    (SCALE, "I am very satisfied", Accepted("Very satisfied")),
    (SCALE, "I'm not satisfied", Accepted("Not satisfied")),
    (SCALE, "not sure|dont know|no idea", Accepted("Don't know")),
    (SCALE, "skip", Skipped()),
    (SCALE, "not very satisfied", Unclear()),
    (WORK, "unemployed|non-employed|I used to be employed|no longer employed", Unclear()),
    (WORK, "self-employed", Proposed("Employed")),
    (choice("Insured", "Not covered"), "covered", Unclear()),
    (choice("Male", "Other"), "female", Unclear()),
    (choice("A blue screen", "A black screen"), "blue screen", Accepted("A blue screen")),
    (choice("A blue screen", "A black screen"), "blue", Proposed("A blue screen")),
    (choice("A+", "A-", "B+"), "a-|it's A-", Accepted("A-")),
    (choice("C", "C++", "C#"), "I use c++", Accepted("C++")),
    (choice("A", "B"), "I have a cat", Unclear()),
    (choice("Café", "Bar"), "cafe", Accepted("Café")),
    (choice('a}b "c" {x}', "d"), 'a}b "c" {x}|1', Accepted('a}b "c" {x}')),
    (choice("Skip", "Walk"), "skip|Skip!", Accepted("Skip")),
    (choice("Yes", "No", "Sometimes"), "yep", Accepted("Yes")),
    (choice("Yes", "No", "Sometimes"), "no wait, when is payday?|no internet", Unclear()),
    (CORES, "2|two|2.0|the first", Accepted("2")),
    (CORES, "3", Proposed("8")),
    (choice("3", "2", "1"), "1", Accepted("1")),
    (choice("5 - Great", "3 - Fair", "1 - Poor"), "1", Accepted("1 - Poor")),
    (choice("Windows 10", "Windows 11", "Mac"), "11|windows 11", Accepted("Windows 11")),
    (choice("0", "1", "2", "3 or more"), "7|3", Accepted("3 or more")),
    (BANDS, "25|I'm 25|25 years|18 - 29|option 2", Accepted("18-29")),
    (BANDS, "60|45", Accepted("45+")),
    (BANDS, "2", Proposed("18-29")),
    (INCOME, "2|$30,000|30000", Accepted("$25,000 - $49,999")),
    (INCOME, "30k|30 grand", Accepted("$25,000 - $49,999")),
    (INCOME, "30|30.000", Proposed("$0 - $24,999")),
    (choice("Under 30k", "30-50k", "Over 50k"), "40000|40k|40,000", Accepted("30-50k")),
    (choice("Never", "Rarely", "Often"), "2 times|about 3|Often 👎", Unclear()),
    (MOOD, "just a second", Proposed("Neutral")),
    (choice("Under a day", "1-3 days", "4-7 days", "Longer"), "4", Proposed("4-7 days")),
    (choice("Power or battery", "It crashes"), "the battery", Accepted("Power or battery")),
    (choice("Power or battery", "It crashes"), "it keeps crashing", Proposed("It crashes")),
    (choice("Male", "Female"), "F|fem|femal", Proposed("Female")),
    (choice("Never", "Sometimes", "Always"), "not always|no", Unclear()),
    (WORK, "I was employed|almost employed", Proposed("Employed")),
    (Question("x", "?", "choice", (Option("2", "Good"), Option("1", "Bad"))), "1", Accepted("2")),
)
def test_one_option(question, text, reading):
    assert read_answer(text, question) == reading


@cases(
    (PETS, "1, 2|2,1|1 2|1 and 2|1-2|dogs & cats|I have cats and dogs", Accepted(("Cats", "Dogs"))),
    (PETS, "fish, reptiles and birds, cats|3, cats", Accepted(("Cats", PETS.options[2].value))),
    (PETS, "all of them", Accepted(("Cats", "Dogs", PETS.options[2].value))),
    (PETS, "none|nothing|4", Accepted(("None",))),
    (PETS, "2 cats", Proposed(("Cats",))),
    (PETS, "I have 2", Unclear()),
    (PETS, "cat and dogs", Proposed(("Cats", "Dogs"))),
    (PETS, "cats, none", Proposed(("Cats", "None"))),
    (
        PETS,
        "cats but not dogs|all except cats|no cats or dogs|1, 9|cats, yaks",
        Unclear(),
    ),
    (choice("Tea", "Coffee", kind="multi"), "neither|none of them", Accepted(())),
)
def test_several_options(question, text, reading):
    assert read_answer(text, question) == reading


@pytest.mark.parametrize(
    "text",
    [
        "how do I book 2 flights?",
        "how do I book 2 flights",
        "book 2 flights",
        "I need 2 days off",
        "no wait, when is payday?",
        "no wait when is payday",
        "yes but how do I get a payslip",
        "ok, can you tell me my leave balance",
        "is 25 the limit?",
        "my payslip for 2023 is missing a bonus",
        "what does satisfied mean",
        "are dogs allowed in the office?",
        "skip my next pension payment",
        "confirm my reservation",
    ],
)
def test_a_question_for_someone_else_is_no_answer(text):
    assert [read_answer(text, question) for question in EVERY_KIND] == [Unclear()] * len(EVERY_KIND)
    assert read_yes_no(text) is None
    assert read_command(text) is None


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Back", "back"),
        ("oops, go back please", "back"),
        ("can we start over?", "restart"),
        ("I want to stop", "cancel"),
        ("cancel the survey", "cancel"),
        ("ok continue", "resume"),
        ("cancel my card", None),
        ("don't stop", None),
        ("I quit smoking", None),
        ("my back", None),
    ],
)
def test_a_command_is_the_whole_message(text, command):
    assert read_command(text) == command


def test_an_option_wins_over_a_command():
    pain = choice("Head", "Back")
    assert read_command("back please", question=pain) is None
    assert read_command("go back", question=pain) == "back"


def test_the_words_can_be_translated():
    german = Words(language="de", yes="ja, klar", no=["nein"], back=["zurück"], skip=["weiter"])
    assert read_answer("fünfundzwanzig", AGE, german) == Accepted(25)
    assert read_answer("1.500", number("?", whole=True), german) == Accepted(1500)
    assert read_answer("Klar!", SMOKES, german) == Accepted("yes")
    assert read_answer("weiter", MOOD, german) == Skipped()
    assert read_answer("nicht satisfied", MOOD, german) != Accepted("Satisfied")
    assert read_command("Zurück", german) == "back"
    assert read_yes_no("nein", german) is False
    assert read_yes_no("👍🏽", german) is True


@pytest.mark.parametrize(
    ("question", "value", "answer"),
    [
        (AGE, 25, 25),
        (AGE, " 25 ", 25),
        (SMOKES, True, "yes"),
        (SMOKES, 0, "no"),
        (MOOD, "neutral", "Neutral"),
        (CORES, 4.0, "4"),
        (PETS, ["dogs", "Cats"], ("Cats", "Dogs")),
        (PETS, "Cats;Dogs", ("Cats", "Dogs")),
        *[(AGE, value, None) for value in (True, 250, 25.5, "about 25", math.nan, 10**400, [25])],
        *[(MOOD, value, None) for value in (2, "satisfed", None, {"a": 1}, "")],
        *[(PETS, value, None) for value in (["Cats", "Yaks"], None, [["Cats"]])],
        (AMOUNT, "1,500", None),
        (SMOKES, 2, None),
    ],
)
def test_a_prefilled_value_counts_only_when_exact(question, value, answer):
    assert read_prefilled(value, question) == answer


PIECES = [*ENGLISH.yes[:3], *ENGLISH.negations[:3], "1", "25", "1,5", "ft", "half", "a", "and"]
PIECES += ["cats", "satisfied", "$", "-", ",", "?", "/", "k", "'", "second", "°", "\ud800"]
texts = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join)


@given(texts)
def test_any_text_gives_a_value_that_the_question_allows(text):
    read_yes_no(text), read_command(text)
    for question in EVERY_KIND:
        reading = read_answer(text, question)
        if isinstance(reading, Skipped | Unclear):
            continue
        if question.kind == "number":
            assert math.isfinite(reading.value)
            assert (
                isinstance(reading, Proposed) or read_prefilled(reading.value, question) is not None
            )
        else:
            ticked = reading.value if question.kind == "multi" else [reading.value]
            assert set(ticked) <= {option.value for option in question.options}


@given(st.lists(st.text(min_size=1).map(str.strip).filter(bool), min_size=2, unique=True))
def test_any_option_can_be_picked_by_its_own_name(labels):
    for label in labels:
        assert read_answer(label, choice(*labels)) == Accepted(label)


@given(st.integers(-(10**9), 10**9), st.integers(0, 99), st.sampled_from(".,"))
def test_a_number_is_read_back_with_either_decimal_mark(whole, cents, mark):
    expected = float(f"{whole}.{cents:02}")
    assert read_answer(f"about {whole}{mark}{cents:02}", AMOUNT) == Accepted(expected)


@given(
    st.sampled_from(["", "I am ", "well, ", "honestly "]),
    st.sampled_from(ENGLISH.negations),
    st.sampled_from([" ", " really ", " very ", " at all "]),
    st.sampled_from([(MOOD, "Satisfied"), (WORK, "Student"), (SMOKES, "yes"), (AGE, 25)]),
)
def test_a_negated_answer_is_never_read_as_that_answer(lead, negation, gap, asked):
    question, value = asked
    reading = read_answer(f"{lead}{negation}{gap}{value}", question)
    assert getattr(reading, "value", None) != value
