from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.assistant.config.words import ENGLISH
from askfew.assistant.typed.answers import read_answer, read_prefilled
from askfew.assistant.typed.intents import read_confirmation, read_pick, read_reply
from askfew.assistant.typed.numbered import as_list
from askfew.assistant.typed.readings import Accepted, Commanded, Denied, Proposed, Skipped, Unclear
from askfew.surveys.question import Option, Question
from tests.assistant.typed.test_answers import AGE, MOOD, PETS, SCORE, SMOKES, cases, choice

GRADES = choice(*(f"Grade {n}" for n in range(5, 10)))
FLOORS = choice("Ground floor", "1st floor", "2nd floor", "3rd floor")
TIMES = choice("Never", "Once", "Twice", "More often")
SCALE = choice(*map(str, range(11)))
DAYS = choice("Not at all", "Several days", "Most days", "Nearly every day")
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
CARDINALS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def asked(text):
    return replace(SMOKES, text=text)


@cases(
    (GRADES, "5|5th|fifth|the fifth|5th grade|I'm in fifth", Accepted("Grade 5")),
    (GRADES, "4|fourth|option 4|the fourth one", Proposed("Grade 8")),
    (GRADES, "grade 4|10th", Unclear()),
    (replace(GRADES, kind="multi"), "5th and 6th|5, 6", Accepted(("Grade 5", "Grade 6"))),
    (FLOORS, "second|second floor", Accepted("2nd floor")),
    (FLOORS, "2", Proposed("2nd floor")),
    (TIMES, "2|second", Proposed("Twice")),
    (TIMES, "twice", Accepted("Twice")),
    (SCALE, "3|number 3|#3", Accepted("3")),
    (SCALE, "third", Proposed("3")),
    (choice("Stage II", "Stage III", "Stage IV"), "2", Proposed("Stage II")),
    (choice("Good (3)", "Fair (2)", "Poor (1)"), "first", Proposed("Poor (1)")),
    (choice("None", "1 car", "2 cars"), "2", Proposed("2 cars")),
    (choice("18-24", "25-34", "35+"), "2|second|30", Accepted("25-34")),
)
def test_options_that_hold_numbers(question, text, reading):
    assert read_answer(text, question) == reading


@cases(
    (SMOKES, "👍🏿|👌🏻|✅|☑️|✓|:+1:|:+1::skin-tone-3:|yes :smile:", Accepted("yes")),
    (SMOKES, "👎🏽|❌|🙅🏽‍♀️|:-1:", Accepted("no")),
    (SCORE, "👍|👎|❌|💯|:+1:|:-1:|:100:|:one:|:1234:|:2nd_place_medal:", Unclear()),
    (MOOD, ":+1:|:two:", Unclear()),
)
def test_emoji_are_yes_or_no_and_never_numbers(question, text, reading):
    assert read_answer(text, question) == reading


@cases(
    (SMOKES, "cancel|Cancel!", Commanded("cancel")),
    (SMOKES, "start over|can we start over?", Commanded("restart")),
    (SMOKES, "stop|quit|I quit|I want to cancel|cancel it|cancel?", Commanded("cancel", False)),
    (SMOKES, "restart|reset|ok let me restart it", Commanded("restart", False)),
    (SMOKES, "skip it|skip this one|no idea on that one", Skipped()),
    (asked("Have you restarted it?"), "ok let me restart it|restart it", Unclear()),
    (asked("Was your flight cancelled?"), "cancel", Commanded("cancel", False)),
    (asked("Does your back hurt?"), "back", Commanded("back", False)),
    (asked("Does your back hurt?"), "go back", Commanded("back")),
    (asked("Do you skip breakfast?"), "skip", Commanded("skip", False)),
    (asked("Did you pass?"), "I did pass", Proposed("yes")),
    (choice("Cancel my plan", "Keep it"), "cancel", Proposed("Cancel my plan")),
    (choice("Lower back", "Head"), "back|my back", Proposed("Lower back")),
    (choice("Today", "Next week"), "next", Proposed("Next week")),
)
def test_a_command_that_may_be_an_answer_is_asked_about(question, text, reading):
    assert read_reply(text, question) == reading


@cases(
    (PETS, "done|Done.|I'm done|that's all|no, that's it", Accepted(("Cats",))),
    (PETS, "dogs|2|and dogs|dogs, done", Accepted(("Cats", "Dogs"))),
    (PETS, "only dogs", Proposed(("Cats", "Dogs"))),
    (PETS, "next|not sure", Proposed(("Cats",))),
)
def test_ticks_outlast_what_is_typed(question, text, reading):
    assert read_reply(text, question, ticked=("Cats",)) == reading


