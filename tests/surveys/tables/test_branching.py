"""Skip logic, read from a table."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.policies.questionnaire.design import Rule
from tests.support.tables import drafted


def survey(follow_up, seed=0, rows=400):
    rng, people = random.Random(seed), []
    for n in range(rows):
        person = {
            "age": rng.randint(10, 70),
            "income": rng.randint(1000, 90_000),
            "device": rng.choice(["Laptop", "Desktop", "Phone", "Tablet"]),
            "pets": ";".join(rng.sample(["Cat", "Dog", "Fish", "Bird"], rng.randint(1, 2))),
            "extra": None,
            "sex": "" if n % 50 == 0 else rng.choice(["Female", "Male"]),
            "outcome": rng.choice("ab"),
        }
        people.append(person | {"extra": follow_up(person, rng)})
    return [list(people[0]), *(list(person.values()) for person in people)]


@pytest.mark.parametrize(
    ("asked", "rule"),
    [
        (lambda p: p["sex"] == "Female", Rule("sex", ("Female",))),
        (lambda p: p["sex"] != "Male", Rule("sex", ("Female",))),
        (lambda p: p["device"].endswith("top"), Rule("device", ("Desktop", "Laptop"))),
        (lambda p: p["age"] >= 18, Rule("age", low=18)),
        (lambda p: 20 <= p["age"] <= 49, Rule("age", low=20, high=49)),
        (lambda p: p["income"] >= 50_000, Rule("income", low=50_000)),
        (lambda p: "Dog" in p["pets"], Rule("pets", ("Dog",))),
        (lambda p: "Dog" in p["pets"] or "Cat" in p["pets"], Rule("pets", ("Cat", "Dog"))),
    ],
)
def test_a_question_that_only_some_were_put_gets_their_rule(tmp_path, asked, rule):
    rows = survey(lambda p, rng: rng.choice("uvwxyz" * 2 + " ") if asked(p) else "", rows=800)
    assert drafted(tmp_path, rows).design.ask_if == {"extra": rule}


@pytest.mark.parametrize(
    ("women", "men", "ruled"),
    [
        (["Yes", "No"], "N/A", True),
        ([0, 0, 1, 2, 3, 12], 0, True),
        ([1, 2, 3, 12], 0, False),
        (["Yes", "No"], "No", False),
    ],
)
def test_a_filler_counts_as_not_asked_but_an_answer_does_not(tmp_path, women, men, ruled):
    rows = survey(lambda p, rng: rng.choice(women) if p["sex"] == "Female" else men)
    rules = drafted(tmp_path, rows).design.ask_if
    assert rules == ({"extra": Rule("sex", ("Female",))} if ruled else {})


def test_questions_that_are_skipped_together_do_not_wait_for_each_other(tmp_path):
    rng = random.Random(0)
    pairs = [rng.choices("xyz", k=2) if n % 3 else ["N/A"] * 2 for n in range(300)]
    rows = [["a", "b", "outcome"], *([*pair, rng.choice("pq")] for pair in pairs)]
    assert not drafted(tmp_path, rows).design.ask_if


@settings(max_examples=25)
@given(seed=st.integers(0, 999), gaps=st.floats(0.02, 0.9), rows=st.integers(40, 400))
def test_gaps_at_random_make_no_rule(tmp_path_factory, seed, gaps, rows):
    table = survey(lambda _, rng: "" if rng.random() < gaps else rng.choice("uvw"), seed, rows)
    assert not drafted(tmp_path_factory.getbasetemp(), table).design.ask_if
