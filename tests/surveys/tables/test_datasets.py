"""SPSS, Stata and Parquet files are read with all that they declare."""

import io
import subprocess
import sys
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askfew.inputs.errors import UserError
from askfew.surveys.predicting import predict_table
from askfew.surveys.tables import limits
from askfew.surveys.tables.sheet import read_sheet
from tests.support.tables import as_text, drafted, meaning, patients, save

ROWS = patients()
FRAME = pd.read_csv(io.StringIO(as_text(ROWS)), keep_default_na=False, na_values=[""])
WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": lambda frame, path: pyreadstat.write_sav(frame, path, compress=True),
    "dta": pyreadstat.write_dta,
    "old.dta": lambda frame, path: pyreadstat.write_dta(
        frame.drop(columns="city"), path, version=10
    ),
    "parquet": pd.DataFrame.to_parquet,
}


def written(folder, ending, frame=FRAME, **options):
    WRITERS[ending](frame, folder / f"table.{ending}", **options)
    return (folder / f"table.{ending}").read_bytes()


@pytest.mark.parametrize("ending", ["sav", "zsav", "dta", "parquet"])
def test_a_dataset_reads_as_the_same_table_in_text_does(tmp_path, ending):
    assert meaning(drafted(tmp_path, written(tmp_path, ending))) == meaning(drafted(tmp_path, ROWS))


def test_an_old_stata_file_is_read_also_from_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("survey.dta", written(tmp_path, "old.dta"))
    assert len(read_sheet(tmp_path / "export.zip")) == len(FRAME)


@pytest.mark.parametrize("ending", ["sav", "dta"])
def test_labels_are_wording_and_declared_missing_values_are_gaps(tmp_path, ending):
    refused = 9 if ending == "sav" else "a"
    frame = pd.DataFrame(
        {
            "q1": [1, 2, 3, refused] * 10,
            "q2": [1, 2, 3, 4, 5] * 8,
            "age": [*range(30, 68), 88, 88],
            "outcome": [1, 2] * 19 + [refused, 1],
        }
    )
    labels = {
        "q1": {1: "Never", 2: "Sometimes", 3: "Often", refused: "Refused"},
        "q2": {1: "Awful", 5: "Superb"},
        "age": {88: "Don't know"},
        "outcome": {1: "Well", 2: "Ill", refused: "Refused"},
    }
    declared = "missing_ranges" if ending == "sav" else "missing_user_values"
    options = {declared: {"q1": [refused], "outcome": [refused]}, "variable_value_labels": labels}
    data = written(tmp_path, ending, frame, column_labels={"q1": "Do you snore?"}, **options)
    found = drafted(tmp_path, data)
    q1, q2, age = found.wording.questions.values()
    assert (q1.text, q1.options) == (
        "Do you snore?",
        {"1": "Never", "2": "Sometimes", "3": "Often"},
    )
    assert found.table["q1"][:4].tolist() == ["1", "2", "3", None]
    assert list(q2.options.values()) == ["Awful", "2", "3", "4", "Superb"]
    assert (age.kind, age.high) == ("number", 67)
    assert [one.label for one in found.wording.outcome.classes.values()] == ["Well", "Ill"]
    assert len(found.target) == 39


def test_a_model_of_words_predicts_from_their_codes_without_pandas(trained, tmp_path):
    labels = {"smoker": {0: "Yes", 1: "No"}, "pain": dict(enumerate(FRAME.pain.unique()))}
    coded = FRAME.assign(
        smoker=(FRAME.smoker == "no") * 1,
        pain=FRAME.pain.map({label: code for code, label in labels["pain"].items()}),
    )
    written(tmp_path, "sav", coded, variable_value_labels=labels)
    script = (
        "import sys\nclass Absent:\n def find_spec(name, *_):\n"
        "  if name == 'pandas': raise ModuleNotFoundError(name)\n"
        "sys.meta_path.insert(0, Absent); from askfew.app.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "predict", trained, tmp_path / "table.sav"]
    printed = subprocess.check_output(command, text=True)
    assert printed == predict_table(trained, save(tmp_path, ROWS)).as_csv()


def test_parquet_has_lists_dates_and_nested_records(tmp_path):
    frame = FRAME.assign(
        symptoms=FRAME.symptoms.str.split(";"),
        pain=FRAME.pain.astype("category"),
        smoker=FRAME.smoker == "yes",
        seen=pd.Timestamp("2024-03-01", tz="UTC"),
        record=[{"a": n % 2} for n in range(len(FRAME))],
        photo=b"\xff\xd8",
    ).set_axis([n * n % 7 for n in range(len(FRAME))])
    found = drafted(tmp_path, written(tmp_path, "parquet", frame))
    assert meaning(found) == meaning(drafted(tmp_path, ROWS))
    assert list(found.left_out) == ["seen", "record", "photo", "__index_level_0__"]


def test_a_long_id_keeps_its_digits_and_an_empty_row_its_place(tmp_path):
    written(tmp_path, "sav", pd.DataFrame({"id": [123456789012345.0, None, 7]}))
    assert read_sheet(tmp_path / "table.sav").fields[0].cells.texts == ["123456789012345", "", "7"]


@pytest.mark.parametrize("ending", WRITERS)
def test_a_damaged_or_empty_file_is_called_that(tmp_path, ending):
    data = written(tmp_path, ending)
    for damaged in (data[: len(data) // 2], data[:40], b"\xff" * 500):
        with pytest.raises(UserError, match="is damaged"):
            read_sheet(save(tmp_path, damaged, f"table.{ending}"))
    with pytest.raises(UserError, match="has no rows"):
        drafted(tmp_path, written(tmp_path, ending, FRAME[["age", "city"]].assign(city=1)[:0]))


@pytest.mark.parametrize("ending", WRITERS)
def test_too_many_rows_are_refused(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(limits, "MAX_ROWS", 100)
    with pytest.raises(UserError, match="limit of 100 rows"):
        drafted(tmp_path, written(tmp_path, ending))


def test_a_small_parquet_file_that_repeats_a_long_text_is_refused(tmp_path):
    texts = pa.DictionaryArray.from_arrays([0] * 100_000, ["x" * 100_000])
    pq.write_table(pa.table({"a": texts}), tmp_path / "a.parquet", store_schema=False)
    with pytest.raises(UserError, match="expands past the limit"):
        read_sheet(tmp_path / "a.parquet")


@settings(max_examples=60)
@given(st.sampled_from(list(WRITERS)), st.floats(0, 1), st.binary(min_size=1, max_size=4))
def test_a_mangled_dataset_is_read_or_refused(tmp_path_factory, ending, place, junk):
    folder = tmp_path_factory.getbasetemp()
    data = written(folder, ending, FRAME[:20])
    at = int(place * len(data))
    try:
        sheet = read_sheet(save(folder, data[:at] + junk + data[at + len(junk) :], f"x.{ending}"))
    except UserError as error:
        assert f"x.{ending}" in str(error)
    else:
        assert {len(field.cells.codes) for field in sheet.fields} == {len(sheet)}
