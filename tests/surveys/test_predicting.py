"""`askfew predict`, and the flags of `askfew train`."""

import csv
import io
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.inputs.errors import UserError
from askfew.surveys.predicting import predict_table
from askfew.surveys.spreadsheet import safe_cell
from tests.support.tables import as_text, patients, save, with_column

ROWS = patients(90, seed=1)


def test_the_command_prints_predictions_without_torch_or_pandas(trained, tmp_path):
    script = (
        "import sys, atexit; from askfew.app.cli import main;"
        "atexit.register(lambda: print({'torch', 'pandas'} & {*sys.modules}, file=sys.stderr));"
        "main()"
    )
    data = save(tmp_path, [row[:-1] for row in ROWS])
    command = [sys.executable, "-c", script, "predict", trained, data]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert (header, result.stderr) == (["prediction", "asked"], "set()\n")
    assert sum(row[0] == truth[-1] for row, truth in zip(rows, ROWS[1:], strict=True)) > 72
    assert all("pain" in row[1].split(";") for row in rows)


def test_a_table_saved_another_way_gets_the_same_predictions_under_its_own_names(trained, tmp_path):
    clean = predict_table(trained, save(tmp_path, ROWS)).columns
    other = [[f" {cell.upper().replace('.', ',')}" for cell in row[::-1]] for row in ROWS]
    messy = predict_table(trained, save(tmp_path, as_text(other, delimiter=";").encode("utf-16")))
    assert messy.columns["prediction"] == clean["prediction"]
    assert messy.columns["asked"] == [asked.upper() for asked in clean["asked"]]
    assert not messy.notes


def test_one_row_alone_is_read_as_it_is_among_many(trained, tmp_path):
    together = predict_table(trained, save(tmp_path, ROWS)).columns["prediction"]
    for row, expected in zip(ROWS[1:9], together, strict=False):
        alone = predict_table(trained, save(tmp_path, [ROWS[0], row]))
        assert alone.columns["prediction"] == [expected]


@pytest.mark.parametrize(("unit", "count"), [("EUR", 1), ("-", 1), ("EUR", 50), ("NA", 2)])
def test_a_row_of_units_gets_no_prediction_but_a_row_of_gaps_does(trained, tmp_path, unit, count):
    rows = [ROWS[0], ["", "", unit, *[""] * 5], *ROWS[1 : count + 1]]
    predictions = predict_table(trained, save(tmp_path, rows)).columns["prediction"]
    assert len(predictions) == count + (unit == "NA")


def test_a_missing_model_is_named(trained, tmp_path):
    (trained / "model.safetensors").unlink()
    with pytest.raises(UserError, match=r"has no model\.safetensors.*Put the file back"):
        predict_table(trained, save(tmp_path, ROWS))


def test_an_answer_never_seen_counts_as_unknown_and_is_reported(trained, tmp_path):
    rows = [*ROWS[:3], [*ROWS[3][:4], "Agony", *ROWS[3][5:]]]
    predictions = predict_table(trained, save(tmp_path, rows))
    assert len(predictions.columns["prediction"]) == 3
    assert "in 1 of 3 rows, the first on line 4" in predictions.notes[0]


def test_a_column_that_is_asked_for_must_be_there(trained, tmp_path):
    rows = [[cell.replace("pain", "pains") for cell in ROWS[0]], *ROWS[1:]]
    with pytest.raises(UserError, match=r"line 1: the header lacks 'pain'.*Did you mean 'pains'"):
        predict_table(trained, save(tmp_path, rows))


def test_kept_columns_come_first_and_never_as_formulas(trained, tmp_path):
    data = save(tmp_path, with_column("ref", ["=1+1"], ROWS[:2]))
    result = CliRunner().invoke(cli, f"predict {trained} {data} --keep ref --confidence")
    header, row = csv.reader(io.StringIO(result.stdout))
    assert (header[:4], row[0]) == (["ref", "prediction", "asked", "probability"], "'=1+1")


def test_confidence_lists_the_likeliest_classes_in_order(trained, tmp_path):
    columns = predict_table(
        trained, save(tmp_path, [ROWS[0], [""] * 7 + ["home"]]), confidence=True
    ).columns
    assert columns["likeliest_1"] == columns["prediction"] != columns["likeliest_2"]
    assert float(columns["probability_1"][0]) >= float(columns["probability_2"][0]) >= 0.05


def test_a_dictionary_gives_codes_the_labels_that_training_saw(trained, tmp_path):
    codes = {"None": "0", "Mild": "1", "Severe": "2", "N/A": "3"}
    coded = save(
        tmp_path, [[*row[:4], codes.get(row[4], "pain"), *row[5:]] for row in ROWS], "c.csv"
    )
    choices = " | ".join(f"{code}, {label}" for label, code in codes.items())
    entry = ["pain", "visit", "", "radio", "Pain", choices, *[""] * 12]
    header = ["Variable / Field Name", *(f"column {n}" for n in range(17))]
    dictionary = save(tmp_path, [header, entry], "dictionary.csv")
    clean = predict_table(trained, save(tmp_path, ROWS)).columns
    assert predict_table(trained, coded, dictionary=dictionary).columns == clean
    assert predict_table(trained, coded).columns != clean


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("=cmd()", "'=cmd()"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("a;=b", "a;'=b"),
        ("\tx", "'\tx"),
        ("-1.5", "-1.5"),
        ("a=b", "a=b"),
    ],
)
def test_safe_cell(text, safe):
    assert safe_cell(text) == safe


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--budget 0", "at least one question"),
        ("--cost age", "as in age=0.05"),
        ("--decimal ;", "--decimal"),
        ("--group age,weight", "no column 'weight'"),
        ("--encoding klingon", "klingon"),
    ],
)
def test_a_wrong_flag_is_a_users_mistake(tmp_path, flags, message):
    flags += " --budget 2" * ("--budget" not in flags)
    command = f"train {save(tmp_path, ROWS)} --target outcome --out {tmp_path} {flags}"
    with pytest.raises(UserError, match=message):
        CliRunner().invoke(cli, command, catch_exceptions=False)
