import pytest
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.inputs.errors import UserError


@pytest.fixture
def simulate(write_config, tmp_path):
    def run(table, out="plot.html", encoding="utf-8"):
        (tmp_path / "queries.csv").write_text(table, encoding)
        arguments = ["--config", write_config(), "--out", tmp_path / out, tmp_path / "queries.csv"]
        return CliRunner().invoke(cli, ["simulate", *map(str, arguments)], catch_exceptions=False)

    return run


def test_it_prints_and_plots_the_errors_beside_the_baselines(simulate, tmp_path):
    rows = ["when is payday;Payroll", "book a flight;travel", "my laptop is broken;triage", "qwz;"]
    printed = simulate("\n".join(["Text;Skill", *rows * 5]), encoding="utf-16").output
    table = {line[:30].strip(): line[30:].split() for line in printed.splitlines()}
    assert table["ilinucb-plus (yours)"] == ["0.0%", "0.0%"]
    assert table["highest confidence"][0] == "50.0%"
    assert "are also examples" in printed
    assert (tmp_path / "plot.html").read_text().count("<polyline") == 4


def test_several_skills_may_be_right(simulate):
    printed = simulate("text,skill\nwhen is payday,travel; payroll\n").output
    assert "100.0%" not in printed


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("text,skill\nhi,travel\nhello,payrol\n", r"line 3.*payroll"),
        ("text,team\nhi,travel\n", "skill"),
    ],
)
def test_a_mistake_in_the_file_is_named(simulate, table, message):
    with pytest.raises(UserError, match=message):
        simulate(table)


@pytest.mark.parametrize("out", ["queries.csv", "nowhere/plot.html"])
def test_a_bad_place_for_the_plot_is_refused(simulate, out):
    with pytest.raises(UserError, match="--out"):
        simulate("text,skill\nhi,travel\n", out)


def test_only_an_earlier_plot_is_overwritten(simulate, tmp_path):
    report = '<meta name="generator" content="askfew"><title>Triage: questionnaire report</title>'
    (tmp_path / "report.html").write_text(report)
    with pytest.raises(UserError, match="not written by `askfew simulate`"):
        simulate("text,skill\nhi,travel\n", "report.html")
    assert (tmp_path / "report.html").read_text() == report
    for count in (1, 2):
        simulate("text,skill\n" + "hi,travel\n" * count)
    assert "2 queries" in (tmp_path / "plot.html").read_text()
