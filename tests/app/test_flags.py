"""A flag that is given takes effect, or is refused."""

import openpyxl
import pandas as pd
import pytest
from typer.main import get_command
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.inputs.errors import UserError
from tests.support.tables import patients, save

SINGLE = [
    (name, option.opts[0])
    for name, command in get_command(cli).commands.items()
    for option in command.params
    if option.param_type_name == "option" and not (option.multiple or option.is_flag)
]


def refusal(command):
    with pytest.raises(UserError) as error:
        CliRunner().invoke(cli, command, catch_exceptions=False)
    return str(error.value)


def train(data, flags):
    return refusal(f"train {data} --target outcome --budget 2 --out {data.parent / 'out'} {flags}")


def test_no_option_drops_its_first_value():
    assert ("train", "--budget") in SINGLE
    for command, option in SINGLE:
        assert refusal(f"{command} {option} 1 {option}=2").startswith(f"{option} takes one value")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--number age --choice age", "'age' is given both --number and --choice"),
        ("--multi AGE --choice age", "'age' is given both --choice and --multi"),
        ("--cost age=0.1 --cost age=0.2", "both --cost 0.1 and --cost 0.2"),
        ("--cost age=0.1 --cost Age=0.2", "both --cost 0.1 and --cost 0.2"),
        ("--ask city --ignore City", "both --ask and --ignore"),
        ("--known age --always age", "both --known and --always"),
        ("--always age --cost age=0.1", "both --always and --cost"),
        ("--ignore outcome", "both --target and --ignore"),
        ("--multi outcome", "both --target and --multi"),
        ("--group age --group height", "needs two or more columns"),
        ("--sheet One", "--sheet has no effect"),
    ],
)
def test_flags_that_contradict_or_do_nothing_are_refused(tmp_path, flags, message):
    assert message in train(save(tmp_path, patients()), flags)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("flag", ["--separator ;", "--encoding cp1252", "--pad-rows"])
def test_flags_for_text_are_refused_for_other_files(tmp_path, flag):
    openpyxl.Workbook().save(tmp_path / "a.xlsx")
    pd.DataFrame({"a": [1]}).to_parquet(tmp_path / "a.parquet")
    for name in ("a.xlsx", "a.parquet"):
        assert f"{flag.split()[0]} has no effect" in train(tmp_path / name, flag)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("rollback --to fresh", "--to needs what to roll back"),
        ("simulate queries.csv --linked 0 --noise 0.2", "--noise has no effect"),
    ],
)
def test_a_flag_that_needs_another_is_refused_without_it(command, message):
    assert message in refusal(command)
