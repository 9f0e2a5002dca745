"""What each column is taken for."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.policies.questionnaire.design import Rule
from askfew.surveys.instructions import Instructions
from askfew.surveys.tables.scales import arrange
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat
from tests.support.tables import drafted, patients, save, with_column

MANY = random.Random(1).sample(range(120), 120)


def numbered(pattern):
    return [pattern.format(n=n, day=n % 28 + 1) for n in MANY]


@pytest.mark.parametrize(
    ("cells", "kind", "options"),
    [
        (["Y", "n", "y", ""], "yesno", ["yes", "no"]),
        (["Ja", "Nein"], "yesno", ["yes", "no"]),
        (["Yes", "No", "N/A"], "choice", ["Yes", "No", "N/A"]),
        (["J", "N", "-", "-99"], "yesno", ["yes", "no"]),
        (["T", "F", "N"], "choice", ["F", "N", "T"]),
        (["1", "2", "3", "-9"], "choice", ["1", "2", "3"]),
        (["900", "1,200", "13,500"], "number", []),
        (["M", "F"], "choice", ["F", "M"]),
        (["NA", "EU", "APAC"], "choice", ["APAC", "EU", "NA"]),
        (["1", "2.0", "3", "5", "4"], "choice", ["1", "2", "3", "4", "5"]),
        (["1", "2", "99"], "choice", ["1", "2", "99"]),
        (["1", "2", "3", "4+"], "choice", ["1", "2", "3", "4+"]),
        (["0", "1", "2", "3"], "choice", ["0", "1", "2", "3"]),
        (["1.5", "None", "n/a", "2"], "number", []),
        (["Yes, often", "Yes, rarely", "No"], "choice", ["No", "Yes, often", "Yes, rarely"]),
        (
            ["Yes", "No", "Yes, a lot", "No, never"],
            "choice",
            ["No", "No, never", "Yes", "Yes, a lot"],
        ),
        (["Cough;Fever, high", "Cough", "Rash"], "multi", ["Cough", "Fever, high", "Rash"]),
        (
            ["Cough, Fever, high", "Cough", "Fever, high", "Cough, Rash", "Rash"],
            "multi",
            ["Cough", "Fever, high", "Rash"],
        ),
        (["1,2", "1", "2", "1,3", "3"], "multi", ["1", "2", "3"]),
        (["1,5", "2,5", "1", "5"], "number", []),
        (['["Cough", "Fever"]', "['Rash']", "[]"], "multi", ["Cough", "Fever", "Rash"]),
        (["1,2,3", "1", "2,3", "2", "1,3"], "multi", ["1", "2", "3"]),
    ],
)
def test_the_kind_follows_from_the_cells(tmp_path, cells, kind, options):
    entry = drafted(tmp_path, with_column("extra", cells)).wording.questions["extra"]
    assert (entry.kind, list(entry.options)) == (kind, options)


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree",
        "Very dissatisfied|Somewhat dissatisfied|Neutral|Somewhat satisfied|Very satisfied",
        "Not at all likely|Slightly likely|Moderately likely|Extremely likely",
        "Never|Rarely|Sometimes|Often|Always",
        "low|medium|high",
        "Under 18|18-29|30-44|45-60|> 60",
        "$0 - $24,999|$25,000 - $99,999|$100,000+",
        "Less than 6 months|6-12 months|1-2 years|More than 2 years",
    ],
)
def test_a_scale_is_put_in_order(scale):
    steps = tuple(scale.split("|"))
    assert arrange(steps[::-1]) == (steps, True)
    assert arrange(["Don't know", *steps]) == ((*steps, "Don't know"), False)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", numbered("{n}"), "an id"),
        ("x", numbered("R_{n}kq"), "an id"),
        ("customerId", ["7", "8", "9"], "an id"),
        ("x", numbered("17093{n:05}"), "an id or a timestamp"),
        ("x", numbered("2024-03-{day:02}T10:00:00Z"), "dates or times"),
        ("x", ["3/1/2024", "3/2/2024"], "dates or times"),
        ("x", numbered("{day} March 2024"), "dates or times"),
        ("Timestamp", numbered("45352.{n}"), "dates or times"),
        ("x", ["ann@example.com", "bo@example.com", ""], "e-mail addresses"),
        ("x", numbered("192.0.2.{day}"), "IP addresses"),
        ("x", numbered("2001:db8::{n}"), "IP addresses"),
        ("x", numbered("+1 555 010 {n:04}"), "phone numbers"),
        ("First name", ["Ann", "Bo", "Cy"], "names"),
        ("1. What is your name? (optional)", ["Ann", "Bo", "Cy"], "names"),
        ("Nom et prénom", ["Ann Lee", "Bo Ek"], "names"),
        ("Assigned to", ["Ann Lee", "Bo Ek", "Cy Ng", "Di Ray", "Ed van Dam"], "names"),
        ("x", ["06 10 12 34 56", "0171-1300734"], "phone numbers"),
        ("Work mobile", ["7321662924", "6380201194"], "personal details"),
        ("PLZ", ["10115", "20095", "80331"], "personal details"),
        ("x", ["SW1A 1AA", "M1 1AE"], "personal details"),
        ("x", ["000-12-3456", "000-65-4321"], "personal details"),
        ("Adresse", ["Hauptstraße 5", "Am Markt 12"], "personal details"),
        ("Kunden-Nr.", ["45499", "60250", "17008"], "an id"),
        ("Geburtsdatum", ["19720619", "19520813"], "dates or times"),
        ("x", numbered("it hurts on day {n}"), "free text"),
        ("x", [*numbered("it hurts on day {n}")[:30], *["none"] * 90], "free text"),
        ("Comments", ["all was very good", "far too slow"], "free text"),
        ("x", ["too slow", "thanks Rosa", *[""] * 118], "free text"),
        ("x", ["same"], "the same in every row"),
        ("x", [""], "empty"),
    ],
)
def test_what_is_not_an_answer_stays_out_of_the_model(tmp_path, name, cells, reason):
    draft = drafted(tmp_path, with_column(name, cells))
    assert draft.left_out == {name: reason}
    assert name not in draft.wording.questions and name not in draft.table


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Do you have an ID?", ["Passport", "Licence", "Neither"]),
        ("phone", ["iPhone 12", "Galaxy S21"]),
        ("address", ["urban", "rural"]),
        ("Product name", ["Blue Widget", "Red Widget"]),
        ("Customer", ["Small Business", "Large Enterprise"]),
        ("nombre", ["0", "4", "12"]),
        ("paid", ["cash", "card"]),
        ("date", ["april", "may", "june"]),
        ("email", ["yes", "no"]),
        ("feedback", ["Poor", "Good", "Very good"]),
        ("salary", numbered("1{n:03}50")),
    ],
)
def test_a_real_question_is_not_mistaken_for_one_of_those(tmp_path, name, cells):
    assert name in drafted(tmp_path, with_column(name, cells)).table


def test_what_one_person_wrote_in_becomes_other(tmp_path):
    cells = ["web", "friend"] * 58 + ["ann@example.com", "my aunt Rosa", "a poster", "radio"]
    draft = drafted(tmp_path, with_column("source", cells))
    assert draft.design.by_name["source"].options == ("friend", "web", "Other")
    assert draft.table["source"][-4:].tolist() == ["Other"] * 4


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["web", "friend"] * 9 + ["aunt Rosa", "Dr Lee", "radio"], ("friend", "web", "Other")),
        (["web", "friend"] * 9 + ["my aunt Rosa", "radio"], ("friend", "radio", "web", "Other")),
        (
            ["Rarely", "Often"] * 30 + ["Never", "Very often", "Always"],
            ("Never", "Rarely", "Often", "Very often", "Always"),
        ),
    ],
)
def test_a_rare_option_is_told_from_one_written_in(tmp_path, cells, options):
    draft = drafted(tmp_path, with_column("source", cells, patients(len(cells))))
    assert draft.design.by_name["source"].options == options


def test_a_long_list_keeps_every_option_and_no_write_in(tmp_path):
    options = [f"trouble {n}" for n in range(200)]
    write_ins = [*(f"ask Rosa in room {n}" for n in range(70)), "Dr Lee", "Dr Lee"]
    cells = [*options * 6, *write_ins, "Smoker"]
    draft = drafted(tmp_path, with_column("complaint", cells, patients(len(cells))))
    assert set(draft.wording.questions["complaint"].options) == {*options, "Smoker", "Other"}


@pytest.mark.parametrize(
    ("pattern", "times"), [("P{n:05}", 6), ("Ann Lee{n}", 6), ("it hurts on day {n}", 3)]
)
def test_a_long_list_of_ids_names_or_remarks_is_left_out_though_they_recur(
    tmp_path, pattern, times
):
    cells = [pattern.format(n=n) for n in range(200)] * times
    assert "x" in drafted(tmp_path, with_column("x", cells, patients(len(cells)))).left_out


def test_an_array_is_read_as_the_boxes_that_it_lists(tmp_path):
    draft = drafted(tmp_path, with_column("x", ['["Rash", "Fever, high"]', "[]", '["Rash"]']))
    assert draft.table["x"][:3].tolist() == [("Fever, high", "Rash"), (), ("Rash",)]
    assert not draft.notes


def test_flags_override_each_guess(tmp_path):
    rows = with_column("store id", ["7", "8", "9"], with_column("rooms", ["1", "2", "3"]))
    kinds = {"STORE ID": "choice", "rooms": "number"}
    draft = drafted(tmp_path, rows, instructions=Instructions(ignore=["City"], kinds=kinds))
    assert draft.design.by_name["store id"].options == ("7", "8", "9")
    assert draft.design.by_name["rooms"].kind == "number"
    assert draft.left_out == {"city": "ignored, as you asked"}


def test_a_group_may_name_a_column_that_holds_a_comma(tmp_path):
    rows = with_column("Weight, kg", ["60.5", "70.5"])
    groups = [["height", "Weight", " kg"]]
    draft = drafted(tmp_path, rows, instructions=Instructions(groups=groups))
    assert draft.design.groups == (("height", "Weight, kg"),)


@pytest.mark.parametrize(
    ("known", "message"),
    [("agee", "Did you mean 'age'"), ("outcome", "is the target"), ("id", "Keep it with --ask")],
)
def test_a_rule_for_something_that_is_no_question_is_refused(tmp_path, known, message):
    with pytest.raises(UserError, match=message):
        drafted(tmp_path, with_column("id", ["1", "2"]), instructions=Instructions(known=[known]))


def test_a_question_that_only_smokers_answered_is_asked_only_of_them(tmp_path):
    cells = [str(5 + n % 20) if row[3] == "yes" else "" for n, row in enumerate(patients()[1:])]
    draft = drafted(tmp_path, with_column("cigarettes", cells))
    assert draft.design.ask_if == {"cigarettes": Rule("smoker", ("yes",))}


@pytest.mark.parametrize(
    ("name", "cells", "classes"),
    [
        ("y", ["0.0", "1.0", "", "NA"], ["0", "1"]),
        ("y", ["None", "N/A", "Some", ""], ["None", "Some", "N/A"]),
        ("y", ["Yes", "Yes", "Y", "No", "No", "n", "-99"], ["Yes", "No"]),
        ("y", numbered("{day}"), []),
        ("class", numbered("{day}"), [str(n) for n in range(1, 29)]),
    ],
)
def test_the_target_is_classes_or_a_number(tmp_path, name, cells, classes):
    draft = drafted(tmp_path, with_column(name, cells), target=name)
    assert list(draft.wording.outcome.classes) == classes
    assert draft.design.task == ("classes" if classes else "number")


@given(
    values=st.lists(st.integers(-(10**10), 10**10), min_size=1, max_size=5),
    marks=st.sampled_from([".,", ",.", ", ", ".'", ".", ","]),
    dress=st.sampled_from(["{}", "{} €", "{} kg", "{}%", " {} "]),
)
def test_a_number_is_read_in_any_locale(tmp_path_factory, values, marks, dress):
    style = str.maketrans({".": marks[0], ",": marks[1:]})
    cells = [dress.format(f"{value / 100:,.2f}".translate(style)) for value in values]
    path = save(tmp_path_factory.getbasetemp(), [["a", "b"], *([cell, "x"] for cell in cells)])
    field = read_sheet(path, ["a"], TableFormat(encoding="utf-8")).fields[0]
    assert np.array_equal(field.numbers.values[field.cells.codes], np.array(values) / 100)
