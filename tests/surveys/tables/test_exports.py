"""The headers of survey tools give wording, and their bookkeeping is left out."""

import json

import pytest

from askfew.surveys.drafting import draft
from askfew.surveys.folder import Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.tables.redcap import with_dictionary
from askfew.surveys.tables.sheet import read_sheet
from tests.support.tables import drafted, save

PEOPLE = range(30)


def texts(draft):
    return {name: entry.text for name, entry in draft.wording.questions.items()}


@pytest.mark.parametrize("header_rows", [2, 3])
def test_qualtrics(tmp_path, header_rows):
    names = ["StartDate", "Progress", "ResponseId", "LocationLatitude", "Q1", "Q2_1", "Q2_2"]
    names += ["Q2_3_TEXT", "Q3", "Q4"]
    wording = ["Start Date", "Progress", "Response ID", "Latitude", "How <b>old</b> are you?"]
    wording += ["Pets? - Selected Choice - Cat", "Pets? - Selected Choice - Dog", "Pets? - Other"]
    wording += ["Which days?", "Would you return?"]
    header = [names, wording, [json.dumps({"ImportId": name}) for name in names]][:header_rows]
    rows = [
        [
            *["2024-03-01 10:00:00", 70 + n, f"R_{n}", 52.1 + n, 20 + n % 15],
            *["Cat" * (n % 2), "Dog" * (n % 3 == 0), ["", "newt", "emu"][n % 3]],
            *[["1", "2", "1,2"][n % 3], ["Yes", "No"][n % 2]],
        ]
        for n in PEOPLE
    ]
    found = drafted(tmp_path, header + rows, target="Would you return?")
    assert texts(found) == {"Q1": "How old are you?", "Q2": "Pets?", "Q3": "Which days?"}
    assert found.table["Q2"][:4].tolist() == [("Dog",), ("Cat",), (), ("Cat", "Dog")]
    assert found.table["Q3"][:3].tolist() == [("1",), ("2",), ("1", "2")]
    assert len(found.target) == 30


def test_surveymonkey(tmp_path):
    header = [
        ["Respondent ID", "Films seen?", "", "Rate them.", "", "Age?", "Why?", "A fan?"],
        ["", "One", "Two", "Han", "Leia", *["Open-Ended Response"] * 2, "Response"],
    ]
    rows = [
        [
            *[n, "One" * (n % 2), "Two" * (n % 3 == 0), ["Good", "Poor"][n % 2]],
            *[["Good", "Poor", "Fair"][n % 3], 20 + n % 15, "ab"[n % 2], ["Yes", "No"][n % 2]],
        ]
        for n in PEOPLE
    ]
    found = drafted(tmp_path, header + rows, target="a fan?")
    assert list(texts(found).values()) == [
        "Films seen?",
        "Rate them. (Han)",
        "Rate them. (Leia)",
        "Age?",
    ]
    assert found.table["Films seen?"][:3].tolist() == [("Two",), ("One",), ()]
    assert found.design.by_name["Rate them. [Leia]"].options == ("Poor", "Fair", "Good")
    assert list(found.left_out) == ["Respondent ID", "Why?"]


def test_a_google_forms_quiz_does_not_leak_its_marks(tmp_path):
    header = ["Timestamp", "Total score", "Pain?", "Pain? [Score]", "Pain? [Feedback]", "outcome"]
    rows = [
        [f"2024/03/{n + 1:02} 1:05:00 PM GMT+1", f"{n % 2}.00 / 1", "ab"[n % 2], n % 2, "", n % 2]
        for n in PEOPLE
    ]
    assert list(drafted(tmp_path, [header, *rows]).table) == ["Pain?"]


def test_in_typeform_an_unticked_box_is_a_no(tmp_path):
    header = ["#", "Cough", "outcome", "Submit Date (UTC)", "Network ID"]
    rows = [[f"{n:032x}", "Cough" * (n % 2), n % 3, "2024-03-01 10:02:00", f"a{n}"] for n in PEOPLE]
    found = drafted(tmp_path, [header, *rows])
    assert {name: cells[:2].tolist() for name, cells in found.table.items()} == {
        "Cough": ["no", "yes"]
    }


def test_redcap_takes_its_wording_from_the_dictionary(tmp_path):
    def field(name, kind, label, choices="", low="", high="", identifier=""):
        return [name, "intake", "", kind, label, choices, "", "", low, high, identifier]

    dictionary = [
        ["Variable / Field Name", *"abcdefghij"],
        field("age", "text", "Your age?", low="0", high="120"),
        field("zip", "text", "Post code", identifier="y"),
        field("sym", "checkbox", "Symptoms?", "1, Cough | 2, Fever, high"),
        field("dx", "radio", "Diagnosis", "1, Cold | 2, Flu"),
    ]
    header = ["record_id", "age", "zip", "sym___1", "sym___2", "dx", "intake_complete"]
    rows = [[n, 20 + n % 9, 100 + n % 9, n % 2, n // 20, 1 + n % 2, n % 3] for n in PEOPLE]
    sheet = read_sheet(save(tmp_path, [header, *rows]))
    sheet = with_dictionary(sheet, save(tmp_path, dictionary, "dictionary.csv"))
    found = draft(sheet, "dx", 2, Folder.open(tmp_path / "out"), Instructions())
    assert texts(found) == {"age": "Your age?", "sym": "Symptoms?"}
    assert found.wording.questions["age"].high == 120
    assert found.wording.questions["sym"].options == {"1": "Cough", "2": "Fever, high"}
    assert found.table["sym"][[0, 1, 21]].tolist() == [(), ("1",), ("1", "2")]
    assert found.wording.outcome.classes["2"].label == "Flu"