@pytest.mark.parametrize(
    ("question", "proposal", "texts", "reading"),
    [
        (DAYS, "Most days", "1|1.|first|option 1|yes|👍|yes I did|3", Accepted("Most days")),
        (DAYS, "Most days", "2|the second|no|back", Denied()),
        (DAYS, "Most days", "4|yes, nearly every day", Proposed("Nearly every day")),
        (DAYS, "Most days", "not at all", Proposed("Not at all")),
        (DAYS, "Most days", "always|1?|yes, now and then", Proposed("Most days")),
        (DAYS, "Most days", "several days", Accepted("Several days")),
        (SMOKES, "no", "1|yes|that's right", Accepted("no")),
        (SMOKES, "no", "I do|yes I do|always", Proposed("no")),
        (choice("Yes", "No", "At times"), "At times", "yes|yep", Accepted("At times")),
        (choice("Left", "Right"), "Left", "right", Proposed("Right")),
        (SCALE, "7", "1", Proposed("7")),
        (AGE, 250.0, "1|yes", Accepted(250)),
        (SCORE, 400.0, "1", Proposed(400)),
        (SCORE, 400.0, "4", Accepted(4)),
        (PETS, ("Cats", "Dogs"), "done", Proposed(("Cats", "Dogs"))),
    ],
)
def test_replies_to_a_confirmation(question, proposal, texts, reading):
    readings = {text: read_confirmation(text, proposal, question) for text in texts.split("|")}
    assert readings == dict.fromkeys(readings, reading)


def test_a_prefilled_value_with_two_readings_is_not_taken():
    coded = Question("x", "?", "choice", tuple(Option(str(n + 1), str(n)) for n in range(3)))
    assert [read_prefilled(value, coded) for value in (0, 2, 3)] == ["1", None, "3"]
    assert read_prefilled(["Cats", "None"], PETS) is None


def ordinal(number):
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


@seeded
@given(
    st.lists(st.integers(0, 12), min_size=2, max_size=8, unique=True),
    st.sampled_from([str, "Grade {}".format, "{} rooms".format, lambda n: f"{ordinal(n)} floor"]),
    st.sampled_from(["choice", "multi"]),
    st.integers(1, 10),
)
def test_a_number_never_picks_an_option_with_another_number(numbers, label, kind, typed):
    labels = tuple(map(label, numbers))
    forms = [typed, f"#{typed}", ordinal(typed), ORDINALS[typed - 1], CARDINALS[typed - 1]]
    for text in map(str, forms):
        reading = read_reply(text, choice(*labels, kind=kind))
        if isinstance(reading, Accepted):
            assert reading.value in (label(typed), (label(typed),))
        else:
            assert isinstance(reading, Proposed) or typed not in numbers
        if isinstance(picked := read_pick(text, labels), Accepted):
            assert labels[int(picked.value)] == label(typed)


NAMES = ["Always", "Never", "Not at all", "Right", "Wrong", "True", "Often", "Blue", "None", "OK"]


@seeded
@given(
    st.lists(st.sampled_from(NAMES), min_size=2, max_size=6, unique=True),
    st.sampled_from(["", "yes, ", "yes ", "no, ", "ok ", "I meant ", "👍 "]),
    st.data(),
)
def test_naming_another_option_never_confirms_the_proposal(labels, lead, data):
    proposal, other = data.draw(st.permutations(labels))[:2]
    reading = read_confirmation(lead + other, proposal, choice(*labels))
    assert not isinstance(reading, Accepted) or reading.value == other


@seeded
@given(st.lists(st.sampled_from(NAMES), min_size=2, max_size=6, unique=True), st.data())
def test_a_digit_at_a_confirmation_stores_only_the_proposal(labels, data):
    proposal = data.draw(st.sampled_from(labels))
    one, two, *others = (read_confirmation(str(n), proposal, choice(*labels)) for n in range(1, 8))
    assert (one, two) == (Accepted(proposal), Denied())
    assert {each for each in others if isinstance(each, Accepted)} <= {Accepted(proposal)}


@seeded
@given(st.lists(st.sampled_from([*ENGLISH.restart, *ENGLISH.cancel, *ENGLISH.politeness[:14],
                                 *ENGLISH.pronouns]), min_size=1, max_size=4))  # fmt: skip
def test_only_the_documented_words_drop_answers_unasked(phrases):
    if read_reply(" ".join(phrases), SMOKES) in (Commanded("cancel"), Commanded("restart")):
        assert phrases == ["cancel"] or "start over" in phrases


def test_places_are_shown_only_where_no_option_has_another_as_its_own_number():
    assert as_list(["Grade 5", "Grade 6"]) == ["1. Grade 5", "2. Grade 6"]
    assert as_list(["1 - Awful", "2 - Fine"]) == ["1. 1 - Awful", "2. 2 - Fine"]
    for titles in (["None", "One", "Two"], ["Terminal 2", "Terminal 3"], ["0", "1"]):
        assert as_list(titles) == [f"- {title}" for title in titles]
