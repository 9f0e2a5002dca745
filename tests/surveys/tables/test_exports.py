"""The headers of survey tools give wording, and their bookkeeping is left out."""

import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.surveys.drafting import draft
from askfew.surveys.folder import Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.tables.options import joiners_of, split_ticks
from askfew.surveys.tables.redcap import with_dictionary
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.values import read_values
from tests.support.tables import drafted, save, with_column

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


def field(name, kind, label, choices="", check="", low="", high="", identifier=""):
    return [name, "intake", "", kind, label, choices, "", check, low, high, identifier]


def from_redcap(folder, table, dictionary):
    dictionary = save(folder, [["Variable / Field Name", *"abcdefghij"], *dictionary], "fields.csv")
    sheet = with_dictionary(read_sheet(save(folder, table)), dictionary)
    return draft(sheet, ["dx"], 2, Folder.open(folder / "out"), Instructions())


def test_redcap_takes_its_wording_from_the_dictionary(tmp_path):
    dictionary = [
        field("age", "text", "Your age?", low="0", high="120"),
        field("zip", "text", "Post code", identifier="y"),
        field("sym", "checkbox", "Symptoms?", "1, Cough | 2, Fever, high"),
        field("dx", "radio", "Diagnosis", "1, Cold | 2, Flu"),
    ]
    header = ["record_id", "age", "zip", "sym___1", "sym___2", "dx", "intake_complete"]
    rows = [[n, 20 + n % 9, 100 + n % 9, n % 2, n // 20, 1 + n % 2, n % 3] for n in PEOPLE]
    found = from_redcap(tmp_path, [header, *rows], dictionary)
    assert texts(found) == {"age": "Your age?", "sym": "Symptoms?"}
    assert found.wording.questions["age"].high == 120
    assert found.wording.questions["sym"].options == {"1": "Cough", "2": "Fever, high"}
    assert found.table["sym"][[0, 1, 21]].tolist() == [(), ("1",), ("1", "2")]
    assert found.wording.outcome.classes["2"].label == "Flu"


CODED = [
    ["screening", "kg", "site", "sym___a", "sym____1", "sym___unk", "dx", "intake_complete"],
    *([n // 3, 60 + n, ["1", "UNK"][n % 2], n % 2, n // 20, 0, n % 2, n % 3] for n in PEOPLE),
    [11, "NASK", "ASKU", 0, 0, 1, 1, 2],
    [12, "NI", "1", 1, 0, 0, "UNK", 2],
]
FIELDS = [
    field("screening", "text", "Screening"),
    field("kg", "text", "Weight?", check="number"),
    field("site", "radio", "Site?", "1, Arm | UNK, Not found"),
    field("sym", "checkbox", "Symptoms?", "A, Ache | -1, None of these"),
    field("dx", "yesno", "Relapse"),
]


def test_redcaps_missing_data_codes_are_gaps_unless_they_are_listed_options(tmp_path):
    found = from_redcap(tmp_path, [*CODED, [13, "REF", "-999", 1, 0, 0, 0, 2]], FIELDS)
    assert list(found.table) == ["kg", "site", "sym"]
    assert (list(found.wording.outcome.classes), len(found.target)) == (["0", "1"], 32)
    assert str(found.table["kg"][-2:].tolist()) == "[nan, nan]"
    assert found.table["site"][-3:].tolist() == ["UNK", None, None]
    assert list(found.wording.questions["sym"].options.values()) == ["Ache", "None of these"]
    assert found.table["sym"][[0, 21, 30]].tolist() == [(), ("a", "_1"), None]

    sheet = read_sheet(save(tmp_path, CODED))  # Predicting has no dictionary.
    for name, column in found.design.by_name.items():
        values, note = read_values(sheet.find(name), column, found.wording.questions[name])
        assert (str(values[:31].tolist()), note) == (str(found.table[name][:31].tolist()), None)


def test_redcap_is_known_without_its_dictionary_or_a_record_id(tmp_path):
    found = drafted(tmp_path, CODED, "dx")
    assert found.design.by_name["sym"].options == ("a", "_1")
    assert "intake_complete" in found.left_out
    assert "intake_complete" in drafted(tmp_path, [[r[1], *r[6:]] for r in CODED], "dx").left_out


def test_the_dictionary_of_another_project_is_refused(tmp_path):
    with pytest.raises(UserError, match="describes no column"):
        from_redcap(tmp_path, [["a", "dx"], [1, 2]], [field("other", "text", "Other")])


@pytest.mark.parametrize(
    ("real", "unreal"),
    [
        (["IP Address", "Imported", "Offline"], ["Survey Preview", "Spam", "Survey Test"]),
        (["0", "4", "16"], ["1", "8", "17"]),
    ],
)
def test_qualtrics_previews_and_spam_are_left_out_and_counted(tmp_path, real, unreal):
    header = [["StartDate", "Status", "ResponseId", "Q1", "outcome"], ["Start Date", *"abcd"]]
    rows = [["2024-03-01", real[n % 3], f"R_{n}", n % 9, "ab"[n % 2]] for n in PEOPLE]
    rows += [["2024-03-01", status, "R_x", "asdf", "c"] for status in unreal]
    found = drafted(tmp_path, header + rows)
    assert (len(found.target), set(found.target)) == (30, {"a", "b"})
    assert found.notes == ["Skipped the rows marked as a preview, a test or spam: 3."]
    with pytest.raises(UserError, match="only previews"):
        drafted(tmp_path, header + rows[30:])


@pytest.mark.parametrize(
    ("total", "points", "feedback"),
    [
        ("Total points", "Points - ", "Feedback - "),
        ("Total de puntos", "Puntos: ", "Comentarios: "),
    ],
)
def test_a_microsoft_forms_quiz_does_not_leak_its_marks(tmp_path, total, points, feedback):
    header = ["ID", "Start time", "Completion time", "Email", "Name", total, "Quiz feedback"]
    for question in ("Pain?", "outcome"):
        header += [question, points + question, feedback + question]
    start = ["3/1/24 10:00:00", "3/1/24 10:01:00", "anonymous", ""]
    marks = [["a", 0, "Wrong"], ["b", 1, "Right"]]
    rows = [[n, *start, n % 3, "xy"[n % 2], *marks[n % 2], *marks[n // 20]] for n in PEOPLE]
    assert list(drafted(tmp_path, [header, *rows]).table) == ["Pain?"]


@pytest.mark.parametrize("options", [["rain", "tap_water", "well"], ["1", "2", "3", "10"]])
@pytest.mark.parametrize("kinds", [{}, {"water": "multi"}])
def test_odk_joins_ticks_by_spaces(tmp_path, options, kinds):
    ticks = [chosen for count in (1, 2, 3) for chosen in combinations(options, count)]
    rows = with_column("water", list(map(" ".join, ticks)))
    found = drafted(tmp_path, rows, instructions=Instructions(kinds=kinds))
    assert set(found.design.by_name["water"].options) == set(options)
    assert list(map(set, found.table["water"][: len(ticks)])) == list(map(set, ticks))


@pytest.mark.parametrize(
    "options",
    [
        ["north", "south", "east", "west", "north east", "north west", "south east", "south west"],
        ["agree", "strongly agree", "disagree", "strongly disagree", "neither agree nor disagree"],
    ],
)
def test_options_that_share_words_are_no_lists(tmp_path, options):
    column = drafted(tmp_path, with_column("q", options)).design.by_name["q"]
    assert (column.kind, set(column.options)) == ("choice", set(options))


def test_odk_centrals_own_columns_are_left_out(tmp_path):
    header = ["q", "q/a", "outcome", "KEY", "SubmitterID", "ReviewState", "Edits"]
    rows = [["ab"[n % 2], n % 2, n % 3, f"uuid:{n}", 5, "xy"[n % 2], n % 2] for n in PEOPLE]
    assert list(drafted(tmp_path, [header, *rows]).table) == ["q"]


@given(st.lists(st.sampled_from(["a", "b_c", "7"]), unique=True), st.sampled_from([" ", ";", ", "]))
def test_a_list_is_read_back_however_it_is_joined(ticks, joiner):
    options, text = {option: option for option in ["a", "b_c", "7"]}, joiner.join(ticks)
    assert split_ticks(text, options, joiners_of([text], options)) == (set(ticks), False)
